#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// TTF, OTF and TTC files, checked and without the tables that no game reads. Their glyphs are drawn as it runs.
extern const Importer fonts;

/// BMFont files, in the text, XML or binary form, to sprites, measures and kerning.
extern const Importer bitmap_fonts;

}  // namespace rondo::cook
