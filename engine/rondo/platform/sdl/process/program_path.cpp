#include <filesystem>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <rondo/platform/sdl/sdl_platform.hpp>

namespace rondo::platform {

std::string program_path() {
#if defined(_WIN32)
    wchar_t* name = nullptr;
    const std::filesystem::path path = _get_wpgmptr(&name) == 0 && name != nullptr ? name : L"";
#elif defined(__APPLE__)
    std::string name(4096, '\0');
    auto size = static_cast<std::uint32_t>(name.size());
    const std::filesystem::path path = _NSGetExecutablePath(name.data(), &size) == 0 ? name.c_str() : "";
#else
    std::error_code unknown;
    const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", unknown);
#endif
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace rondo::platform
