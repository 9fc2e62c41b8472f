#pragma once

#include <span>
#include <string_view>

#include <rondo/frame/input/input_latch.hpp>
#include <rondo/scene/reply.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo {

/// One player's hands, for a test or a bot. The next tick sees what it does. It borrows, so do not keep it.
class VirtualInput {
public:
    /// `own` are the players of this seat. The latch has them by their places in that.
    VirtualInput(detail::InputLatch& latch, const detail::ActionMap& map, int player = 0,
                 std::span<const int> own = detail::every_player);

    /// Holds an action down, or lets it go.
    void hold(HashedName action, bool down) { latch_.set_button(source, place_, map_.index_of(action), down); }
    /// Holds an action down until `release`.
    void press(HashedName action) { hold(action, true); }
    /// Lets it go.
    void release(HashedName action) { hold(action, false); }
    /// A press and a release, both within one tick.
    void tap(HashedName action) {
        press(action);
        release(action);
    }
    /// Holds an axis action at a value until it is set again.
    void axis(HashedName action, Vec2 value) {
        latch_.set_axis(source, place_, map_.index_of(action), map_.axis_of(action), value);
    }

    /// Moves the pointer, in view units. The player's device is then the mouse, or with a `fingertip` the touch screen.
    void pointer(Vec2 pos);
    /// Holds the pointer's button down, or lets it go.
    void hold_pointer(bool down) { latch_.set_pointer_button(place_, down); }
    /// Moves the pointer, and clicks there.
    void click(Vec2 pos) {
        pointer(pos);
        hold_pointer(true);
        hold_pointer(false);
    }
    /// Sets what `Input::fingertip` gives, as a touch screen does.
    void fingertip(float size) { latch_.set_fingertip(size); }
    /// Turns the wheel, in notches.
    void wheel(Vec2 notches) { latch_.turn_wheel(place_, notches); }
    /// Types UTF-8, in which `\b` is Backspace.
    void type(std::string_view text) { latch_.type(place_, text); }
    /// Sets what an input method is showing, until it is set again.
    void compose(std::string_view text) { latch_.compose(place_, text); }
    /// Sets what `Input::control` gives, and the player's device to match. It drives no action.
    void control(InputControl pressed) {
        latch_.note_control(pressed, place_);
        device(device_of(pressed));
    }
    /// Sets what `Input::device` gives.
    void device(InputDevice used) { latch_.set_device(place_, used); }
    /// Answers a request with any state value. The next tick finds it in `t.replies<Answer>()`.
    template <class Answer>
    void reply(const Answer& answer) {
        add_reply(detail::make_reply(detail::type_of<Answer>(), &answer));
    }

    /// Whose hands these are.
    [[nodiscard]] int index() const { return player_; }
    /// The players whom this machine may drive, in order: all of them, unless others play from elsewhere.
    [[nodiscard]] std::span<const int> players() const { return own_; }
    /// The hands of another player. Those of one who plays elsewhere do nothing.
    [[nodiscard]] VirtualInput player(int index) const { return {latch_, map_, index, own_}; }

private:
    static constexpr auto source = detail::InputLatch::Source::program;

    void add_reply(detail::Reply reply);

    detail::InputLatch& latch_;
    const detail::ActionMap& map_;
    int player_;
    int place_;
    std::span<const int> own_;
};

}  // namespace rondo
