#pragma once

#include <cstdint>

#include <rondo/assets/sound_bank.hpp>

namespace rondo::audio {

/// Whatever decodes long sounds into the mixer's streams.
class StreamSource {
public:
    virtual ~StreamSource() = default;

    /// Starts a stream of `detail::sounds_in(bank)[sound]`, and gives its index. Gives `no_stream` if that would leave
    /// fewer than `spare` free. The mixer must then be sent the voice, since it is what ends the stream.
    [[nodiscard]] virtual int open(const SoundBank& bank, int sound, std::uint32_t first_frame, bool loop,
                                   int spare) = 0;
};

}  // namespace rondo::audio
