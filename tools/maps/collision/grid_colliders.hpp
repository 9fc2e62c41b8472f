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
    std::vector<Body> walls{};          ///< Upright boxes, circles and capsules.
    std::vector<RigidBody> outlines{};  ///< Any other shape, whole. Some of `blocks` may lie within it.
    std::vector<Body> steps{};          ///< What those blocks leave of it, roughly, as small boxes.
    bool hollow = false;                ///< Whether a polygon could not be filled.

    /// Adds a shape: as cells where it is within a pixel or so of them, or else as bodies.
    void add(const CollisionShape& shape, Budget& work);
    /// Adds as bodies what cannot go in the grid.
    void add_as_walls(const Block& block);
};

/// Joins boxes that lie edge to edge.
void merge_walls(std::vector<Body>& walls);

}  // namespace rondo::cook::maps
