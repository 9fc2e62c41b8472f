#pragma once

#include <array>

namespace rondo::audio {

/// The most frames that are mixed at a time: few enough that every buffer stays in the first-level cache.
inline constexpr int block_frames = 256;

/// A block of stereo sound, a side at a time.
struct Block {
    std::array<float, block_frames> left{};
    std::array<float, block_frames> right{};
};

}  // namespace rondo::audio
