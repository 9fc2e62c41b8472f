#pragma once

#include <rondo/hunt/findings/trials.hpp>
#include <rondo/hunt/search/field_history.hpp>

namespace rondo::detail::hunt {

/// What of a state must be as it was in the old run, for a new one to count as on its way.
enum class Likeness : std::uint8_t {
    place,       ///< Where the player is, and the milestones.
    whole,       ///< Every field that the player has a hand in.
    two_places,  ///< Each of two players is somewhere on their own way, though perhaps never at one time.
};

/// Looks for another way to the same fault, in fewer lines.
///
/// Taking lines out of a long walk moves all that follows, so that alone gets little out. This takes the cells that
/// the walk passed through as a map, and plays the game afresh: from each state it tries each line that might help,
/// holds it, and goes on from wherever that came nearest to the end.
[[nodiscard]] std::optional<FailingRun> retrace(const Target& target, Trials& trials, const FailingRun& known,
                                                std::vector<FieldHistory> histories, Likeness likeness);

}  // namespace rondo::detail::hunt
