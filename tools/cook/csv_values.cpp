#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <rondo/base/parse.hpp>
#include <rondo/state/document/json.hpp>

#include "cook/csv.hpp"

namespace rondo::cook {
namespace {

// The spaces and apostrophes that group digits become `_`, and a true minus sign becomes a hyphen.
std::string plain_signs(std::string_view cell) {
    std::string text;
    while (!cell.empty()) {
        const char32_t c = take_code_point(cell);
        text += std::u32string_view(U" \u00A0\u202F\u2009'’").contains(c) ? '_'
                : c == U'−'                                               ? '-'
                : c < 0x80 && c != '_'                                    ? static_cast<char>(c)
                                                                          : '?';
    }
    return text;
}

// The digits before the decimal mark, if they are all in one piece or are grouped as thousands (or lakhs) are.
std::optional<std::string> ungrouped(std::string_view whole) {
    const std::size_t first = whole.find_first_of(".,_");
    if (first == std::string_view::npos) return std::string(whole);
    if (first == 0 || first > 3 || whole[0] == '0') return {};
    std::string digits(whole.substr(0, first));
    for (std::string_view rest = whole.substr(first); !rest.empty();) {
        const std::string_view group = rest.substr(1, rest.find(whole[first], 1) - 1);
        rest.remove_prefix(group.size() + 1);
        if (group.size() != 3 && (group.size() != 2 || rest.empty())) return {};
        digits += group;
    }
    return digits;
}

// The number that a cell is, if `mark` is what comes before the decimals.
std::optional<detail::Document> number_in(std::string_view cell, char mark) {
    if (cell.size() > 64) return {};
    const std::string plain = plain_signs(cell);
    std::string_view text = plain;
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const bool percent = text.ends_with('%');
    if (percent) text.remove_suffix(text.ends_with("_%") ? 2 : 1);
    if (text.empty() || text.starts_with('-') || text.starts_with('+')) return {};

    const std::size_t whole_end = std::min({text.find(mark), text.find_first_of("eE"), text.size()});
    std::optional<std::string> digits = ungrouped(text.substr(0, whole_end));
    if (!digits) return {};
    if (const auto whole = detail::parse_unsigned(*digits); whole && whole_end == text.size() && !percent) {
        if (!negative) return detail::Document{detail::Document::Kind::natural, *whole};
        if (*whole <= std::uint64_t{1} << 63) return detail::Document::integer(static_cast<std::int64_t>(0 - *whole));
    }
    std::string rest(text.substr(whole_end));
    if (rest.starts_with(mark)) rest[0] = '.';
    // An exponent moves the point exactly, where a division would round a second time.
    const std::optional<double> real = detail::parse_real(*digits + rest + (percent ? "e-2" : ""));
    if (!real) return {};
    return detail::Document::real(negative ? -*real : *real);
}

// The columns that have a number which reads only with a decimal comma, such as 2,5 or 1.250.000.
std::set<std::size_t> columns_with_commas(const Spreadsheet& sheet) {
    std::set<std::size_t> columns;
    for (const Spreadsheet::Row& row : sheet.rows) {
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const std::string& cell = row.cells[i];
            if (number_in(cell, ',') && !number_in(cell, '.')) columns.insert(i);
        }
    }
    return columns;
}

// What else than a text a cell can be read as. With `plain_points`, 1.250 is what it is in code.
std::optional<detail::Document> value_in(const std::string& cell, std::optional<char> mark, bool plain_points) {
    if (cell.starts_with('[') || cell.starts_with('{')) {
        // It is read inside three lists, as it will lie in the table, so that the limit on depth counts them.
        Expected<detail::Document> json = detail::parse_json(bytes_of("[[[" + cell + "\n]]]"));
        for (int i = 0; i < 3 && json && json->items.size() == 1; ++i) {
            detail::Document inner = std::move(json->items[0]);
            if (i == 2) return inner;
            json = std::move(inner);
        }
        return detail::Document::of_text("is not JSON; write a list as [1, 2]");
    }
    if (mark) return number_in(cell, *mark);
    std::optional<detail::Document> with_point = number_in(cell, '.');
    std::optional<detail::Document> with_comma = number_in(cell, ',');
    if (!with_comma || cell.find_first_of(".,") == std::string::npos) return with_point;
    if (!with_point) return with_comma;
    if (plain_points && cell.contains('.')) return with_point;
    return detail::Document::of_text(
        R"(may have decimals or thousands; give the file "decimal": "." or "," in rondo.json, or write the number )"
        "with no mark for thousands or with one more decimal");
}

}  // namespace

LastRow last_row_of(const Spreadsheet& sheet, std::optional<char> decimal) {
    const auto is_label = [](const std::string& cell) {
        constexpr std::string_view labels[] = {"total",  "totals", "grand total", "sum",   "summe",
                                               "gesamt", "somme",  "suma",        "totale"};
        return std::ranges::contains(labels, lower_case(cell.substr(0, cell.find(':'))));
    };
    const auto number_at = [&](const Spreadsheet::Row& row, std::size_t column) {
        const auto value = column < row.cells.size() ? value_in(row.cells[column], decimal, true) : std::nullopt;
        return value ? value->number() : std::nullopt;
    };
    const Spreadsheet::Row& last = sheet.rows.back();
    if (std::ranges::none_of(last.cells, is_label)) return LastRow::plain;
    std::vector<double> sums(last.cells.size());
    for (const Spreadsheet::Row& row : std::span(sheet.rows).first(sheet.rows.size() - 1)) {
        for (std::size_t i = 0; i < std::min(sums.size(), row.cells.size()); ++i)
            sums[i] += number_at(row, i).value_or(0);
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const double given = number_at(last, i).value_or(0);
        if (given != 0 && std::abs(given - sums[i]) <= std::abs(given) / 1000) return LastRow::sums;  // rounded
    }
    return LastRow::called_total;
}

detail::Document table_of(const Spreadsheet& sheet, std::optional<char> decimal) {
    using detail::Document;
    // A cell never changes the value of another. At most it shows that one has two readings.
    const std::set<std::size_t> with_commas = columns_with_commas(sheet);
    Document table{Document::Kind::list};
    for (const auto& [number, cells] : sheet.rows) {
        Document& row = table.items.emplace_back(Document::Kind::list);
        row.items.reserve(cells.size() + 1);
        row.items.emplace_back(Document::Kind::natural, number);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            Document& item = row.items.emplace_back(Document::of_text(cells[i]));
            const bool plain_points = sheet.separator == ',' && !with_commas.contains(i);
            if (std::optional<Document> value = value_in(cells[i], decimal, plain_points)) {
                item = {.kind = Document::Kind::list, .items = {std::move(item), *std::move(value)}};
            }
        }
    }
    return table;
}

}  // namespace rondo::cook
