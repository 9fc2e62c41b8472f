#pragma once

#include <span>
#include <string_view>

namespace rondo::detail {

/// A character of the built-in font, as the path of a round pen 2 units wide. y grows upwards: the pen runs along 0 for
/// the baseline, 9 for small letters, 13 for capitals and -4 for descenders.
///
/// `M x y` lifts the pen and `L x y` draws a line. `h x y` and `v x y` draw a quarter of an oval that sets out
/// horizontally or vertically, `C` a cubic curve through two control points, and `D x y` a dot.
struct StrokedGlyph {
    char32_t code;
    float left;   ///< Where a straight stem would stand to leave the same gap on the left.
    float right;  ///< And on the right.
    std::string_view path;
};

/// An accent, about x = 0 and as high as it sits on a small letter, and the letters that it makes.
struct StrokedAccent {
    char16_t mark;  ///< As a combining character, which has the path of the first accent that names it.
    std::string_view path;
    std::u16string_view bases;
    std::u16string_view letters;
    bool joins = false;  ///< Whether it is drawn as one with each letter, and is never raised for a tall one.
};

/// Whether an accent goes over its letter.
[[nodiscard]] constexpr bool is_accent_above(char32_t mark) { return mark < 0x0316; }
/// The letter as it is under an accent: i loses its dot.
[[nodiscard]] constexpr char32_t under_accent(char32_t base, char32_t mark) {
    return !is_accent_above(mark) ? base : base == 'i' ? U'ı' : base == 'j' ? U'ȷ' : base;
}

[[nodiscard]] std::span<const StrokedGlyph> stroked_glyphs();
[[nodiscard]] std::span<const StrokedAccent> stroked_accents();

}  // namespace rondo::detail
