#include <rondo/platform/audio_device.hpp>
#include <rondo/platform/headless/headless_platform.hpp>

namespace rondo::platform {

std::unique_ptr<AudioDevice> HeadlessPlatform::open_audio() { return nullptr; }

}  // namespace rondo::platform
