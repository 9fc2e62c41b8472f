#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include <rondo/base/containers/pool.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/physics/physics.hpp>

namespace test {

/// Circles of radius 4 to 8 that do not touch, above the origin and to its right, in no order.
inline std::vector<rondo::Body> loose_grains(int columns, int rows, float friction) {
    using namespace rondo;
    Rng rng(1);
    std::vector<Body> grains;
    grains.reserve(static_cast<std::size_t>(columns) * rows);
    for (int i = 0; i < columns * rows; ++i) {
        const Vec2 place = (Vec2(Vec2i{i % columns, -(i / columns)}) + Vec2{0.5f, -0.5f}) * 17 + rng.in_disc(0.45f);
        grains.push_back({.pos = place, .radius = rng.range(4, 8), .friction = friction});
    }
    rng.shuffle(grains);
    return grains;
}

/// A heap with everything in it: boxes, bouncy balls, tiles, a paddle, and bodies that come and go.
struct Quarry {
    rondo::Pool<rondo::Body> rocks{};
    std::vector<rondo::Body> sand = loose_grains(30, 28, 0.4f);
    rondo::Body paddle{.pos = {20, -30}, .vel = {90, 0}, .size = {10, 40}, .kind = rondo::BodyKind::kinematic};
    rondo::TileGrid tiles = pit();
    rondo::Contacts contacts{{.gravity = {0, 900}}};
    rondo::Rng rng{3};
    std::uint32_t count = 0;
    std::uint64_t trace = 0;  ///< A hash of every tick so far.

    static rondo::TileGrid pit() {
        rondo::TileGrid grid({34, 41}, 16, {-16, -640});
        for (int i = 0; i < 41; ++i) {
            for (const rondo::Vec2i cell : {rondo::Vec2i{0, i}, {33, i}, {std::min(i, 33), 40}})
                grid.set(cell, rondo::TileShape::solid);
        }
        return grid;
    }

    void tick() {
        using namespace rondo;
        ++count;
        rocks.settle();
        rocks.add({.pos = rng.point_in({20, -600, 470, 100}),
                   .vel = {0, 500},
                   .radius = 4,
                   .size = count % 3 == 0 ? Vec2{6, 3} : Vec2{},
                   .mass = 3,
                   .restitution = count % 5 == 0 ? 0.5f : 0});
        if (count % 7 == 0) sand.erase(sand.begin() + rng.integer(0, 600));
        contacts.step(Step{.count = count}, sand, rocks, paddle, tiles);
        for (const BodyContact& c : contacts.all()) {
            for (const float number : {c.point.x, c.normal.y, c.depth, c.impulse, c.support.y})
                trace = (trace ^ std::bit_cast<std::uint32_t>(number)) * 0x100000001b3;
        }
    }
};

}  // namespace test
