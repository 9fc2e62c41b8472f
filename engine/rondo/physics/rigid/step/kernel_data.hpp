#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/rigid/step/records.hpp>

// What the vector kernels read and write. They take sixteen bytes at a time from each record, so fields lie in fours.
namespace rondo::detail {

/// As `most_lanes`.
inline constexpr std::uint32_t bundle_size = 16;
using Lanes = float[bundle_size];
using LaneIndices = std::uint32_t[bundle_size];

struct alignas(16) FourFloats {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;
};

struct alignas(16) Box {
    Vec2 low{};
    Vec2 high{};

    [[nodiscard]] bool overlaps(const Box& other) const {
        return greater(greater(low.x - other.high.x, other.low.x - high.x),
                       greater(low.y - other.high.y, other.low.y - high.y)) <= 0;
    }
    [[nodiscard]] bool holds(const Box& other) const {
        return greater(greater(low.x - other.low.x, other.high.x - high.x),
                       greater(low.y - other.low.y, other.high.y - high.y)) <= 0;
    }
};
/// It overlaps nothing.
inline constexpr Box no_box{{1e30f, 1e30f}, {-1e30f, -1e30f}};

/// Where a body is at the start of a step, and how it would move if it met nothing.
struct alignas(16) Motion {
    Vec2 center{};  ///< Of mass.
    Vec2 turn{1, 0};

    Vec2 half{};          ///< If it is a plain box.
    float pad = 0;        ///< How far it may stray from its travel.
    float thickness = 0;  ///< Of its thinnest piece.

    Vec2 travel{};
    float swing = 0;  ///< How far turning moves its outline.
    float angle = 0;  ///< By which it turns.
};

/// Sixteen children of a node of the `PieceTree`.
struct alignas(64) TreeNode {
    Lanes low_x, low_y, high_x, high_y;
    LaneIndices tags;
};

struct TreeSearch {
    const TreeNode* nodes;  ///< The children of node `n` are `16n + 1` and on.
    std::uint32_t first_leaf;
    const std::uint32_t* pieces;  ///< For each lane of each leaf.
    Box box;
    std::uint32_t layers;  ///< A piece's tags must have one of these,
    std::uint32_t kinds;   ///< and one of these.
};

/// A constraint as a damped spring, after Erin Catto, "Soft Constraints" (GDC 2011).
struct Softness {
    float rate = 0;  ///< Turns an error into a speed.
    float mass_scale = 1;
    float impulse_scale = 0;

    [[nodiscard]] static Softness of(float hertz, float damping, float h) {
        const float omega = tau * hertz;
        const float drag = 2 * damping + h * omega;
        const float firmness = h * omega * drag;
        return {omega / drag, firmness / (1 + firmness), 1 / (1 + firmness)};
    }
    /// The error at rest, for each pixel a second that its impulse gives.
    [[nodiscard]] float sag() const { return impulse_scale / (mass_scale * rate); }
};

/// Keeps a point of each body together.
struct PointConstraint {
    Vec2 arm_a{};  ///< From the centre of mass.
    Vec2 arm_b{};

    Vec2 error{};  ///< From the point of `a` to that of `b`.
    float most_impulse = 0;
    float springy = 0;  ///< 1 if it has its own softness, and keeps that when the others are relaxed.

    Softness softness{};
    float unused = 0;

    Vec2 force{};    ///< From which it starts, and with which it ends.
    Vec2 impulse{};  ///< Over the whole step.
};

/// Holds or drives one number: a travel along an axis of `a`, an angle, or the distance between two points.
struct RowConstraint {
    Vec2 arm_a{};
    Vec2 arm_b{};

    Vec2 apart{};  ///< From the point of `a` to that of `b`.
    Vec2 axis{};   ///< The number is the travel along this,

    float turn = 0;    ///< plus this much of the angle turned in the step,
    float rod = 0;     ///< plus this much of the distance,
    float offset = 0;  ///< plus this.
    float speed = 0;

    Softness softness{};
    float mode = 0;  ///< 1 for a spring, and -1 for a limit, which may be above 0.

