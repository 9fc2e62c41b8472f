#pragma once

#include <string>
#include <vector>

namespace rondo::tool {

struct ChecksumCommand {
    std::string folder;
    std::vector<std::string> files;  ///< Sources that lie outside it.
    std::string output;
    std::string depfile;

    /// Works out the checksum by which two builds of a game know that they have the same code. It prints that, or
    /// writes it as the source file that `rondo_add_game` links, and returns the exit status.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
