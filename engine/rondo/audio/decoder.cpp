#include <algorithm>
#include <vector>

#include <rondo/audio/decoder.hpp>
#include <rondo/audio/pcm.hpp>
#include <rondo/audio/vorbis_file.hpp>

namespace rondo::audio {

class Decoder::Reader {
public:
    Reader(SoundBank bank, int index, std::uint32_t first_frame, bool loop)
        : bank_(std::move(bank)),
          sound_(detail::sounds_in(bank_)[index]),
          header_(sound_.header),
          file_(sound_.data),
          loop_(loop) {
        check(file_.holds(header_.channels, header_.rate, header_.frames));
        if (loop && header_.loop_end - header_.loop_start <= short_loop_frames) {
            short_loop_.resize(header_.loop_end - header_.loop_start);
            seek(header_.loop_start);
            for (std::span rest(short_loop_); ok_ && !rest.empty();) rest = rest.subspan(decode(rest));
        }
        seek(first_frame);
    }

    /// Reads at least one frame, unless the sound is over.
    std::size_t read_some(std::span<StreamFrame> frames) {
        if (loop_ && frame_ == header_.loop_end) {
            if (short_loop_.empty()) seek(header_.loop_start);
            frame_ = header_.loop_start;
        }
        const std::uint32_t end = loop_ ? header_.loop_end : header_.frames;
        if (!ok_ || frame_ >= end) return 0;
        frames = frames.first(std::min<std::size_t>(frames.size(), end - frame_));
        if (short_loop_.empty() || frame_ < header_.loop_start) return decode(frames);
        std::copy_n(&short_loop_[frame_ - header_.loop_start], frames.size(), frames.begin());
        frame_ += static_cast<std::uint32_t>(frames.size());
        return frames.size();
    }

private:
    /// A loop up to this long is decoded once, since seeking on every turn could cost more time than it plays for.
    static constexpr std::uint32_t short_loop_frames = 8192;

    void check(bool good) {
        if (ok_ && !good) log_line("warning: the sound '{}' cannot be decoded; build the game again", sound_.name);
        ok_ = ok_ && good;
    }

    void seek(std::uint32_t frame) {
        if (ok_ && frame != frame_) check(ov_pcm_seek(file_.get(), frame) == 0);
        frame_ = frame;
    }

    std::size_t decode(std::span<StreamFrame> frames) {
        float** planes = nullptr;
        const long count = ov_read_float(file_.get(), &planes, static_cast<int>(frames.size()), nullptr);
        check(count > 0);
        if (!ok_) return 0;
        const auto stored = [](float sample) { return to_pcm16(sample / StreamFrame::headroom); };
        for (long i = 0; i < count; ++i) frames[i] = {stored(planes[0][i]), stored(planes[header_.channels - 1][i])};
        frame_ += static_cast<std::uint32_t>(count);
        return static_cast<std::size_t>(count);
    }

    SoundBank bank_;
    const detail::SoundAsset& sound_;
    detail::SoundHeader header_;
    VorbisFile file_;
    std::vector<StreamFrame> short_loop_;
    std::uint32_t frame_ = 0;
    bool loop_;
    bool ok_ = true;
};

Decoder::Decoder(const SoundBank& bank, int index, std::uint32_t first_frame, bool loop)
    : reader_(std::make_unique<Reader>(bank, index, first_frame, loop)) {}

Decoder::~Decoder() = default;

std::size_t Decoder::read(std::span<StreamFrame> frames) {
    std::size_t done = 0;
    while (done < frames.size()) {
        const std::size_t count = reader_->read_some(frames.subspan(done));
        if (count == 0) break;
        done += count;
    }
    return done;
}

}  // namespace rondo::audio
