#pragma once

#include <cstddef>
#include <cstdint>

namespace rondo::detail::hunt {

/// The ways in which a state can be new. The search gives each a fixed share of its time, so that one in which a game
/// has no end of new states cannot starve the others.
enum class Novelty : std::uint8_t {
    code,    ///< A branch has run, or these scenes are on top.
    count,   ///< A branch has run so many times in one tick.
    near,    ///< A comparison has come nearer than ever to being equal.
    value,   ///< A field has this value.
    place,   ///< The player is at this place.
    record,  ///< The player is at this place while a count is as high, or as low, as it has ever been.
    pair,    ///< The player is at this place while one field has this value.
    joint,   ///< The player is at this place while all the fields that seldom change have these values.
    whole,   ///< All the fields that are no clocks have these values.
    tie,     ///< The milestones have these values while a comparison is as near as ever.
    guide,   ///< The hint is higher than ever, or the goal nearer.
};
inline constexpr std::size_t novelties = 11;

/// The highest that some number has been. It can lie in shared memory.
struct HighMark {
    double best;
    int levels;  ///< How many values it has had on the way. With only one or two there is nothing to climb.

    /// Whether this value is as high as any, which it then is the mark of.
    bool is_met_by(double value) {
        if (levels > 0 && value <= best) return value == best;
        best = value;
        levels += 1;
        return true;
    }
};

/// One thing that is true of a state. The archive keeps a state for each, in a tree by these keys.
struct Cell {
    Novelty novelty = Novelty::code;
    std::uint64_t group = 0;
    std::uint64_t family = 0;
    std::uint64_t value = 0;
    std::size_t scene = guiding;  ///< That is on top.

    /// In the place of a scene, for what the user has given: starts, a hint or a goal.
    static constexpr std::size_t guiding = SIZE_MAX;
};

}  // namespace rondo::detail::hunt
