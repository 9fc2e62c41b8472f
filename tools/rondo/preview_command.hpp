#pragma once

#include <string>

#include "rondo/asset_file.hpp"

namespace rondo::tool {

struct PreviewCommand {
    std::string file;
    std::string output;
    PreviewChoice choice;

    /// Cooks the file, draws it offscreen as a game would, and returns the exit status.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
