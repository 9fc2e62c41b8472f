#include "sounds/mp3_reader.hpp"

#include <algorithm>
#include <new>

namespace rondo::cook {

Mp3Reader::Mp3Reader(ByteView bytes) : bytes_(bytes), decoder_(mpg123_new(nullptr, nullptr), mpg123_delete) {
    if (!decoder_) throw std::bad_alloc();
    mpg123_param2(decoder_.get(), MPG123_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_SKIP_ID3V2, 0);
    mpg123_param2(decoder_.get(), MPG123_RESYNC_LIMIT, -1, 0);
    rewind(MPG123_MONO | MPG123_STEREO);
    const auto first = next_frame();
    if (!first) return;
    format_ = {first->mode == MPG123_M_MONO ? 1 : 2, static_cast<int>(first->rate),
               std::max<std::int64_t>(mpg123_length(decoder_.get()), 0)};

    const std::size_t after_first = bytes.size() - frame_end_;
    std::size_t in_frames = 0;
    while (const auto frame = next_frame()) {
        in_frames += frame->layer == 3 ? frame->framesize : 0;
        changes_rate_ = changes_rate_ || frame->rate != first->rate;
    }
    // mpg123 finds a few frames in a large file of any kind, and many of layer I in quiet PCM.
    is_mp3_ = format_.stated_frames > 0 || 2 * in_frames > after_first;
    rewind(format_.channels);
}

void Mp3Reader::rewind(int channels) {
    mpg123_format_none(decoder_.get());
    mpg123_format2(decoder_.get(), 0, channels, MPG123_ENC_FLOAT_32);
    mpg123_open_feed(decoder_.get());
    mpg123_feed(decoder_.get(), reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
    frame_end_ = 0;
}

// Stray bytes may look like one frame. A true one has another beside it.
std::optional<mpg123_frameinfo2> Mp3Reader::next_frame() {
    for (;;) {
        const int status = mpg123_framebyframe_next(decoder_.get());
        if (status != MPG123_OK && status != MPG123_NEW_FORMAT) return {};
        mpg123_frameinfo2 frame{};
        mpg123_info2(decoder_.get(), &frame);
        const auto start = static_cast<std::size_t>(mpg123_framepos(decoder_.get()));
        const std::string_view after = text_of(bytes_).substr(std::min(start + frame.framesize, bytes_.size()));
        if (start != frame_end_ && !after.starts_with(text_of(bytes_).substr(start, 2))) continue;
        frame_end_ = start + frame.framesize;
        return frame;
    }
}

std::span<const float> Mp3Reader::next() {
    unsigned char* samples = nullptr;
    std::size_t size = 0;
    while (size == 0 && next_frame()) mpg123_framebyframe_decode(decoder_.get(), nullptr, &samples, &size);
    return {reinterpret_cast<const float*>(samples), size / sizeof(float)};
}

}  // namespace rondo::cook
