// All the kernels of rigid bodies, for one width.
namespace rigid {

// A vector of the plane in each lane.
struct Pairs {
    Floats x;
    Floats y;
};

[[gnu::always_inline]] inline Floats dot(Pairs a, Pairs b) { return a.x * b.x + a.y * b.y; }
[[gnu::always_inline]] inline Floats cross(Pairs a, Pairs b) { return a.x * b.y - a.y * b.x; }
[[gnu::always_inline]] inline Pairs turned(Pairs v, Pairs turn) {
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

// The series of half the angle, once whole turns are rounded off.
[[gnu::always_inline]] inline Pairs turn_at(Floats radians) {
    constexpr float rounder = 0x1.8p23f;
    const Floats turns = (radians * (1 / tau) + rounder) - rounder;
    const Floats x = lesser(greater((radians - turns * tau) * 0.5f, splat(-1.6f)), splat(1.6f));
    const Floats y = x * x;
    const Floats sine =
        x + x * y * (-1.f / 6 + y * (1.f / 120 + y * (-1.f / 5040 + y * (1.f / 362880 + y * (-1.f / 39916800.f)))));
    const Floats cosine =
        1 + y * (-1.f / 2 + y * (1.f / 24 + y * (-1.f / 720 +
                                                 y * (1.f / 40320 + y * (-1.f / 3628800 + y * (1.f / 479001600.f))))));
    return {1 - 2 * sine * sine, 2 * sine * cosine};
}

// What is stored has no NaN and no negative zero, whose bits would differ between machines and widths.
[[gnu::always_inline]] inline Floats storable(Floats value) {
    return absolute(value) < 1e30f ? value + 0.0f : splat(0);
}

// The records, as seen from their nth sixteen bytes.
template <int N, class Record>
[[gnu::always_inline]] inline Record* quad(Record* records) {
    return reinterpret_cast<Record*>(const_cast<char*>(reinterpret_cast<const char*>(records)) + 16 * N);
}

struct Masses {
    Floats linear_a;
    Floats angular_a;
    Floats linear_b;
    Floats angular_b;
};

[[gnu::always_inline]] inline Masses masses_in(const MassLanes& lanes, std::uint32_t i) {
    return {load(lanes.linear_a + i), load(lanes.angular_a + i), load(lanes.linear_b + i), load(lanes.angular_b + i)};
}

[[gnu::always_inline]] inline void store_masses(MassLanes& lanes, std::uint32_t i, const Quads& a, const Quads& b) {
    store(lanes.linear_a + i, a.x);
    store(lanes.angular_a + i, a.y);
    store(lanes.linear_b + i, b.x);
    store(lanes.angular_b + i, b.y);
}

[[gnu::always_inline]] inline Floats inverse_or_zero(Floats value) {
    return value > 0 ? 1 / greater(value, splat(1e-36f)) : splat(0);
}

inline void accelerate(const SolverView& view, bool again) {
    auto* const velocities = reinterpret_cast<float*>(view.velocities);
    auto* const unbound = reinterpret_cast<float*>(view.unbound);
    const auto* const pushes = reinterpret_cast<const float*>(view.pushes);
    const auto* const drags = reinterpret_cast<const float*>(view.drags);
    for (std::uint32_t i = 0, end = 4 * view.bodies; i < end; i += width) {
        const Floats now = load(velocities + i);
        const Floats next = (now + load(pushes + i)) * load(drags + i);
        store(velocities + i, again ? next + (now - load(unbound + i)) : next);
        store(unbound + i, next);
    }
}

inline void move(const SolverView& view) {
    auto* const shifts = reinterpret_cast<float*>(view.shifts);
    const auto* const velocities = reinterpret_cast<const float*>(view.velocities);
    const float h = view.h;
    for (std::uint32_t i = 0, end = 4 * view.bodies; i < end; i += width)
        store(shifts + i, load(shifts + i) + load(velocities + i) * h);

    static constexpr LaneIndices in_order{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const FourFloats* const moved = view.shifts;
    FourFloats* const poses = view.poses;
    for (std::uint32_t i = 0, end = poses ? view.bodies : 0; i < end; i += width) {
        const Quads shift = gather(moved + i, in_order);
        const Pairs turn = turn_at(shift.z);
        scatter(poses + i, in_order, {shift.x, shift.y, turn.x, turn.y});
    }
}

inline void turn_all(const float* angles, float* cosines, float* sines, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; i += width) {
        const Pairs turn = turn_at(load(angles + i));
        store(cosines + i, turn.x);
        store(sines + i, turn.y);
    }
}

#include <rondo/physics/rigid/step/collision_kernels.inl>
#include <rondo/physics/rigid/step/contact_kernels.inl>
#include <rondo/physics/rigid/step/joint_kernels.inl>

inline const RigidKernels& all() {
    static constexpr RigidKernels kernels{
        search,
        collide_boxes,
        accelerate,
        move,
        turn_all,
        {prepare_contacts, warm_start_contacts, solve_contacts<false>, solve_contacts<true>, finish_contacts},
        {prepare_points, warm_start_points, solve_points<false>, solve_points<true>, finish_points},
        {prepare_rows, warm_start_rows, solve_rows<false>, solve_rows<true>, finish_rows}};
    return kernels;
}

}  // namespace rigid
