#include <algorithm>
#include <array>
#include <utility>

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include <rondo/platform/headless/null_audio.hpp>
#include <rondo/platform/sdl/sdl_audio.hpp>
#include <rondo/platform/sdl/subsystem.hpp>

namespace rondo::platform {
namespace {

// The source writes straight into the device's buffer from SDL's post-mix callback, at the hardware's own rate. An
// SDL_AudioStream would add a queue that allocates on the audio thread, and a second resampling.
class SdlAudio final : public AudioDevice {
public:
    SdlAudio(SdlSubsystem subsystem, SDL_AudioDeviceID device) : subsystem_(std::move(subsystem)), device_(device) {}
    ~SdlAudio() override {
        SDL_SetAudioPostmixCallback(device_, nullptr, nullptr);  // waits for a call that is under way
        SDL_CloseAudioDevice(device_);
    }

    void start(AudioSource& source) override {
        if (!SDL_SetAudioPostmixCallback(device_, fill, &source)) {
            log_line("warning: the audio device would not start ({}), so the game is silent", SDL_GetError());
        }
    }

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

    SdlSubsystem subsystem_;
    SDL_AudioDeviceID device_;
};

Expected<std::unique_ptr<AudioDevice>> open_default() {
    // About 10 ms: half of SDL's own choice. The environment variable of the same name still wins.
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512", SDL_HINT_DEFAULT);
    auto subsystem = SdlSubsystem::start(SDL_INIT_AUDIO);
    if (!subsystem) return fail(subsystem.error());

    SDL_AudioSpec spec{.format = SDL_AUDIO_F32, .channels = 2, .freq = 48'000};
    if (SDL_AudioSpec own{}; SDL_GetAudioDeviceFormat(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &own, nullptr)) {
        spec.freq = std::max(own.freq, 44'100);
    }
    const SDL_AudioDeviceID device = SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec);
    if (device == 0) return fail("{}", SDL_GetError());
    return std::make_unique<SdlAudio>(std::move(*subsystem), device);
}

}  // namespace

std::unique_ptr<AudioDevice> open_sdl_audio() {
    auto device = open_default();
    if (device) return std::move(*device);
    log_line("warning: there is no audio device ({}), so the game is silent; connect one and start it again",
             device.error().message);
    return open_null_audio();
}

}  // namespace rondo::platform
