#include "arena/level.hpp"

#include <algorithm>

namespace arena {
namespace {

// The same stars in every frame, from a generator of their own.
void draw_stars(Canvas& c, Rect floor, Color color) {
    c.sprite("glow", floor.center(), {.tint = color.faded(0.9f), .size = floor.size() * Vec2{2.1f, 2.8f}});
    Rng rng(7);
    for (int i = 0; i < 700; ++i) {
        const Vec2 pos = rng.point_in(floor.grown(600));
        const float size = rng.range(1.2f, 3.4f);
        const float twinkle = 0.7f + 0.3f * sin(c.time().seconds() * size + pos.x);
        if (!floor.grown(100).contains(pos))
            c.circle(pos, size, {.color = mix(color, colors::white, size / 4).faded(twinkle), .layer = layers::walls});
    }
}

void draw_neon(Canvas& c, Rect area, float corner, Color color) {
    for (const float spread : {16.0f, 9.0f, 4.0f}) {
        c.rect(area.grown(spread), {.color = color.faded(0.13f),
                                    .outline = 2 * spread + 4,
                                    .corner = corner + spread,
                                    .blend = BlendMode::additive});
    }
    c.rect(area, {.color = mix(color, colors::white, 0.35f), .outline = 4, .corner = corner});
}

void draw_block(Canvas& c, const Body& block, Color color) {
    const Rect area = block.bounds();
    const float corner = std::max(block.radius, 6.0f);
    c.rect(area, {.color = mix(palette::night, color, 0.1f), .corner = corner});
    c.rect(area.grown(-18), {.color = color.faded(0.4f), .outline = 3, .corner = std::max(corner - 18, 2.0f)});
    draw_neon(c, area, corner, color);
    if (block.radius == 0) return c.shadow(area);

    std::array<Vec2, 10> rim{};
    for (float angle = 0; Vec2& point : rim) point = block.pos + direction(angle += tau / 10) * block.radius;
    c.shadow(rim);
}

}  // namespace

Level Level::open(const Catalog& assets, AssetId map) {
    const TileMap& tiles = assets.data<TileMap>(map);
    if (tiles.objects("Gate").empty()) exit_with({format_text("{}: no enemy can come in; add a Gate", tiles.source)});

    const Rect floor = tiles.bounds;
    const Rect outer = floor.grown(300);
    Level level{map,
                floor,
                {Body::wall(Rect::between(outer.min(), {outer.max().x, floor.y})),
                 Body::wall(Rect::between({outer.x, floor.max().y}, outer.max())),
                 Body::wall(Rect::between(outer.min(), {floor.x, outer.max().y})),
                 Body::wall(Rect::between({floor.max().x, outer.y}, outer.max()))}};
    for (const MapObject& block : tiles.objects("Block")) level.walls.push_back(block.body(BodyKind::fixed));
    for (Body& wall : level.walls) wall.layer = sides::wall;
    return level;
}

bool Level::is_open(Vec2 point) const {
    return floor.contains(point) && std::ranges::none_of(blocks(), [&](const Body& block) {
               return out_of(block, point).length_squared() <= block.radius * block.radius;
           });
}

// Blocks are convex and stand apart, so following a side always leads round, and no path has to be searched for.
Vec2 Level::way(Vec2 from, float radius, Vec2 goal) const {
    for (const Body& block : blocks()) {
        const Vec2 out = out_of(block, from);
        const float near = block.radius + radius + 24;
        if (out.length_squared() > near * near) continue;
        const Vec2 normal = out.normalized();
        if (dot(goal - (from - out), normal) > block.radius) continue;  // the goal is on this side
        return cross(block.pos - from, goal - from) > 0 ? -normal.perpendicular() : normal.perpendicular();
    }
    return (goal - from).normalized();
}

void Level::paint(Canvas& c) const {
    const TileMap& tiles = c.assets.data<TileMap>(map);
    const Theme theme = tiles.properties.as<Theme>();
    const auto scope = c.scope();
    c.layer(layers::floor);
    draw_stars(c, floor, theme.color);
    draw_map(c, tiles);
    c.lighting(theme.ambient, layers::walls);

    c.layer(layers::walls);
    draw_neon(c, floor.grown(4), 8, theme.color);
    for (const Body& block : blocks()) draw_block(c, block, theme.color);
}

}  // namespace arena
