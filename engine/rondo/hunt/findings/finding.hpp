#pragma once

#include <rondo/hunt/findings/trials.hpp>
#include <rondo/hunt/hunt_options.hpp>

namespace rondo::detail::hunt {

/// The save that a finding's script goes on from, if it has one, lies beside the script under this name.
inline constexpr std::string_view start_file = "start.save";

/// A fault, the way to it, and its folder.
struct Finding {
    FailingRun failing;
    std::string folder;
    bool repeats = true;          ///< Whether it came again in a fresh process.
    std::size_t first_lines = 0;  ///< Of the run as it was found; 0 until it has been shrunk.
    std::string notes{};          ///< For the end of the report.

    /// Writes report.txt, script.txt and any start.save.
    [[nodiscard]] Expected<> write(const Target& target, const HuntOptions& options) const;
    /// Has the whole engine play that script, in child processes, to make run.replay and last.png. What it prints on
    /// the way is added to `notes`.
    void record(const Target& target);
};

/// A fault's message, and its tick and stack, as a report begins.
[[nodiscard]] std::string describe(const Fault& fault);

}  // namespace rondo::detail::hunt
