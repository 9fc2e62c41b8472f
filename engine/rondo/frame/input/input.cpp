#include <ranges>

#include <rondo/base/error.hpp>
#include <rondo/frame/input/input.hpp>

namespace rondo {

namespace detail {

int checked_player(int player) {
    RONDO_ASSERT(player >= 0 && player < max_players, "there is no player {}; count them from 0 to {}", player,
                 max_players - 1);
    return player;
}

Reply secret_length_reply(std::string_view secret, int length, int player) {
    return {hash_name(format_text("secret {}", secret)), Bytes(static_cast<std::size_t>(length)),
            static_cast<std::int8_t>(player)};
}

void PlayerFrame::clear_events() {
    pressed = released = 0;
    pointer = {.pos = pointer.pos, .down = pointer.down};
    text.typed.clear();
    control.reset();
}

const PlayerFrame& InputFrame::player(int index) const {
    static const PlayerFrame idle;
    return checked_player(index) < std::ssize(players) ? players[index] : idle;
}

PlayerFrame& InputFrame::use_player(int index) {
    if (checked_player(index) >= std::ssize(players)) players.resize(index + 1);
    return players[index];
}

int InputFrame::secret_length(std::string_view secret, int player) const {
    const std::uint64_t type = secret_length_reply(secret, 0, player).type;
    // From the last, since a transition holds back those of several ticks.
    for (const Reply& reply : replies | std::views::reverse) {
        if (reply.type == type && reply.player == player) return static_cast<int>(reply.value.size());
    }
    return 0;
}

InputFrame InputFrame::without_controls() const {
    InputFrame frame = *this;
    for (PlayerFrame& part : frame.players)
        part = {.has_gamepad = part.has_gamepad,
                .device = part.device,
                .pointer = {.pos = part.pointer.pos},
                .screen = part.screen};
    frame.control.reset();
    return frame;
}

InputFrame InputFrame::repeated() const {
    InputFrame frame = *this;
    for (PlayerFrame& part : frame.players) part.clear_events();
    frame.control.reset();
    frame.replies.clear();
    frame.assets = {.language = assets.language};
    frame.settings.clear();
    frame.profiles.clear();
    return frame;
}

}  // namespace detail

Input::Input(const detail::InputFrame& frame, const detail::ActionMap& map, int player)
    : pointer(frame.player(player).pointer),
      text(frame.player(player).text),
      frame_(frame),
      map_(map),
      player_(frame.player(player)) {}

Vec2 Input::axis(HashedName action) const {
    const auto [x, y] = player_.axes[map_.axis_of(action)];
    return (Vec2(Vec2i{x, y}) / detail::axis_steps).limited(1);
}

}  // namespace rondo
