#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// JSON files, for `t.data<T>`.
extern const Importer data;

/// Whatever no other importer takes, unchanged, for `Catalog::file`.
void cook_plain_file(const Source& source, Output& output);

}  // namespace rondo::cook
