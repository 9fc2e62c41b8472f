#pragma once

#include <memory>
#include <string>
#include <vector>

#include <rondo/base/math/vec2.hpp>
#include <rondo/pak/art_format.hpp>

struct hb_font_t;

namespace rondo::cook {

/// A straight piece of a glyph's outline.
struct Segment {
    Vec2 from;
    Vec2 to;
};

/// A TrueType or OpenType font, as HarfBuzz reads it. Measures are in ems.
class FontFile {
public:
    /// Borrows `file`. `path` is only for messages.
    [[nodiscard]] static Expected<FontFile> open(ByteView file, const std::string& path);

    /// As the file states them, in its own units.
    struct Stated {
        int units_per_em = 0;
        int ascent = 0;  ///< This and the next two are those of the `hhea` table.
        int descent = 0;
        int line_gap = 0;
        unsigned glyphs = 0;
        unsigned codepoints = 0;  ///< Control characters too.
    };

    Stated stated;
    float ascent = 0;             ///< From the top of a line to its baseline.
    float line_height = 0;        ///< From one baseline to the next.
    std::vector<char32_t> codes;  ///< The characters that it has, in order.

    [[nodiscard]] float advance(char32_t code) const;
    /// Closed loops, with `scale` units to the em, y downwards, and the pen at the origin.
    [[nodiscard]] std::vector<Segment> outline(char32_t code, float scale) const;
    /// The pairs that GPOS or the `kern` table moves, as indices into `codes`, in order.
    [[nodiscard]] std::vector<detail::KernRecord> kerning() const;

private:
    [[nodiscard]] std::uint32_t glyph(char32_t code) const;

    std::shared_ptr<hb_font_t> font_;
    float units_per_em_ = 1;
};

}  // namespace rondo::cook
