#pragma once

#include <span>
#include <vector>

#include <rondo/frame/input/actions.hpp>
#include <rondo/frame/input/touch_control.hpp>
#include <rondo/platform/event.hpp>

namespace rondo::platform {

/// Follows fingers over the on-screen sticks and buttons. Places are in the window's pixels.
class TouchMapper {
public:
    /// What a finger drives.
    enum class Reach : std::uint8_t {
        pointer,  ///< The pointer, and any buttons that are not drawn.
        stick,    ///< The pointer and a stick.
        button,   ///< A button that is drawn, and nothing else.
    };

    /// A finger that is down.
    struct Finger {
        std::uint64_t id = 0;
        Rect area{};    ///< Of the controls that it took; empty if it landed on none.
        Vec2 origin{};  ///< The middle of its stick, which follows a finger that pulls past the rim.
        Vec2 pixel{};
        Reach reach = Reach::pointer;
    };

    /// A button, or a stick at rest. Drawing and landing share it, so a control works wherever it is seen.
    struct Disc {
        const TouchControl* control = nullptr;
        bool is_stick = false;
        Vec2 center{};
        float radius = 0;
    };

    TouchMapper(std::vector<TouchControl> controls, const detail::ActionMap& map);

    void set_window(Vec2 pixels) { window_ = pixels; }
    /// Says whether the game has the controls drawn.
    void set_shown(bool on) { shown_ = on; }
    /// Learns from any event whether the touch screen is in use.
    void watch(const Event& event);
    /// Lands, moves or lifts a finger.
    Reach move(const FingerMoved& event);
    void release_all() { fingers_.clear(); }

    /// Always on a phone; elsewhere, from a touch until a key or a button is pressed.
    [[nodiscard]] bool in_use() const { return touch_first_ || touched_last_; }
    /// See `Input::fingertip`. `point` is the length of one, in the units wanted.
    [[nodiscard]] float fingertip(float point) const;
    /// Whether a finger is on one of this action's controls.
    [[nodiscard]] bool holds(std::string_view action) const { return finger_on(action) != nullptr; }
    /// How far this action's stick is pushed, up to 1.
    [[nodiscard]] Vec2 stick(std::string_view action) const;

    /// For drawing them. Controls that share an area have one disc.
    [[nodiscard]] std::vector<Disc> discs() const;
    [[nodiscard]] std::span<const Finger> fingers() const { return fingers_; }
    /// A stick's radius.
    [[nodiscard]] float radius() const { return (window_.x < window_.y ? window_.x : window_.y) / 8; }

private:
    [[nodiscard]] Rect area_at(Vec2 pixel, std::span<const Disc> drawn) const;
    [[nodiscard]] const Finger* finger_on(std::string_view action) const;

    std::vector<TouchControl> controls_;
    std::vector<Rect> stick_areas_;
    std::vector<Finger> fingers_;
    Vec2 window_{1, 1};
    bool shown_ = true;
    bool touch_first_ = false;
    bool touched_last_ = false;
};

}  // namespace rondo::platform
