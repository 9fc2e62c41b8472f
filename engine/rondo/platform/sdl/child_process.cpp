#include <SDL3/SDL.h>

#include <rondo/platform/sdl/child_process.hpp>

namespace rondo::platform {

Expected<std::shared_ptr<void>> start_child(const std::vector<std::string>& command) {
    std::vector<const char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(word.c_str());
    words.push_back(nullptr);

    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, static_cast<void*>(words.data()));
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_NULL);
    SDL_Process* process = SDL_CreateProcessWithProperties(properties);
    SDL_DestroyProperties(properties);
    if (process == nullptr) return fail("{}: cannot be started ({})", command[0], SDL_GetError());
    return std::shared_ptr<SDL_Process>(process, SDL_DestroyProcess);
}

}  // namespace rondo::platform
