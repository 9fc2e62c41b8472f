#include <algorithm>
#include <array>
#include <tuple>

#include <rondo/physics/arcade/solver.hpp>

namespace rondo::detail {
namespace {

// Says whether two actors meet where they now are, and how.
inline bool meet(const Actor& a, const Actor& b, float wall_margin, Meeting& meeting) {
    if (a.body->kind == BodyKind::fixed && b.body->kind == BodyKind::fixed) return false;
    meeting.solid = solid_pair(*a.body, *b.body);
    const bool rests = meeting.solid && greater(a.body->restitution, b.body->restitution) < 1;
    const auto leeway_of = [](const Actor& actor) { return leeway(*actor.body, actor.shape.pos - actor.start); };
    const bool at_wall = meeting.solid && a.body->kind != b.body->kind;
    const float margin =
        rests ? resting_margin + leeway_of(a) + leeway_of(b) : contact_skin + (at_wall ? wall_margin : 0);

    if (a.shape.is_circle() && b.shape.is_circle()) {
        const Vec2 offset = a.shape.pos - b.shape.pos;
        const float length = offset.length();
        meeting.gap = length - (a.shape.radius + b.shape.radius);
        meeting.normal = length > 1e-12f ? offset / length : Vec2{-1, 0};
        meeting.point = a.shape.pos - meeting.normal * (a.shape.radius + meeting.gap / 2);
        meeting.corner = true;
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
        if (now.corner && a.shape.radius + b.shape.radius == 0 && now.gap > -2 * contact_skin) meeting.solid = false;
        meeting.gap = now.gap;
        meeting.normal = now.normal;
        meeting.point = meeting_point(a.shape, b.shape, now.normal, now.gap);
        meeting.corner = now.corner;
    }
    return meeting.gap <= margin && !((a.one_way || b.one_way) && passes_through(a, b, meeting.normal));
}

inline Mover mover_for(const Actor& actor, float dt) {
    const Body& body = *actor.body;
    if (body.kind == BodyKind::dynamic)
        return {.vel = body.vel, .inverse_mass = 1 / body.mass, .gravity_scale = body.gravity_scale};
    // What the game steers with `move_to`, or holds fixed, does not go by its `vel`.
    const bool steered = dt > 0 && actor.start + body.vel * dt != actor.shape.pos;
    return {.vel = steered ? (actor.shape.pos - actor.start) / dt : body.vel};
}

// `a` and `b` are copies, so that those of the solver's loop can stay in registers.
std::pair<Vec2, Vec2> paid_for_height(Constraint constraint, Mover a, Mover b, PairKey pair, const Stage& stage,
                                      const SolverSettings& settings) {
    std::array<Account, 2> accounts;
    std::size_t count = 0;
    for (const auto& [mover, number] : {std::pair{&a, first_of(pair)}, {&b, second_of(pair)}}) {
        if (mover->inverse_mass > 0) accounts[count++] = {mover, number, stage.body(number).vel};
    }
    const bool elastic = constraint.is_elastic() && constraint.bounced > 0;
    pay_for_height(std::span(accounts).first(count), stage, settings, constraint.work(a, b, true),
                   elastic ? Collision::elastic : Collision::bouncy);
    return {a.vel, b.vel};
}

inline void solve_alone(Constraint& constraint, Mover& a, Mover& b, const SolverSettings& settings) {
    if (settings.dt > 0) {
        constraint.allow_for_gap(a, b, settings.dt);
        if (settings.fall_speed > 0) constraint.allow_for_gravity(a, b, settings.fall, settings.dt);
        constraint.bounce(a, b, settings.least_blow(std::fabs(a.gravity_scale - b.gravity_scale)));
        constraint.resume(a, b);
        constraint.stop(a, b);
        constraint.take_back(a, b, settings.dt);
    }
    constraint.part(a, b);
}

inline Anchor anchor_kind(const Body& body, const Mover& mover) {
    if (mover.inverse_mass > 0) return Anchor::none;
    if (mover.vel != Vec2{}) return Anchor::moving;
    return body.kind == BodyKind::fixed ? Anchor::fixed : Anchor::stopped;
}

// Drops the pairs that were only near, unless one pushed the other after all.
void keep_touching(std::vector<BodyContact>& contacts) {
    std::size_t kept = 0;
    for (BodyContact& contact : contacts) {
        if (contact.depth < -contact_skin && contact.impulse == 0 && contact.time == 1 && !contact.crushing()) continue;
        if (&contact != &contacts[kept]) contacts[kept] = contact;
        contacts[kept++].depth = greater(contact.depth, 0);
    }
    contacts.resize(kept);
}

}  // namespace

void Solver::note_shove(const Stage& stage, std::uint32_t number) {
    shoves_.push_back({number, stage.is_fast(number) ? stage.body(number).pos : stage.actor(number).start});
}

inline void Solver::write_back(const Stage& stage, std::uint32_t number, const Mover& mover, bool driven) {
    if (mover.inverse_mass == 0) return;
    Body& body = stage.body(number);
    const float safe = driven ? lesser(resting_margin, thickness(body)) : thickness(body);
    if (mover.shift.length_squared() > 0.8f * safe * safe) [[unlikely]] {
        note_shove(stage, number);
    }
    // By parts, as they were just written: one wide read would wait for both to reach the cache.
    body.vel.x = mover.vel.x;
    body.vel.y = mover.vel.y;
    body.pos += mover.shift;
}

void Solver::run(const Stage& stage, std::span<const PairKey> pairs, std::span<const Meeting> swept,
                 std::span<const BodyContact> earlier, const SolverSettings& settings,
                 std::vector<BodyContact>& contacts) {
    islands_.clear(stage.body_count());
    shoves_.clear();
    contacts.clear();
    pair_counts_.assign(stage.body_count(), 0);
    std::uint8_t* const counts = pair_counts_.data();
    for (const PairKey pair : pairs) {
        for (const std::uint32_t number : {first_of(pair), second_of(pair)}) {
            if (number < stage.body_count()) counts[number] = counts[number] == 0 ? 1 : 2;
        }
    }

    auto old = earlier.begin();
    auto next_swept = swept.begin();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i + 8 < pairs.size()) {
            for (const std::uint32_t number : {first_of(pairs[i + 8]), second_of(pairs[i + 8])}) {
                stage.expect(number);
                islands_.expect(number);
            }
        }
        const std::uint32_t first = first_of(pairs[i]);
        const std::uint32_t second = second_of(pairs[i]);
        const Actor a = stage.actor(first);
        const Actor b = stage.actor(second);
        Meeting meeting;
        if (next_swept != swept.end() && next_swept->pair == pairs[i]) {
            meeting = *next_swept++;
        } else if (!meet(a, b, stage.wall_margin(), meeting)) {
            continue;
        }
        BodyContact& contact = contacts.emplace_back(stage.id(first), stage.id(second), ContactPhase::begin,
                                                     meeting.normal, meeting.point, -meeting.gap, meeting.time);
        prefetch_after(&contact);
        if (!meeting.solid) continue;

