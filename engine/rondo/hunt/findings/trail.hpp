#pragma once

#include <map>
#include <unordered_map>

#include <rondo/hunt/findings/retrace.hpp>
#include <rondo/hunt/search/cell_finder.hpp>

namespace rondo::detail::hunt {

/// The cells that a run passed through, and how far each is from its last.
class Trail {
public:
    struct Spot {
        int distance = -1;            ///< In cells, by any step that the run took.
        std::uint64_t last_tick = 0;  ///< At which the run was there.
        std::uint64_t stay = 0;       ///< The most ticks for which it was.
        int tries = 0;                ///< How often a new way has gone on from it.
        std::vector<Spot*> before{};
    };

    /// Plays the run up to `last_tick`. It borrows all that it is given.
    Trail(const Target& target, std::span<FieldHistory> histories, Likeness likeness, const Run& run,
          std::uint64_t last_tick, Witness& witness);

    /// The cell that a game is in, or null if that is off the trail.
    [[nodiscard]] Spot* spot_of(const Playthrough& play);
    /// The lines worth trying next, from the game that `spot_of` was last given.
    [[nodiscard]] Lines next_lines(const Playthrough& play, const Spot& spot) const;

private:
    struct Track {
        std::unordered_map<std::uint64_t, Spot> spots;
        Spot* last = nullptr;
        std::uint64_t came = 0;  // to that

        void pass(std::uint64_t key, std::uint64_t tick);
        void measure() const;
        [[nodiscard]] Spot* find(std::uint64_t key);
    };
    struct Moment {
        std::uint64_t milestones;
        std::optional<Vec2> position;
    };

    [[nodiscard]] std::uint64_t key_of(const Playthrough& play);
    [[nodiscard]] Moment moment() const;

    CellFinder finder_;
    Likeness likeness_;
    const Run& run_;
    Track first_;
    Track second_;
    std::map<std::pair<const Spot*, const Spot*>, Spot> pairs_;  // for `Likeness::two_places`
    std::vector<Moment> moments_;                                // after each tick
    Lines controls_;                                             // a line for each button and axis of the run
};

}  // namespace rondo::detail::hunt
