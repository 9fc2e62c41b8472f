#pragma once

#include <cstdint>
#include <optional>

#include <rondo/base/bytes.hpp>

// What libsndfile passes over in silence: it reads as much of a sound as comes easily, and calls that the whole.
namespace rondo::cook {

/// How a sound file ends.
enum class Ending : std::uint8_t {
    whole,
    cut_short,
    unmarked,  ///< An Ogg stream that stops between two pages. Some recorders leave them so.
    chained,   ///< Another Ogg stream follows the first.
};

/// Of a WAV, AIFF or Ogg file; any other is `whole`.
[[nodiscard]] Ending ending_of(ByteView file);

/// An MP3 that libsndfile will read to its end.
struct Mp3Stream {
    Bytes bytes;
    bool states_length = false;  ///< If not, the length that libsndfile gives means nothing.
    bool one_rate = true;        ///< False if files of different sample rates were joined.
};

/// The layer III frames of a file, which may be a WAV around them; nothing if it is of another kind.
[[nodiscard]] std::optional<Mp3Stream> mp3_stream_of(ByteView file);
/// Whether it begins with a tag or a frame, however little follows.
[[nodiscard]] bool begins_as_mp3(ByteView file);

}  // namespace rondo::cook
