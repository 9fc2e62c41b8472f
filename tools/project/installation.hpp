#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <rondo/platform/process/child_process.hpp>

namespace rondo::project {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

/// What a command needs of the toolchain.
enum class Needs { desktop, web, windows, wine, gpu, quick, hunt };

/// The copy of Rondo that this program belongs to: an installation, or a checkout's build folder.
struct Installation {
    fs::path program;
    fs::path package;  ///< Holds rondoConfig.cmake.
    fs::path sources;  ///< Holds template/ and scripts/.

    [[nodiscard]] static Expected<Installation> find();

    /// The command as it must be started to have the compiler and the libraries that Rondo was built with.
    [[nodiscard]] Command with_toolchain(Needs needs, Command command) const;
    /// Runs one so. Its output goes to standard error, or if `quiet` only its errors do. Ours begins with `failure`.
    [[nodiscard]] Expected<> run(Needs needs, Command command, std::string_view failure, bool quiet = false) const;
    /// Installs that part of the toolchain if need be, and checks that a program is there. One line says what is not.
    [[nodiscard]] Expected<> require(Needs needs, const std::string& tool = "true") const;
};

/// Becomes another program, so that signals reach it. Where the system cannot do that, gives its exit status.
[[nodiscard]] Expected<int> become(const Command& command, std::string_view remedy = "check its name and PATH");

}  // namespace rondo::project
