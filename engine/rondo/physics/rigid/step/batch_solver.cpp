#include <algorithm>

#include <rondo/base/prefetch.hpp>
#include <rondo/physics/rigid/step/batch_solver.hpp>

namespace rondo::detail {
namespace {

// As `contact_stiffness` is.
constexpr float wall_stiffness = 0.25f;
constexpr float contact_damping = 10;
constexpr float joint_stiffness = 0.25f;
constexpr float joint_damping = 2;
constexpr float most_push_speed = 120;  // pixels a second at which overlap leaves

constexpr float sleep_speed = 1;  // pixels a second
constexpr float sleep_delay = 0.5f;

// Contacts hold only while a body turns a little in a step. A circle's do not turn with it.
float most_spin(const RigidMember& member, float per_second) { return member.reach > 0 ? pi / 2 * per_second : 1e4f; }

FourFloats surface_of(const RigidBody& body, const RigidMember& member) {
    return {body.friction, body.rolling_resistance, body.conveyor, (member.traits & PieceTag::plain) != 0 ? 1.0f : 0};
}

}  // namespace

void BatchSolver::add_bodies(std::span<const RigidIsland> islands) {
    const BodySet& set = input_->bodies;
    const float h = view_.h;
    const float per_second = 1 / view_.dt;
    const std::uint32_t* const heads = input_->islands.bodies.data();
    for (std::uint32_t island = 0; island < islands.size(); ++island) {
        for (std::uint32_t place = islands[island].bodies.begin; place < islands[island].bodies.end; ++place) {
            const std::uint32_t head = heads[place];
            const std::uint32_t i = place - first_body_;
            if (i + 16 < movable_) {
                prefetch(&set.members[heads[place + 16]]);
                prefetch(&set.motions[heads[place + 8]]);
                for (std::size_t line = 0; line < sizeof(RigidBody); line += 64)
                    prefetch(set.members[heads[place + 8]].body, line);
            }
            const RigidMember& member = set.members[head];
            const RigidBody& body = *member.body;
            const RigidTrail& trail = unsealed(body.trail);
            const Vec2 vel = body.vel.limited(fastest);
            const float spin = most_spin(member, per_second);
            const Vec2 push = (input_->time.gravity * body.gravity_scale + trail.force * member.inverse_mass) * h;
            const float keep = body.drag > 0 ? 1 / (1 + body.drag * h) : 1;
            velocities_[i] = {vel.x, vel.y, clamped(body.spin, -spin, spin)};
            masses_[i] = {member.inverse_mass, member.inverse_inertia, set.motions[head].center.x,
                          set.motions[head].center.y};
            surfaces_[i] = surface_of(body, member);
            pushes_[i] = {clamped(push.x, -fastest, fastest), clamped(push.y, -fastest, fastest),
                          clamped(trail.torque * member.inverse_inertia * h, -spin, spin)};
            drags_[i] = {keep, keep, body.spin_drag > 0 ? 1 / (1 + body.spin_drag * h) : 1};
            locals_[i] = {&body, body.restitution, 1 / tolerated_sag(member.thickness), island};
            view_.rolling = view_.rolling || body.rolling_resistance > 0;
        }
    }
}

// `piece` is `no_slot` for the world.
std::uint32_t BatchSolver::add_immovable(std::uint32_t piece, std::uint32_t partner) {
    const BodySet& set = input_->bodies;
    const std::uint32_t i = count_++;
    velocities_[i] = masses_[i] = surfaces_[i] = pushes_[i] = {};
    drags_[i] = {1, 1, 1};
    locals_[i] = {.island = locals_[partner].island};
    if (piece == no_slot) return i;
    if (is_tile(piece)) {
        const TileGrid& grid = *set.grids[grid_of(piece)];
        // Its arms count for nothing, but must be finite.
        masses_[i] = {0, 0, masses_[partner].z, masses_[partner].w};
        surfaces_[i] = {grid.friction, 0, 0, 1};
        locals_[i].restitution = grid.restitution;
        return i;
    }
    const std::uint32_t head = set.tags[piece].head;
    const RigidBody& body = *set.members[head].body;
    const Motion& motion = set.motions[head];
    masses_[i] = {0, 0, motion.center.x, motion.center.y};
    // Fixed ground is to a guest what it is to any other `Body`, which would otherwise slow down near a crate.
    const bool rigid_ground = (set.tags[piece].traits & (PieceTag::fixed | PieceTag::plain)) == PieceTag::fixed;
    if (!rigid_ground || surfaces_[partner].w == 0) surfaces_[i] = surface_of(body, set.members[head]);
    locals_[i].restitution = body.restitution;
    view_.rolling = view_.rolling || body.rolling_resistance > 0;
    if (set.tags[piece].is(PieceTag::moving)) {
        const Vec2 vel = body.vel.limited(fastest);
        velocities_[i] = {vel.x, vel.y, body.spin};
        locals_[i].body = &body;
        verdicts_[locals_[i].island].restless = true;
    }
    return i;
}

void BatchSolver::add_contacts(RigidIsland::Run run) {
    const std::uint32_t* const places = input_->islands.places.data();
    const HeadPair* const links = input_->narrow.links().data();
    contacts_.links.resize(run.size());
    for (std::uint32_t i = 0; i < run.size(); ++i) {
        const std::uint32_t item = input_->islands.contacts[run.begin + i];
        const auto [a, b] = links[item];
        prefetch(view_.contacts + item);
        if (std::max(a, b) != no_slot) {
            contacts_.links[i] = {item, places[a] - first_body_, places[b] - first_body_};
            continue;
        }
        const RigidContact& contact = view_.contacts[item];
        const std::uint32_t own = places[std::min(a, b)] - first_body_;
        const std::uint32_t other = add_immovable(a == no_slot ? contact.a : contact.b, own);
        contacts_.links[i] = a == no_slot ? BatchLink{item, other, own} : BatchLink{item, own, other};
        if (contact.gap() * locals_[own].strictness < -2) locals_[own].pressed = true;
    }
}

// What they do to the `jointed_` counts as unbound, so that it is not repeated with what the contacts did.
void BatchSolver::run_joints(auto pass_of) {
    for (Jointed& own : jointed_) own.velocity = velocities_[own.body];
    row_bundles_.run(pass_of(rigid_kernels().rows), view_);
    point_bundles_.run(pass_of(rigid_kernels().points), view_);
    for (const auto& [body, before] : jointed_) {
        unbound_[body].x += velocities_[body].x - before.x;
        unbound_[body].y += velocities_[body].y - before.y;
        unbound_[body].z += velocities_[body].z - before.z;
    }
}

// A contact's warm start is what it did in the last sub-step, which one sum repeats for them all. Joints turn with
// their bodies, so each must make its own.
void BatchSolver::iterate(int sub_steps, bool mostly_contacts) {
    const RigidKernels& kernels = rigid_kernels();
    const auto run_all = [&](auto pass_of) {
        run_joints(pass_of);
        contacts_.run(pass_of(kernels.contacts), view_);
    };
    jointed_.clear();
    run_all([](const auto& of) { return of.prepare; });
    for (std::uint32_t i = 0; mostly_contacts && points_.size() + rows_.size() > 0 && i < movable_; ++i) {
        if (locals_[i].jointed) jointed_.push_back({i});
    }
    for (int sub_step = 0; sub_step < sub_steps; ++sub_step) {
        const bool again = sub_step > 0 && mostly_contacts;
        kernels.accelerate(view_, again);
        run_joints([](const auto& of) { return of.warm_start; });
        if (!again) contacts_.run(kernels.contacts.warm_start, view_);
        run_all([](const auto& of) { return of.solve; });
        kernels.move(view_);
        run_all([](const auto& of) { return of.relax; });
    }
    run_all([](const auto& of) { return of.finish; });
}

// The solver has stopped them. They part at the speed that they had as they met, times the restitution.
void BatchSolver::bounce(const ContactBundle& bundle, std::uint32_t lane, float restitution) {
    const std::uint32_t first = bundle.head.a[lane];
    const std::uint32_t second = bundle.head.b[lane];
    RigidContact& contact = view_.contacts[bundle.head.item[lane]];
    const Vec2 normal = contact.normal;
    const auto parting = [&](const FourFloats& a, const FourFloats& b, int k) {
        return dot(normal, {a.x - b.x, a.y - b.y}) + a.z * bundle.points[k].arm_a[lane] -
               b.z * bundle.points[k].arm_b[lane];
    };
    const auto before = [&](std::uint32_t i) {
        const RigidBody* body = locals_[i].body;
        return body ? FourFloats{body->vel.x, body->vel.y, body->spin} : FourFloats{};
    };
    std::array<float, 2> wanted{};
    std::array<float, 2> given{};
    for (int k = 0; k < 2; ++k) {
        const float closing = greater(-parting(before(first), before(second), k), 0);
        const float gained = -2 * parting(pushes_[first], pushes_[second], k) / view_.h * contact.gaps[k];
        if (bundle.points[k].total[lane] > 0)
            wanted[k] = restitution * std::sqrt(greater(closing * closing + gained, 0));
    }
    FourFloats& a = velocities_[first];
    FourFloats& b = velocities_[second];
    for (int pass = 0; pass < 12; ++pass) {
        const int k = pass % 2;
        if (!(wanted[k] > 0)) continue;
        const ContactBundle::Point& point = bundle.points[k];
        const float impulse = greater(point.mass[lane] * (wanted[k] - parting(a, b, k)), -given[k]);
        given[k] += impulse;
        a = {a.x + masses_[first].x * impulse * normal.x, a.y + masses_[first].x * impulse * normal.y,
             a.z + masses_[first].y * impulse * point.arm_a[lane]};
        b = {b.x - masses_[second].x * impulse * normal.x, b.y - masses_[second].x * impulse * normal.y,
             b.z - masses_[second].y * impulse * point.arm_b[lane]};
    }
    contact.impulse += lesser(given[0] + given[1], 1e30f);
    contact.pushes = {};
    contact.grip = 0;
}

void BatchSolver::read_contacts() {
    // An approach that is slower than two steps of falling counts as weight.
    const float gentle = 2 * input_->time.gravity.length() * view_.dt + 2 * sleep_speed;
    const std::span bundles = contacts_.all();
    for (const ContactBundle& bundle : bundles) {
        const BundleHead& head = bundle.head;
        const BundleHead& next = &bundle == &bundles.back() ? head : (&bundle)[1].head;
        for (std::uint32_t lane = 0; lane < head.count; ++lane) {
            prefetch(view_.contacts + next.item[lane]);
            RigidContact& contact = view_.contacts[head.item[lane]];
            const float impulse = bundle.points[0].total[lane] + bundle.points[1].total[lane];
            contact.impulse += impulse;
            contact.flags |= static_cast<std::uint16_t>(impulse > 0);
            note_strain(head.a[lane], head.b[lane], bundle.speeds[1][lane]);
            const float speed = bundle.speeds[0][lane];
            if (speed <= gentle) continue;
            contact.speed = std::max(contact.speed, static_cast<std::uint16_t>(lesser(speed + 0.5f, 65535)));
            const float restitution = greater(locals_[head.a[lane]].restitution, locals_[head.b[lane]].restitution);
            if (restitution > 0) bounce(bundle, lane, lesser(restitution, 1));
        }
    }
}

void BatchSolver::write_back(RigidIsland& island, const Verdict& verdict, PairTester& tester) {
    // Each level makes it four times as stiff.
    const bool large = island.constraints() > RigidIsland::large;
    const float strain = large ? verdict.total_strain / static_cast<float>(island.constraints()) : verdict.worst_strain;
    constexpr int unit = RigidIsland::steps_a_level;
    const int wanted = strain < 1.0f / 12 ? island.firmness - 1
                                          : unit * (island.level + (strain > 4   ? 2
                                                                    : strain > 1 ? 1
                                                                                 : 0));
    const auto firmness = static_cast<std::uint8_t>(std::clamp(wanted, 0, unit * island.highest_level()));

    BodySet& set = input_->bodies;
    const std::span slots = set.slots();
    const std::span heads = std::span(input_->islands.bodies).subspan(island.bodies.begin, island.bodies.size());
    const float dt = view_.dt;
    const float per_second_squared = 1 / (dt * dt);
    float least_rest = verdict.restless ? 0 : sleep_delay;
    std::uint32_t i = island.bodies.begin - first_body_;
    for (const std::uint32_t head : heads) {
        const RigidMember& member = set.members[head];
        RigidBody& body = *member.body;
        // Adding 0 takes the sign from a zero, which may depend on the width of the vectors.
        Vec2 vel{velocities_[i].x + 0.0f, velocities_[i].y + 0.0f};
        Vec2 travel{shifts_[i].x + 0.0f, shifts_[i].y + 0.0f};
        float spin = velocities_[i].z + 0.0f;
        float angle = shifts_[i].z + 0.0f;
        if (!in_world(absolute(vel) + absolute(travel) + absolute({spin, angle}))) vel = travel = {}, spin = angle = 0;
        const float moved = travel.length_squared() + angle * angle * member.reach * member.reach;
        if ((locals_[i++].pressed || 4 * moved > member.thickness * member.thickness) && !body.sensor) {
            const float safe = tester.safe_fraction(head, travel, angle);
            travel *= safe;
            angle *= safe;
        }
        set.move(head, travel, angle);
        body.vel = vel.limited(fastest);
        body.spin = spin;
        slots[head].firmness = firmness;

        RigidTrail& trail = unsealed(body.trail);
        const float rim = spin * (member.reach + member.thickness);
        const bool calm =
            body.can_sleep && trail.force == Vec2{} && trail.torque == 0 &&
            greater(vel.length_squared() + rim * rim, moved * per_second_squared) < sleep_speed * sleep_speed;
        trail.rest = calm && !verdict.restless ? trail.rest + dt : 0;
        least_rest = lesser(least_rest, trail.rest);
        if (input_->time.last) trail.force = {}, trail.torque = 0;
    }
    island.slept = least_rest >= sleep_delay && input_->time.last;
    for (std::size_t k = 0; island.slept && k < heads.size(); ++k) set.put_to_sleep(heads[k], heads[0]);
}

void BatchSolver::run(const SolverInput& input, std::span<RigidIsland> islands) {
    input_ = &input;
    const RigidIsland::Run contacts{islands.front().contacts.begin, islands.back().contacts.end};
    const RigidIsland::Run joints{islands.front().joints.begin, islands.back().joints.end};
    first_body_ = islands.front().bodies.begin;
    count_ = movable_ = islands.back().bodies.end - first_body_;
    if (const std::size_t most = movable_ + contacts.size() + joints.size() + 4 + bundle_size; locals_.size() < most) {
        for (auto* quads : {&velocities_, &shifts_, &masses_, &surfaces_, &pushes_, &drags_, &unbound_, &poses_})
            quads->resize(most);
        locals_.resize(most);
    }
    verdicts_.assign(islands.size(), {});

    const int sub_steps = input.time.sub_steps << islands.front().level;
    const float h = input.time.dt / static_cast<float>(sub_steps);
    view_ = {.velocities = velocities_.data(),
             .shifts = shifts_.data(),
             .masses = masses_.data(),
             .surfaces = surfaces_.data(),
             .pushes = pushes_.data(),
             .drags = drags_.data(),
             .unbound = unbound_.data(),
             .contacts = input.narrow.contacts(),
             .dt = input.time.dt,
             .h = h,
             .contact = Softness::of(contact_stiffness / h, contact_damping, h),
             .wall = Softness::of(wall_stiffness / h, contact_damping, h),
             .joint = Softness::of(joint_stiffness / h, joint_damping, h),
             .most_push = most_push_speed};
    joint_sag_ = view_.joint.sag() * h;

    add_bodies(islands);
    add_contacts(contacts);
    points_.clear();
    rows_.clear();
    point_sources_.clear();
    row_sources_.clear();
    point_bundles_.links.clear();
    row_bundles_.links.clear();
    for (std::uint32_t i = joints.begin; i < joints.end; ++i) {
        for (std::size_t line = 0; i + 8 < joints.end && line < sizeof(JointRecord); line += 64)
            prefetch(&input.joints.record(input.islands.joints[i + 8]), line);
        add_joint(input.islands.joints[i]);
    }
    if (joints.size() > 0) steady_jointed_bodies();
    while (count_ % 4 != 0) static_cast<void>(add_immovable(no_slot, 0));
    std::fill_n(shifts_.begin(), count_, FourFloats{});
    view_.bodies = count_;
    view_.poses = points_.size() > count_ ? poses_.data() : nullptr;
    view_.points = points_.data();
    view_.rows = rows_.data();
    contacts_.colour(movable_, count_);
    point_bundles_.colour(movable_, count_);
    row_bundles_.colour(movable_, count_);

    iterate(sub_steps, islands.front().mostly_contacts());
    read_contacts();
    read_joints(joints);
    PairTester tester(input.bodies, input.tree);
    for (std::size_t i = 0; i < islands.size(); ++i) write_back(islands[i], verdicts_[i], tester);
}

}  // namespace rondo::detail
