#include "cook/csv.hpp"

#include <algorithm>
#include <map>

#include <rondo/base/parse.hpp>

#include "cook/legacy_text.hpp"

namespace rondo::cook {
namespace {

constexpr std::size_t max_cells = 2'000'000;
constexpr std::size_t rows_sampled = 200;

// Takes spaces off the front: plain and no-break ones, and tabs unless they part the cells.
void skip_blanks(std::string_view& text, char separator) {
    while (text.starts_with(' ') || (text.starts_with('\t') && separator != '\t') || text.starts_with("\xC2\xA0")) {
        text.remove_prefix(text[0] == '\xC2' ? 2 : 1);
    }
}

// Leaves `text` at the separator or the line end that follows. Spaces count only inside quotes.
Expected<std::string> take_cell(std::string_view& text, char separator) {
    skip_blanks(text, separator);
    if (!text.starts_with('"')) {
        const char stops[] = {separator, '\n'};
        std::string_view cell = text.substr(0, text.find_first_of(std::string_view(stops, 2)));
        text.remove_prefix(cell.size());
        while (cell.ends_with(' ') || cell.ends_with('\t') || cell.ends_with("\xC2\xA0")) {
            cell.remove_suffix(cell.ends_with('\xA0') ? 2 : 1);
        }
        return std::string(cell);
    }
    std::string cell;
    for (;; cell += '"') {
        const std::size_t close = text.find('"', 1);
        if (close == std::string_view::npos)
            return fail("has a quote that is never closed; close it, or export it again");
        cell += text.substr(1, close - 1);
        text.remove_prefix(close + 1);
        if (!text.starts_with('"')) break;
    }
    skip_blanks(text, separator);
    if (text.empty() || text[0] == separator || text[0] == '\n') return cell;
    return fail("has more after a closing quote; write a quote inside a cell twice");
}

// Stops at the first fault, with the rows before it in `rows`.
Expected<> split_rows(std::string_view text, char separator, std::size_t most_rows,
                      std::vector<Spreadsheet::Row>& rows) {
    std::size_t cells = 0;
    for (std::size_t number = 1; !text.empty() && rows.size() < most_rows; ++number) {
        if (text.starts_with("# ") || text.starts_with("```")) {
            text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
            continue;
        }
        Spreadsheet::Row row{number};
        for (bool more = true; more;) {
            Expected<std::string> cell = take_cell(text, separator);
            if (!cell) return fail("row {}: {}", number, cell.error().message);
            if (++cells > max_cells) return fail("has more than {} cells; split it", max_cells);
            row.cells.push_back(*std::move(cell));
            more = text.starts_with(separator);
            text.remove_prefix(text.empty() ? 0 : 1);
        }
        if (!std::ranges::all_of(row.cells, &std::string::empty)) rows.push_back(std::move(row));
    }
    return {};
}

// The one that parts the most rows into one number of cells. A comma is the likeliest to be inside a cell, so it loses
// a tie.
char find_separator(std::string_view text) {
    char best = ',';
    std::size_t best_score = 0;
    for (const char separator : {'\t', ';', ',', '|'}) {
        std::vector<Spreadsheet::Row> rows;
        [[maybe_unused]] const auto split =
            split_rows(text, separator, rows_sampled, rows);  // the rows before a fault still count
        std::map<std::size_t, std::size_t> widths;
        for (const Spreadsheet::Row& row : rows) {
            const std::size_t score = row.cells.size() > 1 ? ++widths[row.cells.size()] : 0;
            if (score <= best_score || 2 * score <= rows.size() / 2) continue;
            best = separator;
            best_score = score;
        }
    }
    return best;
}

}  // namespace

Expected<Spreadsheet> parse_csv(ByteView file) {
    if (text_of(file).starts_with("PK\x03\x04")) return fail("is a workbook; export it as CSV UTF-8");
    Expected<std::string> decoded = detail::decode_text(file);
    if (!decoded) return fail(decoded.error());
    Spreadsheet sheet{.legacy = !is_utf8(*decoded)};
    if (sheet.legacy) decoded = from_windows_1252(*decoded);

    std::string_view text = *decoded;
    if (text.starts_with("sep=") && text.find('\n') == 5) {
        sheet.separator = text[4];
        text.remove_prefix(6);
    } else {
        sheet.separator = find_separator(text);
    }
    if (const Expected<> split = split_rows(text, sheet.separator, max_cells, sheet.rows); !split) {
        return fail(split.error());
    }
    if (sheet.rows.empty()) return fail("is empty; export it again, or remove it");

    std::size_t width = 0;
    for (const Spreadsheet::Row& row : sheet.rows) {
        for (std::size_t i = width; i < row.cells.size(); ++i) width = row.cells[i].empty() ? width : i + 1;
    }
    for (Spreadsheet::Row& row : sheet.rows) row.cells.resize(std::min(row.cells.size(), width));
    return sheet;
}

}  // namespace rondo::cook
