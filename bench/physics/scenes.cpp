#include "scenes.hpp"

#include <rondo/base/math/rng.hpp>

namespace bench {
namespace {

using namespace rondo;

// The rigid scenes have the sizes of Box2D's own benchmarks, in metres.
constexpr float metre = 32;

Scene rigid_scene() { return {.gravity = {0, 10 * metre}, .pixels_a_metre = metre, .friction = 0.6f, .rigid = true}; }

constexpr int loose_columns = 142;
constexpr float loose_spacing = 17;
constexpr float loose_width = loose_columns * loose_spacing;

// A square of circles that do not touch, from its bottom left corner up.
std::vector<Piece> loose_circles(Vec2 corner) {
    Rng rng(1);
    std::vector<Piece> pieces;
    for (int i = 0; i < 20'000; ++i) {
        const Vec2 cell = Vec2(Vec2i{i % loose_columns, -(i / loose_columns)}) + Vec2{0.5f, -0.5f};
        const Vec2 pos = corner + cell * loose_spacing + rng.in_disc(0.45f);
        pieces.push_back({.pos = pos, .parts = {{.radius = rng.range(4, 8)}}});
    }
    rng.shuffle(pieces);
    return pieces;
}

}  // namespace

Scene pile_scene() {
    Scene scene{.pieces = loose_circles({}), .gravity = {0, 900}, .friction = 0.5f};
    constexpr float thick = 200;
    scene.pieces.push_back(wall({-thick, 0, loose_width + 2 * thick, thick}));
    for (const float left : {-thick, loose_width}) scene.pieces.push_back(wall({left, -4000, thick, 4000}));
    return scene;
}

Scene crowd_scene() { return {.pieces = loose_circles({-loose_width / 2, loose_width / 2}), .crowd_speed = 60}; }

Scene pyramid_scene(int rows, int side) {
    Scene scene = rigid_scene();
    const float width = static_cast<float>(rows + 1) * metre;
    const float left = -width * static_cast<float>(side) / 2;
    for (int shelf = 0; shelf < side; ++shelf) {
        const float floor = -width * static_cast<float>(shelf);
        scene.pieces.push_back(wall({left - metre, floor, 2 * (metre - left), metre / 2}));
        for (int column = 0; column < side; ++column) {
            const Vec2 first{left + width * static_cast<float>(column) + metre, floor - metre / 2};
            for (int row = 0; row < rows; ++row) {
                for (int i = 0; i < rows - row; ++i) {
                    const Vec2 place = Vec2(Vec2i{2 * i + row, -2 * row}) * (metre / 2);
                    scene.pieces.push_back({.pos = first + place, .parts = {{.size = {metre, metre}}}});
                }
            }
        }
    }
    return scene;
}

Scene tumbler_scene() {
    Scene scene = rigid_scene();
    scene.pieces.push_back({.pos = {0, 30 * metre}, .parts = {{.radius = metre}}, .fixed = true});
    Piece drum{.mass = 4000};
    for (const float way : {-10 * metre, 10 * metre}) {
        drum.parts.push_back({.size = {metre, 20 * metre}, .offset = {way, 0}});
        drum.parts.push_back({.size = {20 * metre, metre}, .offset = {0, way}});
    }
    scene.pieces.push_back(drum);
    scene.pins.push_back({.a = 0, .b = 1, .motor_speed = 25 * pi / 180, .motor_torque = 1e8f * metre * metre});
    for (int i = 0; i < 45 * 45; ++i) {
        scene.pieces.push_back({.pos = Vec2(Vec2i{i % 45 - 22, i / 45 - 22}) * (0.4f * metre),
                                .parts = {{.size = {metre / 4, metre / 4}}},
                                .mass = 1.0f / 16});
    }
    return scene;
}

Scene joints_scene() {
    constexpr int side = 100;
    Scene scene = rigid_scene();
    scene.collide = false;
    for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y) {
            const auto own = static_cast<std::uint32_t>(scene.pieces.size());
            const Vec2 pos = Vec2(Vec2i{x, y}) * metre;
            const bool held = y == 0 && x >= side / 2 - 3 && x <= side / 2 + 3;
            scene.pieces.push_back({.pos = pos, .parts = {{.radius = 0.4f * metre}}, .mass = 0.5f, .fixed = held});
            if (y > 0) scene.pins.push_back({own - 1, own, pos - Vec2{0, metre / 2}});
            if (x > 0 && !(held && scene.pieces[own - side].fixed))
                scene.pins.push_back({own - side, own, pos - Vec2{metre / 2, 0}});
        }
    }
    return scene;
}

}  // namespace bench
