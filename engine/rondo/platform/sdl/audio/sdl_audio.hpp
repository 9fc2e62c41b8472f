#pragma once

#include <memory>

#include <rondo/platform/audio_device.hpp>

namespace rondo::platform {

/// The system's default output, which it follows when that changes. With none, it logs one line, and is
/// silent until there is one.
[[nodiscard]] std::unique_ptr<AudioDevice> open_sdl_audio();

}  // namespace rondo::platform
