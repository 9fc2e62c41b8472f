#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// TTF and OTF files to distance fields, measures and kerning, for the characters that the game needs.
extern const Importer fonts;

/// BMFont files, in the text, XML or binary form, to sprites, measures and kerning.
extern const Importer bitmap_fonts;

}  // namespace rondo::cook
