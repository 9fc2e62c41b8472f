#pragma once

#include <span>
#include <vector>

#include <rondo/frame/actions.hpp>
#include <rondo/frame/touch_control.hpp>
#include <rondo/platform/event.hpp>

namespace rondo::platform {

/// Follows fingers over the on-screen sticks and buttons. Places are in the window's pixels.
class TouchMapper {
public:
    /// A finger that is down.
    struct Finger {
        std::uint64_t id = 0;
        Rect area{};    ///< Of the controls that it took; empty if it landed on none.
        Vec2 origin{};  ///< The middle of its stick, which follows a finger that pulls past the rim.
        Vec2 pixel{};
        bool on_stick = false;
    };

    TouchMapper(std::vector<TouchControl> controls, const detail::ActionMap& map);

    void move(const FingerMoved& event, Vec2 window);
    void release_all() { fingers_.clear(); }

    /// Whether a finger is on one of this action's controls.
    [[nodiscard]] bool holds(std::string_view action) const { return finger_on(action) != nullptr; }
    /// How far this action's stick is pushed, up to 1.
    [[nodiscard]] Vec2 stick(std::string_view action) const;

    /// For drawing them.
    [[nodiscard]] std::span<const TouchControl> controls() const { return controls_; }
    [[nodiscard]] std::span<const Finger> fingers() const { return fingers_; }
    /// A stick's radius; 0 until the screen has been touched.
    [[nodiscard]] float radius() const { return radius_; }

private:
    [[nodiscard]] const Finger* finger_on(std::string_view action) const;

    std::vector<TouchControl> controls_;
    std::vector<Rect> stick_areas_;
    std::vector<Finger> fingers_;
    float radius_ = 0;
};

}  // namespace rondo::platform
