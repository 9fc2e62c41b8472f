#include <memory>

#include <SDL3/SDL.h>

#include <rondo/platform/folders.hpp>
#include <rondo/platform/sdl/user_folder.hpp>

namespace rondo::platform {

std::string data_folder_of(const std::string& id) {
    const std::unique_ptr<char, decltype(&SDL_free)> path(SDL_GetPrefPath("rondo", folder_name(id).c_str()), SDL_free);
    return path ? path.get() : "";
}

}  // namespace rondo::platform
