#pragma once

#include <rondo/hunt/findings/trials.hpp>

namespace rondo::detail::hunt {

/// Reads a script, and any start.save beside it, which it adds to the target's saves.
[[nodiscard]] Expected<Run> read_given_script(const std::string& path, Target& target, std::uint64_t seed);

/// Reads a file of `--from`. A script is one run. A recording is played in a child process, and gives a save every few
/// seconds, each as a run of no ticks: its input cannot be a script's, since it lacks what local scenes were given.
[[nodiscard]] Expected<std::vector<Run>> read_given_runs(const std::string& path, Target& target, Trials& trials,
                                                         std::uint64_t seed);

}  // namespace rondo::detail::hunt
