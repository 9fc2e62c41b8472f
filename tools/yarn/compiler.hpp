#pragma once

#include "yarn/project.hpp"

namespace rondo::yarn {

/// Checks the parsed files against each other, and makes one story of them. If the project then has errors, the story
/// is of no use.
[[nodiscard]] detail::Story compile(Project& project);

}  // namespace rondo::yarn
