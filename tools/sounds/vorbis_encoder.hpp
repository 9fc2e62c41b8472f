#pragma once

#include "sounds/sound_file.hpp"

namespace rondo::cook {

/// An Ogg Vorbis file of exactly the sound's frames, at about 160 kbit/s for stereo. Equal sounds give equal bytes.
[[nodiscard]] Expected<Bytes> encode_vorbis(const DecodedSound& sound);

}  // namespace rondo::cook
