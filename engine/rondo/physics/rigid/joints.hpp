#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/base/containers/id.hpp>
#include <rondo/base/containers/index_allocator.hpp>
#include <rondo/physics/rigid/rigid_body.hpp>

namespace rondo {

class Joints;
/// Names a joint. It is safe to keep after the joint has ended.
using JointId = Id<Joints>;

/// How a joint lets its bodies move. That one freedom is its *position*.
enum class JointKind : std::uint32_t {
    revolute,   ///< They turn about a pin. The position is the angle turned since it was made, within half a turn.
    prismatic,  ///< They slide along an axis and do not turn. The position is the pixels slid.
    distance,   ///< A rod, rope or spring between two points. The position is its length.
    weld,       ///< They move as one. The position is the angle by which it is bent.
    wheel,      ///< One slides along an axis and spins. The position is the pixels slid, and the motor drives the spin.
    drag,       ///< A spring pulls a point to `target`. The position is the distance left.
};

/// The positions that a joint keeps between.
struct JointLimits {
    static constexpr float none = 1e30f;

    float low = -none;
    float high = none;
};

/// Drives a joint at a speed, as hard as it may. With a speed of 0 it is a brake.
struct JointMotor {
    float speed = 0;  ///< Radians or pixels a second.
    float force = 0;  ///< The most force, or for a turning motor torque, that it has. 0 is no motor.
};

/// Pulls a joint to its `rest`. It feels the same whatever the masses are.
struct JointSpring {
    float hertz = 0;       ///< Swings a second. 0 is no spring.
    float damping = 0.7f;  ///< 0 swings on and on, and 1 settles soonest.
};

/// All of a joint that may be changed while it lasts. A change wakes its bodies.
struct JointOptions {
    JointLimits limits{};
    JointMotor motor{};
    JointSpring spring{};
    float rest = 0;  ///< The position that a spring pulls to, and a rod keeps. A distance joint starts with its length.
    float break_force = JointLimits::none;   ///< It ends after a tick in which it bore more.
    float break_torque = JointLimits::none;  ///< Likewise.
    Vec2 target{};                           ///< Where a drag joint pulls to.
    bool collide = false;                    ///< Whether its two bodies meet each other.
};

/// A joint as the last step left it.
struct JointReading {
    JointKind kind = JointKind::revolute;
    Vec2 a{};            ///< Where it holds its first body, in the world.
    Vec2 b{};            ///< Where it holds its second.
    float position = 0;  ///< See `JointKind`.
    Vec2 force{};        ///< What it put on its second body, on average over the step.
    float torque = 0;    ///< Likewise, about the point `b`.
};

/// A joint that ended by itself.
struct EndedJoint {
    JointId id{};
    Vec2 point{};        ///< Where it was.
    bool broke = false;  ///< If not, one of its bodies was removed.
};

/// One side of a new joint: a rigid body, or `{}` for the world itself.
struct JointSide {
    JointSide() = default;
    JointSide(RigidBody& side) : body(&side) {}

    RigidBody* body = nullptr;
};

namespace detail {
/// Where a joint holds one of its bodies.
struct JointAnchor {
    std::uint32_t slot = 0;    ///< As in `RigidTrail`. Until the first step it is the body's tag, or 0 for the world.
    std::uint32_t serial = 0;  ///< 0 until the first step, and for the world.
    Vec2 point{};              ///< In the body's shape.
};

/// All of one joint.
struct JointRecord {
    JointOptions options{};
    JointReading reading{};
    std::array<JointAnchor, 2> anchors{};
    Vec2 axis{};                    ///< In the first body's shape.
    float angle = 0;                ///< Between the bodies as it was made.
    std::array<float, 7> forces{};  ///< Of its constraints, from which the next step starts.
    std::uint32_t digest = 0;       ///< Of its options at the last step.
};

class JointSet;
}  // namespace detail

/// A scene's field that holds the joints between its rigid bodies. Pass it to `Contacts::step` with them.
///
/// Joints are made where the bodies now are, with points and axes of the world. A joint follows its bodies when they
/// are moved into a container or shift in one. It ends at the first step that lacks either.
class Joints {
public:
    /// Pins them together at a point.
    JointId revolute(JointSide a, JointSide b, Vec2 point, const JointOptions& options = {});
    /// Lets `b` slide along an axis of `a`, through a point.
    JointId prismatic(JointSide a, JointSide b, Vec2 point, Vec2 axis, const JointOptions& options = {});
    /// Joins a point of each by a rod. With limits, a spring or a motor its length is free: limits make a rope.
    JointId distance(JointSide a, JointSide b, Vec2 on_a, Vec2 on_b, const JointOptions& options = {});
    /// Fixes them together at a point. A spring lets it bend there.
    JointId weld(JointSide a, JointSide b, Vec2 point, const JointOptions& options = {});
    /// Lets a wheel spin about its `pos`, and slide along an axis of the chassis on a spring or between limits.
    JointId wheel(JointSide chassis, RigidBody& wheel, Vec2 axis, const JointOptions& options = {});
    /// Pulls a point of a body to `target`, which starts there. By default its spring has 5 hertz, and its
    /// `motor.force` is 30,000 times the body's mass.
    JointId drag(RigidBody& body, Vec2 point, const JointOptions& options = {});

    /// Ends a joint, and says whether it was there.
    bool remove(JointId id);
    /// Whether it still exists.
    [[nodiscard]] bool contains(JointId id) const { return places_.holds(id.index, id.generation); }
    /// Its options, or null if it has ended.
    [[nodiscard]] JointOptions* find(JointId id) { return contains(id) ? &records_[id.index].options : nullptr; }
    /// The options of a joint that exists: `joints[axle].motor.speed = 10`.
    [[nodiscard]] JointOptions& operator[](JointId id) { return records_[checked(id)].options; }
    [[nodiscard]] const JointOptions& operator[](JointId id) const { return records_[checked(id)].options; }
    /// Where a joint that exists is, and what it bears.
    [[nodiscard]] const JointReading& reading(JointId id) const { return records_[checked(id)].reading; }
    /// How many there are.
    [[nodiscard]] int size() const { return static_cast<int>(places_.used()); }
    /// Calls `visit(reading, id)` on each.
    void each(auto&& visit) const {
        for (std::uint32_t i = 0; i < places_.end(); ++i) {
            if (places_.in_use(i)) visit(records_[i].reading, JointId{i, places_.generation(i)});
        }
    }
    /// Those that broke or lost a body in the last step.
    [[nodiscard]] std::span<const EndedJoint> ended() const { return ended_; }

    /// Whether what a save held makes a set of joints.
    [[nodiscard]] bool well_formed() const;
    void reflect(auto& field) {
        field("records", records_);
        field("places", places_);
        field("former_tags", former_tags_);
        field("used_tags", used_tags_);
        field("ended", ended_);
    }

private:
    friend detail::JointSet;

    JointId add(JointKind kind, JointSide a, JointSide b, Vec2 on_a, Vec2 on_b, Vec2 axis, const JointOptions& options);
    [[nodiscard]] std::uint32_t checked(JointId id) const;

    std::vector<detail::JointRecord> records_;
    detail::IndexAllocator places_;
    // Each new joint gives its bodies new tags, so that a copy of a joined body can take joints of its own.
    std::vector<std::uint32_t> former_tags_;  // for each tag given since the last step, the one that it replaced
    std::uint32_t used_tags_ = 0;             // before those
    std::vector<EndedJoint> ended_;
};

}  // namespace rondo
