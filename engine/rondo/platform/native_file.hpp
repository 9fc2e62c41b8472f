#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include <rondo/platform/files.hpp>

// What this folder's sources share of the system's files.
namespace rondo::platform {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using NativeFile = std::unique_ptr<std::FILE, CloseFile>;

inline std::filesystem::path native(const std::string& path) { return std::u8string(path.begin(), path.end()); }

/// To read.
[[nodiscard]] NativeFile open_native(const std::filesystem::path& path);
/// To write, from empty.
[[nodiscard]] NativeFile create_native(const std::filesystem::path& path, Readers readers);
/// Makes a folder and those above it. Only the ones that it makes get `readers`.
[[nodiscard]] std::error_code make_folders(const std::filesystem::path& folder, Readers readers);

inline std::error_code last_error() { return {errno, std::generic_category()}; }

inline std::unexpected<Error> unwritable(const std::string& path, std::error_code error) {
    return fail("{}: cannot be written ({}); check the folder and the free space", path, error.message());
}

}  // namespace rondo::platform
