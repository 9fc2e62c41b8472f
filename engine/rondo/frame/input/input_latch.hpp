#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/frame/input/input.hpp>
#include <rondo/frame/input/preferences.hpp>
#include <rondo/frame/input/secrets.hpp>

namespace rondo {
class SavedFields;
}

namespace rondo::detail {

/// Gathers input as it happens, and holds each press and release until a tick takes it.
class InputLatch {
public:
    /// Both may drive one action: it is down while either holds it.
    enum class Source : std::uint8_t { devices, program };
    /// A scene says that it wants a secret only when it is updated. Until then, typing waits for one of these.
    enum class Wait : std::uint8_t { none, next_update, transition };

    void set_button(Source source, int player, int action, bool down);
    /// `axis` is the action's place among the axes.
    void set_axis(Source source, int player, int action, int axis, Vec2 value);
    void set_gamepad(int player, bool present);
    void set_device(int player, InputDevice device);

    void move_pointer(int player, Vec2 pos);
    void set_pointer_button(int player, bool down);
    void turn_wheel(int player, Vec2 notches);
    void type(int player, std::string_view text);
    void compose(int player, std::string_view text);

    /// A gamepad's is also noted as its `owner`'s own.
    void note_control(InputControl control, int owner) {
        next_.control = control;
        if (std::holds_alternative<Gamepad>(control)) use(owner).control = control;
    }
    void set_view(Rect view) { next_.view = view; }
    void set_insets(const SafeInsets& insets) { next_.insets = insets; }
    /// Ticks get it once no pointer is held, so that a screen's first touch ends on the row of a menu where it began.
    void set_fingertip(float size) { fingertip_ = size; }
    [[nodiscard]] float fingertip() const { return fingertip_; }
    void set_preferences(const Preferences& preferences) {
        next_.volumes = preferences.volumes;
        next_.fullscreen = preferences.fullscreen;
        next_.assets.language = preferences.language;
    }
    void add_reply(Reply reply) { next_.replies.push_back(std::move(reply)); }

    /// Follows one tick's requests for text entry and secrets. While a player types one, their text reaches no tick.
    void follow_secrets(std::span<const Request> requests);
    /// Says, after `follow_secrets`, what text waits for. What no scene could have seen in a transition is dropped.
    void set_wait(Wait wait);
    [[nodiscard]] Wait wait() const { return wait_; }
    /// The player whom the keyboard types for: one who is asked for a secret, or else the last who is asked for text.
    [[nodiscard]] int typist() const { return typist_; }
    /// Whether what the keyboard types is a secret.
    [[nodiscard]] bool typing_secret() const { return !fields_[typist_].open_secret.empty(); }
    [[nodiscard]] const Secrets& secrets(int player = 0) const { return fields_[checked_player(player)].secrets; }

    /// The input of the next tick. Its presses, releases and text are then forgotten; what is held stays.
    [[nodiscard]] InputFrame take();

    /// Goes on from a latch that was saved, in this one's view and with its preferences. What devices held is let go.
    /// So is what a script or a bot held, unless it is `still_held`.
    void resume(const InputLatch& saved, bool still_held);

    /// Holds what `other` holds, as if it had for some time.
    void hold_as(const InputLatch& other);

    static constexpr int saved_version = 1;

    void reflect(auto& field) {
        field("players", players_);
        field("next", next_);
    }
    void migrate(const SavedFields& old);
    [[nodiscard]] bool well_formed() const { return players_.size() == next_.players.size(); }

private:
    struct Axis {
        std::array<Vec2, 2> held{};  // by source
        Vec2 peak{};                 // a device's longest since the last take
        Vec2 taken{};
    };

    struct Player {
        std::array<std::uint64_t, 2> held{};  // by source
        std::array<Axis, ActionMap::max_axes> axes{};
        Vec2 wheel{};  // that no tick has taken
    };

    struct TextField {
        Secrets secrets;
        std::string open_secret;
        std::string waiting;
    };

    [[nodiscard]] bool in_use(int player) const { return player < std::ssize(players_); }
    /// Makes room for a player, and gives their part of the next frame.
    PlayerFrame& use(int player);

    std::vector<Player> players_;  // as many as `next_` has
    InputFrame next_{};

    // Left out of `reflect`, and so out of saves.
    std::array<TextField, max_players> fields_{};
    int typist_ = 0;
    float fingertip_ = 0;
    Wait wait_ = Wait::none;
};

}  // namespace rondo::detail
