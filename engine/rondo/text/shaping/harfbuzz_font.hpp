#pragma once

#include <optional>

#include <rondo/text/font.hpp>
#include <rondo/text/shaping/glyph_outline.hpp>

struct hb_buffer_t;

namespace rondo::detail {

/// A face of a font file, which it borrows, with a unit for each of the file's own. A `weight` of 0 is the default.
[[nodiscard]] std::shared_ptr<hb_font_t> open_font_file(ByteView file, unsigned face, float weight);
/// The whole texels that a glyph's distance field takes, from its pen. Nothing if it is too large or too intricate.
[[nodiscard]] std::optional<Rect> field_bounds(std::span<const OutlineSegment> outline);
/// Takes a font's units to the texels of a distance field.
[[nodiscard]] Affine to_field_texels(hb_font_t* font);

/// The only kind of `OutlineFont`.
class HarfBuzzFont final : public OutlineFont {
public:
    /// Null if the entry makes no sense.
    [[nodiscard]] static std::shared_ptr<HarfBuzzFont> open(const Pak& pak, const PakEntry& entry);

    [[nodiscard]] bool has(char32_t code) const override;
    [[nodiscard]] std::span<const ShapedGlyph> shape(const TextRun& run) override;
    [[nodiscard]] Rect bounds(std::uint32_t glyph) const override;
    /// A distance field, or a picture if the glyph has colours. It has no texels if the glyph leaves no mark.
    [[nodiscard]] GlyphImage draw(std::uint32_t glyph) const;

private:
    [[nodiscard]] const GlyphPicture* picture_of(std::uint32_t glyph) const;
    [[nodiscard]] bool is_painted(std::uint32_t glyph) const;
    [[nodiscard]] GlyphImage unpack(const GlyphPicture& picture) const;

    Pak pak_;  // keeps the entry alive
    std::span<const GlyphPicture> pictures_;
    ByteView picture_data_;
    std::shared_ptr<hb_font_t> font_;
    std::shared_ptr<hb_buffer_t> buffer_;
    std::vector<ShapedGlyph> shaped_;
};

}  // namespace rondo::detail
