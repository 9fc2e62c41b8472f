#pragma once

#include <bit>

#include <rondo/base/containers/pool.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/physics/physics.hpp>

namespace test {

/// A yard in which every part of rigid physics happens, with no end: all shapes and joints, sleep, fast bodies,
/// sensors, tiles that are dug away, and a `Body` or two.
struct Scrapyard {
    struct Scrap {
        rondo::RigidBody body;
    };

    rondo::Rng rng{11};
    int population = 40;
    std::uint32_t count = 0;
    std::uint64_t trace = 0;  ///< Of all that has touched, and how.
    rondo::Pool<Scrap> scrap{};
    std::vector<rondo::RigidBody> machines{};
    std::vector<rondo::Body> balls{};
    rondo::TileGrid tiles =
        rondo::TileGrid::from_text({"\\     --      /", "#Dd        uU/#", "###############"}, 24, {-180, 100});
    rondo::Joints joints{};
    rondo::JointId hand{};
    rondo::Contacts contacts{{.gravity = {0, 700}}};

    void build() {
        using namespace rondo;
        machines = {
            {.kind = BodyKind::fixed,
             .shape = RigidShape::chain(
                 {{-180, 100}, {-260, 60}, {-330, 90}, {-400, 80}, {-400, -900}, {400, -900}, {400, 120}, {180, 100}})},
            {.pos = {0, -40}, .spin = 1.5f, .radius = 3, .size = {90, 0}, .kind = BodyKind::kinematic},
            {.pos = {-60, 110}, .radius = 30, .kind = BodyKind::fixed, .sensor = true},
            {.pos = {280, 60},
             .shape = RigidShape::polygon({{-30, 6}, {-30, -12}, {-20, 0}, {20, 0}, {30, -12}, {30, 6}})},
            {.pos = {260, 75}, .radius = 9, .rolling_resistance = 0.05f},
            {.pos = {300, 75}, .radius = 9},
            {.pos = {-120, -60}, .size = {50, 8}, .conveyor = 40},
            {.pos = {120, -60}, .size = {40, 8}},
            {.pos = {160, -60}, .size = {40, 8}},
            {.pos = {-300, -40}, .size = {16, 16}},
            RigidBody::wall({600, 0, 200, 20})};
        for (const int wheel : {4, 5})
            joints.wheel(machines[3], machines[wheel], {0, 1}, {.limits = {-4, 4}, .motor = {-3, 8000}, .spring = {4}});
        joints.prismatic({}, machines[6], machines[6].pos, {0, 1}, {.limits = {-10, 30}, .spring = {2, 0.2f}});
        joints.revolute({}, machines[7], {100, -60}, {.limits = {-0.5f, 0.7f}, .spring = {3}});
        joints.weld(machines[7], machines[8], {140, -60}, {.break_force = 90'000});
        joints.distance({}, machines[9], {-300, -120}, machines[9].pos, {.limits = {0, 100}});
        // These are left to sleep.
        for (int i = 0; i < 4; ++i) machines.push_back({.pos = {700, -10 - 20 * float(i)}, .size = {20, 20}});
        for (int i = 0; i < 3; ++i) balls.push_back({.pos = {30 * float(i), -200}, .radius = 7, .restitution = 0.4f});
    }

    rondo::RigidBody new_scrap() {
        using namespace rondo;
        RigidBody body{.pos = rng.point_in({-350, -500, 700, 300})};
        const float size = rng.range(6, 24);
        const int kind = rng.integer(0, 7);
        body.size = kind < 4 ? Vec2{size, kind == 3 ? 0 : 14.0f} : Vec2{};
        body.radius = kind == 3 || kind == 4 ? size / 2 : 0;
        if (kind == 5) body.shape = RigidShape::polygon({{0, -size}, {size, 6}, {-8, 8}}, 1);
        if (kind == 6) body.shape = RigidShape::box({size + 12, 5}) + RigidShape::circle(6, {size / 2, 0}).denser(6);
        if (kind == 7) body = {.pos = body.pos, .vel = rng.in_disc(6000), .radius = 2, .restitution = 0.6f};
        body.spin = rng.range(-5, 5);
        return body;
    }

    void tick() {
        using namespace rondo;
        if (count++ == 0) build();
        scrap.settle();
        scrap.remove_if([&](const Scrap& piece) { return rng.chance(0.003f) || piece.body.pos.y > 400; });
        for (int i = 0; i < 1 + population / 40 && scrap.size() < population; ++i) scrap.add({new_scrap()});
        if (count % 97 == 0) {
            const Vec2i cell{rng.integer(4, 9), 1};
            tiles.set(cell, tiles.at(cell) == TileShape::empty ? TileShape::solid : TileShape::empty);
        }
        if (count % 130 == 0 && !joints.remove(hand) && !scrap.empty())
            hand = joints.drag(scrap.begin()->body, scrap.begin()->body.pos);
        if (JointOptions* drag = joints.find(hand)) drag->target = approach(drag->target, {0, -150}, 4);
        if (count % 170 == 0) machines.back().apply_impulse({0, -200});

        const float scale = count % 211 < 4 ? 3 : count % 211 < 8 ? 0.25f : 1;
        const ContactView hits = contacts.step({scale / 60, count, scale}, scrap, machines, balls, tiles, joints);
        const auto note = [&](auto&, auto&, auto hit) {
            for (const float number : {hit.point.x, hit.normal.y, hit.impulse, hit.speed})
                trace = trace * 0x100000001b3 + std::bit_cast<std::uint32_t>(number);
        };
        hits.began<Scrap, Scrap>(note);
        hits.struck<Scrap, TileGrid>(note);
        hits.each<Scrap, RigidBody>(note);
        hits.each<Body, Scrap>(note);
    }
};

}  // namespace test
