#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <rondo/audio/mixer/block.hpp>
#include <rondo/frame/sound/sound_options.hpp>

namespace rondo::audio {

/// A room: all-pass filters smear the sound, and eight delay lines feed one another through a Hadamard matrix.
/// It costs nothing while it is silent.
class Reverb {
public:
    Reverb();

    /// Glides to another room.
    void set(const ReverbOptions& options) { options_ = options; }
    /// Where buses add what they send for the coming block.
    [[nodiscard]] std::array<float, block_frames>& input();
    /// Takes the input, and adds the room's answer to `out`.
    void add_to(Block& out, int frames, int rate);

    /// Whether it has input or a tail.
    [[nodiscard]] bool sounding() const { return fed_ || tail_frames_ > 0; }

private:
    static constexpr int lines = 8;
    static constexpr int diffusers = 4;

    ReverbOptions options_;
    std::array<float, block_frames> input_{};
    std::vector<float> memory_;  ///< A row for each line and diffuser, long enough for the highest rate.
    std::array<float, lines> feedback_{};
    std::array<float, lines> damped_{};
    float brightness_ = 1;
    std::uint32_t cursor_ = 0;
    int rate_ = 0;
    int tail_frames_ = 0;
    bool fed_ = false;
};

}  // namespace rondo::audio
