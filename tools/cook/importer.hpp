#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/assets/pak_writer.hpp>

namespace rondo::cook {

/// The largest source file that an importer reads.
inline constexpr std::uint64_t max_source_size = std::uint64_t{1} << 30;

/// One file of the assets folder.
struct Source {
    std::string path;       ///< To read it by, and to name in messages.
    std::string name;       ///< What the game calls it: the path under the folder, with `/` and no extension.
    std::string extension;  ///< Lower-case, with its dot.
};

/// Where importers put their results. A bad file adds an error and the work goes on, so one run reports them all.
struct Output {
    detail::PakWriter pak;
    std::vector<Error> errors;
};

/// Turns one family of source files into pak entries.
struct Importer {
    /// Whether files with this extension are its own.
    bool (*takes)(std::string_view extension);
    /// Is given all its files at once, sorted by name; no two have the same name. Equal files must give equal bytes.
    void (*cook)(std::span<const Source> sources, Output& output);
};

}  // namespace rondo::cook
