#pragma once

#include <memory>
#include <optional>

#include <mpg123.h>

#include "sounds/sound_file.hpp"

namespace rondo::cook {

/// mpg123, opened on borrowed bytes. It reads past tags and stray bytes to the last frame, whatever a header counts,
/// and leaves out the encoder's delay and padding where a header gives them.
class Mp3Reader {
public:
    explicit Mp3Reader(ByteView bytes);

    /// Whether the bytes have an MP3's header, or are mostly its frames.
    [[nodiscard]] bool is_mp3() const { return is_mp3_; }
    /// Whether files of different sample rates were joined.
    [[nodiscard]] bool changes_rate() const { return changes_rate_; }
    [[nodiscard]] SoundFormat format() const { return format_; }
    /// Some more samples, interleaved, which last until the next call; none at the end.
    [[nodiscard]] std::span<const float> next();

private:
    void rewind(int channels);
    [[nodiscard]] std::optional<mpg123_frameinfo2> next_frame();

    ByteView bytes_;
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> decoder_;
    std::size_t frame_end_ = 0;  // of the last frame, in bytes
    SoundFormat format_;
    bool is_mp3_ = false;
    bool changes_rate_ = false;
};

}  // namespace rondo::cook
