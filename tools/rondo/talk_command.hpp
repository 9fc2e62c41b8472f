#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rondo::tool {

struct TalkCommand {
    std::string file;
    std::string node = "Start";
    std::optional<std::string> choices;  ///< "1,3". With it nothing is asked, and the output is for a program to read.
    std::vector<std::string> settings;   ///< Each "$variable=VALUE" or "function=VALUE".
    std::string language;
    std::optional<std::uint64_t> seed;
    bool strings = false;  ///< Whether to print the file's lines as a string table, and not play it.

    /// Plays a dialogue in the terminal, and returns the exit status.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
