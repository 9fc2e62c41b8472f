#pragma once

#include <string>
#include <vector>

namespace rondo::tool {

struct CookCommand {
    std::vector<std::string> folders;
    std::string output;
    std::string depfile;
    int jobs = 0;
    bool allow_missing = false;
    bool quiet = false;
    bool watch = false;
    bool until_eof = false;  ///< Whether watching ends with standard input, and so with whoever holds its other end.
    bool notify = false;     ///< Whether a watch prints the pak's path on standard output after each cook.

    /// Returns the exit status. If any file is bad, each is reported and the old pak stays.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
