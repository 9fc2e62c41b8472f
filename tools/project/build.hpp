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
    /// Whom a build is for. With the target, that chooses the preset.
    enum class For : std::uint8_t { editing, players, checking, hunting };
    /// `checking` if these flags of a game's ask for what only that build can find, and else `editing`.
    [[nodiscard]] static For to_run_with(const std::vector<std::string>& flags);

    /// It builds nothing yet.
    [[nodiscard]] static Expected<Build> open(const Choice& choice, For purpose);

    [[nodiscard]] const Installation& rondo() const { return rondo_; }
    [[nodiscard]] Target target() const { return target_; }
    [[nodiscard]] const fs::path& source() const { return source_; }
    [[nodiscard]] const fs::path& folder() const { return folder_; }

    /// Finds a missing tool or a bad icon, which would otherwise stop a long build in the middle.
    [[nodiscard]] Expected<> prepare() const;
    /// Brings a target up to date.
    [[nodiscard]] Expected<> make(const std::string& target) const;
    /// Brings the games up to date, or for a hunt only the chosen one, and gives the name of that.
    [[nodiscard]] Expected<std::string> make_game() const;
    /// The file of a game that has been made.
    [[nodiscard]] fs::path program(const std::string& game) const;

    /// Runs a command with this build's toolchain. If it fails, the error is the project's name and `failure`.
    [[nodiscard]] Expected<> step(Command command, std::string_view failure) const;

private:
    /// `again` has it done, and quietly, even if nothing has changed.
    [[nodiscard]] Expected<> configure(bool again = false) const;

    Installation rondo_;
    fs::path source_;
    fs::path folder_;
    std::string preset_;
    std::string game_;
    Target target_ = Target::native;
    Needs needs_ = Needs::desktop;
};

}  // namespace rondo::project
