#pragma once

#include <deque>
#include <unordered_map>

#include <rondo/hunt/play/target.hpp>
#include <rondo/hunt/search/archive.hpp>

namespace rondo::detail::hunt {

/// One job's way back to the archive's states. It keeps copies of some, and plays its way to the others from the
/// nearest. Which it keeps makes no difference to the search.
class Snapshots {
public:
    /// Borrows all three. The copies take about `bytes`.
    Snapshots(const Target& target, const Archive& archive, Witness& witness, std::size_t bytes)
        : target_(target), archive_(archive), witness_(witness), budget_(bytes) {}

    /// Makes `play` the game in that state, and gives how many ticks that took.
    std::uint64_t restore(NodeId node, std::optional<Playthrough>& play);
    /// Keeps a copy of the game, which is in that state, if it can be copied. It saves playing so many ticks.
    void keep(NodeId node, const Playthrough& play, std::uint64_t ticks_saved);

private:
    struct Snapshot {
        Playthrough play;
        std::size_t bytes = 0;
        std::uint64_t worth = 0;  // how often it may come to the front unused, and stay
        std::uint64_t lives = worth;
    };

    void make_room(std::size_t bytes);

    const Target& target_;
    const Archive& archive_;
    Witness& witness_;
    std::size_t budget_;
    std::size_t bytes_ = 0;
    std::size_t unchecked_ = 0;  // bytes kept since the process's size was last asked for
    std::unordered_map<NodeId, Snapshot> kept_;
    std::deque<NodeId> order_;
    std::vector<NodeId> way_;
    Lines lines_;
};

}  // namespace rondo::detail::hunt
