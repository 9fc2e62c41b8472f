#pragma once

#include <optional>
#include <string>
#include <vector>

#include <rondo/state/document/document.hpp>

namespace rondo::cook {

/// The cells of a spreadsheet, as texts.
struct Spreadsheet {
    struct Row {
        std::size_t number = 0;  ///< From 1, as the spreadsheet shows it.
        std::vector<std::string> cells;
    };

    std::vector<Row>
        rows;  ///< Without the empty ones and the comments, and without empty cells at the end of all rows.
    char separator = ',';
};

/// Reads CSV or TSV, parted by commas, semicolons, tabs or bars. `comments` says whether lines that begin with "# " are
/// comments; if it does not say, one that could be a row is an error. The error gives the row and the cause.
[[nodiscard]] Expected<Spreadsheet> parse_csv(std::string_view text, std::optional<bool> comments = {});

/// A spreadsheet as `detail::from_table` takes it: with each number, list and object read. `decimal` is the mark that
/// comes before decimals, if the manifest gives it.
[[nodiscard]] detail::Document table_of(const Spreadsheet& sheet, std::optional<char> decimal = {});

/// A text as a cell of a CSV file, in quotes. A spreadsheet would run one that begins with = + - or @ as a formula, so
/// that gets an apostrophe first.
[[nodiscard]] std::string guarded_cell(std::string_view text);
/// The text of a cell that has been read, without that apostrophe.
[[nodiscard]] std::string unguarded_cell(std::string_view cell);

enum class LastRow : std::uint8_t {
    plain,
    called_total,  ///< But it adds up no column, and so may be a foe of that name.
    sums,
};

/// Whether the last row is one that a spreadsheet adds below its data.
[[nodiscard]] LastRow last_row_of(const Spreadsheet& sheet, std::optional<char> decimal = {});

}  // namespace rondo::cook
