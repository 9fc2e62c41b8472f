#include "maps/collision/bake_colliders.hpp"

#include <tuple>

#include <rondo/kit/map/map_solids.hpp>

#include "maps/collision/grid_colliders.hpp"

namespace rondo::cook::maps {
namespace {

// The finest cells that a layer marked as solid has, or else that any has.
float grid_side(const MapBuilder& builder) {
    std::pair best{2, 16};
    for (std::size_t i = 0; i < builder.map.layers.size(); ++i) {
        const MapLayer& layer = builder.map.layers[i];
        const bool marked = builder.layer_marks[i].value_or(TileShape::empty) != TileShape::empty;
        const bool no_cells = unsealed(layer.planes).empty();
        const int rank = marked && !no_cells ? -1 : no_cells ? 1 : 0;
        best = std::min(best, {rank, std::min(layer.layout.cell_size.x, layer.layout.cell_size.y)});
    }
    return static_cast<float>(best.second);
}

class ColliderBaker {
public:
    explicit ColliderBaker(MapBuilder& builder)
        : builder_(builder), map_(builder.map), work_(builder.context.collision_work), rest_{grid_side(builder)} {
        const Vec2 cells{std::ceil(map_.bounds.w / rest_.side), std::ceil(map_.bounds.h / rest_.side)};
        // A few islands far apart in an infinite map would make a huge grid. They become walls instead.
        const bool fits = cells.x * cells.y <= static_cast<float>(max_layer_cells);
        const Vec2i size = fits ? Vec2i{static_cast<int>(cells.x), static_cast<int>(cells.y)} : Vec2i{};
        // Such a grid is kept from {0, 0}, where `find_path` would take it for one that is not made yet.
        const bool moved = !fits && map_.bounds.min() == Vec2{};
        map_.grid = TileGrid(size, rest_.side, moved ? map_.bounds.center() : map_.bounds.min());
    }

    void add_cells(const MapLayer& layer, std::optional<TileShape> layer_mark) {
        // Equal tiles that lie alike on the grid are fitted once.
        std::map<std::tuple<std::uint32_t, float, float>, GridColliders> fitted;
        for (const detail::MapPlane& plane : unsealed(layer.planes)) {
            // What an IntGrid's rules paint is only its looks.
            if (layer.kind == MapLayerKind::values && &plane != &unsealed(layer.planes).back()) continue;
            each_cell(plane, [&](Vec2i at, std::uint32_t cell) {
                const TileCollision& own = builder_.tile_collisions[(cell & ~detail::map_cell_flags) - 1];
                const std::optional<TileShape> mark = own.mark ? own.mark : layer_mark;
                if (mark == TileShape::empty || (!mark && own.shapes.empty())) return;
                const Rect box = layer.layout.bounds(at);
                const Vec2 cells = (box.min() - map_.bounds.min()) / rest_.side;
                const Vec2i corner{static_cast<int>(std::floor(cells.x)), static_cast<int>(std::floor(cells.y))};
                const Vec2 phase = box.min() - map_.bounds.min() - Vec2(corner) * rest_.side;
                const auto [known, is_new] = fitted.try_emplace({cell, phase.x, phase.y}, GridColliders{rest_.side});
                if (is_new) {
                    const detail::Affine to_grid{.origin = phase - box.min()};
                    for (const CollisionShape& shape : shapes_in(layer.layout, at, cell, mark, own.shapes)) {
                        known->second.add(shape.moved(to_grid), work_);
                    }
                }
                place(known->second, corner);
            });
        }
    }

    void add_shape(const CollisionShape& shape) {
        GridColliders colliders{rest_.side};
        colliders.add(shape.moved({.origin = -map_.bounds.min()}), work_);
        place(colliders, {});
    }

