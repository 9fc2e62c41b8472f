#pragma once

#include "project/installation.hpp"

namespace rondo::project {

/// Whether a project has a preset of this name, or its user has.
[[nodiscard]] bool has_preset(const fs::path& project, const std::string& preset);

/// The text of a presets file that includes a project's own and adds the template's `preset`, which then inherits
/// whatever the project has set in those that it does have. It is empty if the project has that preset.
[[nodiscard]] std::string lent_presets(const Installation& rondo, const fs::path& project, const std::string& preset);

}  // namespace rondo::project
