#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// PNG files to sprites, on the padded, premultiplied pages of one atlas.
extern const Importer pictures;

}  // namespace rondo::cook