        Mover mover_a = mover_for(a, settings.dt);
        Mover mover_b = mover_for(b, settings.dt);
        Constraint constraint{.normal = meeting.normal,
                              .gap = meeting.swept ? gap_along(a.shape, b.shape, meeting.normal) : meeting.gap,
                              .mass = 1 / (mover_a.inverse_mass + mover_b.inverse_mass),
                              .restitution = lesser(greater(a.body->restitution, b.body->restitution), 1),
                              .friction = greater(a.body->friction, b.body->friction),
                              .swept = meeting.swept};
        while (old != earlier.end() && (old->support == Vec2{} || comes_before(*old, contact))) prefetch_after(&*old++);
        if (old != earlier.end() && same_pair(*old, contact)) {
            if (old->crushing()) {
                constraint.was_crushing = true;
                constraint.restitution = 0;
            } else if (dot(old->normal, meeting.normal) > 0.9f) {
                constraint.support = old->support;
            }
        }

        if ((mover_a.inverse_mass > 0 && counts[first] > 1) || (mover_b.inverse_mass > 0 && counts[second] > 1) ||
            constraint.was_crushing) {
            islands_.join({constraint, islands_.enlist(first, mover_a), islands_.enlist(second, mover_b),
                           static_cast<std::uint32_t>(contacts.size() - 1), meeting.corner,
                           std::max(anchor_kind(*a.body, mover_a), anchor_kind(*b.body, mover_b))},
                          a, b);
            continue;
        }
        // Most pairs touch nothing else. One pass solves them exactly, while their bodies are still in the cache.
        solve_alone(constraint, mover_a, mover_b, settings);
        // Two slow bodies that fall alike part about their centre of mass, which stays at its height.
        if (settings.fall_speed > 0 && constraint.restitution > 0 &&
            (meeting.swept || mover_a.gravity_scale != mover_b.gravity_scale)) {
            std::tie(mover_a.vel, mover_b.vel) =
                paid_for_height(constraint, mover_a, mover_b, pairs[i], stage, settings);
        }
        constraint.record(contact);
        write_back(stage, first, mover_a);
        write_back(stage, second, mover_b);
    }

    islands_.solve(stage, settings, contacts);
    const std::span members = islands_.members();
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (i + 12 < members.size()) stage.expect(members[i + 12].number);
        write_back(stage, members[i].number, members[i].mover, members[i].driven);
    }
    keep_touching(contacts);
}

}  // namespace rondo::detail
