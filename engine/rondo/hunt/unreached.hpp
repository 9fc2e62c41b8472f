#pragma once

#include <span>
#include <string>
#include <vector>

#include <rondo/base/error.hpp>

namespace rondo::detail::hunt {

/// The lines of one source file that never ran.
struct UnreachedLines {
    std::string file;
    std::size_t lines = 0;      ///< That have code.
    std::size_t unreached = 0;  ///< Of those.
    std::string ranges;         ///< `12-15, 40`
};

/// Reads the text of `llvm-cov export --format=lcov`. Files under `project` are named from there.
[[nodiscard]] std::vector<UnreachedLines> read_lcov(std::string_view text, std::string_view project);

/// Has LLVM's tools turn the totals of this program's counters into lines. They need two files in `folder` meanwhile.
[[nodiscard]] Expected<std::vector<UnreachedLines>> find_unreached_lines(std::span<const std::uint64_t> totals,
                                                                         const std::string& folder,
                                                                         std::string_view project);

}  // namespace rondo::detail::hunt
