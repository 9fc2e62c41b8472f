#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include <rondo/base/error.hpp>

// What this folder's sources share of the system's files.
namespace rondo::platform {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using NativeFile = std::unique_ptr<std::FILE, CloseFile>;

inline std::filesystem::path native(const std::string& path) { return std::u8string(path.begin(), path.end()); }

inline NativeFile open_native(const std::filesystem::path& path, bool write) {
#ifdef _WIN32
    return NativeFile(_wfopen(path.c_str(), write ? L"wb" : L"rb"));
#else
    return NativeFile(std::fopen(path.c_str(), write ? "wb" : "rb"));
#endif
}

inline std::error_code last_error() { return {errno, std::generic_category()}; }

inline std::unexpected<Error> unwritable(const std::string& path, std::error_code error) {
    return fail("{}: cannot be written ({}); check the folder and the free space", path, error.message());
}

}  // namespace rondo::platform
