#pragma once

#include <memory>

#include <rondo/platform/audio_device.hpp>

namespace rondo::platform {

/// A device that takes sound at a sound card's pace and throws it away, so that all else behaves as it would with one.
[[nodiscard]] std::unique_ptr<AudioDevice> open_null_audio();

}  // namespace rondo::platform
