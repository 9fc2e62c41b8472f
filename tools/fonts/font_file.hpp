#pragma once

#include <memory>
#include <string>
#include <vector>

#include <rondo/pak/art_format.hpp>

struct hb_font_t;

namespace rondo::cook {

/// A TrueType or OpenType font that has been checked. Measures are in ems.
class FontFile {
public:
    /// Which font of a file is meant.
    struct Choice {
        int face = 0;      ///< Of a collection.
        float weight = 0;  ///< Of a variable font; 0 for its default.
    };

    /// Borrows `file`. It reads every glyph, so a game meets none that cannot be drawn. The error leaves out the path.
    [[nodiscard]] static Expected<FontFile> open(ByteView file, const Choice& choice);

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
    float ascent = 0;                 ///< From the top of a line to its baseline.
    float line_height = 0;            ///< From one baseline to the next.
    std::u32string codes;             ///< The characters that it has, in order.
    std::vector<std::string> doubts;  ///< What is odd about it, and does not keep it from use.

    /// A font file of the tables that a game reads: none for hinting, for signatures, or of PNGs.
    [[nodiscard]] Bytes needed_tables() const;
    /// Its glyphs that are PNGs, as a pak has them. Their streams are added to `data`.
    [[nodiscard]] Expected<std::vector<detail::GlyphPicture>> pictures(Bytes& data) const;

private:
    std::shared_ptr<hb_font_t> font_;
    bool varied_ = false;
};

}  // namespace rondo::cook
