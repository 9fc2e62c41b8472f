#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <rondo/assets/sound_bank.hpp>
#include <rondo/audio/mixer/stream.hpp>

namespace rondo::audio {

/// Reads an Ogg Vorbis sound out of a pak, round its loop to the exact frame. It keeps the bank alive.
class Decoder {
public:
    /// Opens `detail::sounds_in(bank)[index]` at a frame, which for a loop is before the loop's end.
    Decoder(const SoundBank& bank, int index, std::uint32_t first_frame, bool loop);
    ~Decoder();

    /// Fills `frames` and gives their number: fewer only at the sound's end. Damage is logged, and ends the sound.
    [[nodiscard]] std::size_t read(std::span<StreamFrame> frames);

private:
    class Reader;
    std::unique_ptr<Reader> reader_;
};

}  // namespace rondo::audio
