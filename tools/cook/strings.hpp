#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// String tables: `strings/TAG.json` or any `.po` file for one language, and `strings.csv` or any spreadsheet in
/// `strings/` with a column for each. Every message is checked.
extern const Importer strings;

}  // namespace rondo::cook