    void finish() {
        const auto merged = [&](std::vector<Body> walls) {
            merge_walls(walls);
            for (Body& wall : walls) wall.pos += map_.bounds.min();
            return walls;
        };
        if (!rest_.outlines.empty()) {
            for (const Body& wall : merged(rest_.walls)) map_.solids.push_back(detail::solid_of(wall));
            for (RigidBody& outline : rest_.outlines)
                map_.solids.emplace_back(std::move(outline)).pos += map_.bounds.min();
        }
        rest_.walls.insert(rest_.walls.end(), rest_.steps.begin(), rest_.steps.end());
        map_.walls = merged(std::move(rest_.walls));
        if (!rest_.hollow) return;
        builder_.context.note(builder_.context.import.source(),
                              "a collision polygon crosses itself, has no area or has over 1,024 points, so only its "
                              "edge and the whole cells within it are solid");
    }

private:
    [[nodiscard]] std::vector<CollisionShape> shapes_in(const MapLayout& layout, Vec2i at, std::uint32_t cell,
                                                        std::optional<TileShape> mark,
                                                        std::span<const CollisionShape> drawn) const {
        const Rect box = layout.bounds(at);
        const std::array<Vec2, 6> outline = layout.outline(at);
        return shapes_for(mark, drawn, CollisionShape{.points = {outline.begin(), outline.end()}},
                          tile_to_cell(layout, unsealed(tile_in(map_, cell)->look).place.moved(box.at({0, 1})), cell),
                          tile_to_cell(layout, box, cell));
    }

    void place(const GridColliders& colliders, Vec2i corner) {
        const auto count = [&] { return rest_.walls.size() + rest_.steps.size(); };
        const std::size_t before = count();
        const Vec2 offset = Vec2(corner) * rest_.side;
        rest_.hollow = rest_.hollow || colliders.hollow;
        for (const Body& wall : colliders.walls) rest_.walls.emplace_back(wall).pos += offset;
        for (const Body& step : colliders.steps) rest_.steps.emplace_back(step).pos += offset;
        for (const RigidBody& outline : colliders.outlines) {
            pieces_.spend(outline.shape.pieces().size());
            rest_.outlines.emplace_back(outline).pos += offset;
        }
        for (GridColliders::Block block : colliders.blocks) {
            block.first = block.first + corner;
            if (!map_.grid.contains(block.first) || !map_.grid.contains(block.first + block.size - Vec2i{1, 1})) {
                rest_.add_as_walls(block);
                continue;
            }
            work_.spend(static_cast<std::uint64_t>(block.size.x) * block.size.y);
            for (int y = 0; y < block.size.y; ++y) {
                for (int x = 0; x < block.size.x; ++x) fill(block.first + Vec2i{x, y}, block.shape);
            }
        }
        walls_.spend(count() - before);
    }

    void fill(Vec2i cell, TileShape shape) {
        const TileShape there = map_.grid.at(cell);
        if (there == shape || there == TileShape::solid) return;
        // A cell holds one shape. A platform gives way to a slope, since a body can be a platform exactly.
        const bool replaces = there == TileShape::empty || there == TileShape::one_way || shape == TileShape::solid;
        if (replaces) map_.grid.set(cell, shape);
        const TileShape left_over = replaces ? there : shape;
        if (left_over != TileShape::empty && shape != TileShape::solid) rest_.add_as_walls({cell, {1, 1}, left_over});
    }

    MapBuilder& builder_;
    TileMap& map_;
    Budget& work_;
    Budget walls_{work_.file, "pieces of collision shapes off the grid (collision = false leaves them out)", 1 << 20};
    Budget pieces_{work_.file, "convex pieces of collision shapes (collision = false leaves them out)", 1 << 19};
    GridColliders rest_;  // what the grid cannot hold
};

}  // namespace

void bake_colliders(MapBuilder& builder) {
    ColliderBaker baker(builder);
    for (std::size_t i = 0; i < builder.map.layers.size(); ++i) {
        if (builder.layer_marks[i] != TileShape::empty) baker.add_cells(builder.map.layers[i], builder.layer_marks[i]);
    }
    for (const CollisionShape& shape : builder.wall_objects) baker.add_shape(shape);
    baker.finish();
}

}  // namespace rondo::cook::maps
