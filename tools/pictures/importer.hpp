#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// PNG files to sprites.
extern const Importer pictures;

}  // namespace rondo::cook
