#pragma once

#include <map>

#include <rondo/physics/arcade/body.hpp>
#include <rondo/physics/collision/tile_grid.hpp>
#include <rondo/physics/rigid/joints.hpp>
#include <rondo/world/world.hpp>

namespace rondo::detail::inspect {

/// Outlines each `Body`, `RigidBody`, joint and `TileGrid` in the scenes on show and in the shared values.
class CollisionShapes {
public:
    /// Adds them above a frame of the game, through each scene's own cameras. To learn those, it has a scene that holds
    /// any shape draw again, into a list that nobody sees.
    void draw(const World& game, float alpha, DrawList& list);

private:
    void find(const Type& type, const void* value);
    [[nodiscard]] bool can_hold_shapes(const Type& type);

    std::map<const Type*, bool> holders_;
    std::vector<const Body*> bodies_;
    std::vector<const RigidBody*> rigid_bodies_;
    std::vector<const Joints*> joints_;
    std::vector<const TileGrid*> grids_;
    DrawList unseen_;
};

}  // namespace rondo::detail::inspect
