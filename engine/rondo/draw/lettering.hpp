#pragma once

#include <rondo/text/layout/text_layout.hpp>

namespace rondo::detail {

/// A text, set in its place: aligned, revealed so far, and moved by its waves. It borrows the layout and the options.
class Lettering {
public:
    /// `seconds` is the time that moves it.
    Lettering(const TextLayout& set, Vec2 where, const TextOptions& given, double seconds = 0);

    const TextLayout& layout;
    const Vec2 pos;
    const TextOptions& options;

    /// How much of `layout.text` is revealed.
    [[nodiscard]] std::uint32_t shown_bytes() const {
        return shown_ < layout.letters.size() ? layout.letters[shown_].offset
                                              : static_cast<std::uint32_t>(layout.text.size());
    }

    /// Calls `visit(glyph, style, pen)` for each that is revealed.
    void each_glyph(auto visit) const {
        const PlacedGlyph* glyph = layout.glyphs.data();
        const GlyphStyle* styles = layout.styles.data();
        const float scale = layout.scale;
        float top = top_;
        for (const TextLine& line : layout.lines) {
            const Vec2 start{left_of(line), pos.y + (top + line.ascent * scale)};
            for (const PlacedGlyph* end = layout.glyphs.data() + line.end; glyph != end; ++glyph) {
                if (glyph->letter >= shown_) continue;
                const GlyphStyle& style = styles[glyph->style];
                Vec2 pen = start + glyph->pos * scale;
                if (style.wave + style.shake > 0) pen += movement(glyph->letter, style);
                visit(*glyph, style, pen);
            }
            top += line.height * scale * options.line_spacing;
        }
    }

private:
    [[nodiscard]] float left_of(const TextLine& line) const;
    [[nodiscard]] Vec2 movement(std::uint32_t letter, const GlyphStyle& style) const;
    // The nearest length that is a whole number of a bitmap font's pixels; for another font, the length itself.
    [[nodiscard]] float snapped(float length) const {
        return layout.bitmap ? std::floor(length / layout.scale + 0.5f) * layout.scale : length;
    }

    float top_ = 0;              // from `pos`
    float column_ = 0;           // the width that `start` and `end` are the sides of
    std::uint32_t shown_ = ~0U;  // letters
    double seconds_;
};

}  // namespace rondo::detail
