#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_platform.h>

#include <rondo/platform/headless/null_audio.hpp>
#include <rondo/platform/periodic_thread.hpp>
#include <rondo/platform/sdl/audio/sdl_audio.hpp>
#include <rondo/platform/sdl/audio/sound_card.hpp>
#include <rondo/platform/sdl/subsystem.hpp>

namespace rondo::platform {
namespace {

// The source writes straight into the device's buffer from SDL's post-mix callback, at the hardware's own rate. An
// SDL_AudioStream would add a queue that allocates on the audio thread, and a second resampling.
class SdlCard final : public SoundCard {
public:
    explicit SdlCard(SDL_AudioDeviceID device) : device_(device) {}
    ~SdlCard() override {
        SDL_SetAudioPostmixCallback(device_, nullptr, nullptr);  // waits for a call that is under way
        SDL_CloseAudioDevice(device_);
    }

    void start(AudioSource& source) override {
        if (!SDL_SetAudioPostmixCallback(device_, fill, &source)) {
            log_line("warning: the audio device would not start ({}), so the game is silent", SDL_GetError());
        }
    }
    [[nodiscard]] bool lost() const override { return false; }  // SDL follows the system's default by itself

private:
    static void SDLCALL fill(void* user, const SDL_AudioSpec* spec, float* buffer, int bytes) {
        AudioSource& source = *static_cast<AudioSource*>(user);
        const auto channels = static_cast<std::size_t>(spec->channels);
        const std::size_t frames = static_cast<std::size_t>(bytes) / sizeof(float) / channels;
        if (channels == 2) {
            source.render({buffer, 2 * frames}, spec->freq);
            return;
        }
        // Every larger layout begins with front left and front right, and SDL has cleared the rest.
        std::array<float, 4096> stereo;
        for (std::size_t done = 0; done < frames;) {
            const std::size_t count = std::min(frames - done, stereo.size() / 2);
            source.render(std::span(stereo).first(2 * count), spec->freq);
            for (std::size_t i = 0; i < count; ++i, buffer += channels) {
                if (channels == 1) {
                    buffer[0] = (stereo[2 * i] + stereo[2 * i + 1]) / 2;
                } else {
                    std::copy_n(&stereo[2 * i], 2, buffer);
                }
            }
            done += count;
        }
    }

    SDL_AudioDeviceID device_;
};

Expected<std::unique_ptr<SoundCard>> open_sdl_card() {
    SDL_AudioSpec spec{.format = SDL_AUDIO_F32, .channels = 2, .freq = 48'000};
    if (SDL_AudioSpec own{}; SDL_GetAudioDeviceFormat(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &own, nullptr)) {
        spec.freq = std::max(own.freq, 44'100);
    }
    const SDL_AudioDeviceID device = SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec);
    if (device == 0) return fail("{}", SDL_GetError());
    return std::make_unique<SdlCard>(device);
}

// Unless the player has named a driver that has nothing to do with it.
bool may_use_alsa() {
    const char* hint = SDL_GetHint(SDL_HINT_AUDIO_DRIVER);
    const std::string_view named = hint != nullptr ? hint : "";
    return SDL_GetPlatform() == std::string_view("Linux") &&
           (named.empty() || named.contains("alsa") || named.contains("pipewire"));
}

// Plays on a card for as long as there is one, and otherwise in silence, while it looks for one.
class SystemAudio final : public AudioDevice {
public:
    SystemAudio() {
        auto card = open_card();
        if (card) {
            card_ = *std::move(card);
        } else {
            log_line("warning: there is no audio device ({}), so the game is silent until one is connected",
                     card.error().message);
            silence_ = open_null_audio();
        }
    }

    void start(AudioSource& source) override {
        (card_ ? *card_ : *silence_).start(source);
        search_.emplace(1_s, [this, &source] {
            if (card_ && !card_->lost()) return;
            auto card = open_card();
            if (!card) return;
            silence_.reset();
            card_ = *std::move(card);
            card_->start(source);
        });
    }

private:
    [[nodiscard]] Expected<std::unique_ptr<SoundCard>> open_card() const {
        auto card = subsystem_ ? open_sdl_card() : fail(subsystem_.error());
        if (card || !alsa_) return card;
        return open_alsa_card().transform_error([&](const Error& error) {
            return Error{format_text("{}; ALSA: {}", card.error().message, error.message)};
        });
    }

    Expected<SdlSubsystem> subsystem_ = SdlSubsystem::start(SDL_INIT_AUDIO);
    bool alsa_ = may_use_alsa();
    std::unique_ptr<SoundCard> card_;
    std::unique_ptr<AudioDevice> silence_;
    std::optional<PeriodicThread> search_;  // last, so that it stops first
};

}  // namespace

std::unique_ptr<AudioDevice> open_sdl_audio() {
    // About 10 ms: half of SDL's own choice. The environment variable of the same name still wins.
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512", SDL_HINT_DEFAULT);
    return std::make_unique<SystemAudio>();
}

}  // namespace rondo::platform
