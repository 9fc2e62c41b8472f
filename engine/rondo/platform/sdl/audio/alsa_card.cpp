#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <optional>

#include <rondo/platform/periodic_thread.hpp>
#include <rondo/platform/sdl/audio/sound_card.hpp>
#include <rondo/platform/sdl/process/system_library.hpp>

namespace rondo::platform {
namespace {

// libasound, and the values of its SND_PCM_ constants.
struct Alsa : SystemLibrary {
    static constexpr int stream_playback = 0;
    static constexpr int nonblock = 1;
    static constexpr int format_float = std::endian::native == std::endian::little ? 14 : 15;
    static constexpr int access_rw_interleaved = 3;

    Alsa() : SystemLibrary("libasound.so.2") {
        find("snd_pcm_open", open);
        find("snd_pcm_close", close);
        find("snd_pcm_set_params", set_params);
        find("snd_pcm_avail", room);
        find("snd_pcm_writei", write);
        find("snd_pcm_recover", recover);
        find("snd_strerror", describe);
        find("snd_lib_error_set_handler", set_logger);
    }

    int (*open)(void** pcm, const char* name, int stream, int mode);
    int (*close)(void* pcm);
    int (*set_params)(void* pcm, int format, int access, unsigned channels, unsigned rate, int resample,
                      unsigned latency_us);
    long (*room)(void* pcm);
    long (*write)(void* pcm, const void* samples, unsigned long frames);
    int (*recover)(void* pcm, int error, int silent);
    const char* (*describe)(int error);
    int (*set_logger)(void (*logger)(const char*, int, const char*, int, const char*, ...));
};

void log_nothing(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/, const char* /*format*/,
                 ...) {}

// It tops the buffer up by the clock and never waits for the hardware, which may stall or vanish.
class AlsaCard final : public SoundCard {
public:
    static constexpr int rate = 48'000;
    static constexpr unsigned buffer_us = 40'000;

    AlsaCard(const Alsa& alsa, void* pcm) : alsa_(alsa), pcm_(pcm, alsa.close) {}

    void start(AudioSource& source) override {
        thread_.emplace(1_s / turns_a_second, [this, &source] { top_up(source); });
    }
    [[nodiscard]] bool lost() const override { return lost_; }

private:
    static constexpr int turns_a_second = 200;
    static constexpr long frames_a_turn = rate / turns_a_second;
    static constexpr long most_frames = 2 * frames_a_turn;  // enough to catch up
    static constexpr int most_idle_turns = turns_a_second / 4;

    void top_up(AudioSource& source) {
        long result = lost_ ? 0 : std::min(alsa_.room(pcm_.get()), most_frames);
        if (result > 0) {
            idle_turns_ = 0;
            source.render(std::span(samples_).first(2 * result), rate);
            result = alsa_.write(pcm_.get(), samples_.data(), result);
        } else if (idle_turns_ < most_idle_turns) {
            idle_turns_ += 1;
        } else {
            source.render(std::span(samples_).first(2 * frames_a_turn), rate);  // unheard, so that sounds still end
        }
        // After an underrun, or the machine's sleep, it can start again.
        if (result < 0 && result != -EAGAIN) lost_ = alsa_.recover(pcm_.get(), static_cast<int>(result), 1) < 0;
    }

    Alsa alsa_;
    std::unique_ptr<void, int (*)(void*)> pcm_;
    std::array<float, 2 * most_frames> samples_{};
    int idle_turns_ = 0;
    std::atomic<bool> lost_ = false;
    std::optional<PeriodicThread> thread_;
};

}  // namespace

Expected<std::unique_ptr<SoundCard>> open_alsa_card() {
    const Alsa alsa;
    if (!alsa.status()) return fail(alsa.status().error());
    alsa.set_logger(log_nothing);  // it would print a dozen lines for a missing card

    int first_error = 0;
    // "plug:" converts for hardware that takes no floats. Some systems have PipeWire's plug-in, but not as the default.
    for (const char* name : {"plug:default", "pipewire"}) {
        void* pcm = nullptr;
        int error = alsa.open(&pcm, name, Alsa::stream_playback, Alsa::nonblock);
        if (error >= 0) {
            auto card = std::make_unique<AlsaCard>(alsa, pcm);
            error = alsa.set_params(pcm, Alsa::format_float, Alsa::access_rw_interleaved, 2, AlsaCard::rate, 1,
                                    AlsaCard::buffer_us);
            if (error >= 0) return card;
        }
        if (first_error == 0) first_error = error;
    }
    return fail("{}", alsa.describe(first_error));
}

}  // namespace rondo::platform
