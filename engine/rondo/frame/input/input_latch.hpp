#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include <rondo/frame/input/input.hpp>
#include <rondo/frame/input/preferences.hpp>
#include <rondo/frame/input/secrets.hpp>

namespace rondo::detail {

/// Gathers input as it happens, and holds each press and release until a tick takes it.
class InputLatch {
public:
    /// Both may drive one action: it is down while either holds it.
    enum class Source : std::uint8_t { devices, program };

    void set_button(Source source, int player, int action, bool down);
    /// `axis` is the action's place among the axes.
    void set_axis(Source source, int player, int action, int axis, Vec2 value);
    void set_gamepad(int player, bool present) { next_.players[player].has_gamepad = present; }

    void move_pointer(Vec2 pos);
    void set_pointer_button(bool down);
    void turn_wheel(Vec2 notches) { wheel_ += notches; }
    void type(std::string_view text);
    void compose(std::string_view text) { next_.text.composing = typing_secret() ? "" : text; }
    void note_control(InputControl control) { next_.control = control; }
    void set_view(Rect view) { next_.view = view; }
    void set_fingertip(float size) { next_.fingertip = size; }
    void set_preferences(const Preferences& preferences) {
        next_.volumes = preferences.volumes;
        next_.fullscreen = preferences.fullscreen;
        next_.assets.language = preferences.language;
    }
    void add_reply(Reply reply) { next_.replies.push_back(std::move(reply)); }

    /// Follows one tick's requests for secrets. While one is being typed, no text reaches the game.
    void follow_secrets(std::span<const Request> requests);
    [[nodiscard]] bool typing_secret() const { return !open_secret_.empty(); }
    [[nodiscard]] const Secrets& secrets() const { return secrets_; }

    /// The input of the next tick. Its presses, releases and text are then forgotten; what is held stays.
    [[nodiscard]] InputFrame take();

    /// Goes on from a latch that was saved, in this one's view and with its preferences. What devices held is let go.
    /// So is what a script or a bot held, unless it is `still_held`.
    void resume(const InputLatch& saved, bool still_held);

    /// Holds what `other` holds, as if it had for some time.
    void hold_as(const InputLatch& other);

    void reflect(auto& field) {
        field("players", players_);
        field("wheel", wheel_);
        field("next", next_);
    }

private:
    struct Axis {
        std::array<Vec2, 2> held{};  // by source
        Vec2 peak{};                 // a device's longest since the last take
        Vec2 taken{};
    };

    struct Player {
        std::array<std::uint64_t, 2> held{};  // by source
        std::array<Axis, ActionMap::max_axes> axes{};
    };

    std::array<Player, max_players> players_{};
    Vec2 wheel_{};
    InputFrame next_{};
    Secrets secrets_;  // left out of `reflect`, and so out of saves
    std::string open_secret_;
};

}  // namespace rondo::detail
