#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// JSON files, for `t.data<T>`.
extern const Importer data;

}  // namespace rondo::cook
