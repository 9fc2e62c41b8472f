#pragma once

#include <cstdint>
#include <vector>

#include <rondo/physics/arcade/body.hpp>

// Each scene is written once, as plain data that every contender builds its own world from. Units are pixels and
// seconds, and y points down.
namespace bench {

/// A circle (give `radius`) or a box (give `size`), about its body's centre.
struct Part {
    rondo::Vec2 size{};
    float radius = 0;
    rondo::Vec2 offset{};
};

/// A body, upright at the start.
struct Piece {
    rondo::Vec2 pos{};
    std::vector<Part> parts{};
    float mass = 1;  ///< Spread evenly over its parts.
    bool fixed = false;
    rondo::Vec2 vel{};

    [[nodiscard]] float area() const {
        float sum = 0;
        for (const Part& part : parts) sum += part.size.x * part.size.y + rondo::pi * part.radius * part.radius;
        return sum;
    }
};

/// A revolute joint between two pieces, at a point of the world.
struct Pin {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    rondo::Vec2 at{};
    float motor_speed = 0;   ///< Radians a second.
    float motor_torque = 0;  ///< The most, in mass times pixels squared, each second squared; 0 for no motor.
};

struct Scene {
    std::vector<Piece> pieces{};
    std::vector<Pin> pins{};
    rondo::Vec2 gravity{};
    float pixels_a_metre = 16;  ///< For Box2D, which is tuned for bodies of 0.1 to 10 m.
    float friction = 0;
    float restitution = 0;
    bool rigid = false;  ///< Whether pieces turn. If not, Rondo uses `Body`, and Box2D locks their rotation.
    bool sleep = false;
    bool collide = true;    ///< Whether pieces meet each other.
    float crowd_speed = 0;  ///< If above 0, each velocity is set to this, towards the origin, before each step.
};

/// 20,000 circles of radius 4 to 8, in no spatial order, that fall into a bin and lie about 100 deep.
[[nodiscard]] Scene pile_scene();
/// The same circles, without gravity or friction, pressing towards one point.
[[nodiscard]] Scene crowd_scene();
/// `side` by `side` pyramids of boxes, each of so many rows.
[[nodiscard]] Scene pyramid_scene(int rows, int side);
/// 2,025 boxes in a drum that a motor turns.
[[nodiscard]] Scene tumbler_scene();
/// A net of 100 by 100 discs, each pinned to its neighbours, that hangs from seven.
[[nodiscard]] Scene joints_scene();

/// What a scene of elastic bodies is made of. Circles have a radius of 4 to 8, and bodies a speed of up to 120 px/s.
struct Recipe {
    int bodies = 100'000;
    int boxes = 0;     ///< So many of the bodies are boxes of 64 to 256 px.
    int giants = 0;    ///< So many are circles of radius 500; the rest then have radius 1, and speeds are a quarter.
    int clusters = 0;  ///< The bodies start in so many squares at 30% cover, far apart.
    float side = 0;    ///< The world's width; 0 for 30% cover.
};

/// Elastic bodies that do not overlap, in no spatial order, and then the four walls of a square at the origin.
[[nodiscard]] Scene bouncing_scene(const Recipe& recipe);

/// A fixed box that fills `area`.
[[nodiscard]] inline Piece wall(rondo::Rect area) {
    return {.pos = area.center(), .parts = {{.size = area.size()}}, .fixed = true};
}

}  // namespace bench
