#pragma once

#include <rondo/replay/format/file_start.hpp>
#include <rondo/replay/recording.hpp>

// A recording as a file; docs/formats.md gives its layout.
namespace rondo::detail {

inline constexpr std::uint32_t recording_version = 2;
inline constexpr std::uint64_t max_recording_size = std::uint64_t{256} << 20;

/// Keeps a file in step with a recording that grows. Only the file's last chunk is ever written again.
class RecordingWriter {
public:
    /// Bytes to write at an offset.
    struct Patch {
        std::uint64_t offset = 0;
        Bytes bytes{};
    };

    /// Writes the segments from this one on, counting those that were dropped.
    /// A keyframe is left empty if it would take the file past three quarters of `limit`, or the last one past all of
    /// it, unless a replay cannot do without it.
    explicit RecordingWriter(std::uint64_t first_segment, std::uint64_t limit = max_recording_size)
        : limit_(limit), segment_(first_segment) {}

    /// What has changed since the last call. `last` adds the end, after which there must be no more calls.
    [[nodiscard]] Patch catch_up(const Recording& recording, bool last);
    /// The first segment that it may still read, counting those that were dropped.
    [[nodiscard]] std::uint64_t segment() const { return segment_; }

private:
    std::uint64_t limit_;
    std::uint64_t settled_ = 0;  // bytes that will not change
    std::uint32_t check_ = 0;    // of the last chunk among them
    std::uint64_t segment_;
    std::size_t chunks_ = 0;  // of that segment that are settled: its keyframe, then its stretches
    bool left_out_ = false;   // that keyframe
};

/// The whole file.
[[nodiscard]] Bytes write_recording(const Recording& recording);

/// Checks a whole file. One that is cut short gives what comes before the cut. `path` is only for messages.
[[nodiscard]] Expected<Recording> read_recording(ByteView file, std::string_view path);

/// The check that ends a chunk, from its other bytes and the check of the chunk before.
[[nodiscard]] std::uint32_t chunk_check(ByteView chunk, std::uint32_t before);

}  // namespace rondo::detail
