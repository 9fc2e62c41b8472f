#include "maps/tiled/tiled_layout.hpp"

#include "maps/map_builder.hpp"

namespace rondo::cook::maps {

MapLayout tiled_layout(const Node& map) {
    using enum MapOrientation;
    MapLayout layout;
    if (!map["orientation"]) map["orientation"].expected("an orientation");
    layout.orientation = static_cast<MapOrientation>(
        map["orientation"].choice({"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
    const bool honeycomb = layout.orientation == staggered || layout.orientation == hexagonal;
    const int least = honeycomb ? 2 : 1;
    const Vec2i size{map["tilewidth"].integer(least, max_tile_side), map["tileheight"].integer(least, max_tile_side)};
    layout.cell_size = size;
    if (honeycomb) {
        layout.stagger_x = map["staggeraxis"].choice({"y", "x"}) == 1;
        layout.stagger_even = map["staggerindex"].choice({"odd", "even"}) == 1;
        if (layout.orientation == hexagonal) layout.hex_side = map["hexsidelength"].integer(0, max_tile_side, 0);
    } else if (layout.orientation == isometric) {
        const std::int64_t left = std::int64_t{map["height"].integer(0, max_cell)} * size.x / 2 - size.x / 2;
        layout.origin.x = static_cast<float>(left);
    } else if (layout.orientation == oblique) {
        layout.skew = {map["skewx"].integer(-max_tile_side, max_tile_side, 0),
                       map["skewy"].integer(-max_tile_side, max_tile_side, 0)};
        if (layout.skew.x * layout.skew.y == size.x * size.y)
            map["skewx"].expected("a skew that leaves cells some area");
    }
    return layout;
}

Rect tiled_bounds(const MapLayout& layout, Vec2i first, Vec2i count) {
    const Vec2i end = first + count;
    const Vec2 size = layout.cell_size;
    if (layout.orientation == MapOrientation::isometric) {
        const Vec2 half = size / 2;
        const auto side = static_cast<float>(count.x + count.y);
        return {std::trunc(static_cast<float>(first.x - end.y) * half.x) + layout.origin.x + std::floor(half.x),
                std::trunc(static_cast<float>(first.x + first.y) * half.y), std::floor(side * half.x),
                std::floor(side * half.y)};
    }
    if (layout.orientation == MapOrientation::orthogonal || layout.orientation == MapOrientation::oblique) {
        const auto corner = [&](int x, int y) { return layout.outline({x, y})[0]; };
        return box_around(
            std::array{corner(first.x, first.y), corner(end.x, first.y), corner(first.x, end.y), corner(end.x, end.y)});
    }
    // With the axes swapped if need be, so that it is rows that are shifted.
    const auto turned = [&](Vec2 v) { return layout.stagger_x ? Vec2{v.y, v.x} : v; };
    const Vec2 step = turned((layout.bounds({2, 2}).min() - layout.bounds({0, 0}).min()) / 2);
    const Vec2 cells = turned(count);
    const Vec2 extra{cells.y > 1 ? step.x / 2 : 0, step.y - static_cast<float>(layout.hex_side)};
    const Vec2 corner = turned(turned(first) * step);
    return Rect::between(corner, corner + turned(cells * step + extra));
}

}  // namespace rondo::cook::maps
