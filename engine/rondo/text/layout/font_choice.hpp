#pragma once

#include <span>
#include <string_view>

#include <rondo/text/font.hpp>
#include <rondo/text/shaper.hpp>

namespace rondo::detail {

/// Finds the font for each letter of a text.
struct FontChoice {
    std::span<const Font> fonts;  ///< The last is the built-in one.
    const Shaper& shaper;
    const MissingNames& missing;
    std::string_view language{};

    /// Sets the `font` of one letter's cells: `wanted` if that has it, or else the best of the others. It changes the
    /// codes to those that the font has, such as é for e and an accent. What no font has is logged once, and is a box.
    void choose(std::span<char32_t> letter, std::span<TextCell> cells, std::size_t wanted) const;

private:
    [[nodiscard]] std::size_t best_font(std::span<char32_t> letter, std::size_t wanted) const;
    [[nodiscard]] int rank(std::size_t font, char32_t code, bool emoji, std::size_t wanted) const;
    bool fit(const Font& font, std::span<char32_t> letter, bool change) const;
};

/// The plainer character that a font may show in the place of one that it lacks: a hyphen, or a space. Or else 0.
[[nodiscard]] char32_t plainer_character(char32_t code);

}  // namespace rondo::detail
