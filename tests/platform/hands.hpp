#pragma once

#include <rondo/platform/input_mapper.hpp>

namespace test {

/// A mapper on a 640x360 window, and the input that it gives each tick.
struct Hands {
    explicit Hands(const std::vector<rondo::ActionSpec>& own = {}, std::vector<rondo::TouchControl> touch = {})
        : map(own), mapper(map, 0.2f, std::move(touch)) {
        mapper.set_window({640, 360}, {.view = {0, 0, 640, 360}});
    }

    void send(const rondo::platform::Event& event) { mapper.handle(event); }
    void set(rondo::InputControl control, float value, rondo::platform::GamepadId gamepad = 0) {
        send(rondo::platform::ControlMoved{control, value, gamepad});
    }

    /// It is good until the next call.
    rondo::Input tick() {
        frame = mapper.latch().take();
        return {frame, map};
    }

    /// The next tick's view of an action, as the letters of Down, Pressed and Released.
    std::string edges(rondo::HashedName action) {
        const rondo::Input input = tick();
        return std::string(input.down(action) ? "D" : "") + (input.pressed(action) ? "P" : "") +
               (input.released(action) ? "R" : "");
    }

    rondo::detail::ActionMap map;
    rondo::platform::InputMapper mapper;
    rondo::detail::InputFrame frame;
};

}  // namespace test
