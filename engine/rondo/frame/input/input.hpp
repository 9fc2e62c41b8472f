#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/math/rect.hpp>
#include <rondo/frame/asset_state.hpp>
#include <rondo/frame/input/roster.hpp>
#include <rondo/frame/input/seat_screen.hpp>

namespace rondo {

/// A player's mouse, or their last finger to touch the screen.
struct PointerInput {
    Vec2 pos{};             ///< In view units, to a sixteenth. `Camera::to_world` takes it to the world.
    Vec2 wheel{};           ///< Notches since the last tick, to a sixteenth; y is positive away from the player.
    bool moved = false;     ///< Since the last tick.
    bool down = false;      ///< The left button, or the finger.
    bool pressed = false;   ///< Since the last tick.
    bool released = false;  ///< Since the last tick.
};

/// What a player typed since the last tick, while text entry is on.
struct TextInput {
    std::string typed{};      ///< UTF-8. A Backspace is `\b`, in its place among the letters.
    std::string composing{};  ///< What an input method shows before the player has settled on it.
};

namespace replies {

/// Comes unasked when the player turns to another window, another tab or the page's menu: the time to pause.
struct FocusLost {};

}  // namespace replies

namespace detail {

/// An axis runs from -120 to 120: it fits in a byte, and halves, thirds, quarters and tenths are exact.
inline constexpr float axis_steps = 120;

/// One player's part of an `InputFrame`.
struct PlayerFrame {
    std::uint64_t down = 0;  ///< A bit for each action.
    std::uint64_t pressed = 0;
    std::uint64_t released = 0;
    std::array<std::array<std::int8_t, 2>, ActionMap::max_axes> axes{};
    bool has_gamepad = false;
    InputDevice device = InputDevice::keyboard;
    PointerInput pointer{};
    TextInput text{};
    std::optional<InputControl> control{};  ///< In the place of the frame's: of their pad, or in a match of their seat.
    std::optional<SeatScreen> screen{};     ///< In a match, if theirs is not the frame's.

    /// Forgets what happens once, such as a press, and keeps what is held.
    void clear_events();
};

/// An answer to a request: the hash of its type's name, and its value as an encoded document.
struct Reply {
    std::uint64_t type = 0;
    Bytes value{};
    std::int8_t player = 0;  ///< Whose seat it comes from.
};

/// A value of `SharedFor::settings` as a local scene has left it: its type's name, and its packed value.
struct SettingChange {
    std::string name{};
    Bytes packed{};
};

/// A value of `SharedFor::profile` that a player brings to a match. Its timers count from the tick that takes it in.
struct BroughtValue {
    std::int8_t player = 0;
    std::string name{};
    Bytes packed{};

    [[nodiscard]] bool well_formed() const { return player >= 0 && player < max_players; }
};

/// All that a tick learns of a secret that is not empty. The value is one byte for each character.
[[nodiscard]] Reply secret_length_reply(std::string_view secret, int length, int player);

/// Everything from outside that one tick sees. A game is a function of a list of these.
struct InputFrame {
    std::vector<PlayerFrame> players{};     ///< Up to the last who has done anything, so the idle cost nothing.
    std::optional<InputControl> control{};  ///< The last one pressed since the tick before.
    Rect view{};
    std::vector<Reply> replies{};
    std::map<std::string, float> volumes{};
    bool fullscreen = false;
    AssetInput assets{};
    float fingertip = 0;
    std::vector<SettingChange> settings{};
    bool paused = false;  ///< Whether a local scene holds the world still.
    MatchRoster roster{};
    std::vector<BroughtValue> profiles{};
    SafeInsets insets{};

    /// Any player's part, in use or not. It lasts as long as the frame is unchanged.
    [[nodiscard]] const PlayerFrame& player(int index) const;
    /// The same, to change. It may move the other players' parts.
    PlayerFrame& use_player(int index);
    /// The screen that a player looks at.
    [[nodiscard]] SeatScreen screen_of(int index) const {
        return player(index).screen.value_or(SeatScreen{.insets = insets, .fingertip = fingertip});
    }
    /// How many characters a player's secret has.
    [[nodiscard]] int secret_length(std::string_view secret, int player) const;
    [[nodiscard]] bool well_formed() const { return players.size() <= max_players; }

    /// What a scene that has no input sees: nothing held, pressed or typed. Replies still reach it.
    [[nodiscard]] InputFrame without_controls() const;
    /// The best guess of the next tick: what is held stays, and what happens once does not happen again.
    [[nodiscard]] InputFrame repeated() const;
};

}  // namespace detail

/// One player's input, as of one tick. It borrows from the tick, so do not keep it.
class Input {
public:
    Input(const detail::InputFrame& frame, const detail::ActionMap& map, int player = 0);

    const PointerInput& pointer;  ///< This player's. On one machine, the mouse and the touch screen are player 0's.
    const TextInput& text;        ///< This player's. The keyboard types for the player who has asked for text entry.

    /// Whether an action is held, or was for a moment since the last tick. An axis is, when pushed past half.
    [[nodiscard]] bool down(HashedName action) const { return has(player_.down | player_.pressed, action); }
    /// Whether it went down since the last tick. It is true on exactly one tick for each press, at any frame rate.
    [[nodiscard]] bool pressed(HashedName action) const { return has(player_.pressed, action); }
    /// Whether it came up since the last tick.
    [[nodiscard]] bool released(HashedName action) const { return has(player_.released, action); }
    /// An axis action, never longer than 1. Up is -y.
    [[nodiscard]] Vec2 axis(HashedName action) const;

    /// The key or button that anyone last pressed since the last tick, bound or not: for a rebinding screen.
    /// In a match, only those of this player's own machine count.
    [[nodiscard]] std::optional<InputControl> control() const {
        return player_.control ? player_.control : frame_.control;
    }
    /// The kind of device that this player used last, or before any the likeliest.
    [[nodiscard]] InputDevice device() const { return player_.device; }
    /// Whether this player has a gamepad plugged in.
    [[nodiscard]] bool has_gamepad() const { return player_.has_gamepad; }
    /// How large a target must be for a finger, in view units: 44 points. It is 0 unless a touch screen is in use.
    [[nodiscard]] float fingertip() const { return player_.screen ? player_.screen->fingertip : frame_.fingertip; }
    /// The view that the pointer is in, given the tick's. They differ only in a match with `own_view_online`.
    [[nodiscard]] Rect own_view(Rect tick_view) const {
        return player_.screen && !player_.screen->view.empty() ? player_.screen->view : tick_view;
    }
    /// Another player's input, from 0 to 7. `t.input` itself is that of `t.player()`.
    [[nodiscard]] Input player(int index) const { return {frame_, map_, index}; }

private:
    [[nodiscard]] bool has(std::uint64_t bits, HashedName action) const {
        return ((bits >> map_.index_of(action)) & 1) != 0;
    }

    const detail::InputFrame& frame_;
    const detail::ActionMap& map_;
    const detail::PlayerFrame& player_;
};

namespace detail {
/// `player`, which it asserts to be one.
int checked_player(int player);
}  // namespace detail

}  // namespace rondo
