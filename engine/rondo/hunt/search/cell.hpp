#pragma once

#include <cstddef>
#include <cstdint>

namespace rondo::detail::hunt {

/// The ways in which a state can be new. The search gives each a fixed share of its time, so that one in which a game
/// has no end of new states cannot starve the others.
enum class Novelty : std::uint8_t {
    code,   ///< A branch has run, or these scenes are on top.
    count,  ///< A loop has run so many times in a tick, or a comparison has come so near.
    value,  ///< A field has this value.
    pair,   ///< The player is at this place while one field has this value.
    joint,  ///< The player is at this place while all the fields that seldom change have these values.
    whole,  ///< All the fields that are no clocks have these values.
    guide,  ///< The hint is higher than ever, or the goal nearer.
};
inline constexpr std::size_t novelties = 7;

/// One thing that is true of a state. The archive keeps a state for each, in a tree by these four keys.
struct Cell {
    Novelty novelty = Novelty::code;
    std::uint64_t group = 0;
    std::uint64_t family = 0;
    std::uint64_t value = 0;
};

}  // namespace rondo::detail::hunt
