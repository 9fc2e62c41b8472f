#include <ranges>

#include <rondo/hunt/search/snapshots.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail::hunt {
namespace {

// A guess, since copies share their chunks, slots and most of their histories. Small ones count for more than they
// take, because the time of a fork grows with the size of the process.
std::size_t bytes_of_copy(const Playthrough& play) {
    const GameState& state = play.world().state();
    const FlatSize size = measure_game(state).value_or(FlatSize());
    std::size_t bytes = (16 << 10) + 2 * (size.copied + size.whole / 64) + 64 * size.visits + history_size(state) / 8;
    for (const StackEntry& entry : state.stack) bytes += 48 * static_cast<std::size_t>(entry.history.depth());
    return state.leaving.empty() ? bytes : 2 * bytes;
}

}  // namespace

std::uint64_t Snapshots::restore(NodeId node, std::optional<Playthrough>& play) {
    constexpr std::uint64_t nearest_stop = 48;
    way_.clear();
    NodeId from = node;
    for (; !kept_.contains(from) && archive_.parent(from) != 0; from = archive_.parent(from)) way_.push_back(from);
    if (const auto found = kept_.find(from); found == kept_.end()) {
        play.reset();
        play.emplace(target_.begin(archive_.start_of(from), witness_));
        keep(from, *play, 0);
    } else {
        found->second.lives = found->second.worth + 2;
        if (play && play->world().hazard()) play.reset();  // which an assignment would leave
        play = found->second.play;
    }

    // The stops on a long way come closer together towards its end, where the next picks are likeliest.
    std::uint64_t last_stop = archive_.tick(from);
    const std::uint64_t ticks = archive_.tick(node) - last_stop;
    for (const NodeId next : way_ | std::views::reverse) {
        lines_.clear();
        archive_.add_lines(archive_.parent(next), next, lines_);
        const std::uint64_t tick = archive_.tick(next);
        play->run_to(tick, lines_);
        if (next != node && tick - last_stop < std::max(nearest_stop, (archive_.tick(node) - tick) / 3)) continue;
        keep(next, *play, tick - last_stop);
        last_stop = tick;
    }
    return ticks;
}

void Snapshots::keep(NodeId node, const Playthrough& play, std::uint64_t ticks_saved) {
    constexpr std::uint64_t ticks_for_a_life = 64;
    if (!play.can_be_copied()) return;
    const std::size_t bytes = bytes_of_copy(play);
    make_room(bytes);
    if (!kept_.try_emplace(node, play, bytes, ticks_saved / ticks_for_a_life).second) return;
    order_.push_back(node);
    bytes_ += bytes;
}

void Snapshots::make_room(std::size_t bytes) {
    if (unchecked_ += bytes; unchecked_ > target_.job_memory / 64) {
        unchecked_ = 0;
        if (platform::private_memory() > target_.job_memory / 3 * 2) budget_ = std::min(budget_, bytes_ / 8 * 7);
    }
    constexpr std::size_t fewest = 4;
    while (bytes_ + bytes > budget_ && order_.size() > fewest) {
        const auto oldest = kept_.find(order_.front());
        order_.pop_front();
        if (oldest->second.lives > 0) {
            oldest->second.lives -= 1;
            order_.push_back(oldest->first);
        } else {
            bytes_ -= oldest->second.bytes;
            kept_.erase(oldest);
        }
    }
}

}  // namespace rondo::detail::hunt
