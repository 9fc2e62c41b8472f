#include "cook/csv.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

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

// Takes one row and its line end. `room` is how many more cells the file may have.
Expected<Spreadsheet::Row> take_row(std::string_view& text, char separator, std::size_t number, std::size_t& room) {
    Spreadsheet::Row row{number};
    for (bool more = true; more;) {
        Expected<std::string> cell = take_cell(text, separator);
        if (!cell) return fail("row {}: {}", number, cell.error().message);
        if (room-- == 0) return fail("has more than {} cells; split it", max_cells);
        row.cells.push_back(*std::move(cell));
        more = text.starts_with(separator);
        text.remove_prefix(text.empty() ? 0 : 1);
    }
    return row;
}

// As Markdown puts round a table: "```csv".
bool is_fence(std::string_view line) {
    return line.starts_with("```") && line.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 3) == std::string_view::npos;
}

struct Lines {
    std::vector<Spreadsheet::Row> rows;
    std::vector<std::pair<std::size_t, std::string_view>> comments;  // with their numbers
};

// Stops at the first fault, with what came before it in `lines`.
Expected<> split_rows(std::string_view text, char separator, bool comments, std::size_t most_rows, Lines& lines) {
    std::size_t room = max_cells;
    for (std::size_t number = 1; !text.empty() && lines.rows.size() < most_rows; ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (const bool comment = comments && line.starts_with("# "); comment || is_fence(line)) {
            if (comment) lines.comments.emplace_back(number, line);
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            continue;
        }
        Expected<Spreadsheet::Row> row = take_row(text, separator, number, room);
        if (!row) return fail(row.error());
        if (!std::ranges::all_of(row->cells, &std::string::empty)) lines.rows.push_back(*std::move(row));
    }
    return {};
}

// "# of lives,3" has the cells of a row, and so has a row that was put aside.
Expected<> check_comments(const Lines& lines, char separator) {
    std::set<std::size_t> widths;
    for (const Spreadsheet::Row& row : lines.rows) widths.insert(row.cells.size());
    for (auto [number, line] : lines.comments) {
        std::size_t room = max_cells;
        const Expected<Spreadsheet::Row> row = take_row(line, separator, number, room);
        if (!row || !widths.contains(row->cells.size())) continue;
        const bool in_one_column = *widths.rbegin() == 1 && number > lines.rows[0].number;
        if (!in_one_column && std::ranges::count(row->cells, false, &std::string::empty) < 2) continue;
        return fail(
            R"(row {}: "{}" may begin a row or a comment; put it in quotes or remove the line, or give the file )"
            R"("comments": true or false in rondo.json)",
            number, row->cells[0].substr(0, 60));
    }
    return {};
}

// The one that parts the most rows into one number of cells. A comma is the likeliest to be inside a cell, so it loses
// a tie.
char find_separator(std::string_view text) {
    char best = ',';
    std::size_t best_score = 0;
    for (const char separator : {'\t', ';', ',', '|'}) {
        Lines lines;
        // The rows before a fault still count.
        [[maybe_unused]] const auto split = split_rows(text, separator, true, rows_sampled, lines);
        const std::vector<Spreadsheet::Row>& rows = lines.rows;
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

Expected<Spreadsheet> parse_csv(std::string_view text, std::optional<bool> comments) {
    Spreadsheet sheet;
    if (text.starts_with("sep=") && text.find('\n') == 5) {
        sheet.separator = text[4];
        text.remove_prefix(6);
    } else {
        sheet.separator = find_separator(text);
    }
    Lines lines;
    const Expected<> split = split_rows(text, sheet.separator, comments.value_or(true), max_cells, lines).and_then([&] {
        return comments ? Expected<>() : check_comments(lines, sheet.separator);
    });
    if (!split) return fail(split.error());
    sheet.rows = std::move(lines.rows);
    if (sheet.rows.empty()) return fail("is empty; export it again, or remove it");

    std::size_t width = 0;
    for (const Spreadsheet::Row& row : sheet.rows) {
        for (std::size_t i = width; i < row.cells.size(); ++i) width = row.cells[i].empty() ? width : i + 1;
    }
    for (Spreadsheet::Row& row : sheet.rows) row.cells.resize(std::min(row.cells.size(), width));
    return sheet;
}

namespace {

// Spreadsheets pass over blanks first. Apostrophes are passed over too, so that a text's own survives the way back.
bool looks_like_formula(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("' \t\r\n"), text.size()));
    return std::ranges::any_of(std::array{"=", "+", "-", "@", "＝", "＋", "－", "＠"},
                               [&](const char* sign) { return text.starts_with(sign); });
}

}  // namespace

std::string guarded_cell(std::string_view text) {
    std::string cell = looks_like_formula(text) ? "\"'" : "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

std::string unguarded_cell(std::string_view cell) {
    return std::string(cell.substr(cell.starts_with('\'') && looks_like_formula(cell) ? 1 : 0));
}

}  // namespace rondo::cook
