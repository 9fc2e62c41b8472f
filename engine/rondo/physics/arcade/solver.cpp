#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <tuple>

#include <rondo/physics/arcade/solver.hpp>

namespace rondo::detail {
namespace {

// Says whether two objects meet where they now are, and how.
inline bool collide(const CollisionObject& a, const CollisionObject& b, float wall_margin, Manifold& manifold) {
    if (a.body->kind == BodyKind::fixed && b.body->kind == BodyKind::fixed) return false;
    manifold.solid = solid_pair(*a.body, *b.body);
    const float restitution = greater(a.body->restitution, b.body->restitution);
    const auto margin_of = [](const CollisionObject& object) {
        return speculative_margin(*object.body, object.shape.pos - object.start);
    };
    float margin = contact_skin;
    if (manifold.solid && can_pile_up(restitution, wall_margin > 0)) {
        margin = resting_margin + margin_of(a) + margin_of(b);
        if (restitution >= 1 && a.body->kind != b.body->kind) margin = greater(margin, contact_skin + wall_margin);
    }

    if (a.shape.is_circle() && b.shape.is_circle()) {
        const Vec2 offset = a.shape.pos - b.shape.pos;
        const float length = offset.length();
        manifold.gap = length - (a.shape.radius + b.shape.radius);
        manifold.normal = length > 1e-12f ? offset / length : Vec2{-1, 0};
        manifold.point = a.shape.pos - manifold.normal * (a.shape.radius + manifold.gap / 2);
        manifold.corner = true;
    } else {
        Separation now = separation(a.shape, b.shape);
        if (now.gap > margin) return false;
        // Shapes part by the side that they came in through, which after a deep step is not the nearest.
        if (now.gap < -(a.shape.radius + b.shape.radius) || dot(a.start - b.start, now.normal) < 0) {
            const Vec2 motion = (a.shape.pos - a.start) - (b.shape.pos - b.start);
            if (const auto impact = sweep(a.shape.at(a.start), motion, b.shape.at(b.start))) {
                now = {impact->normal, gap_along(a.shape, b.shape, impact->normal), impact->corner};
            }
        }
        // Sharp corners that only brush have no side to push on.
        if (now.corner && a.shape.radius + b.shape.radius == 0 && now.gap > -2 * contact_skin) manifold.solid = false;
        manifold.gap = now.gap;
        manifold.normal = now.normal;
        manifold.point = contact_point(a.shape, b.shape, now.normal, now.gap);
        manifold.corner = now.corner;
    }
    return manifold.gap <= margin && !((a.one_way || b.one_way) && passes_through(a, b, manifold.normal));
}

inline SolverBody solver_body(const CollisionObject& object, float dt) {
    const Body& body = *object.body;
    if (body.kind == BodyKind::dynamic)
        return {.vel = body.vel, .inverse_mass = 1 / body.mass, .gravity_scale = body.gravity_scale};
    // What the game steers with `move_to`, or holds fixed, does not go by its `vel`.
    const bool steered = dt > 0 && object.start + body.vel * dt != object.shape.pos;
    return {.vel = steered ? (object.shape.pos - object.start) / dt : body.vel};
}

// `a` and `b` are copies, so that those of the solver's loop can stay in registers.
std::pair<Vec2, Vec2> balanced_velocities(ContactConstraint constraint, SolverBody a, SolverBody b, PairKey pair,
                                          const BodyTable& table, const SolverSettings& settings) {
    std::array<DynamicBody, 2> bodies;
    std::size_t count = 0;
    for (const auto& [motion, number] : {std::pair{&a, first_of(pair)}, {&b, second_of(pair)}}) {
        if (motion->inverse_mass > 0) bodies[count++] = {motion, number, table.body(number).vel};
    }
    const bool elastic = constraint.is_elastic() && constraint.bounced > 0;
    balance_energy(std::span(bodies).first(count), table, settings, constraint.work(a, b, true),
                   elastic ? Elasticity::elastic : Elasticity::bouncy);
    return {a.vel, b.vel};
}

inline void solve_alone(ContactConstraint& constraint, SolverBody& a, SolverBody& b, const SolverSettings& settings) {
    if (settings.dt > 0) {
        constraint.speculate(a, b, settings.dt);
        if (settings.fall_speed > 0) constraint.allow_for_gravity(a, b, settings.fall, settings.dt);
        constraint.bounce(a, b, settings.bounce_threshold(std::fabs(a.gravity_scale - b.gravity_scale)));
        constraint.warm_start(a, b);
        constraint.solve_velocity(a, b);
        constraint.warm_start_position(a, b, settings.dt);
    }
    constraint.solve_position(a, b);
}

inline Anchor anchor_kind(const Body& body, const SolverBody& motion) {
    if (motion.inverse_mass > 0) return Anchor::none;
    if (motion.vel != Vec2{}) return Anchor::moving;
    return body.kind == BodyKind::fixed ? Anchor::fixed : Anchor::stopped;
}

// A number that sorts as the id does. There are 64 groups at most, and an index has 26 bits.
inline std::uint64_t rank_of(const BodyId& id) {
    return std::uint64_t{id.group << 26 | id.index} << 32 | id.generation;
}

}  // namespace

void Solver::note_large_correction(const BodyTable& table, std::uint32_t number) {
    large_corrections_.push_back({number, table.is_fast(number) ? table.body(number).pos : table.object(number).start});
}

inline void Solver::write_back(const BodyTable& table, std::uint32_t number, const SolverBody& motion, bool driven) {
    if (motion.inverse_mass == 0) return;
    Body& body = table.body(number);
    const float safe = driven ? lesser(resting_margin, thickness(body)) : thickness(body);
    if (motion.shift.length_squared() > 0.8f * safe * safe) [[unlikely]] {
        note_large_correction(table, number);
    }
    // By parts, as they were just written: one wide read would wait for both to reach the cache.
    body.vel.x = motion.vel.x;
    body.vel.y = motion.vel.y;
    body.pos += motion.shift;
}

void Solver::count_pairs(const BodyTable& table, std::span<const PairKey> pairs) {
    const std::uint32_t bodies = table.body_count();
    pair_counts_.assign(bodies, 0);
    std::uint8_t* const counts = pair_counts_.data();
    for (const PairKey pair : pairs) {
        for (const std::uint32_t number : {first_of(pair), second_of(pair)}) {
            if (number < bodies) counts[number] = counts[number] == 0 ? 1 : 2;
        }
    }
}

// A body with one neighbour is left out, since it may be solved alone.
void Solver::find_grains(const BodyTable& table) {
    grain_of_.assign(table.body_count(), {});
    for (std::uint32_t number = 0; number < table.body_count(); ++number) {
        if (pair_counts_[number] < 2 || table.is_fast(number)) continue;
        const Body& body = table.body(number);
        prefetch_after(&body);
        if (body.kind != BodyKind::dynamic || body.restitution > 0 || body.sensor || body.one_way ||
            body.size != Vec2{})
            continue;
        const BodyId id = table.id(number);
        grain_of_[number] = {rank_of(id), islands_.add_grain(number, body, id)};
    }
}

// Takes the pairs from `first` on, for as long as they are of two grains that were not being crushed. Gives the next.
std::size_t Solver::add_grain_pairs(std::span<const PairKey> pairs, std::size_t first,
                                    std::span<const BodyContact>& earlier, const BodyContact* earliest) {
    const GrainName* const grain_of = grain_of_.data();
    const std::size_t bodies = grain_of_.size();
    const PairKey* const keys = pairs.data();
    std::vector<GrainPair>& found = islands_.grains().pairs;
    std::vector<std::uint32_t>& olds = islands_.grains().olds;
    const std::span<GrainPair> batch = batch_;
    const BodyContact* next = earlier.data();
    const BodyContact* const end = next + earlier.size();
    std::size_t i = first;
    for (bool more = true; more;) {
        GrainPair* last = batch.data();
        std::uint32_t* last_old = batch_olds_.data();
        const std::size_t batch_end = std::min(i + batch.size(), pairs.size());
        for (; i < batch_end && second_of(keys[i]) < bodies; ++i) {
            const auto [rank_a, a] = grain_of[first_of(keys[i])];
            const auto [rank_b, b] = grain_of[second_of(keys[i])];
            if (a == 0 || b == 0) break;
            prefetch(grain_of, sizeof *grain_of * second_of(keys[std::min(i + 16, pairs.size() - 1)]));
            std::uint64_t support = 0;
            std::uint64_t old = 0;
            for (; next != end; ++next) {
                const std::uint64_t old_a = rank_of(next->a);
                const std::uint64_t old_b = rank_of(next->b);
                if (old_a < rank_a + unsigned{old_b < rank_b}) continue;
                // Whether a pair touched in the last tick is a coin toss, so no branch depends on it.
                const std::uint64_t same = 0 - std::uint64_t{((old_a ^ rank_a) | (old_b ^ rank_b)) == 0};
                support = std::bit_cast<std::uint64_t>(next->support) & same;
                old = static_cast<std::uint64_t>(next - earliest + 1) & same;
                break;
            }
            if (std::bit_cast<Vec2>(support).x < 0) break;
            prefetch_after(next);
            next += old != 0;
            *last++ = {std::bit_cast<Vec2>(support), a, b};
            *last_old++ = static_cast<std::uint32_t>(old);
        }
        found.insert(found.end(), batch.data(), last);
        olds.insert(olds.end(), batch_olds_.data(), last_old);
        more = last == batch.data() + batch.size();
    }
    earlier = {next, end};
    return i;
}

void Solver::run(const BodyTable& table, std::span<const PairKey> pairs, std::span<const Manifold> swept,
                 std::span<const BodyContact> earlier, const SolverSettings& settings,
                 std::vector<BodyContact>& result) {
    std::vector<BodyContact>& contacts = contacts_;
    const std::span<const BodyContact> all_earlier = earlier;
    islands_.clear(table.body_count());
    large_corrections_.clear();
    contacts.clear();
    count_pairs(table, pairs);
    const std::uint8_t* const counts = pair_counts_.data();
    const bool crowded = pairs.size() > Island::most_scalar && settings.moves();
    if (crowded) find_grains(table);
    Grains& grains = islands_.grains();
    const bool any_grains = grains.ids.size() > 1;

    auto next_swept = swept.begin();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (crowded && grain_of_[first_of(pairs[i])].grain != 0) {
            i = add_grain_pairs(pairs, i, earlier, all_earlier.data());
            if (i == pairs.size()) break;
        }
        if (i + 8 < pairs.size()) {
            for (const std::uint32_t number : {first_of(pairs[i + 8]), second_of(pairs[i + 8])}) {
                table.prefetch_body(number);
                islands_.prefetch_body(number);
            }
        }
        const std::uint32_t first = first_of(pairs[i]);
        const std::uint32_t second = second_of(pairs[i]);
        const CollisionObject a = table.object(first);
        const CollisionObject b = table.object(second);
        Manifold manifold;
        if (next_swept != swept.end() && next_swept->pair == pairs[i]) {
            manifold = *next_swept++;
        } else if (!collide(a, b, table.wall_margin(), manifold)) {
            continue;
        }
        BodyContact& contact = contacts.emplace_back(table.id(first), table.id(second), ContactPhase::begin,
                                                     manifold.normal, manifold.point, -manifold.gap, manifold.time);
        prefetch_after(&contact);
        if (crowded) grains.pairs_before.push_back(static_cast<std::uint32_t>(grains.pairs.size()));
        if (!manifold.solid) continue;

        SolverBody motion_a = solver_body(a, settings.dt);
        SolverBody motion_b = solver_body(b, settings.dt);
        ContactConstraint constraint{
            .normal = manifold.normal,
            .gap = manifold.swept ? gap_along(a.shape, b.shape, manifold.normal) : manifold.gap,
            .mass = 1 / (motion_a.inverse_mass + motion_b.inverse_mass),
            .restitution = lesser(greater(a.body->restitution, b.body->restitution), 1),
            .friction = greater(a.body->friction, b.body->friction),
            .swept = manifold.swept};
        auto old = earlier.begin();
        // Only a pair of grains has a use for one that bore nothing.
        while (old != earlier.end() && ((!any_grains && old->support == Vec2{}) || comes_before(*old, contact)))
            prefetch_after(&*old++);
        earlier = {old, earlier.end()};
        // A body meets each piece of a polygon under one id, so there may be several.
        for (; old != earlier.end() && same_pair(*old, contact); ++old) {
            if (old->crushing()) {
                constraint.was_crushing = true;
                constraint.restitution = 0;
            } else if (old->support != Vec2{} && dot(old->normal, manifold.normal) > 0.9f) {
                constraint.support = old->support;
            } else {
                continue;
            }
            earlier = {old + 1, earlier.end()};
            break;
        }

        if ((motion_a.inverse_mass > 0 && counts[first] > 1) || (motion_b.inverse_mass > 0 && counts[second] > 1) ||
            constraint.was_crushing) {
            islands_.add_link({constraint, islands_.add_body(first, motion_a), islands_.add_body(second, motion_b),
                               static_cast<std::uint32_t>(contacts.size() - 1), manifold.corner,
                               std::max(anchor_kind(*a.body, motion_a), anchor_kind(*b.body, motion_b))},
                              a, b);
            continue;
        }
        // Most pairs touch nothing else. One pass solves them exactly, while their bodies are still in the cache.
        solve_alone(constraint, motion_a, motion_b, settings);
        // Two slow bodies that fall alike part about their centre of mass, which stays at its height.
        if (settings.fall_speed > 0 && constraint.restitution > 0 &&
            (manifold.swept || motion_a.gravity_scale != motion_b.gravity_scale)) {
            std::tie(motion_a.vel, motion_b.vel) =
                balanced_velocities(constraint, motion_a, motion_b, pairs[i], table, settings);
        }
        constraint.record(contact);
        write_back(table, first, motion_a);
        write_back(table, second, motion_b);
    }

    islands_.solve(table, settings, contacts);
    const std::span members = islands_.members();
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (i + 12 < members.size()) table.prefetch_body(members[i + 12].number);
        write_back(table, members[i].number, members[i].motion, members[i].driven);
    }
    grains.report(contacts, all_earlier.size(), result);
}

}  // namespace rondo::detail
