#pragma once

#include <span>

namespace rondo::platform {

/// What a device plays.
class AudioSource {
public:
    virtual ~AudioSource() = default;

    /// Fills `out` with interleaved stereo. It is called on the device's thread, one call at a time, and must not
    /// lock, allocate or wait. `rate` is in frames a second, and changes when the sound moves to other hardware.
    virtual void render(std::span<float> out, int rate) = 0;
};

/// Somewhere for sound to go. If its hardware goes away it carries on in silence, or moves to the system's next choice.
class AudioDevice {
public:
    /// Once it returns, the source is not being called and never will be again.
    virtual ~AudioDevice() = default;

    /// Starts to pull from `source`, which must outlive the device. Call it once.
    virtual void start(AudioSource& source) = 0;
};

}  // namespace rondo::platform
