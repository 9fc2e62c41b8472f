#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// PNG and JPEG files to sprites; and grids, Aseprite files and JSON sprite sheets to sheets of frames.
extern const Importer pictures;

}  // namespace rondo::cook
