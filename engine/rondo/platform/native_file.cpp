#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <rondo/platform/native_file.hpp>

namespace rondo::platform {

#ifdef _WIN32

// What lies in a user's own folders is theirs alone there.
NativeFile open_native(const std::filesystem::path& path) { return NativeFile(_wfopen(path.c_str(), L"rb")); }

NativeFile create_native(const std::filesystem::path& path, Readers /*readers*/) {
    return NativeFile(_wfopen(path.c_str(), L"wb"));
}

std::error_code make_folders(const std::filesystem::path& folder, Readers /*readers*/) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    return error;
}

#else

NativeFile open_native(const std::filesystem::path& path) { return NativeFile(std::fopen(path.c_str(), "rb")); }

NativeFile create_native(const std::filesystem::path& path, Readers readers) {
    const int handle =
        open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, readers == Readers::owner ? 0600 : 0666);
    return NativeFile(handle < 0 ? nullptr : fdopen(handle, "wb"));
}

std::error_code make_folders(const std::filesystem::path& folder, Readers readers) {
    std::error_code error;
    if (folder.empty() || std::filesystem::is_directory(folder, error)) return {};
    if (error = make_folders(folder.parent_path(), readers); error) return error;
    if (mkdir(folder.c_str(), readers == Readers::owner ? 0700 : 0777) != 0) error = last_error();
    std::error_code ignored;  // another thread may have made it
    return std::filesystem::is_directory(folder, ignored) ? std::error_code() : error;
}

#endif

}  // namespace rondo::platform
