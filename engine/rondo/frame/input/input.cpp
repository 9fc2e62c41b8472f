#include <rondo/base/error.hpp>
#include <rondo/frame/input/input.hpp>

namespace rondo {

int detail::checked_player(int player) {
    RONDO_ASSERT(player >= 0 && player < max_players, "there is no player {}; count them from 0 to {}", player,
                 max_players - 1);
    return player;
}

detail::Reply detail::secret_length_reply(std::string_view secret, int length) {
    return {hash_name(format_text("secret {}", secret)), Bytes(static_cast<std::size_t>(length))};
}

detail::InputFrame detail::InputFrame::without_controls() const {
    InputFrame frame = *this;
    for (PlayerFrame& player : frame.players) player = {.has_gamepad = player.has_gamepad};
    frame.pointer = {.pos = pointer.pos};
    frame.text = {};
    frame.control.reset();
    return frame;
}

detail::InputFrame detail::InputFrame::repeated() const {
    InputFrame frame = *this;
    for (PlayerFrame& player : frame.players) player.pressed = player.released = 0;
    frame.pointer = {.pos = pointer.pos, .down = pointer.down};
    frame.text.typed.clear();
    frame.control.reset();
    frame.replies.clear();
    frame.assets = {.language = assets.language};
    frame.settings.clear();
    return frame;
}

Input::Input(const detail::InputFrame& frame, const detail::ActionMap& map, int player)
    : pointer(frame.pointer),
      text(frame.text),
      frame_(frame),
      map_(map),
      player_(frame.players[detail::checked_player(player)]) {}

Vec2 Input::axis(HashedName action) const {
    const auto [x, y] = player_.axes[map_.axis_of(action)];
    return (Vec2(Vec2i{x, y}) / detail::axis_steps).limited(1);
}

}  // namespace rondo
