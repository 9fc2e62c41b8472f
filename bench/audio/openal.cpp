#include <cmath>
#include <string_view>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <rondo/base/error.hpp>

#include "workload.hpp"

namespace bench {
namespace {

void require(bool good, std::string_view what) {
    if (!good) rondo::exit_with({rondo::format_text("OpenAL: {} failed; install OpenAL Soft 1.24 or later", what)});
}

class OpenAl final : public Contender {
public:
    OpenAl(const Workload& workload, int resampler)
        : buffers_(workload.sounds.size()), sources_(workload.loops.size()) {
        require(device_ != nullptr, "opening a loopback device");
        const auto voices = static_cast<ALCint>(sources_.size());
        // Plain stereo is its cheapest output: no head-related filters, and no matrix encoding.
        const ALCint attributes[] = {ALC_FORMAT_CHANNELS_SOFT,
                                     ALC_STEREO_SOFT,
                                     ALC_FORMAT_TYPE_SOFT,
                                     ALC_FLOAT_SOFT,
                                     ALC_FREQUENCY,
                                     output_rate,
                                     ALC_OUTPUT_MODE_SOFT,
                                     ALC_STEREO_BASIC_SOFT,
                                     ALC_MONO_SOURCES,
                                     voices,
                                     ALC_STEREO_SOURCES,
                                     voices,
                                     0};
        context_ = alcCreateContext(device_, attributes);
        require(context_ != nullptr && alcMakeContextCurrent(context_) != ALC_FALSE, "making a context");

        alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        for (std::size_t i = 0; i < buffers_.size(); ++i) {
            const std::span samples(workload.sounds[i]);
            alBufferData(buffers_[i], workload.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
                         static_cast<ALsizei>(samples.size_bytes()), workload.rate);
        }
        alGenSources(voices, sources_.data());
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const Loop& loop = workload.loops[i];
            alSourcei(sources_[i], AL_BUFFER, static_cast<ALint>(buffers_[loop.sound]));
            alSourcei(sources_[i], AL_LOOPING, AL_TRUE);
            alSourcei(sources_[i], AL_SOURCE_RESAMPLER_SOFT, resampler);
            alSourcef(sources_[i], AL_GAIN, loop.gain);
            alSourcef(sources_[i], AL_PITCH, loop.pitch);
            alSource3f(sources_[i], AL_POSITION, loop.pan, 0, -std::sqrt(1 - loop.pan * loop.pan));
        }
        alSourcePlayv(voices, sources_.data());
        require(alGetError() == AL_NO_ERROR, "starting the voices");
    }

    ~OpenAl() override {
        alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
        alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
        alcCloseDevice(device_);
    }

    void render(std::span<float> out) override {
        alcRenderSamplesSOFT(device_, out.data(), static_cast<ALCsizei>(out.size() / 2));
    }

private:
    ALCdevice* device_ = alcLoopbackOpenDeviceSOFT(nullptr);
    ALCcontext* context_ = nullptr;
    std::vector<ALuint> buffers_;
    std::vector<ALuint> sources_;
};

}  // namespace

std::vector<std::string> openal_resamplers() {
    const OpenAl context({.sounds = {{0}}, .loops = {{}}}, 0);
    std::vector<std::string> names(alGetInteger(AL_NUM_RESAMPLERS_SOFT));
    for (int i = 0; i < std::ssize(names); ++i) names[i] = alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i);
    return names;
}

std::unique_ptr<Contender> start_openal(const Workload& workload, int resampler) {
    return std::make_unique<OpenAl>(workload, resampler);
}

}  // namespace bench
