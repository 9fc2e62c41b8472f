#pragma once

#include "yarn/project.hpp"

namespace rondo::yarn {

/// Gives each `once`, and each member of a group, the names under which saves count its views. The nodes are all those
/// of one title. No two guards of a story share a name.
void name_views(std::span<Node* const> nodes);

}  // namespace rondo::yarn
