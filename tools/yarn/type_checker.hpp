#pragma once

#include "yarn/project.hpp"

namespace rondo::yarn {

/// Infers every type from all of its uses, and adds the mistakes to the project. It fills in the values of enums'
/// cases and the variables' indices, and gives the variables in order of their names.
[[nodiscard]] std::vector<detail::StoryVariable> check_types(Project& project);

}  // namespace rondo::yarn
