#pragma once

#include <cstdint>

#include <rondo/base/math/color.hpp>

namespace rondo::cook::aseprite {

/// A layer's blend mode, numbered as in the file.
enum class Mode : std::uint16_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// The product of two fractions of 255, to the nearest.
[[nodiscard]] constexpr int times(int a, int b) { return (a * b + (a * b < 0 ? -127 : 127)) / 255; }

/// `top` laid on `back` with an opacity of 0 to 255, as Aseprite does it. All have straight alpha.
[[nodiscard]] Color blend(Color back, Color top, Mode mode, int opacity);

}  // namespace rondo::cook::aseprite
