#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include <rondo/base/containers/pool.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/physics/physics.hpp>

namespace test {

/// A small game that uses every part of the physics layer. It needs no other, so that it is easy to run on any target.
struct Skirmish {
    rondo::TileGrid tiles = rondo::TileGrid::from_text(
        {"##########", "#........#", "#..--....#", "#........#", "#\\..uUDd.#", "##########"}, 32);
    rondo::Pool<rondo::Body> debris{};
    std::vector<rondo::Body> shots{};
    rondo::Body hero{.pos = {100, 40}, .size = {10, 20}, .kind = rondo::BodyKind::kinematic};
    rondo::Contacts contacts{{.gravity = {0, 900}}};
    rondo::Rng rng{1};
    std::uint32_t count = 0;
    int population = 12;
    std::uint64_t trace = 0;  ///< A hash of every tick so far.

    void tick() {
        using namespace rondo;
        const float scale = ++count % 500 < 20 ? 2.5f : 1;
        const Step time{.dt = scale / 60, .count = count, .time_scale = scale};
        debris.settle();
        if (debris.size() < population) {
            Body body{.pos = rng.point_in({50, 45, 220, 10}), .mass = rng.range(1, 5), .friction = 0.4f};
            if (rng.chance(0.5f)) {
                body.radius = rng.range(3, 7);
            } else {
                body.size = Vec2{rng.range(6, 14), rng.range(6, 14)};
            }
            debris.add(body);
        }

        hero.vel = {math::sin(static_cast<float>(count) / 70) * 90,
                    count % 90 == 0 ? -330 : hero.vel.y + 900 * time.dt};
        move_and_slide(time, hero, tiles);
        if (count % 15 == 0) shoot();

        contacts.step(time, hero, debris, shots, tiles).began(shots, debris, [&](Body&, Body&, auto hit) {
            if (hit.impulse > 400) debris.remove(hit.b);
        });
        for (const Body& body : debris) note(body.pos), note(body.vel);
        for (const BodyContact& contact : contacts.all()) note(contact.point), note({contact.impulse, contact.time});
        note(hero.pos);
    }

    void shoot() {
        using namespace rondo;
        const auto target = Colliders(debris).nearest(hero.pos, 300);
        if (!target) return;
        const Vec2 aim = direction((target->point - hero.pos).angle() + rng.range(-0.2f, 0.2f));
        if (const auto wall = Colliders(tiles).ray(hero.pos, hero.pos + aim * 400)) note(wall->point);
        for (const Vec2i cell : find_path(tiles, tiles.cell_at(hero.pos), tiles.cell_at(target->point))) note(cell);
        if (shots.size() == 3) shots.erase(shots.begin());
        shots.push_back({.pos = hero.pos, .vel = aim * 1500, .radius = 1.5f, .mass = 0.5f, .restitution = 0.6f});
    }

    void note(rondo::Vec2 v) {
        for (const float number : {v.x, v.y}) trace = (trace ^ std::bit_cast<std::uint32_t>(number)) * 0x100000001b3;
    }
};

}  // namespace test
