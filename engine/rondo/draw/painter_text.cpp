#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/painter.hpp>

namespace rondo {
namespace {

using detail::Quad;
using detail::QuadKind;
using detail::TextLayout;

// How far the first baseline lies below the position that was given.
float first_baseline(const TextLayout& layout, std::string_view words, TextAnchor anchor) {
    if (anchor == TextAnchor::baseline) return 0;
    if (anchor == TextAnchor::top) return layout.ascent();
    return layout.ascent() - layout.snapped(layout.measure(words).y * (anchor == TextAnchor::middle ? 0.5f : 1));
}

// A text, set in its place.
struct Lettering {
    detail::Drawing& drawing;
    const TextLayout& layout;
    std::string_view words;
    Vec2 start;     // on the first baseline
    float aligned;  // how much of each line lies left of that

    // Calls `visit(font, row, pen, scale)` for each character that leaves a mark.
    void each_glyph(auto visit) const {
        std::string_view rest = words;
        TextLayout::Line line{.last = false};
        for (float y = start.y; !line.last; y += layout.line_step()) {
            line = layout.take_line(rest);
            const float left = start.x - layout.snapped(line.width * aligned);
            TextLayout::Cursor cursor;
            while (!line.text.empty()) {
                layout.advance(cursor, take_code_point(line.text));
                if (cursor.glyph == nullptr || cursor.glyph->row == 0) continue;
                visit(*cursor.font, cursor.glyph->row, Vec2{left + cursor.x, y},
                      layout.size() / cursor.font->texels_per_em);
            }
        }
    }

    [[nodiscard]] detail::Cut cut_of(const detail::Font& font, std::uint32_t row) const {
        if (!font.bitmap) return drawing.sprites->cuts[row];
        const detail::GlyphPiece& piece = font.pieces[row - 1];
        detail::Cut cut = drawing.sprites->cuts[drawing.sprites->find(piece.sprite)].part(piece.source);
        cut.origin = piece.pen / piece.source.size();
        cut.sprite = -1;
        return cut;
    }

    // The box around every glyph's quad.
    [[nodiscard]] Rect bounds() const {
        Vec2 low = start;
        Vec2 high = start;
        each_glyph([&](const detail::Font& font, std::uint32_t row, Vec2 pen, float scale) {
            const detail::Cut cut = cut_of(font, row);
            const Vec2 size = cut.texels.size() * scale;
            const Vec2 corner = pen - cut.origin * size;
            low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
            high = {std::max(high.x, corner.x + size.x), std::max(high.y, corner.y + size.y)};
        });
        return Rect::between(low, high);
    }

    // Draws every glyph, fatter by `rim` all round.
    void paint(Color color, float rim, std::uint64_t bits) const {
        each_glyph([&](const detail::Font& font, std::uint32_t row, Vec2 pen, float scale) {
            if (!font.bitmap) {
                return drawing.add(pen, {scale, scale}, rim / scale, color, bits | Quad::bits_of(QuadKind::glyph, row));
            }
            const std::uint64_t piece = bits | Quad::bits_of(QuadKind::cut, drawing.add_row(cut_of(font, row)));
            if (rim == 0) return drawing.add(pen, {scale, scale}, 0, color, piece);
            // A bitmap has no distances to fatten it by, so its rim is the character again, moved by each of its
            // pixels.
            const auto steps = static_cast<int>(clamped(std::ceil(rim / scale - 0.01f), 1, 4));
            for (int y = -steps; y <= steps; ++y) {
                for (int x = -steps; x <= steps; ++x) {
                    const Vec2 way = Vec2(Vec2i{x, y}) / static_cast<float>(steps);
                    if (way != Vec2{}) drawing.add(pen + way * rim, {scale, scale}, 0, color, piece);
                }
            }
        });
    }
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
void paint_outlined(const Lettering& text, const Destination& to, Color color, Color rim_color, float rim) {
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
    detail::Note note = drawing_.note({});
    detail::append_text(drawing_.words, format, values);
    note.length = static_cast<std::uint32_t>(drawing_.words.size()) - note.first;

    const TextLayout layout = art_.layout(options);
    const std::uint64_t bits = placed(bits_for(options.layer, BlendMode::alpha), pos);
    note.text = {pos, {}, layout.size(), std::bit_cast<std::uint32_t>(options.color), bits};
    drawing_.texts.push_back(note);
    if (!(layout.size() > 0)) return;

    const std::string_view words = std::string_view(drawing_.words).substr(note.first, note.length);
    const float aligned = options.align == TextAlign::left ? 0 : options.align == TextAlign::center ? 0.5f : 1;
    const Lettering text{drawing_, layout, words, pos + Vec2{0, first_baseline(layout, words, options.anchor)},
                         aligned};
    if (!(options.outline > 0) || options.color.a == 0 || options.outline_color.a == 0) {
        return text.paint(options.color, 0, bits);
    }
    paint_outlined(text, {pen_.group, pen_.material, bits}, options.color, options.outline_color,
                   std::min(options.outline, layout.size() / 8));
}

}  // namespace rondo
