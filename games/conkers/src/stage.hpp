#pragma once

#include <array>
#include <optional>
#include <vector>

#include <rondo/sim.hpp>

namespace conkers {

using namespace rondo;

/// Every stage is one screen of this size.
constexpr Rect field{0, 0, 960, 540};

/// Each names a file in assets/stages, a backdrop, and two rows of the string table.
constexpr std::array stage_names{"orchard", "castle", "mill", "desert", "harbour", "pinball", "cave", "orbit"};

/// The bits of a body's `layer`.
namespace layers {
constexpr std::uint16_t solid = 1, sharp = 2, loose = 4, balloon = 8, conker = 16, all = 0xffff;
}

/// One entry of a stage's file. Lengths are in pixels, and angles in degrees.
struct Piece {
    AssetId look{};
    Vec2 at{};
    Vec2 size{};
    float radius = 0;
    float angle = 0;
    Vec2 arm{};          ///< From the point that it turns about to its middle.
    float spin = 0;      ///< How far a motor turns it each second.
    bool sharp = false;  ///< Whether a touch costs a life.
    float kick = 0;      ///< The speed at which it throws off what touches it.
    float mass = 0;      ///< With one it is loose. A balloon's is 12.
    float weight = 1;    ///< Its share of gravity.
    float bounce = 0;
    float drag = 0;
    Vec2 vel{};
    bool drops = false;          ///< Whether it hangs still until it is struck, or its time comes.
    std::optional<Vec2> rope{};  ///< Where it is tied to.
    int count = 1;               ///< Each copy is `step` further on, and turned by `turn`.
    Vec2 step{};
    float turn = 0;
    bool mirror = false;  ///< Whether the other half of the stage has it too.
};

/// A stage's file. Forces are accelerations, in pixels a second each second.
struct Stage {
    std::array<Vec2, 4> starts{};  ///< In the left half. The right half mirrors them.
    std::vector<Piece> pieces{};
    float gravity = 700;
    float thrust = 1050;  ///< Of a balloon whose stick is at its edge.
    float drag = 3.6f;    ///< Of a balloon.
    float gust = 0;       ///< To the right and to the left by turns.
    float swirl = 0;      ///< Clockwise about the middle.
    float pull = 0;       ///< Towards the middle.
    float tide = 0;       ///< How many pixels the water rises.
    bool dark = false;

    /// What the air does at a place, this many seconds into the round.
    [[nodiscard]] Vec2 wind(Vec2 pos, float age) const;
    /// The y of the water's surface.
    [[nodiscard]] float water(float age) const;
};

/// A piece in play.
struct Prop {
    RigidBody body{};
    AssetId look{};
    Vec2 size{};
    Vec2 arm{};
    float spin = 0;
    float kick = 0;
    bool hot = false;  ///< Whether it is loose, and fast enough to hurt.
    Timer drops{};
    Timer kicked{};
    std::optional<Vec2> rope{};
};

/// One of `stage_names`, by its place there.
[[nodiscard]] const Stage& stage_of(const Catalog& assets, int index);

/// Makes the four walls and the stage's pieces, and ties their ropes.
[[nodiscard]] std::vector<Prop> build(Tick& t, const Stage& stage, Joints& joints);

/// The same place in the other half of the stage.
[[nodiscard]] constexpr Vec2 mirrored(Vec2 pos) { return {field.w - pos.x, pos.y}; }

}  // namespace conkers
