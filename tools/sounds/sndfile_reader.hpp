#pragma once

#include <memory>
#include <string>
#include <vector>

#include <sndfile.h>

#include "sounds/sound_file.hpp"

namespace rondo::cook {

/// libsndfile, opened on borrowed bytes.
class SndfileReader {
public:
    explicit SndfileReader(ByteView bytes);
    SndfileReader(SndfileReader&&) = delete;  // libsndfile holds its address

    /// Null if it could not be opened, and then `failure` says why.
    [[nodiscard]] SNDFILE* get() const { return file_.get(); }
    [[nodiscard]] const std::string& failure() const { return failure_; }

    [[nodiscard]] int container() const { return info_.format & SF_FORMAT_TYPEMASK; }
    /// Whether it is an MP3, bare or inside a WAV.
    [[nodiscard]] bool is_mpeg() const {
        return container() == SF_FORMAT_MPEG || (info_.format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III;
    }
    [[nodiscard]] SoundFormat format() const {
        return {info_.channels, info_.samplerate, info_.frames == SF_COUNT_MAX ? 0 : info_.frames};
    }
    /// Some more samples, interleaved, which last until the next call; none at the end.
    [[nodiscard]] std::span<const float> next();

private:
    ByteView bytes_;
    sf_count_t place_ = 0;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
    std::string failure_;
    std::vector<float> chunk_;
};

}  // namespace rondo::cook
