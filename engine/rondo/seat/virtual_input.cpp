#include <algorithm>

#include <rondo/seat/virtual_input.hpp>

namespace rondo {

VirtualInput::VirtualInput(detail::InputLatch& latch, const detail::ActionMap& map, int player,
                           std::span<const int> own)
    : latch_(latch), map_(map), player_(detail::checked_player(player)), own_(own) {
    RONDO_ASSERT(std::ranges::contains(own, player), "player {} plays on another machine; drive only input.players()",
                 player);
}

void VirtualInput::pointer(Vec2 pos) {
    latch_.move_pointer(player_, pos);
    device(latch_.fingertip() > 0 ? InputDevice::touch : InputDevice::mouse);
}

void VirtualInput::add_reply(detail::Reply reply) {
    reply.player = static_cast<std::int8_t>(player_);
    latch_.add_reply(std::move(reply));
}

}  // namespace rondo
