#pragma once

#include <memory>

#include <rondo/base/error.hpp>
#include <rondo/platform/audio_device.hpp>

namespace rondo::platform {

/// A device that may lose its hardware for good. It then goes on in silence, and its owner looks for another.
class SoundCard : public AudioDevice {
public:
    /// Any thread may ask.
    [[nodiscard]] virtual bool lost() const = 0;
};

/// ALSA's default output, which is PipeWire's where that runs. It is for an SDL that was built for PulseAudio alone.
[[nodiscard]] Expected<std::unique_ptr<SoundCard>> open_alsa_card();

}  // namespace rondo::platform
