#include <algorithm>
#include <ranges>

#include <rondo/scene/game_state.hpp>

namespace rondo::detail {

int local_players(const GameState& state) {
    for (const StackEntry& entry : state.stack | std::views::reverse) {
        const auto said = std::ranges::find(state.seat.players, entry.record.serial, &ScenePlayers::scene);
        if (said != state.seat.players.end()) return said->count;
    }
    return 1;
}

}  // namespace rondo::detail
