#pragma once

#include <string_view>

#include "project/commands.hpp"
#include "project/installation.hpp"

namespace rondo::project {

/// A folder as an absolute path with no closing separator. It fails if CMake could not build in it.
[[nodiscard]] Expected<fs::path> project_folder(const std::string& given);

/// One preset of one project, in the project's build/PRESET. All that the build prints goes to standard error.
class Build {
public:
    /// `preset` is "dev", "ship" or "web". It builds nothing yet.
    [[nodiscard]] static Expected<Build> open(const Choice& choice, std::string_view preset);

    [[nodiscard]] const fs::path& source() const { return source_; }
    [[nodiscard]] const fs::path& folder() const { return folder_; }

    /// Brings a target up to date.
    [[nodiscard]] Expected<> make(const std::string& target) const;
    /// Brings the games up to date, and gives the name of the chosen one.
    [[nodiscard]] Expected<std::string> make_game() const;
    /// The file of a game that has been made.
    [[nodiscard]] std::string program(const std::string& game) const;

    /// A command, with what this build needs of the toolchain.
    [[nodiscard]] Command equipped(Command command) const { return rondo_.with_toolchain(needs_, std::move(command)); }
    /// Runs one. If it fails, the error is the project's name and `failure`.
    [[nodiscard]] Expected<> step(Command command, std::string_view failure) const;

private:
    [[nodiscard]] Expected<> configure() const;

    Installation rondo_;
    fs::path source_;
    fs::path folder_;
    std::string preset_;
    std::string game_;
    Needs needs_ = Needs::desktop;
};

}  // namespace rondo::project
