#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// WAV, Ogg, FLAC, MP3 and AIFF files. One that is under a folder named `music`, or is longer than ten seconds, becomes
/// Ogg Vorbis and is decoded as it plays; the rest become 16-bit samples. docs/sound.md gives the limits.
extern const Importer sounds;

}  // namespace rondo::cook
