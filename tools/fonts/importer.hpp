#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// TTF and OTF files to distance fields, measures and kerning, for the characters that the game needs.
extern const Importer fonts;

}  // namespace rondo::cook
