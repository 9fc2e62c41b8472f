#pragma once

#include <vector>

#include "maps/map_builder.hpp"

namespace rondo::cook::maps {

/// Collision shapes as what the physics has: cells of a grid whose corner is the origin, and fixed bodies.
struct GridColliders {
    /// A rectangle of cells with one shape.
    struct Block {
        Vec2i first;
        Vec2i size;
        TileShape shape;
    };

    float side = 16;  ///< Of a cell.
    std::vector<Block> blocks{};
    std::vector<Body> walls{};
    bool rough = false;  ///< Whether a slant or a curve had to be made of boxes.

    /// Adds a shape: as cells where it is within a pixel or so of them, or else as bodies.
    void add(const CollisionShape& shape, Budget& work);
    /// Adds as bodies what cannot go in the grid.
    void add_as_walls(const Block& block);
};

/// Joins boxes that lie edge to edge.
void merge_walls(std::vector<Body>& walls);

}  // namespace rondo::cook::maps
