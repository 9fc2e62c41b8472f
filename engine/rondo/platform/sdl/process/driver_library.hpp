#pragma once

#include <memory>

#include <rondo/platform/surface.hpp>

namespace rondo::platform {

/// A GPU library that was loaded at run time, so that a machine without it can still start a game.
struct DriverLibrary {
    std::shared_ptr<void> handle;    ///< Keeps it loaded.
    DriverFunction entry = nullptr;  ///< The function that finds all its others.
};

/// The Vulkan loader, and its `vkGetInstanceProcAddr`. `SDL_VULKAN_LIBRARY` in the environment names another file.
[[nodiscard]] Expected<DriverLibrary> load_vulkan_library();
/// EGL, and its `eglGetProcAddress`. `SDL_EGL_LIBRARY` in the environment names another file.
[[nodiscard]] Expected<DriverLibrary> load_egl_library();

}  // namespace rondo::platform
