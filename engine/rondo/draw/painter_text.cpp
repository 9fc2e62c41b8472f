#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/lettering.hpp>
#include <rondo/draw/painter.hpp>

namespace rondo {
namespace {

using detail::GlyphKind;
using detail::GlyphStyle;
using detail::PlacedGlyph;
using detail::Quad;
using detail::QuadKind;

constexpr float bold_ems = 0.022f;  // on each side of a stroke

// Makes quads of a text's glyphs.
class GlyphPainter {
public:
    detail::Drawing& drawing;

    GlyphPainter(detail::Drawing& out, std::span<const detail::Font> fonts, const detail::Lettering& text)
        : drawing(out), fonts_(fonts), text_(text) {}

    // The box around every glyph's quad.
    [[nodiscard]] Rect bounds() const {
        Vec2 low = text_.pos;
        Vec2 high = low;
        text_.each_glyph([&](const PlacedGlyph& glyph, const GlyphStyle& style, Vec2 pen) {
            if (glyph.kind >= GlyphKind::icon) return;
            const Rect box = ems_of(glyph);
            const float em = text_.layout.size * style.scale;
            low = {std::min(low.x, pen.x + box.x * em), std::min(low.y, pen.y + box.y * em)};
            high = {std::max(high.x, pen.x + box.max().x * em), std::max(high.y, pen.y + box.max().y * em)};
        });
        return Rect::between(low, high);
    }

    // Draws every glyph: as a rim this thick in `color`, or with none in the colour that its marks give it.
    void paint(Color color, float rim, std::uint64_t bits) {
        const float opacity = static_cast<float>(color.a) / 255;
        const PlacedGlyph* last = nullptr;
        float scale = 0;
        float fat = 0;
        Color ink;
        text_.each_glyph([&](const PlacedGlyph& glyph, const GlyphStyle& style, Vec2 pen) {
            const detail::Font& font = fonts_[glyph.font];
            if (last == nullptr || last->font != glyph.font || last->style != glyph.style) {
                last = &glyph;
                scale = text_.layout.size * style.scale / font.texels_per_em;
                fat = std::min(rim / scale, font.texels_per_em / 8) + (style.bold ? bold_ems * font.texels_per_em : 0);
                ink = style.has_color && rim == 0 ? style.color.faded(opacity) : color;
                if (font.outlines) show(font);
            }
            if (glyph.kind == GlyphKind::field) {
                drawing.add(pen, {scale, scale}, fat, ink, bits | Quad::bits_of(QuadKind::glyph, glyph.shape));
            } else if (glyph.kind == GlyphKind::outline) {
                drawing.add(pen, {scale, scale}, fat, ink, bits | Quad::bits_of(QuadKind::font_glyph, row_of(glyph)));
            } else if (glyph.kind == GlyphKind::colored && rim == 0) {
                drawing.add(pen, {scale, scale}, 0, Color{.a = ink.a},
                            bits | Quad::bits_of(QuadKind::color_glyph, row_of(glyph)));
            } else if (glyph.kind == GlyphKind::bitmap) {
                const std::uint64_t piece = bits | Quad::bits_of(QuadKind::cut, drawing.add_row(cut_of(glyph)));
                paint_bitmap(pen, scale, ink, rim, piece);
                if (style.bold) paint_bitmap(pen + Vec2{scale, 0}, scale, ink, rim, piece);
            }
        });
    }

private:
    // A bitmap has no distances to fatten it by, so its rim is the character again, moved by each of its pixels.
    void paint_bitmap(Vec2 pen, float scale, Color color, float rim, std::uint64_t piece) {
        if (rim == 0) return drawing.add(pen, {scale, scale}, 0, color, piece);
        const auto steps = static_cast<int>(clamped(std::ceil(rim / scale - 0.01f), 1, 4));
        for (int y = -steps; y <= steps; ++y) {
            for (int x = -steps; x <= steps; ++x) {
                const Vec2 way = Vec2(Vec2i{x, y}) / static_cast<float>(steps);
                if (way != Vec2{}) drawing.add(pen + way * rim, {scale, scale}, 0, color, piece);
            }
        }
    }

    [[nodiscard]] detail::Cut cut_of(const PlacedGlyph& glyph) const {
        if (glyph.kind == GlyphKind::field) return drawing.sprites->cuts[glyph.shape];
        const detail::GlyphPiece& piece = fonts_[glyph.font].pieces[glyph.shape - 1];
        detail::Cut cut = drawing.sprites->cuts[drawing.sprites->find(piece.sprite)].part(piece.source);
        cut.origin = piece.pen / piece.source.size();
        cut.sprite = -1;
        return cut;
    }

    // Its quad, from its pen.
    [[nodiscard]] Rect ems_of(const PlacedGlyph& glyph) const {
        const detail::Font& font = fonts_[glyph.font];
        if (font.outlines) return font.outlines->bounds(glyph.shape).grown(detail::glyph_reach / font.texels_per_em);
        const detail::Cut cut = cut_of(glyph);
        const Vec2 size = cut.texels.size() / font.texels_per_em;
        return Rect::between(-cut.origin * size, size - cut.origin * size);
    }

    // Makes this the font of `row_of`.
    void show(const detail::Font& font) {
        const detail::OutlineFont& outlines = *font.outlines;
        for (shown_ = 0; shown_ < drawing.fonts.size() && drawing.fonts[shown_].identity != outlines.identity;)
            ++shown_;
        if (shown_ == drawing.fonts.size())
            drawing.fonts.emplace_back(outlines.identity).rows.assign(outlines.glyph_count, 0);
        if (!drawing.fonts[shown_].font) drawing.fonts[shown_].font = font.outlines;
    }

