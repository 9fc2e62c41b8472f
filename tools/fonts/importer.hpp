#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// TTF and OTF files to distance fields, measures and kerning, for every character that they have.
extern const Importer fonts;

}  // namespace rondo::cook
