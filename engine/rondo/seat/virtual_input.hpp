#pragma once

#include <string_view>

#include <rondo/frame/input/input_latch.hpp>
#include <rondo/scene/reply.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo {

/// One player's hands, for a test or a bot. The next tick sees what it does. It borrows, so do not keep it.
class VirtualInput {
public:
    VirtualInput(detail::InputLatch& latch, const detail::ActionMap& map, int player = 0)
        : latch_(latch), map_(map), player_(detail::checked_player(player)) {}

    /// Holds an action down, or lets it go.
    void hold(HashedName action, bool down) { latch_.set_button(source, player_, map_.index_of(action), down); }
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
        latch_.set_axis(source, player_, map_.index_of(action), map_.axis_of(action), value);
    }

    /// Moves the pointer, in view units.
    void pointer(Vec2 pos) { latch_.move_pointer(pos); }
    /// Holds the pointer's button down, or lets it go.
    void hold_pointer(bool down) { latch_.set_pointer_button(down); }
    /// Moves the pointer, and clicks there.
    void click(Vec2 pos) {
        pointer(pos);
        hold_pointer(true);
        hold_pointer(false);
    }
    /// Sets what `Input::fingertip` gives, as a touch screen does.
    void fingertip(float size) { latch_.set_fingertip(size); }
    /// Turns the wheel, in notches.
    void wheel(Vec2 notches) { latch_.turn_wheel(notches); }
    /// Types UTF-8, in which `\b` is Backspace.
    void type(std::string_view text) { latch_.type(text); }
    /// Sets what an input method is showing, until it is set again.
    void compose(std::string_view text) { latch_.compose(text); }
    /// Sets what `Input::control` gives. It drives no action.
    void control(InputControl pressed) { latch_.note_control(pressed); }
    /// Answers a request with any state value. The next tick finds it in `t.replies<Answer>()`.
    template <class Answer>
    void reply(const Answer& answer) {
        latch_.add_reply(detail::make_reply(detail::type_of<Answer>(), &answer));
    }

    /// Another player's hands.
    [[nodiscard]] VirtualInput player(int index) const { return {latch_, map_, index}; }

private:
    static constexpr auto source = detail::InputLatch::Source::program;

    detail::InputLatch& latch_;
    const detail::ActionMap& map_;
    int player_;
};

}  // namespace rondo
