#pragma once

#include <string>
#include <vector>

#include <rondo/state/document.hpp>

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
    bool legacy = false;  ///< Whether it was not Unicode, and was read as Windows-1252.
};

/// Reads CSV or TSV, parted by commas, semicolons, tabs or bars. The error gives the row and the cause.
[[nodiscard]] Expected<Spreadsheet> parse_csv(ByteView file);

/// A spreadsheet as `detail::from_table` takes it: with each number, list and object read, in whichever way the file
/// writes its decimals.
[[nodiscard]] detail::Document table_of(const Spreadsheet& sheet);

}  // namespace rondo::cook
