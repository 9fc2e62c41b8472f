#include <array>

#include <rondo/base/always_inline.hpp>
#include <rondo/base/prefetch.hpp>
#include <rondo/physics/rigid/step/batch_solver.hpp>

// What each kind of joint is made of: a point constraint or a row that holds it, and rows that drive its one freedom.
namespace rondo::detail {
namespace {

// The places in `JointRecord::forces`. A point constraint has the first two.
enum JointForce : std::uint8_t { holding_force, locking_force = 2, spring_force, motor_force, low_force, high_force };

constexpr float unbounded = 1e18f;  // whose square is finite

// One number that a row may hold: see `RowConstraint`.
struct Freedom {
    Vec2 axis{};
    float turn = 0;
    float rod = 0;
    float position = 0;
};

// Where a joint holds one side.
struct JointEnd {
    Vec2 center{};
    Vec2 arm{};
    Vec2 turn{1, 0};
    float angle = 0;
};

RONDO_ALWAYS_INLINE inline JointEnd end_of(const BodySet& set, std::uint32_t head, const JointRecord& joint, int side) {
    const Vec2 point = joint.anchors[side].point;
    if (head == no_slot) return {joint.reading.kind == JointKind::drag ? joint.options.target : point};
    const Motion& motion = set.motions[head];
    const RigidMember& member = set.members[head];
    return {motion.center, turned(point - member.center, motion.turn), motion.turn, member.body->angle};
}

// Of the angles that are whole turns apart, the one that is nearest to the middle of the limits, or to the rest.
float joint_angle(const JointRecord& joint, float between) {
    const auto [low, high] = joint.options.limits;
    const bool slides = joint.reading.kind == JointKind::prismatic;
    const float near = slides ? 0 : high - low < 2 * tau ? (low + high) / 2 : joint.options.rest;
    const float off = between - joint.angle - near;
    return near + (std::fabs(off) > pi ? wrap_angle(off) : off);
}

}  // namespace

RONDO_ALWAYS_INLINE inline PointConstraint& BatchSolver::add_point(std::uint32_t index, std::uint32_t a,
                                                                   std::uint32_t b, Vec2 arm_a, Vec2 arm_b,
                                                                   Vec2 apart) {
    const std::array<float, 7>& forces = input_->joints.record(index).forces;
    point_bundles_.links.emplace_back(static_cast<std::uint32_t>(points_.size()), a, b);
    point_sources_.emplace_back(index, holding_force);
    PointConstraint& point = points_.emplace_back();
    point.arm_a = arm_a;
    point.arm_b = arm_b;
    point.error = apart;
    point.most_impulse = unbounded;
    point.force = {forces[0], forces[1]};
    return point;
}

void BatchSolver::add_joint(std::uint32_t index) {
    const BodySet& set = input_->bodies;
    JointRecord& joint = input_->joints.record(index);
    const JointOptions& options = joint.options;
    const JointKind kind = joint.reading.kind;
    const HeadPair heads = input_->joints.heads()[index];
    const auto place = [&](std::uint32_t head) { return input_->islands.places[head] - first_body_; };
    const std::uint32_t a = set.is(heads.a, PieceTag::solved) ? place(heads.a) : add_immovable(heads.a, place(heads.b));
    const std::uint32_t b = set.is(heads.b, PieceTag::solved) ? place(heads.b) : add_immovable(heads.b, a);
    const JointEnd end_a = end_of(set, heads.a, joint, 0);
    const JointEnd end_b = end_of(set, heads.b, joint, 1);
    const Vec2 apart = (end_b.center - end_a.center) + (end_b.arm - end_a.arm);
    const float h = view_.h;
    const std::array<float, 7>& forces = joint.forces;
    joint.reading.a = end_a.center + end_a.arm;
    joint.reading.b = end_b.center + end_b.arm;

    const bool pinned = kind == JointKind::revolute || kind == JointKind::weld;
    float tension = std::fabs(forces[0]) + std::fabs(forces[1]);
    for (std::size_t i = locking_force; !pinned && i < forces.size(); ++i) tension += std::fabs(forces[i]);
    const auto note_arm = [&](Local& local, Vec2 arm) {
        local.jointed = true;
        local.leverage += tension * arm.length();
        local.arm_squared = greater(local.arm_squared, arm.length_squared());
    };
    note_arm(locals_[a], end_a.arm);
    note_arm(locals_[b], end_b.arm);

    const bool springy = options.spring.hertz > 0;
    const bool has_low = options.limits.low > -world_limit;
    const bool has_high = options.limits.high < world_limit;
    if (pinned) add_point(index, a, b, end_a.arm, end_b.arm, apart);
    if (kind == JointKind::revolute && !springy && !has_low && !has_high && options.motor.force == 0) {
        joint.reading.position = joint_angle(joint, end_b.angle - end_a.angle);
        return;
    }

    const Softness spring =
        springy ? Softness::of(lesser(options.spring.hertz, 0.25f / h), lesser(options.spring.damping, 1e6f), h)
                : view_.joint;
    const float strength = lesser(options.motor.force * h, unbounded);
    const auto add_row = [&](const Freedom& freedom, float target, JointForce force) {
        const float sign = force == high_force ? -1 : 1;
        const bool is_limit = force >= low_force;
        const bool is_motor = force == motor_force;
        row_bundles_.links.push_back({static_cast<std::uint32_t>(rows_.size()), a, b});
        row_sources_.push_back({index, force});
        rows_.push_back({.arm_a = end_a.arm,
                         .arm_b = end_b.arm,
                         .apart = apart,
                         .axis = freedom.axis * sign,
                         .turn = freedom.turn * sign,
                         .rod = freedom.rod * sign,
                         .offset = (freedom.turn * freedom.position - target) * sign,
                         .speed = is_motor ? options.motor.speed : 0,
                         .softness = is_motor                ? Softness{}
                                     : force == spring_force ? spring
                                                             : view_.joint,
                         .mode = is_limit                ? -1.0f
                                 : force == spring_force ? 1.0f
                                                         : 0.0f,
                         .least_impulse = is_motor   ? -strength
                                          : is_limit ? 0
                                                     : -unbounded,
                         .most_impulse = is_motor ? strength : unbounded,
                         .force = forces[force]});
    };

    if (kind == JointKind::drag) {
        joint.reading.position = apart.length();
        PointConstraint& point = add_point(index, a, b, end_a.arm, end_b.arm, apart);
        point.most_impulse = strength;
        point.springy = 1;
        point.softness = spring;
        view_.dragging = true;
        return;
    }
    const Vec2 axis = turned(joint.axis, end_a.turn);
    const Freedom turning{.turn = 1, .position = joint_angle(joint, end_b.angle - end_a.angle)};
    const Freedom freedom = pinned                        ? turning
                            : kind == JointKind::distance ? Freedom{.rod = 1, .position = apart.length()}
                                                          : Freedom{.axis = axis, .position = dot(axis, apart)};
    joint.reading.position = freedom.position;

    if (springy) add_row(freedom, options.rest, spring_force);
    if (strength > 0) add_row(kind == JointKind::wheel ? turning : freedom, 0, motor_force);
    if (strength > 0 && options.motor.speed != 0) verdicts_[locals_[a].island].restless = true;
    if (has_low) add_row(freedom, options.limits.low, low_force);
    if (has_high) add_row(freedom, options.limits.high, high_force);

    const bool loose = springy || has_low || has_high || (strength > 0 && kind != JointKind::wheel);
    if (kind == JointKind::prismatic || kind == JointKind::wheel)
        add_row({.axis = axis.perpendicular()}, 0, holding_force);
    if (kind == JointKind::prismatic) add_row(turning, 0, locking_force);
    const bool held = kind == JointKind::weld || kind == JointKind::distance || kind == JointKind::wheel;
    if (held && !loose) add_row(freedom, options.rest, locking_force);
}

// A pull on a long arm swings a body about its centre, and one with little inertia faster than sub-steps can follow.
// It is given just enough to stay stable, after Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time
// Constrained Multibody Dynamics" (2017).
void BatchSolver::steady_jointed_bodies() {
    for (std::uint32_t i = 0; i < movable_; ++i) {
        const float least =
            greater(locals_[i].leverage * view_.h * view_.h, locals_[i].arm_squared / (400 * masses_[i].x));
        if (masses_[i].y * least > 1) masses_[i].y = 1 / least;
    }
}

// Takes the results of one joint's constraints, which come next in their lists.
inline void BatchSolver::read_forces(std::uint32_t index, std::size_t& next_point, std::size_t& next_row) {
    JointRecord& joint = input_->joints.record(index);
    const float per_second = 1 / view_.dt;
    const auto note_load = [&](const BatchLink& link, float force) {
        note_strain(link.a, link.b, force * joint_sag_ * 2 * (masses_[link.a].x + masses_[link.b].x));
    };
    joint.forces = {};
    Vec2 force;
    float torque = 0;
    for (; next_point < points_.size() && point_sources_[next_point].joint == index; ++next_point) {
        const PointConstraint& point = points_[next_point];
        joint.forces[0] = point.force.x;
        joint.forces[1] = point.force.y;
        force += point.impulse * per_second;
        if (point.springy == 0)
            note_load(point_bundles_.links[next_point], std::fabs(point.force.x) + std::fabs(point.force.y));
    }
    for (; next_row < rows_.size() && row_sources_[next_row].joint == index; ++next_row) {
        const RowConstraint& row = rows_[next_row];
        const BatchLink& link = row_bundles_.links[next_row];
        joint.forces[row_sources_[next_row].force] = row.force;
        force += (row.axis + row.apart.normalized() * row.rod) * (row.impulse * per_second);
        torque += row.turn * row.impulse * per_second;
        if (row.mode > 0 || row.softness.rate == 0) continue;
        if (row.turn == 0) {
            note_load(link, std::fabs(row.force));
        } else {
            constexpr float tolerated = 0.002f;  // radians
            const float bend = std::fabs(row.force) * joint_sag_ * (masses_[link.a].y + masses_[link.b].y);
            note_strain(link.a, link.b,
                        bend / tolerated / greater(locals_[link.a].strictness, locals_[link.b].strictness));
        }
    }
    joint.reading.force = force;
    joint.reading.torque = torque;
    const double limit = joint.options.break_force;
    const double squared = double{force.x} * force.x + double{force.y} * force.y;
    if (squared > limit * limit || std::fabs(torque) > joint.options.break_torque) input_->joints.mark_broken(index);
}

// Moves a point to where its body is about to take it, and gives the angle by which that turns.
RONDO_ALWAYS_INLINE inline float BatchSolver::follow(Vec2& point, std::uint32_t head) const {
    if (head == no_slot) return 0;
    const BodySet& set = input_->bodies;
    const Motion& motion = set.motions[head];
    Vec2 travel = motion.travel;
    float angle = motion.angle;
    if (set.tags[head].is(PieceTag::solved)) {
        const FourFloats& shift = shifts_[input_->islands.places[head] - first_body_];
        travel = {shift.x + 0.0f, shift.y + 0.0f};
        angle = shift.z + 0.0f;
    }
    if (!in_world({std::fabs(travel.x) + std::fabs(travel.y), angle})) return 0;
    const Vec2 arm = point - motion.center;
    const float bend = angle * angle;
    const Vec2 turn = bend < 0.01f ? Vec2{1 - bend * 0.5f, angle - angle * bend * (1.0f / 6)} : turn_of(angle);
    point += travel + (turned(arm, turn) - arm);
    return angle;
}

void BatchSolver::read_joints(RigidIsland::Run run) {
    JointSet& joints = input_->joints;
    const std::uint32_t* const indices = input_->islands.joints.data();
    std::size_t next_point = 0;
    std::size_t next_row = 0;
    for (std::uint32_t i = run.begin; i < run.end; ++i) {
        for (std::size_t line = 0; i + 8 < run.end && line < sizeof(JointRecord); line += 64)
            prefetch(&joints.record(indices[i + 8]), line);
        read_forces(indices[i], next_point, next_row);

        JointRecord& joint = joints.record(indices[i]);
        JointReading& reading = joint.reading;
        const HeadPair heads = joints.heads()[indices[i]];
        const float turn_a = follow(reading.a, heads.a);
        const float turn_b = follow(reading.b, heads.b);
        if (reading.kind == JointKind::revolute || reading.kind == JointKind::weld) {
            reading.position += turn_b - turn_a;
        } else if (reading.kind == JointKind::distance || reading.kind == JointKind::drag) {
            reading.position = distance(reading.a, reading.b);
        } else {
            const Vec2 axis =
                turned(joint.axis, heads.a == no_slot ? Vec2{1, 0} : input_->bodies.motions[heads.a].turn);
            reading.position = dot(turned(axis, turn_of(turn_a)), reading.b - reading.a);
        }
    }
}

}  // namespace rondo::detail
