#include <algorithm>

#include <rondo/frame/draw/draw_list.hpp>

namespace rondo {
namespace {

using detail::Cut;
using detail::Drawing;
using detail::Note;
using detail::Quad;
using detail::QuadKind;

Vec2 in_view(const Drawing& drawing, const Quad& quad) {
    return drawing.fit.to_view(drawing.space(quad.space()).to_pixels(quad.pos));
}

std::string words_of(const Drawing& drawing, const Note& note) { return drawing.words.substr(note.first, note.length); }

}  // namespace

void DrawList::begin(Vec2i pixels, const ViewFit& fit, Color background) {
    drawing_.quads.clear();
    drawing_.rows.clear();
    drawing_.runs.clear();
    drawing_.groups.clear();
    drawing_.offscreens.clear();
    drawing_.fade_atlases.clear();
    drawing_.lights.clear();
    drawing_.shadow_edges.clear();
    drawing_.chunks.clear();
    for (const detail::GlyphUse& use : drawing_.glyphs) drawing_.fonts[use.font].rows[use.glyph] = 0;
    for (detail::ShownFont& shown : drawing_.fonts) shown.font.reset();
    drawing_.glyphs.clear();
    drawing_.texts.clear();
    drawing_.missing.clear();
    drawing_.widgets.reset();
    drawing_.words.clear();
    drawing_.pixels = pixels;
    drawing_.fit = fit;
    drawing_.background = background;
}

std::vector<DrawnSprite> DrawList::sprites() const {
    std::vector<DrawnSprite> found;
    auto missing = drawing_.missing.begin();
    for (std::uint32_t index = 0; index < drawing_.quads.size(); ++index) {
        const Quad& quad = drawing_.quads.all()[index];
        if (quad.kind() != QuadKind::sprite && quad.kind() != QuadKind::cut) continue;
        const detail::SpriteTable& table = *drawing_.sprites;
        const Cut cut =
            quad.kind() == QuadKind::cut ? std::bit_cast<Cut>(drawing_.rows[quad.row()]) : table.cuts[quad.row()];
        if (cut.sprite < 0) continue;
        const auto row = static_cast<std::uint32_t>(cut.sprite);
        DrawnSprite& sprite = found.emplace_back(
            table.names[row], HashedName(table.hashes[row]), quad.pos, in_view(drawing_, quad), quad.angle, quad.scale,
            std::bit_cast<Color>(quad.color), quad.layer(), cut.texels.moved(-table.cuts[row].texels.min()));
        if (row != detail::SpriteTable::placeholder) continue;
        while (missing + 1 != drawing_.missing.end() && missing[1].quad <= index) ++missing;
        sprite.name = words_of(drawing_, *missing);
        sprite.id = HashedName(missing->hash);
    }
    return found;
}

std::vector<DrawnSprite> DrawList::sprites(HashedName name) const {
    std::vector<DrawnSprite> found = sprites();
    std::erase_if(found, [&](const DrawnSprite& sprite) { return sprite.id.hash() != name.hash; });
    return found;
}

std::vector<DrawnText> DrawList::texts() const {
    std::vector<DrawnText> found;
    for (const Note& note : drawing_.texts) {
        const Quad& quad = note.text;
        found.emplace_back(words_of(drawing_, note), quad.pos, in_view(drawing_, quad), quad.angle,
                           std::bit_cast<Color>(quad.color), quad.layer());
    }
    return found;
}

bool DrawList::says(std::string_view words) const {
    for (const Note& note : drawing_.texts) {
        if (words_of(drawing_, note).contains(words)) return true;
    }
    return false;
}

std::vector<DrawnShape> DrawList::shapes() const {
    std::vector<DrawnShape> found;
    for (const Quad& quad : drawing_.quads.all()) {
        if (quad.kind() != QuadKind::shape) continue;
        found.emplace_back(quad.pos, quad.scale * 2, std::bit_cast<Color>(quad.color), quad.layer());
    }
    return found;
}

std::vector<DrawnWidget> DrawList::widgets() const { return drawing_.widgets.value_or(std::vector<DrawnWidget>()); }

std::optional<DrawnWidget> DrawList::widget(std::string_view label) const {
    std::optional<DrawnWidget> found;
    for (DrawnWidget& one : widgets()) {
        if (std::ranges::contains(one.labels, label) && (!found || one.screen > found->screen)) found = std::move(one);
    }
    return found;
}

}  // namespace rondo
