#pragma once

#include <cstdint>
#include <string>

#include <rondo/base/bytes.hpp>

// What libsndfile passes over in silence: it reads as much of a sound as there is, and calls that the whole.
namespace rondo::cook {

/// How a sound file ends.
enum class Ending : std::uint8_t {
    whole,
    cut_short,
    unmarked,  ///< An Ogg stream that stops between two pages. Some recorders leave them so.
    chained,   ///< Another Ogg stream follows the first.
};

struct OggScan {
    Ending ending = Ending::unmarked;
    std::string comments{};  ///< The comment header of Vorbis or Opus, without its signature.
};

/// Reads every page with libogg, and decodes nothing.
[[nodiscard]] OggScan scan_ogg(ByteView file);

/// Of a WAV, AIFF or Ogg file; any other is `whole`.
[[nodiscard]] Ending ending_of(ByteView file);

}  // namespace rondo::cook
