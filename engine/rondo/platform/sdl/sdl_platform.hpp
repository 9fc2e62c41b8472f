#pragma once

#include <memory>
#include <optional>
#include <string>

#include <rondo/base/error.hpp>
#include <rondo/platform/platform.hpp>

namespace rondo::platform {

/// The desktop, through SDL3. Without `pixels`, the window is the largest whole multiple of `design`, in the desktop's
/// points, that sits well on the screen. `id`, or else the title, names the data folder. SDL has one queue of events
/// for a process, so only one of these may exist at a time.
[[nodiscard]] Expected<std::unique_ptr<Platform>> open_sdl_platform(const std::string& title, Vec2i design,
                                                                    std::optional<Vec2i> pixels,
                                                                    const std::string& id = {});

/// A function of a shared library, which stays loaded until the program ends. The error gives only the cause.
[[nodiscard]] Expected<void (*)()> load_module(const std::string& path, const char* function);

/// The folder that holds the running program, with a closing separator. It starts no part of SDL.
[[nodiscard]] std::string program_folder();

/// The running program's own file; empty if the system does not say.
[[nodiscard]] std::string program_path();

}  // namespace rondo::platform
