#include <array>

#include <SDL3/SDL.h>

#include <rondo/platform/process/child_process.hpp>

namespace rondo::platform {
namespace {

using IoStream = std::unique_ptr<SDL_IOStream, decltype(&SDL_CloseIO)>;

// To redirect a child, SDL asks a stream only for the system's handle.
IoStream standard_error() {
    SDL_IOStreamInterface nothing;
    SDL_INIT_INTERFACE(&nothing);
    IoStream stream(SDL_OpenIO(&nothing, nullptr), SDL_CloseIO);
    const SDL_PropertiesID properties = SDL_GetIOProperties(stream.get());
    SDL_SetNumberProperty(properties, SDL_PROP_IOSTREAM_FILE_DESCRIPTOR_NUMBER, 2);
    return stream;
}

}  // namespace

struct ChildProcess::Impl {
    std::unique_ptr<SDL_Process, decltype(&SDL_DestroyProcess)> process;
};

Expected<ChildProcess> ChildProcess::start(const std::vector<std::string>& command, const ChildOptions& options) {
    std::vector<const char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(word.c_str());
    words.push_back(nullptr);

    const IoStream log = standard_error();
    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, static_cast<void*>(words.data()));
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER,
                          options.tethered ? SDL_PROCESS_STDIO_APP : SDL_PROCESS_STDIO_INHERITED);
    if (options.output == ChildOutput::pipe) {
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    } else if (options.output == ChildOutput::log) {
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_REDIRECT);
        SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_POINTER, log.get());
    }
    SDL_Process* process = SDL_CreateProcessWithProperties(properties);
    SDL_DestroyProperties(properties);
    if (process == nullptr) return fail("{}: cannot be started ({})", command[0], SDL_GetError());

    ChildProcess child;
    child.impl_ = std::make_shared<Impl>(Impl{{process, SDL_DestroyProcess}});
    return child;
}

std::optional<int> ChildProcess::ending(bool block) {
    int code = 0;
    if (!SDL_WaitProcess(impl_->process.get(), block, &code)) return std::nullopt;
    return code < 0 && code > -128 ? 128 - code : code;
}

std::string ChildProcess::take_output() {
    std::array<char, 4096> text;
    return {text.data(), SDL_ReadIO(SDL_GetProcessOutput(impl_->process.get()), text.data(), text.size())};
}

std::string ChildProcess::read_output() {
    std::size_t size = 0;
    const std::unique_ptr<void, decltype(&SDL_free)> text(SDL_ReadProcess(impl_->process.get(), &size, nullptr),
                                                          SDL_free);
    return text ? std::string(static_cast<const char*>(text.get()), size) : "";
}

void ChildProcess::end_input() {
    // The process forgets a stream that is closed.
    if (SDL_IOStream* input = SDL_GetProcessInput(impl_->process.get())) SDL_CloseIO(input);
}

void ChildProcess::kill() { SDL_KillProcess(impl_->process.get(), true); }

}  // namespace rondo::platform
