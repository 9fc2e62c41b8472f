#pragma once

#include <bit>

#include <rondo/hunt/play/field_table.hpp>

namespace rondo::detail::hunt {

/// How one field has behaved so far, from which a hunt tells what it is for. All jobs write it, in shared memory and
/// with no lock, since a count that is now and then lost does no harm.
struct FieldHistory {
    /// How often it has changed in two runs from one state, and how often they have left it different.
    struct Probes {
        std::uint32_t moved;
        std::uint32_t swayed;

        void note(const Reading& start, const Reading& one, const Reading& other, bool by_distance, int weight);
    };

    std::uint64_t initial;  ///< Its first digest.
    std::uint64_t values;   ///< A bit for each of its digests, by their hashes.
    std::uint32_t ticks;    ///< For which it has been watched.
    std::uint32_t looks;
    std::uint32_t changes;
    std::uint32_t rises;
    std::uint32_t chances;  ///< To go on changing, when it had just changed and there was no new input.
    std::uint32_t glides;   ///< How often it did.
    std::uint32_t away;     ///< The ticks for which it has not been as it began.
    std::uint32_t returns;  ///< How often it has gone back to that.
    std::uint32_t stamps;   ///< How often its scene has begun with the number of the tick in it.
    Probes near;            ///< Within a few ticks of one control.
    Probes far;             ///< After a second or two of any.
    float stride;           ///< The logarithm of a typical change between two looks.
    int grain;              ///< That of the size of its cells.
    double probed_size;     ///< The size at which a container was last watched for growth. Infinite if it does grow.
    double lowest;          ///< Of the values that it has had, as is the next.
    double highest;
    bool known;  ///< Whether it has been read at all.
    bool alive;  ///< Whether it has ever changed within one scene's life.
    bool fast;   ///< Whether it changes about once a second, or more.

    /// Takes in a value that it has come to have, in any way.
    void note_value(const Reading& reading);
    /// Takes in a look that came `elapsed` ticks after the last. `could_glide` is as for `chances`.
    void note(const FieldTable::Field& field, const Reading& before, const Reading& now, std::uint32_t elapsed,
              bool could_glide);

    /// Whether a change to it goes on over many ticks, as a position's or a countdown's does.
    [[nodiscard]] bool glides_on() const { return chances >= 4 && 2 * glides > chances; }
    /// Whether it soon goes back to how it began, as touching a wall does, and having a key does not.
    [[nodiscard]] bool is_brief() const { return returns >= 8 && away / returns < 90; }
    /// Whether its numbers are too far apart to be counts.
    [[nodiscard]] bool is_hash() const { return highest - lowest > 1e12; }
    /// Whether it has had many values that lie far apart, as seeds and starting times do, and the numbers of levels do
    /// not.
    [[nodiscard]] bool is_scattered() const { return variety() > 40 && highest - lowest > 8 * variety(); }
    /// Whether a control moves it at once.
    [[nodiscard]] bool is_steered() const { return near.swayed >= 3 && 8 * near.swayed >= near.moved; }
    /// Whether it changes in the same way whatever the player does.
    [[nodiscard]] bool is_indifferent() const { return far.moved >= 8 && 5 * far.swayed < far.moved; }
    /// Whether it says only how much time has passed, or is as good as random.
    [[nodiscard]] bool is_clock() const {
        return !is_steered() && ((changes >= 32 && 8 * changes > 7 * looks) || (is_indifferent() && variety() > 12));
    }
    /// Whether it only rises or only falls, as a count of moves does.
    [[nodiscard]] bool is_tally() const { return 20 * std::min(rises, changes - rises) < changes; }
    /// Whether it is a small number that mostly falls, as lives do.
    [[nodiscard]] bool is_stock() const { return changes >= 4 && 3 * rises < changes && highest - lowest <= 10; }
    /// About how many values it has had, up to a few dozen.
    [[nodiscard]] int variety() const { return std::popcount(values); }
};

}  // namespace rondo::detail::hunt
