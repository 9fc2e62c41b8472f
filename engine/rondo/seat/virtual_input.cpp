#include <algorithm>

#include <rondo/seat/virtual_input.hpp>

namespace rondo {

// A seat that lacks a player has a place to spare, which no tick is given.
VirtualInput::VirtualInput(detail::InputLatch& latch, const detail::ActionMap& map, int player,
                           std::span<const int> own)
    : latch_(latch),
      map_(map),
      player_(detail::checked_player(player)),
      place_(static_cast<int>(std::ranges::find(own, player) - own.begin())),
      own_(own) {}

void VirtualInput::pointer(Vec2 pos) {
    latch_.move_pointer(place_, pos);
    device(latch_.fingertip() > 0 ? InputDevice::touch : InputDevice::mouse);
}

void VirtualInput::add_reply(detail::Reply reply) {
    reply.player = static_cast<std::int8_t>(place_);
    latch_.add_reply(std::move(reply));
}

}  // namespace rondo
