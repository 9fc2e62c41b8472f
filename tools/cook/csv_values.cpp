#include <algorithm>
#include <optional>

#include <rondo/base/parse.hpp>
#include <rondo/state/json.hpp>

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

// What a file's cells show its decimal mark to be; nothing if they show neither, or both.
std::optional<char> decimal_mark(const Spreadsheet& sheet) {
    bool point = false;
    bool comma = false;
    for (const Spreadsheet::Row& row : sheet.rows) {
        for (const std::string& cell : row.cells) {
            if (cell.find_first_of(".,") == std::string::npos) continue;
            const bool with_point = number_in(cell, '.').has_value();
            const bool with_comma = number_in(cell, ',').has_value();
            point = point || (with_point && !with_comma);
            comma = comma || (with_comma && !with_point);
        }
    }
    return point == comma ? std::nullopt : std::optional(point ? '.' : ',');
}

// What else than a text a cell can be read as.
std::optional<detail::Document> value_in(const std::string& cell, std::optional<char> mark, char separator) {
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
    std::optional<detail::Document> with_point = number_in(cell, '.');
    std::optional<detail::Document> with_comma = number_in(cell, ',');
    if (!with_comma || cell.find_first_of(".,") == std::string::npos) return with_point;
    if (!with_point) return with_comma;
    // A spreadsheet parts cells by semicolons because its decimals have commas.
    if (!mark && separator == ',' && cell.contains('.')) mark = '.';
    if (!mark && separator == ';' && cell.contains(',')) mark = ',';
    // Among commas, a cell such as "3,4" is as likely a list as a sign that points part the thousands.
    if (mark == ',' && separator == ',' && cell.contains('.')) mark.reset();
    if (mark) return *mark == '.' ? with_point : with_comma;
    return detail::Document::of_text(
        "may have decimals or thousands; write it with no mark for thousands, or with one more decimal");
}

}  // namespace

detail::Document table_of(const Spreadsheet& sheet) {
    using detail::Document;
    const std::optional<char> mark = decimal_mark(sheet);
    Document table{Document::Kind::list};
    for (const auto& [number, cells] : sheet.rows) {
        Document& row = table.items.emplace_back(Document::Kind::list);
        row.items.reserve(cells.size() + 1);
        row.items.emplace_back(Document::Kind::natural, number);
        for (const std::string& cell : cells) {
            Document& item = row.items.emplace_back(Document::of_text(cell));
            if (std::optional<Document> value = value_in(cell, mark, sheet.separator)) {
                item = {.kind = Document::Kind::list, .items = {std::move(item), *std::move(value)}};
            }
        }
    }
    return table;
}

}  // namespace rondo::cook
