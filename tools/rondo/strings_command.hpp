#pragma once

#include <string>

namespace rondo::tool {

struct StringsCommand {
    std::string folder = ".";  ///< A project, or its assets.
    std::string output;        ///< A .pot, .po or .csv file for translators. Without one it prints a report.
    std::string language;      ///< The only one to write, or to report on.

    /// Returns the exit status, which is 1 if the report finds a string missing.
    [[nodiscard]] int run() const;
};

}  // namespace rondo::tool
