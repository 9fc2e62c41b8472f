#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace rondo::cook {

/// The largest source file that an importer reads.
inline constexpr std::uint64_t max_source_size = std::uint64_t{1} << 30;

/// One file of the assets folder, or one that such a file refers to.
struct Source {
    std::string path;       ///< To read it by, and to name in messages.
    std::string name;       ///< What the game calls it: the path under the folder, with `/` and no extension.
    std::string extension;  ///< Lower-case, with its dot.

    /// The file at `relative`, with `/`, under the folder `root`.
    [[nodiscard]] static Source under(std::string_view root, std::string_view relative);
    /// The name with the extension as the file has it, capitals and all.
    [[nodiscard]] std::string file_name() const { return name + path.substr(path.size() - extension.size()); }
};

/// What tells that a file or a folder has changed, without reading it. All 0 if nothing is there.
struct Stamp {
    std::uint64_t size = 0;
    std::int64_t changed = 0;    ///< Nanoseconds since 1970.
    std::uint64_t identity = 0;  ///< Differs if another file has taken its place, where the system can tell.

    [[nodiscard]] static Stamp of(const std::string& path);
    friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// A file that was read or looked for, or a folder that was searched, as it was just before.
struct Dependency {
    std::string path;
    Stamp stamp;
};

/// A path from UTF-8.
[[nodiscard]] std::filesystem::path native_path(std::string_view utf8);
/// A path as UTF-8, with `/`.
[[nodiscard]] std::string utf8_path(const std::filesystem::path& path);
/// A name with each accent joined to its letter, as people type it. macOS stores the two apart.
[[nodiscard]] std::string composed(std::string_view name);
/// Whether a file or folder of this name is hidden, an editor's backup, or a pak.
[[nodiscard]] bool is_clutter(std::string_view file_name);

}  // namespace rondo::cook
