#pragma once

#include <string>

namespace rondo::platform {

/// Makes the folder that the system has for a game's data, and gives it with a closing separator; empty if it cannot.
[[nodiscard]] std::string data_folder_of(const std::string& id);

}  // namespace rondo::platform
