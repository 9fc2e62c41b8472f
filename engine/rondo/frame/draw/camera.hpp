#pragma once

#include <optional>

#include <rondo/base/math/rect.hpp>

namespace rondo {

/// Where the world is seen from. A plain value that the game owns, and hands to `Canvas::camera`.
struct Camera {
    Vec2 center{};    ///< The point of the world in the middle of the viewport.
    float zoom = 1;   ///< View units for each world unit.
    float angle = 0;  ///< Radians that the camera is turned clockwise; the world appears to turn the other way.
    /// The part of the view that it draws in, as fractions: {0, 0, 0.5, 1} is the left half.
    Rect viewport{0, 0, 1, 1};
    /// For pixel art: sprites land on whole world units, and so on one grid, while the camera itself glides.
    bool snap = false;
    /// With `snap`, what is drawn at this point keeps to the screen's pixels and not to the world's grid, and so holds
    /// still while it is followed. Unless given, it is `center`. Set it as you draw: it is no part of a game's state.
    std::optional<Vec2> followed{};
    /// Whether that point stands still in the world, and so should keep to the ground while the camera catches up.
    bool followed_rests = false;

    /// The viewport in view units.
    [[nodiscard]] constexpr Rect area(Rect view) const {
        return Rect::between(view.at(viewport.min()), view.at(viewport.max()));
    }
    /// Where a point of the world appears in the view.
    [[nodiscard]] Vec2 to_view(Vec2 world, Rect view) const {
        return area(view).center() + (world - center).rotated(-angle) * zoom;
    }
    /// The point of the world under a point of the view, such as the pointer.
    [[nodiscard]] Vec2 to_world(Vec2 point, Rect view) const {
        return center + ((point - area(view).center()) / zoom).rotated(angle);
    }
    /// The smallest rectangle of the world that holds all that it sees.
    [[nodiscard]] Rect visible(Rect view) const {
        const Vec2 size = area(view).size() / zoom;
        const SinCos turn = sin_cos(angle);
        const float s = std::abs(turn.sin);
        const float c = std::abs(turn.cos);
        return Rect::around(center, {size.x * c + size.y * s, size.x * s + size.y * c});
    }

    void reflect(auto& field) {
        field("center", center);
        field("zoom", zoom);
        field("angle", angle);
        field("viewport", viewport);
        field("snap", snap);
    }
};

/// Blends position, zoom and angle, so that `Blended<Camera>` works.
[[nodiscard]] inline Camera mix(const Camera& from, Camera to, float amount) {
    if (from.followed && to.followed) to.followed = mix(*from.followed, *to.followed, amount);
    to.center = mix(from.center, to.center, amount);
    to.zoom = mix(from.zoom, to.zoom, amount);
    to.angle = mix(Angle{from.angle}, Angle{to.angle}, amount);
    return to;
}

}  // namespace rondo
