#pragma once

#include <memory>

#include <rondo/platform/platform.hpp>

namespace rondo::platform {

/// A canvas, by way of the page that holds it.
[[nodiscard]] std::unique_ptr<Platform> open_web_platform();

}  // namespace rondo::platform
