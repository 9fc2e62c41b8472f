#pragma once

#include <cstdint>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>
#include <rondo/base/time/duration.hpp>

namespace rondo {

/// How a change of scene looks. The change itself is made at once; then every scene holds still while this plays.
struct SceneTransition {
    enum class Kind : std::uint8_t { cut, fade, slide };

    Kind kind = Kind::cut;
    Duration length{};
    Color color = colors::black;  ///< That a fade passes through.
    Vec2 direction{};             ///< In which a slide moves both pictures, in views.
};

/// The last argument of `t.push`, `t.pop` and `t.replace`.
namespace transitions {

/// Fades out to a colour, and in again.
[[nodiscard]] constexpr SceneTransition fade(Duration length = 400_ms, Color color = colors::black) {
    return {.kind = SceneTransition::Kind::fade, .length = length, .color = color};
}

/// The new picture pushes the old one out; {-1, 0} is to the left.
[[nodiscard]] constexpr SceneTransition slide(Vec2 direction = {-1, 0}, Duration length = 400_ms) {
    return {.kind = SceneTransition::Kind::slide, .length = length, .direction = direction};
}

}  // namespace transitions

}  // namespace rondo
