#pragma once

#include "yarn/scanner.hpp"

namespace rondo::yarn {

/// One line of a file.
struct SourceLine {
    std::string_view text;   ///< Without its indentation.
    std::size_t indent = 0;  ///< A tab counts as 8.
    Site site{};
    std::size_t wide_indent = 0;  ///< Likewise, but with the full-width spaces that its text begins with.
};

/// Reads the lines between a node's `---` and its `===`. Declarations and enums go to the project. Throws a `Mistake`.
[[nodiscard]] std::vector<Statement> parse_body(std::span<const SourceLine> lines, Project& project,
                                                std::string_view title);

}  // namespace rondo::yarn
