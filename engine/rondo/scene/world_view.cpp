#include <rondo/draw/canvas.hpp>
#include <rondo/scene/world_view.hpp>

namespace rondo {

const void* detail::find_scene(const GameState& state, const void* tag) {
    for (std::size_t place = state.stack.size(); place-- > 0;) {
        if (state.stack[place].scene.holds(tag)) return state.stack[place].scene.get();
    }
    return nullptr;
}

WorldView Canvas::world() const { return WorldView(*context_.world); }

const MatchRoster& Canvas::roster() const { return context_.world->seat.roster; }

const detail::SeatScreen& Canvas::screen() const {
    return context_.own_screen != nullptr ? *context_.own_screen : context_.world->seat.screen;
}

InputDevice Canvas::device(int player) const { return context_.world->seat.devices[detail::checked_player(player)]; }

}  // namespace rondo
