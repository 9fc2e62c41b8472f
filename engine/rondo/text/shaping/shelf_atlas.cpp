#include <algorithm>
#include <bit>
#include <utility>

#include <rondo/frame/draw/drawing.hpp>
#include <rondo/text/shaping/shelf_atlas.hpp>

namespace rondo::detail {

void ShelfAtlas::place(Drawing& drawing, int first_layer) {
    if (place_all(drawing, first_layer, std::max(usual_pages, pages.size()))) return;
    placed_.clear();
    shelves_.clear();
    if (place_all(drawing, first_layer, most_pages) || std::exchange(warned_, true)) return;
    log_line("warning: one frame shows more different glyphs than {} pages hold, so some are left out; draw fewer",
             most_pages);
}

// False if one did not fit. The rows of the rest are then as the painter left them, and show nothing.
bool ShelfAtlas::place_all(Drawing& drawing, int first_layer, std::size_t page_limit) {
    for (const GlyphUse& use : drawing.glyphs) drawing.rows[use.row] = {};
    for (const GlyphUse& use : drawing.glyphs) {
        const auto& font = static_cast<const HarfBuzzFont&>(*drawing.fonts[use.font].font);
        const std::uint64_t key = font.identity ^ use.glyph;
        auto found = placed_.find(key);
        if (found == placed_.end()) {
            const std::optional<Cut> cut = add(font.draw(use.glyph), page_limit);
            if (!cut) return false;
            found = placed_.emplace(key, *cut).first;
        }
        Cut cut = found->second;
        cut.page += static_cast<float>(first_layer);
        drawing.rows[use.row] = std::bit_cast<Row>(cut);
    }
    return true;
}

std::optional<Cut> ShelfAtlas::add(const GlyphImage& image, std::size_t page_limit) {
    const Vec2i size = image.size;
    if (image.texels.empty()) return Cut{};
    auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& each) {
        return each.height >= size.y && each.height < size.y + 8 && each.filled + size.x <= glyph_page_side;
    });
    if (shelf == shelves_.end()) {
        Shelf next{0, 0, (size.y + 3) & ~3, 0};
        if (!shelves_.empty())
            next = {shelves_.back().page, shelves_.back().top + shelves_.back().height, next.height, 0};
        if (next.top + next.height > glyph_page_side) next = {next.page + 1, 0, next.height, 0};
        if (next.page >= page_limit) return {};
        // Twice as many, since the texture is made anew each time.
        if (next.page >= pages.size())
            pages.resize(std::bit_ceil(next.page + 1), {Bytes(sizeof(Color) * glyph_page_side * glyph_page_side)});
        shelf = shelves_.insert(shelves_.end(), next);
    }

    const Vec2i corner{std::exchange(shelf->filled, shelf->filled + size.x), shelf->top};
    Sheet& page = pages[shelf->page];
    for (int y = 0; y < size.y; ++y) {
        std::memcpy(&page.texels[(static_cast<std::size_t>(corner.y + y) * glyph_page_side + corner.x) * sizeof(Color)],
                    &image.texels[static_cast<std::size_t>(y) * size.x], size.x * sizeof(Color));
    }
    page.first_changed = page.end_changed > 0 ? std::min(page.first_changed, corner.y) : corner.y;
    page.end_changed = std::max(page.end_changed, corner.y + size.y);
    return Cut{Rect::between(corner, corner + size), image.pen / Vec2(size), static_cast<float>(shelf->page),
               outline_texels_per_em / image.texels_per_em};
}

}  // namespace rondo::detail
