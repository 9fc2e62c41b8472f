#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace rondo::cook {

/// The part of a sound that repeats, in frames.
struct LoopPoints {
    std::uint64_t start = 0;
    std::uint64_t end = 0;  ///< One past the last.
};

/// An Ogg or FLAC file's comments, each as KEY=value; none for any other file.
[[nodiscard]] std::vector<std::string> tags_of(ByteView file);

/// The loop that an Ogg or FLAC file's comments give with LOOPSTART, and LOOPLENGTH or LOOPEND; otherwise all `frames`.
[[nodiscard]] Expected<LoopPoints> loop_from_tags(ByteView file, std::uint64_t frames);

}  // namespace rondo::cook
