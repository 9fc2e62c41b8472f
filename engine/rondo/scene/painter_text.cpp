#include <algorithm>
#include <iterator>

#include <rondo/assets/art_contents.hpp>
#include <rondo/scene/painter.hpp>

namespace rondo {
namespace {

using detail::Quad;
using detail::TextLayout;

// How far the first baseline lies below the position that was given.
float first_baseline(const TextLayout& layout, std::string_view words, TextAnchor anchor) {
    if (anchor == TextAnchor::baseline) return 0;
    if (anchor == TextAnchor::top) return layout.ascent();
    return layout.ascent() - layout.snapped(layout.measure(words).y * (anchor == TextAnchor::middle ? 0.5f : 1));
}

// A bitmap has no distances to fatten it by, so its rim is the character again, moved eight ways.
void add_piece(detail::Drawing& drawing, const detail::GlyphPiece& piece, Vec2 pen, float scale, float rim, Color color,
               std::uint64_t bits) {
    detail::Cut cut = drawing.sprites->cuts[drawing.sprites->find(piece.sprite)].part(piece.source);
    cut.origin = piece.pen / piece.source.size();
    cut.sprite = -1;
    bits |= Quad::bits_of(detail::QuadKind::cut, drawing.add_row(cut));
    if (rim == 0) return drawing.add(pen, {scale, scale}, 0, color, bits);
    for (const Vec2 way : {Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}, Vec2{-1, 1}}) {
        drawing.add(pen + way * rim, {scale, scale}, 0, color, bits);
        drawing.add(pen - way * rim, {scale, scale}, 0, color, bits);
    }
}

// Draws the text of a note, and keeps the note.
void set_text(detail::Drawing& drawing, const TextLayout& layout, detail::Note note, Vec2 pos,
              const TextOptions& options, std::uint64_t bits) {
    note.text = {pos, {}, layout.size(), std::bit_cast<std::uint32_t>(options.color), bits};
    drawing.texts.push_back(note);
    if (!(layout.size() > 0)) return;

    const std::string_view words = std::string_view(drawing.words).substr(note.first, note.length);
    const float aligned = options.align == TextAlign::left ? 0 : options.align == TextAlign::center ? 0.5f : 1;
    const float top = pos.y + first_baseline(layout, words, options.anchor);
    const auto paint = [&](Color color, float fatter) {
        std::string_view rest = words;
        TextLayout::Line line{.last = false};
        for (float y = top; !line.last; y += layout.line_step()) {
            line = layout.take_line(rest);
            const float left = pos.x - layout.snapped(line.width * aligned);
            TextLayout::Cursor cursor;
            while (!line.text.empty()) {
                layout.advance(cursor, take_code_point(line.text));
                if (cursor.glyph == nullptr || cursor.glyph->row == 0) continue;
                const float scale = layout.size() / cursor.font->texels_per_em;
                const Vec2 pen{left + cursor.x, y};
                if (cursor.font->bitmap) {
                    add_piece(drawing, cursor.font->pieces[cursor.glyph->row - 1], pen, scale, fatter, color, bits);
                } else {
                    drawing.add(pen, {scale, scale}, fatter / scale, color,
                                bits | Quad::bits_of(detail::QuadKind::glyph, cursor.glyph->row));
                }
            }
        }
    };
    // All the rims go first, so that none covers a neighbouring letter.
    if (options.outline > 0) paint(options.outline_color, std::min(options.outline, layout.size() / 8));
    paint(options.color, 0);
}

}  // namespace

void Painter::text(Vec2 pos, std::string_view words, const TextOptions& options) {
    set_text(drawing_, art_.layout(options), drawing_.note(words), pos, options,
             bits_for(options.layer, BlendMode::alpha));
}

void Painter::formatted_text(Vec2 pos, const TextOptions& options, fmt::string_view format, fmt::format_args args) {
    detail::Note note = drawing_.note({});
    fmt::vformat_to(std::back_inserter(drawing_.words), format, args);
    note.length = static_cast<std::uint32_t>(drawing_.words.size()) - note.first;
    set_text(drawing_, art_.layout(options), note, pos, options, bits_for(options.layer, BlendMode::alpha));
}

}  // namespace rondo
