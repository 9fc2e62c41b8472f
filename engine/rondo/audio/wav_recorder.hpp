#pragma once

#include <memory>

#include <rondo/assets/sound_bank.hpp>
#include <rondo/frame/sound/sound_list.hpp>

namespace rondo::audio {

/// Records a game's sound through the real mixer, with no device and no thread: equal lists give equal bytes.
class WavRecorder {
public:
    static constexpr int rate = 48'000;                        ///< Frames a second, each of two 16-bit samples.
    static constexpr Duration max_length = seconds(6 * 3600);  ///< What a WAV file can hold. Later ticks are left out.

    /// It keeps its own copy of the bank.
    explicit WavRecorder(const SoundBank& bank);
    ~WavRecorder();

    /// Mixes one tick on to the end, which takes 192 KB for each second.
    void submit(const SoundList& list, Duration tick_length);
    /// Plays from another bank as of the next tick.
    void set_bank(const SoundBank& bank);
    /// A WAV file exactly as long as the ticks so far.
    [[nodiscard]] Bytes wav() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace rondo::audio
