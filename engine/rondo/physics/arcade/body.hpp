#pragma once

#include <cstdint>

#include <rondo/base/math/rect.hpp>
#include <rondo/base/sealed.hpp>
#include <rondo/base/time/time.hpp>

namespace rondo {

/// What can move a body.
enum class BodyKind : std::uint16_t {
    dynamic,    ///< Its velocity, gravity, drag and whatever it meets.
    kinematic,  ///< Its velocity alone: it pushes dynamic bodies, and nothing pushes it.
    fixed,      ///< Nothing: a static body, such as a wall.
};

/// Shapes this close, in pixels, count as touching, so that rounding does not part bodies at rest.
inline constexpr float contact_skin = 1.0f / 128;

namespace detail {
/// What the blend and the solver remember of a body.
struct BodyTrail {
    Vec2 from{};              ///< Where its last move began.
    std::uint32_t tick = 0;   ///< `Step::count` of that move.
    std::uint32_t place = 0;  ///< Its position in its vector at the last `Contacts::step`, from 1.
};
}  // namespace detail

/// A circle (give `radius`), an upright box (give `size`) or a rounded box (give both), and how it moves.
struct Body {
    Vec2 pos{};        ///< The centre, in pixels.
    Vec2 vel{};        ///< Pixels a second.
    float radius = 0;  ///< With a `size`, it is added all round the box.
    Vec2 size{};       ///< Full width and height.
    BodyKind kind = BodyKind::dynamic;
    bool sensor = false;          ///< Its contacts are reported, and push nothing.
    bool one_way = false;         ///< Solid only to what lands on it from above.
    std::uint16_t layer = 1;      ///< Bits that say what it is.
    std::uint16_t mask = 0xffff;  ///< The layers that it meets. Each of two bodies must accept the other.
    float mass = 1;               ///< Above 0, in any unit.
    float restitution = 0;        ///< From 0, no bounce, to 1, elastic; more counts as 1. A pair uses the greater.
    float friction = 0;           ///< Grip on a surface: 0 is ice, 1 rubber. A pair uses the greater.
    float drag = 0;               ///< Slows it by itself: about 63% of its speed goes in `1 / drag` seconds.
    float gravity_scale = 1;      ///< Its share of `ContactOptions::gravity`.

    detail::Sealed<Body, detail::BodyTrail> trail{};

    /// Moves by `vel` for one tick, through anything. `Contacts::step` then checks that path, and adds no other.
    void move(const Step& step) { move_to(step, pos + vel * step.dt); }
    /// Moves to `point` over this tick.
    void move_to(const Step& step, Vec2 point) {
        if (trail.value_.tick != step.count) trail.value_.from = pos;
        trail.value_.tick = step.count;
        pos = point;
    }
    /// Jumps to `point`: it is not drawn on the way, and meets nothing there.
    void place(Vec2 point) { pos = trail.value_.from = point; }

    /// Where to draw it.
    [[nodiscard]] Vec2 at(const Blend& blend) const {
        const detail::BodyTrail& last = trail.value_;
        return last.tick != 0 && blend.shows(last.tick) ? mix(last.from, pos, blend.along(last.tick)) : pos;
    }
    /// Whether it has been moved in the tick with this `Step::count`.
    [[nodiscard]] constexpr bool moved_in(std::uint32_t count) const {
        return trail.value_.tick == count && count != 0;
    }
    /// The smallest rectangle around it.
    [[nodiscard]] constexpr Rect bounds() const { return Rect::around(pos, size).grown(radius); }
    /// The smallest rectangle around it where it is drawn.
    [[nodiscard]] Rect bounds(const Blend& blend) const { return Rect::around(at(blend), size).grown(radius); }
    /// Whether each one's mask accepts the other's layer.
    [[nodiscard]] constexpr bool meets(const Body& other) const {
        return (layer & other.mask) != 0 && (other.layer & mask) != 0;
    }

    /// A fixed box that fills `area`.
    [[nodiscard]] static constexpr Body wall(Rect area) {
        return {.pos = area.center(), .size = area.size(), .kind = BodyKind::fixed};
    }
};

/// Whether two shapes overlap or touch where they now are, whatever their layers.
[[nodiscard]] bool touching(const Body& a, const Body& b);

}  // namespace rondo
