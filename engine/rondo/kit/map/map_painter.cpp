#include <algorithm>

#include <rondo/kit/map/map_painter.hpp>

namespace rondo::detail {

Color tinted(Color color, Color tint) {
    const auto channel = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {channel(color.r, tint.r), channel(color.g, tint.g), channel(color.b, tint.b), channel(color.a, tint.a)};
}

const MapTile& MapPainter::shown(const MapTile& tile) const {
    const std::vector<MapFrame>& frames = unsealed(tile.look).frames;
    if (frames.empty()) return tile;  // NOLINT(bugprone-return-const-ref-from-parameter): it is the map's
    const std::int64_t length = std::max<std::int64_t>(frames.back().end_ms, 1);
    const std::int64_t now = (time.flicks / (Duration::per_second / 1000) % length + length) % length;
    const auto frame = std::partition_point(frames.begin(), frames.end(), [&](MapFrame f) { return f.end_ms <= now; });
    return map.tiles[(frame == frames.end() ? frames.front() : *frame).tile];
}

void MapPainter::tile(std::uint32_t cell, Vec2 center, Vec2 size, SpriteOptions options, const Rect* part) const {
    const MapTile& own = *tile_in(map, cell);
    const MapTile& picture = shown(own);
    if (!picture.sprite || picture.source.empty()) return;
    options.flip_x = options.flip_x != ((cell & tile_flip_x) != 0);
    options.flip_y = options.flip_y != ((cell & tile_flip_y) != 0);
    options.tint = options.tint.faded(unsealed(own.look).opacity);
    options.origin = {0.5f, 0.5f};
    options.source = part != nullptr ? *part : picture.source;
    options.size = size;
    painter.sprite(picture.sprite, center, options);
}

void MapPainter::loose_cell(const MapLayout& layout, Vec2i at, std::uint32_t cell, Rect view) const {
    const Rect place = unsealed(tile_in(map, cell)->look).place.moved(layout.bounds(at).at({0, 1}));
    Rect covered = place;
    SpriteOptions options = style;
    if (layout.orientation == MapOrientation::hexagonal) {
        options.angle = ((cell & tile_transpose) != 0 ? 60_deg : 0) + ((cell & map_cell_hex_turn) != 0 ? 120_deg : 0);
        if (options.angle != 0) {
            // Nearest sampling leans by 1/256 of a texel to settle ties, of which a slant has none. This undoes it.
            const Vec2 lean = Vec2{(cell & tile_flip_x) != 0 ? -1.0f : 1, (cell & tile_flip_y) != 0 ? -1.0f : 1} / 256;
            covered = Rect::around(place.center() + lean.rotated(options.angle), {}).grown(place.size().length() / 2);
        }
    } else if ((cell & tile_transpose) != 0) {
        // A transposition is a flip and a quarter turn. The tile keeps its bottom-left corner.
        options.angle = 90_deg;
        cell = (cell & ~map_cell_flags) | ((cell & tile_flip_y) != 0 ? tile_flip_x : 0) |
               ((cell & tile_flip_x) != 0 ? 0 : tile_flip_y);
        covered = {place.x, place.y + place.h - place.w, place.h, place.w};
    }
    if (!covered.overlaps(view)) return;
    if (!style.y_sort) return tile(cell, covered.center(), place.size(), options);
    const Vec2 base{0, std::round(layout.bounds(at).max().y)};
    const auto sorted = painter.transform(base, {.y_sort = true});
    tile(cell, covered.center() - base, place.size(), options);
}

// No two of these tiles overlap, so each sheet's can go as one quad, and the rest one by one.
void MapPainter::chunk(const MapLayout& layout, Vec2i place, const std::uint32_t* cells, Rect view) const {
    constexpr std::uint32_t none = ~0U;
    const Vec2i corner{place.x * MapPlane::side, place.y * MapPlane::side};
    std::array<std::uint32_t, MapPlane::area> numbers;
    for (std::uint32_t sheet = 0, next = none; sheet != none; sheet = std::exchange(next, none)) {
        for (std::size_t i = 0; i < MapPlane::area; ++i) {
            numbers[i] = 0;
            const MapTile* own = tile_in(map, cells[i]);
            if (own == nullptr) continue;
            const std::uint32_t own_sheet = unsealed(own->look).sheet;
            if (own_sheet > sheet) next = std::min(next, own_sheet);
            if (own_sheet != sheet) continue;
            if (sheet != 0) {
                numbers[i] = unsealed(shown(*own).look).number | (cells[i] & map_cell_flags);
            } else {
                const int index = static_cast<int>(i);
                loose_cell(layout, corner + Vec2i{index % MapPlane::side, index / MapPlane::side}, cells[i], view);
            }
        }
        if (sheet == 0) continue;
        const MapSheet& from = unsealed(map.sheets)[sheet - 1];
        painter.tiles(from.sprite, layout.bounds(corner).min(), numbers, MapPlane::side,
                      {from.size, from.margin, from.spacing, style.tint, style.layer, style.sampling});
    }
}

void MapPainter::in_order(const MapLayout& layout, ShownCells& cells, std::size_t plane, Vec2i first, Vec2i last,
                          Rect view) const {
    const MapLayerLook& look = cells.look();
    const auto visit = [&](Vec2i at) {
        const std::uint32_t cell = cells.cell(plane, at);
        if ((cell & ~map_cell_flags) != 0) loose_cell(layout, at, cell, view);
    };
    if (layout.orientation == MapOrientation::isometric) {
        for (int row = first.x + first.y; row <= last.x + last.y; ++row) {
            for (int x = std::max(first.x, row - last.y); x <= std::min(last.x, row - first.y); ++x)
                visit({x, row - x});
        }
        return;
    }
    for (int row = first.y; row <= last.y; ++row) {
        const int y = look.upwards ? first.y + last.y - row : row;
        if (layout.stagger_x) {
            const int lower = layout.shifted({first.x, y}) ? 0 : 1;
            for (int x = first.x + 1 - lower; x <= last.x; x += 2) visit({x, y});
            for (int x = first.x + lower; x <= last.x; x += 2) visit({x, y});
        } else {
            for (int x = first.x; x <= last.x; ++x) visit({look.leftwards ? first.x + last.x - x : x, y});
        }
    }
}

void MapPainter::cells(const MapLayer& layer, const MapEdits* edits) const {
    ShownCells visible(map, layer, edits);
    if (visible.planes() == 0) return;
    const MapLayerLook& look = visible.look();
    const MapLayout& layout = layer.layout;
    const Rect view = painter.visible();
    // The cells whose bottom-left corners are here may show.
    const Rect near = Rect::between(view.min() - look.reach.max(), view.max() - look.reach.min());
    Vec2i first = layout.cell_at(near.min());
    Vec2i last = first;
    for (const Vec2 corner : {near.at({1, 0}), near.at({0, 1}), near.max()}) {
        const Vec2i cell = layout.cell_at(corner);
        first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
        last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
    }
    const int slack = layout.orientation == MapOrientation::orthogonal ? 1 : 3;
    first = {std::max(first.x - slack, look.first.x), std::max(first.y - slack, look.first.y)};
    last = {std::min(last.x + slack, look.last.x), std::min(last.y + slack, look.last.y)};
    if (first.x > last.x || first.y > last.y) return;

    const bool ordered = look.overlapping || style.y_sort || style.blend != BlendMode::alpha;
    for (std::size_t plane = 0; plane < visible.planes(); ++plane) {
        if (ordered) {
            in_order(layout, visible, plane, first, last, view);
        } else {
            visible.each_chunk(plane, MapPlane::chunk_of(first), MapPlane::chunk_of(last),
                               [&](Vec2i place, const std::uint32_t* cells) { chunk(layout, place, cells, view); });
        }
    }
}

void MapPainter::image(const MapLayer& layer) const {
    const MapObjectLook& image = unsealed(layer.image);
    const MapLayerLook& look = unsealed(layer.look);
    const MapTile* picture = tile_in(map, image.cell);
    const Rect place = image.place;
    const Rect view = painter.visible();
    if (picture == nullptr || place.empty()) return;
    // The first copy that shows along one axis, and how many do.
    const auto copies = [](bool repeats, float from, float length, float step) {
        const float first = repeats ? std::floor(from / step) : 0;
        return std::pair(first, repeats ? std::ceil((from + length) / step) - first : 1);
    };
    const auto [left, columns] = copies(look.repeat_x, view.x - place.x, view.w, place.w);
    const auto [top, rows] = copies(look.repeat_y, view.y - place.y, view.h, place.h);
    const Vec2 corner = place.at({left, top});
    if (!(columns >= 1 && rows >= 1) || !Rect{corner.x, corner.y, columns * place.w, rows * place.h}.overlaps(view))
        return;

    constexpr int side = MapPlane::side;

    // Many copies of a small picture go as tiles, which take a quad for each thousand.
    const bool tiled = columns * rows > 16 && style.blend == BlendMode::alpha &&
                       picture->source.size() == place.size() && place.w >= 1 && place.h >= 1;
    const float most = tiled ? 4000 : 500;  // so that a frame can hold them
    const Vec2i count{static_cast<int>(std::min(columns, most)), static_cast<int>(std::min(rows, most))};
    std::array<std::uint8_t, MapPlane::area> ones;
    ones.fill(1);
    for (int y = 0; y < count.y; y += tiled ? side : 1) {
        for (int x = 0; x < count.x; x += tiled ? side : 1) {
            const Vec2 at = corner + place.size() * Vec2i{x, y};
            if (!tiled) {
                tile(image.cell, at + place.size() / 2, place.size(), style);
                continue;
            }
            const Vec2i part{std::min(side, count.x - x), std::min(side, count.y - y)};
            const Vec2i size{static_cast<int>(place.w), static_cast<int>(place.h)};
            painter.tiles(picture->sprite, at, std::span(ones).first(static_cast<std::size_t>(part.x) * part.y), part.x,
                          {size, 0, 0, style.tint, style.layer, style.sampling});
        }
    }
}

void MapPainter::text(const MapObject& object, Vec2 pos) const {
    const MapObjectLook& look = unsealed(object.look);
    const auto turned = painter.transform(pos, {.angle = object.angle + style.angle, .scale = style.scale});
    const float down = look.anchor == TextAnchor::top ? 0 : look.anchor == TextAnchor::middle ? 0.5f : 1;
    painter.text(Rect::around({}, object.size).at({static_cast<float>(look.align) / 2, down}), object.text,
                 {.size = look.text_size,
                  .color = tinted(look.color, style.tint),
                  .align = look.align,
                  .anchor = look.anchor,
                  .layer = style.layer,
                  .wrap = look.wrap ? object.size.x : 0});
}

void MapPainter::object(const MapObject& object, Vec2 pos) const {
    const MapObjectLook& look = unsealed(object.look);
    const Vec2 base = style.y_sort ? Vec2{0, std::round(pos.y + object.bounds().h / 2)} : Vec2{};
    const auto draw = [&] {
        if (object.shape == MapShape::text) return text(object, pos - base);
        if (map.tile(object) == nullptr) return;
        SpriteOptions options = style;
        options.angle += object.angle;
        options.tint = tinted(look.color, style.tint);
        const Vec2 stretch = style.scale * Vec2{style.flip_x ? -1.0f : 1, style.flip_y ? -1.0f : 1};
        const auto put = [&](Rect place, const Rect* part) {
            tile(look.cell, pos - base + (place.center() * stretch).rotated(options.angle), place.size(), options,
                 part);
        };
        if (look.pieces.empty()) put(look.place, nullptr);
        for (const MapTilePiece& piece : look.pieces) put(piece.place, &piece.source);
    };
    if (!style.y_sort) return draw();
    const auto sorted = painter.transform(base, {.y_sort = true});
    draw();
}

}  // namespace rondo::detail
