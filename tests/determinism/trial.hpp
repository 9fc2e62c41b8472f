#pragma once

#include <string>

#include <rondo/replay/recording.hpp>
#include <rondo/world/simulation.hpp>

namespace test {

/// Holds one game, on the machine that this runs on, to a recording that another made. An error names the first tick
/// that differs, and then the fields, a line each.
class Trial {
public:
    /// `stem` starts the path of each file. Only the scenes, actions and assets of `game` matter.
    Trial(const rondo::Simulation& game, std::string stem)
        : kind_(rondo::detail::SimulationParts::world(game).blank()), stem_(std::move(stem)) {}

    /// Makes STEM.replay, of a game that takes no input.
    [[nodiscard]] rondo::Expected<> record(std::uint64_t ticks, std::uint64_t keyframe_ticks) const;
    /// Plays all of STEM.replay, and leaves saves from along the way under the name of this target.
    [[nodiscard]] rondo::Expected<> play(std::string_view target) const;
    /// Loads each save that `play` left on a target, and plays on from it.
    [[nodiscard]] rondo::Expected<> resume(std::string_view target) const;

private:
    [[nodiscard]] rondo::Expected<rondo::detail::Recording> recording() const;
    [[nodiscard]] std::string save_path(std::string_view target, std::uint64_t tick) const;

    rondo::detail::World kind_;
    std::string stem_;
};

}  // namespace test
