#include <algorithm>

#include <rondo/seat/virtual_input.hpp>

namespace rondo {

VirtualInput::VirtualInput(detail::InputLatch& latch, const detail::ActionMap& map, int player,
                           std::span<const int> own)
    : latch_(latch),
      map_(map),
      place_(static_cast<int>(std::ranges::find(own, detail::checked_player(player)) - own.begin())),
      own_(own) {
    RONDO_ASSERT(place_ < std::ssize(own), "player {} plays on another machine; drive only input.players()", player);
}

void VirtualInput::pointer(Vec2 pos) {
    latch_.move_pointer(place_, pos);
    device(latch_.fingertip() > 0 ? InputDevice::touch : InputDevice::mouse);
}

void VirtualInput::add_reply(detail::Reply reply) {
    reply.player = static_cast<std::int8_t>(place_);
    latch_.add_reply(std::move(reply));
}

}  // namespace rondo
