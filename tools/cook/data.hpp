#pragma once

#include "cook/csv.hpp"
#include "cook/importer.hpp"

namespace rondo::cook {

/// JSON, CSV and TSV files, for `t.data<T>`.
extern const Importer data;

/// Whether this is the extension of a spreadsheet's export.
[[nodiscard]] bool is_spreadsheet(std::string_view extension);
/// An import's source as a spreadsheet, or as JSON.
[[nodiscard]] Expected<Spreadsheet> read_spreadsheet(Import& import);
[[nodiscard]] Expected<detail::Document> read_json(Import& import);

}  // namespace rondo::cook
