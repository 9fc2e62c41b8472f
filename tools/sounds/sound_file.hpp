#pragma once

#include <cstdint>
#include <vector>

#include <rondo/assets/sound_bank.hpp>

namespace rondo::cook {

/// What a sound file says of itself before it is decoded.
struct SoundFormat {
    int channels = 0;
    int rate = 0;
    std::int64_t stated_frames = 0;  ///< 0 if it does not say.
};

/// A sound file, decoded to mono or stereo at its own rate.
struct DecodedSound {
    detail::SoundHeader header{};
    std::vector<std::int16_t> samples{};  ///< Interleaved.
    int file_channels = 0;                ///< Before any were mixed down.
    double energy = 0;                    ///< The sum of the squares of the samples of all of those, clipped at 1.
    bool may_be_cut = false;              ///< Whether it lacks the mark that its format ends with.
    bool loops_backwards = false;         ///< Whether its loop is a ping-pong or backward one.
};

/// Decodes what libsndfile or mpg123 can, with its loop points. An error leaves the file's name to the caller.
[[nodiscard]] Expected<DecodedSound> decode_sound(ByteView bytes);

}  // namespace rondo::cook
