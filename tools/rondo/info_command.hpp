#pragma once

#include <string>

#include "rondo/asset_file.hpp"

namespace rondo::tool {

struct InfoCommand {
    std::string file;
    PreviewChoice choice;
    bool json = false;

    /// Prints the file's facts, and returns the exit status.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
