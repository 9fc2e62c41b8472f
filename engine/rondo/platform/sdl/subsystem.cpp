#include <SDL3/SDL_error.h>
#include <SDL3/SDL_init.h>

#include <rondo/platform/sdl/subsystem.hpp>

namespace rondo::platform {

Expected<SdlSubsystem> SdlSubsystem::start(std::uint32_t flags) {
    if (!SDL_InitSubSystem(flags)) return fail("{}", SDL_GetError());
    return SdlSubsystem(flags);
}

SdlSubsystem::~SdlSubsystem() {
    if (flags_ == 0) return;
    SDL_QuitSubSystem(flags_);
    if (SDL_WasInit(0) == 0) SDL_Quit();
}

}  // namespace rondo::platform
