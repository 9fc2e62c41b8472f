#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rondo::detail::hunt {

/// The flag by which `rondo hunt` hands a game its options, as JSON. The game's own flags follow.
inline constexpr std::string_view options_flag = "--hunt";

/// What `rondo hunt` was asked for. docs/hunting.md has each as a flag.
struct HuntOptions {
    std::string output{};
    std::uint64_t seconds = 0;  ///< With no limit of either kind, a minute.
    std::uint64_t ticks = 0;
    std::uint64_t seed = 0;
    int jobs = 0;    ///< 0 for each core.
    int memory = 0;  ///< MiB in all; 0 for the default.
    bool first = false;
    std::string reach{};
    std::vector<std::string> from{};
    std::string play{};
    bool measure = false;

    std::string project{};               ///< The folder that messages name sources from.
    std::vector<std::string> command{};  ///< The words that start a hunt of this game, for a report.
};

}  // namespace rondo::detail::hunt
