#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// `.glsl` files, each with a `shade` function, to shaders that have compiled for both back ends.
extern const Importer shaders;

}  // namespace rondo::cook
