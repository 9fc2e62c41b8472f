#pragma once

#include "yarn/project.hpp"

namespace rondo::yarn {

/// Gives a story its nodes and steps. It adds a mistake to the project for nodes whose names clash.
void generate_steps(Project& project, detail::Story& story);

}  // namespace rondo::yarn
