#pragma once

#include <string>

namespace rondo::tool {

struct CookCommand {
    std::string folder;
    std::string output;
    std::string depfile;
    bool allow_missing = false;
    bool quiet = false;

    /// Returns the exit status. If any file is bad, each is reported and the old pak stays.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
