#pragma once

#include <string>
#include <vector>

#include <rondo/base/error.hpp>
#include <rondo/hunt/hunt_options.hpp>

#include "project/target.hpp"

// The commands that work on a game's project. Each gives the exit status, or an error to print; one with no message has
// been printed already. A failure of the file system is thrown, as std::filesystem::filesystem_error.
namespace rondo::project {

/// Which project, which of its games (the first, unless named), and for what.
struct Choice {
    std::string folder = ".";
    std::string game{};
    Target target = Target::native;
    int players = 1;  ///< For `play`: how many windows to link.
};

/// `rondo new`: a project with the first game, in a folder that is empty or not yet there.
[[nodiscard]] Expected<int> create(const std::string& folder);

/// `rondo run`: builds the game and plays it with these flags.
[[nodiscard]] Expected<int> play(const Choice& choice, const std::vector<std::string>& flags);

/// `rondo run --watch`: likewise, and has each new build go on from where the last one was.
[[nodiscard]] Expected<int> watch(const Choice& choice, const std::vector<std::string>& flags);

/// `rondo test`: builds all of the project, and runs CTest with these flags.
[[nodiscard]] Expected<int> test(const std::string& folder, const std::vector<std::string>& flags);

/// `rondo hunt`: builds the game with instruments, and becomes its hunt. The flags are the game's own.
[[nodiscard]] Expected<int> hunt(const Choice& asked, detail::hunt::HuntOptions options,
                                 const std::vector<std::string>& flags);

/// `rondo package`: fills the folder `out` for players, or with a site, makes `out`.zip, and keeps the build.
[[nodiscard]] Expected<int> package(const Choice& choice, const std::string& out);

/// `rondo replay`: plays a recording, with these flags, in the kept build that made it; under gdb if `debug`.
[[nodiscard]] Expected<int> replay(const std::string& file, const std::string& folder, bool debug,
                                   const std::vector<std::string>& flags);

/// `rondo exec`: runs a command with the toolchain.
[[nodiscard]] Expected<int> execute(const std::vector<std::string>& command);

/// Starts this program again with these words and the toolchain's software GPU, unless that has been done or there is
/// no such toolchain.
void borrow_software_gpu(const std::vector<std::string>& words);

}  // namespace rondo::project