    float least_impulse = 0;
    float most_impulse = 0;
    float force = 0;
    float impulse = 0;
};

/// Up to sixteen constraints that share no body. The lanes after `count` repeat the last.
struct alignas(64) BundleHead {
    LaneIndices item;
    LaneIndices a;
    LaneIndices b;
    std::uint32_t count;
};

struct MassLanes {
    Lanes linear_a, angular_a, linear_b, angular_b;  ///< Inverses.
};

struct ContactBundle {
    struct Point {
        Lanes arm_a, arm_b;  ///< Across the normal.
        Lanes mass, first_gap, gap, impulse, total;
    };

    BundleHead head;
    MassLanes masses;
    Lanes normal_x, normal_y;
    Point points[2];
    Lanes coupling;                                  ///< The speed that an impulse at one point gives the other.
    Lanes arm_a, arm_b, mass, friction, belt, grip;  ///< Of friction.
    Lanes roll_limit, roll;
    Lanes speeds[2];  ///< At which the points closed at first. At the end, the speed of any blow, and the sag.
};

struct PointBundle {
    BundleHead head;
    MassLanes masses;
    Lanes first[6];  ///< The arms, and the error without them, as the step began.
    Lanes arms[4];
    Lanes error_x, error_y, xx, xy, yy;
    Lanes impulse_x, impulse_y, total_x, total_y;
};

struct RowBundle {
    BundleHead head;
    MassLanes masses;
    Lanes axis_x, axis_y, arm_a, arm_b, mass, error;
    Lanes impulse, total;
};

/// The bodies and constraints of some islands. Each constraint has its own copy of a body that it cannot move.
struct SolverView {
    FourFloats* velocities = nullptr;      ///< And the spin.
    FourFloats* shifts = nullptr;          ///< Travel and angle since the step began.
    const FourFloats* masses = nullptr;    ///< The inverse mass and inertia, and the centre of mass.
    const FourFloats* surfaces = nullptr;  ///< Friction, rolling resistance, conveyor; 1 if it is a tile or a `Body`.
    const FourFloats* pushes = nullptr;    ///< What forces add to the velocity in a sub-step,
    const FourFloats* drags = nullptr;     ///< and what is kept of the sum.
    FourFloats* unbound = nullptr;         ///< The velocities before the constraints had their say.
    /// Each shift's travel, cosine and sine, where there are more joints than bodies to share them; otherwise null.
    FourFloats* poses = nullptr;
    std::uint32_t bodies = 0;  ///< A multiple of 4. The arrays have room for `bundle_size` more.

    RigidContact* contacts = nullptr;
    PointConstraint* points = nullptr;
    RowConstraint* rows = nullptr;

    float dt = 0;
    float h = 0;  ///< A sub-step.
    Softness contact{};
    Softness wall{};  ///< Of a contact with what cannot move.
    Softness joint{};
    float most_push = 0;
    bool rolling = false;
    bool dragging = false;  ///< Whether any point constraint is not a plain pin, of the softness `joint`.
};

template <class Bundle>
struct BundleKernels {
    using Pass = void (*)(const SolverView& view, Bundle* first, Bundle* end);
    Pass prepare, warm_start, solve, relax, finish;
};

struct RigidKernels {
    /// Adds the pieces whose boxes overlap, in no set order.
    void (*search)(const TreeSearch& search, std::vector<std::uint32_t>& found);
    /// Gives the contacts of plain boxes their manifolds. One that they lack has gaps of `Patch::no_point`, and a pair
    /// that must be swept has a `time` of -1. The lists go on to a multiple of 16 by repeating their last.
    void (*collide_boxes)(const Motion* motions, RigidContact* contacts, const std::uint32_t* items,
                          const std::uint32_t* a, const std::uint32_t* b, std::uint32_t count);
    /// With `again`, it repeats what the constraints did in the last sub-step, which is their warm start.
    void (*accelerate)(const SolverView& view, bool again);
    void (*move)(const SolverView& view);
    /// Gives what `turn_of` would. The lists have room for a multiple of 16.
    void (*turn_all)(const float* angles, float* cosines, float* sines, std::uint32_t count);
    BundleKernels<ContactBundle> contacts;
    BundleKernels<PointBundle> points;
    BundleKernels<RowBundle> rows;
};

/// Those of the width in use.
[[nodiscard]] const RigidKernels& rigid_kernels();
/// The cosine and sine, within a few units in the last place, as the kernels have them.
[[nodiscard]] Vec2 turn_of(float radians);

}  // namespace rondo::detail