    std::uint32_t row_of(const PlacedGlyph& glyph) {
        std::uint32_t& row = drawing.fonts[shown_].rows[glyph.shape];
        if (row == 0) drawing.glyphs.push_back({shown_, glyph.shape, row = drawing.append_row({})});
        return row;
    }

    std::span<const detail::Font> fonts_;
    const detail::Lettering& text_;
    std::uint32_t shown_ = 0;
};

// Where quads go, and the bits that they start from.
struct Destination {
    std::uint32_t group;
    detail::Material material;
    std::uint64_t bits;
};

// Calls `paint(destination)`, which draws within `box`, and lays the whole on `to` with this alpha. Faded one by one,
// its quads would show through each other.
void fade_as_one(detail::Drawing& drawing, const Destination& to, detail::PixelRect box, bool cropped,
                 const detail::FadePatch& patch, std::uint8_t alpha, auto paint) {
    const auto in_space = [&](const detail::SpaceRow& space) {
        return std::uint64_t{drawing.add_row(space)} << Quad::space_shift;
    };
    const detail::SpaceRow space = drawing.space(Quad{.bits = to.bits}.space());
    detail::SpaceRow moved = space;
    moved.to_pixels.origin += patch.area.area().min() - box.area().min();
    const detail::Offscreen& atlas = drawing.offscreens[patch.target];
    Destination inside{atlas.group, to.material, (to.bits & Quad::nearest) | in_space(moved)};
    // Patches with one scissor share a draw call.
    inside.material.scissor = cropped ? patch.area : detail::PixelRect{0, 0, atlas.size.x, atlas.size.y};
    drawing.use(inside.group, inside.material);
    paint(inside);

    const detail::Cut cut{.texels = patch.area.area(), .origin = {}, .sprite = -1};
    const std::uint64_t bits = (to.bits & ~Quad::space_mask) | in_space({.sort_y = space.sort_y});
    drawing.use(to.group, {.scissor = to.material.scissor, .picture = patch.target});
    drawing.add(box.area().min(), {1, 1}, 0, Color{.a = alpha},
                bits | Quad::bits_of(QuadKind::cut, drawing.add_row(cut)));
    drawing.use(to.group, to.material);
}

// Draws all the rims and then the letters, so that no rim covers a neighbouring letter.
void paint_outlined(GlyphPainter& text, const Destination& to, Color color, Color rim_color, float rim) {
    const auto paint_directly = [&] {
        text.paint(rim_color.faded(static_cast<float>(color.a) / 255), rim, to.bits);
        text.paint(color, 0, to.bits);
    };
    if (color.a == 255 && rim_color.a == 255) return paint_directly();

    detail::Drawing& drawing = text.drawing;
    // A camera that snaps may move a glyph by half a unit.
    const Rect area = drawing.space(Quad{.bits = to.bits}.space()).to_pixels.around(text.bounds().grown(rim + 0.5f));
    const detail::PixelRect box = to.material.scissor.cropped(area.grown(2));
    if (box.empty()) return;
    const bool cropped = !box.area().contains(area.min()) || !box.area().contains(area.max());
    std::optional<detail::FadePatch> rims;
    std::optional<detail::FadePatch> whole;
    if (rim_color.a < 255) rims = drawing.add_fade_patch({box.w, box.h});
    if (color.a < 255) whole = drawing.add_fade_patch({box.w, box.h}, rims ? rims->target : -1);
    if ((rim_color.a < 255 && !rims) || (color.a < 255 && !whole)) return paint_directly();

    const auto opaque = [](Color any) { return Color{any.r, any.g, any.b}; };
    const auto paint_rims = [&](const Destination& on) { text.paint(opaque(rim_color), rim, on.bits); };
    const auto paint_both = [&](const Destination& on) {
        if (rims) {
            fade_as_one(drawing, on, whole ? whole->area : box, cropped, *rims, rim_color.a, paint_rims);
        } else {
            paint_rims(on);
        }
        text.paint(opaque(color), 0, on.bits);
    };
    if (!whole) return paint_both(to);
    fade_as_one(drawing, to, box, cropped, *whole, color.a, paint_both);
}

}  // namespace

void Painter::add_text(Vec2 pos, std::string_view format, fmt::format_args values, const TextOptions& options) {
    const std::size_t first = drawing_.words.size();
    detail::append_text(drawing_.words, format, values);
    const detail::TextLayout layout =
        art_.lay_out(std::string_view(drawing_.words).substr(first), options, options.reveal < 1);
    add_lettering({layout, pos, options}, first);
}

void Painter::add_lettering(const detail::Lettering& text) {
    const std::size_t first = drawing_.words.size();
    drawing_.words += text.layout.text;
    add_lettering(text, first);
}

// Its words are the last of the drawing's, from `first_byte`.
void Painter::add_lettering(const detail::Lettering& text, std::size_t first_byte) {
    const TextOptions& options = text.options;
    const std::uint64_t bits = placed(bits_for(options.layer, BlendMode::alpha), text.pos);
    drawing_.texts.push_back(
        {.quad = drawing_.quads.size(),
         .first = static_cast<std::uint32_t>(first_byte),
         .length = text.shown_bytes(),
         .text = {text.pos, {}, text.layout.size, std::bit_cast<std::uint32_t>(options.color), bits}});
    if (!(text.layout.size > 0)) return;

    GlyphPainter glyphs(drawing_, art_.fonts, text);
    if (!(options.outline > 0) || options.color.a == 0 || options.outline_color.a == 0) {
        return glyphs.paint(options.color, 0, bits);
    }
    paint_outlined(glyphs, {pen_.group, pen_.material, bits}, options.color, options.outline_color,
                   std::min(options.outline, text.layout.size / 8));
}

}  // namespace rondo
