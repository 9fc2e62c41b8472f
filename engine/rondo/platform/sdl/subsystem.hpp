#pragma once

#include <cstdint>
#include <utility>

#include <rondo/base/error.hpp>

namespace rondo::platform {

/// Keeps parts of SDL started. SDL counts the starts, so each user holds its own, and games can run side by side.
class SdlSubsystem {
public:
    /// Starts the parts named by `SDL_INIT_*` flags; the error is SDL's own words.
    [[nodiscard]] static Expected<SdlSubsystem> start(std::uint32_t flags);

    SdlSubsystem(SdlSubsystem&& other) noexcept : flags_(std::exchange(other.flags_, 0)) {}
    SdlSubsystem& operator=(SdlSubsystem&&) = delete;
    ~SdlSubsystem();

private:
    explicit SdlSubsystem(std::uint32_t flags) : flags_(flags) {}

    std::uint32_t flags_;
};

}  // namespace rondo::platform
