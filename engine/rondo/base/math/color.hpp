#pragma once

#include <cstdint>

#include <rondo/base/error.hpp>
#include <rondo/base/math/math.hpp>

namespace rondo {

namespace detail {
/// The nearest of 0 to 255; NaN gives 0.
constexpr std::uint8_t to_channel(float value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the value is positive and small here
    return static_cast<std::uint8_t>(value >= 255 ? 255 : value > 0 ? value + 0.5f : 0);
}
}  // namespace detail

/// An sRGB colour as a paint program gives it: 0 to 255, with straight alpha.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    /// The same colour with its alpha multiplied by `opacity`, from 0 to 1.
    [[nodiscard]] constexpr Color faded(float opacity) const {
        return {r, g, b, detail::to_channel(static_cast<float>(a) * opacity)};
    }

    /// Reads `#rrggbb` or `#rrggbbaa`, as a data file gives a colour.
    [[nodiscard]] static Expected<Color> from_text(std::string_view text);

    friend constexpr bool operator==(Color, Color) = default;
};

/// An opaque colour from `0xRRGGBB`.
[[nodiscard]] constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)};
}

/// `from` at 0 and `to` at 1, channel by channel; an overshoot is clamped.
[[nodiscard]] constexpr Color mix(Color from, Color to, float amount) {
    const auto channel = [amount](float a, float b) { return detail::to_channel(mix(a, b, amount)); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// A small palette, for prototypes.
namespace colors {
inline constexpr Color clear{0, 0, 0, 0};
inline constexpr Color black = rgb(0x000000);
inline constexpr Color gray = rgb(0x808080);
inline constexpr Color white = rgb(0xFFFFFF);
inline constexpr Color red = rgb(0xFF0000);
inline constexpr Color orange = rgb(0xFF8000);
inline constexpr Color yellow = rgb(0xFFFF00);
inline constexpr Color green = rgb(0x00FF00);
inline constexpr Color cyan = rgb(0x00FFFF);
inline constexpr Color blue = rgb(0x0000FF);
inline constexpr Color magenta = rgb(0xFF00FF);
}  // namespace colors

}  // namespace rondo
