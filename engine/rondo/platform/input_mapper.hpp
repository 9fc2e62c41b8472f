#pragma once

#include <array>
#include <optional>
#include <vector>

#include <rondo/frame/draw/view.hpp>
#include <rondo/frame/input/input_latch.hpp>
#include <rondo/platform/touch_mapper.hpp>

namespace rondo::platform {

/// Turns a platform's events into actions, through the bindings, and latches them.
class InputMapper {
public:
    /// Borrows the map. Sticks do nothing within `dead_zone` of their middle, and run from 0 to 1 beyond it.
    InputMapper(const detail::ActionMap& map, float dead_zone, std::vector<TouchControl> touch);

    void handle(const Event& event);
    /// Sets how pixels map to the view. The pointer stays on its pixel.
    void set_window(Vec2 pixels, const ViewFit& fit);
    /// Turns every axis of the devices clockwise by this many radians, those that are held too.
    void set_axis_angle(float angle);
    /// While it is on, keys that type drive no action. See `requests::TextEntry` for the other.
    void set_text_entry(bool on, bool edit_keys = false);
    /// Call it after each tick. A new scene may ask for a secret, so keys that type stay out of the input while the
    /// latch waits. With no text entry they now count: after a transition, only those that are still held.
    void admit_early_keys();
    /// Says how many play here. Player 0 has the keyboard, so the others get their gamepads first.
    void set_local_players(int count);
    /// Call it after the bindings change. What is held then drives nothing until it is pressed again.
    void release_all();

    [[nodiscard]] detail::InputLatch& latch() { return latch_; }
    [[nodiscard]] std::optional<GamepadId> gamepad_of(int player) const { return pads_[player].id; }
    [[nodiscard]] TouchMapper& touch() { return touch_; }

private:
    static constexpr std::size_t gamepad_controls = static_cast<std::size_t>(Gamepad::right_stick_down) + 1;

    using KeyValues = std::array<float, 256>;

    struct Pad {
        std::optional<GamepadId> id{};
        std::array<float, gamepad_controls> values{};
    };

    void on(const ControlMoved& event);
    void on(const PointerMoved& event);
    void on(const WheelTurned& event);
    void on(const TextTyped& event);
    void on(const EditKeyPressed& event);
    void on(const FingerMoved& event);
    void on(const GamepadPlugged& event);

    void move_pointer(Vec2 pixel);
    /// The player who is this far along in the queue for gamepads.
    [[nodiscard]] int player_in_line(int place) const;
    void hold_early_keys();
    void deal_gamepads();
    /// Notes the device of a press for each player whom it concerns.
    void note_device(const ControlMoved& press);
    void update_devices();

    /// The player whose gamepad it is, if it is of one that a player has.
    [[nodiscard]] int owner_of(const ControlMoved& press) const;
    /// Where a control's raw value is kept; null for one of a gamepad that no player has.
    [[nodiscard]] float* slot_of(const ControlMoved& event);
    /// A bound control's value after the dead zone.
    [[nodiscard]] float value_of(const ControlBinding& binding) const;
    [[nodiscard]] Vec2 without_dead_zone(Vec2 stick) const;
    void update_actions();

    const detail::ActionMap& map_;
    float dead_zone_;
    float axis_angle_ = 0;
    TouchMapper touch_;
    detail::InputLatch latch_;

    KeyValues keys_{};
    KeyValues early_keys_{};                  // that went down during a transition, and are still held
    std::vector<ControlMoved> waiting_keys_;  // for the next update
    std::array<float, 8> buttons_{};
    std::array<Pad, max_players> pads_{};
    std::vector<GamepadId> waiting_;  // plugged in while every player had one
    std::array<std::optional<InputDevice>, max_players> last_used_{};
    std::array<InputDevice, max_players> devices_{};  // as the latch was last told
    int local_players_ = 1;
    std::optional<Vec2> pointer_;
    std::optional<Vec2> mouse_rest_;  // where the mouse lay when another device was last used
    std::optional<std::uint64_t> pointing_finger_;
    float wheel_ = 0;
    ViewFit fit_{};
    bool text_entry_ = false;
    bool edit_keys_ = false;
};

}  // namespace rondo::platform
