#include <SDL3/SDL_loadso.h>

#include <rondo/platform/sdl/process/system_library.hpp>

namespace rondo::platform {

SystemLibrary::SystemLibrary(const char* file) : file_(file), object_(SDL_LoadObject(file)) {
    if (object_ == nullptr) status_ = fail("{} could not be loaded", file_);
}

DriverFunction SystemLibrary::address_of(const char* name) {
    if (!status_) return nullptr;
    const DriverFunction found = SDL_LoadFunction(object_, name);
    if (found == nullptr) status_ = fail("{} has no {}", file_, name);
    return found;
}

}  // namespace rondo::platform
