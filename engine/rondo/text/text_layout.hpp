#pragma once

#include <span>
#include <string_view>

#include <rondo/frame/draw/draw_options.hpp>
#include <rondo/text/font.hpp>

namespace rondo::detail {

/// Sets text in lines. Measuring and drawing share it, so they cannot disagree. It allocates nothing.
class TextLayout {
public:
    /// One line, without its break.
    struct Line {
        std::string_view text;
        float width = 0;
        bool last = true;
    };

    /// Walks along a line.
    struct Cursor {
        float x = 0;                   ///< Where `glyph` stands.
        float end = 0;                 ///< Where the next one would.
        const Glyph* glyph = nullptr;  ///< Null for a character that leaves no mark.
        const Font* font = nullptr;    ///< The one that has `glyph`.
    };

    /// Takes each character from `fonts[chosen]`, or else from the first of `fonts` that has it.
    TextLayout(std::span<const Font> fonts, std::size_t chosen, const TextOptions& options);

    /// Removes a line from the front of `rest`.
    Line take_line(std::string_view& rest) const;
    /// Moves on to the next character.
    void advance(Cursor& cursor, char32_t code) const;
    /// The width of the widest line, and the height of them all.
    [[nodiscard]] Vec2 measure(std::string_view text) const;

    /// The height of an em.
    [[nodiscard]] float size() const { return size_; }
    /// The nearest length that is a whole number of a bitmap font's pixels; for another font, the length itself.
    [[nodiscard]] float snapped(float length) const {
        const float pixel = size_ / font_->texels_per_em;
        return font_->bitmap ? std::floor(length / pixel + 0.5f) * pixel : length;
    }
    /// From the top of the text to its first baseline.
    [[nodiscard]] float ascent() const { return font_->ascent * size_; }
    /// From one baseline to the next.
    [[nodiscard]] float line_step() const { return font_->line_height * size_ * spacing_; }

private:
    std::span<const Font> fonts_;
    const Font* font_;
    float size_;
    float wrap_;
    float spacing_;
};

}  // namespace rondo::detail
