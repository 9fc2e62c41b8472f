#include <algorithm>

#include <rondo/physics/solver.hpp>

namespace rondo::detail {
namespace {

// How two actors meet where they now are, if they do.
std::optional<Meeting> meet(PairKey pair, const Actor& a, const Actor& b) {
    if (a.body->kind == BodyKind::fixed && b.body->kind == BodyKind::fixed) return {};
    const bool solid = solid_pair(*a.body, *b.body);
    const bool rests = solid && greater(a.body->restitution, b.body->restitution) < 1;
    Separation now = separation(a.shape, b.shape);
    if (now.gap > (rests ? resting_margin : contact_skin)) return {};

    // Shapes part by the side that they came in through, which after a deep step is not the nearest.
    const bool flat = !a.shape.is_circle() || !b.shape.is_circle();
    if (flat && (now.gap < -(a.shape.radius + b.shape.radius) || dot(a.start - b.start, now.normal) < 0)) {
        const Vec2 motion = (a.shape.pos - a.start) - (b.shape.pos - b.start);
        if (const auto impact = sweep(a.shape.at(a.start), motion, b.shape.at(b.start))) {
            now = {impact->normal, gap_along(a.shape, b.shape, impact->normal), impact->corner};
        }
    }
    if ((a.one_way || b.one_way) && passes_through(a, b, now.normal)) return {};
    // Sharp corners that only brush have no side to push on.
    const bool brush = now.corner && a.shape.radius + b.shape.radius == 0 && now.gap > -2 * contact_skin;
    if (brush && now.gap > contact_skin) return {};
    const Vec2 point = meeting_point(a.shape, b.shape, now.normal, now.gap);
    return Meeting{pair, now.normal, point, now.gap, 1, now.corner, solid && !brush};
}

void record(const auto& constraint, BodyContact& contact) {
    contact.impulse = constraint.bounce + constraint.support.x;
    // A blow is not repeated, so the next tick must not start from it.
    if (constraint.bounce == 0) contact.support = constraint.support;
}

}  // namespace

void Solver::run(const Stage& stage, std::span<const PairKey> pairs, std::span<const Meeting> swept,
                 std::span<const BodyContact> earlier, const Settings& settings, std::vector<BodyContact>& contacts) {
    stage_ = &stage;
    settings_ = settings;
    mover_of_.resize(stage.body_count());
    movers_.assign(2, {});
    constraints_.clear();
    faces_.clear();
    shoves_.clear();
    contacts.clear();

    paired_.assign(stage.body_count(), false);
    shared_.assign(stage.body_count(), false);
    for (const PairKey pair : pairs) {
        for (const std::uint32_t number : {first_of(pair), second_of(pair)}) {
            if (number >= stage.body_count()) continue;
            shared_[number] = paired_[number];
            paired_[number] = true;
        }
    }
    const auto is_shared = [&](std::uint32_t number, const Actor& actor) {
        return actor.body->kind == BodyKind::dynamic && shared_[number];
    };

    auto old = earlier.begin();
    auto next_swept = swept.begin();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i + 6 < pairs.size()) stage.expect(first_of(pairs[i + 6])), stage.expect(second_of(pairs[i + 6]));
        const std::uint32_t first = first_of(pairs[i]);
        const std::uint32_t second = second_of(pairs[i]);
        const Actor a = stage.actor(first);
        const Actor b = stage.actor(second);
        const bool was_swept = next_swept != swept.end() && next_swept->pair == pairs[i];
        std::optional<Meeting> meeting = was_swept ? *next_swept++ : meet(pairs[i], a, b);
        if (!meeting) continue;

        BodyContact& contact = contacts.emplace_back(stage.id(first), stage.id(second), ContactPhase::begin,
                                                     meeting->normal, meeting->point, -meeting->gap, meeting->time);
        if (!meeting->solid) continue;
        if (was_swept) meeting->gap = gap_along(a.shape, b.shape, meeting->normal);
        Vec2 support;
        while (old != earlier.end() && (old->support == Vec2{} || comes_before(*old, contact))) ++old;
        if (old != earlier.end() && same_pair(*old, contact) && dot(old->normal, contact.normal) > 0.9f) {
            support = old->support;
        }
        if (is_shared(first, a) || is_shared(second, b)) {
            defer(*meeting, a, b, support, static_cast<std::uint32_t>(contacts.size() - 1));
        } else {
            solve_alone(*meeting, a, b, support, contact);
        }
    }
    hide_seams(contacts);
    solve_islands(contacts);
    for (std::size_t i = 2; i < movers_.size(); ++i) {
        if (i + 8 < movers_.size()) stage.expect(movers_[i + 8].number);
        if (movers_[i].lightness > 0) mover_of_[movers_[i].number] = 0;
        write_back(movers_[i]);
    }

    std::size_t kept = 0;
    for (BodyContact& contact : contacts) {
        if (contact.depth < -contact_skin && contact.impulse == 0 && contact.time == 1) continue;
        contact.depth = greater(contact.depth, 0);
        if (&contact != &contacts[kept]) contacts[kept] = contact;
        ++kept;
    }
    contacts.resize(kept);
}

inline Solver::Mover Solver::mover_for(std::uint32_t number, const Actor& actor) const {
    const Body& body = *actor.body;
    if (body.kind == BodyKind::dynamic) return {.vel = body.vel, .lightness = 1 / body.mass, .number = number};
    // What the game steers with `move_to`, or holds fixed, does not go by its `vel`.
    const bool steered = settings_.dt > 0 && actor.start + body.vel * settings_.dt != actor.shape.pos;
    return {.vel = steered ? (actor.shape.pos - actor.start) / settings_.dt : body.vel, .number = number};
}

inline Solver::Constraint Solver::constraint_for(const Meeting& meeting, const Actor& a, const Actor& b,
                                                 std::uint32_t first, std::uint32_t second) const {
    return {.a = first,
            .b = second,
            .normal = meeting.normal,
            .gap = meeting.gap,
            .mass = 1 / (movers_[first].lightness + movers_[second].lightness),
            .restitution = greater(a.body->restitution, b.body->restitution),
            .friction = greater(a.body->friction, b.body->friction),
            .swept = meeting.swept,
            .corner = meeting.corner};
}

inline void Solver::write_back(const Mover& mover) {
    if (mover.lightness == 0) return;
    Body& body = stage_->body(mover.number);
    if (mover.shift.length_squared() > 0.8f * thickness(body) * thickness(body)) [[unlikely]] {
        shoves_.push_back({mover.number, stage_->is_fast(mover.number) ? body.pos : stage_->actor(mover.number).start});
    }
    body.vel = mover.vel;
    body.pos += mover.shift;
}

// Most pairs touch nothing else. One pass solves such a pair exactly, while its bodies are still in the cache.
inline void Solver::solve_alone(const Meeting& meeting, const Actor& a, const Actor& b, Vec2 support,
                                BodyContact& contact) {
    movers_[0] = mover_for(first_of(meeting.pair), a);
    movers_[1] = mover_for(second_of(meeting.pair), b);
    Constraint constraint = constraint_for(meeting, a, b, 0, 1);
    constraint.support = support;
    solve({&constraint, 1}, 1);
    record(constraint, contact);
    write_back(movers_[0]);
    write_back(movers_[1]);
}

// What cannot be pushed gets a new mover each time, so that it joins no islands together.
inline std::uint32_t Solver::enlist(std::uint32_t number, const Actor& actor) {
    const bool dynamic = actor.body->kind == BodyKind::dynamic;
    if (dynamic && mover_of_[number] != 0) return mover_of_[number];
    const auto index = static_cast<std::uint32_t>(movers_.size());
    movers_.emplace_back(mover_for(number, actor)).island = index;
    if (dynamic) mover_of_[number] = index;
    return index;
}

void Solver::defer(const Meeting& meeting, const Actor& a, const Actor& b, Vec2 support, std::uint32_t contact) {
    const std::uint32_t first = enlist(first_of(meeting.pair), a);
    const std::uint32_t second = enlist(second_of(meeting.pair), b);
    const auto note_face = [&](Mover& own, const Actor& other) {
        if (other.shape.is_circle() || own.lightness == 0) return;
        faces_.push_back({static_cast<std::uint32_t>(constraints_.size()), meeting.pair, own.first_face});
        own.first_face = static_cast<std::uint32_t>(faces_.size());
    };
    note_face(movers_[first], b);
    note_face(movers_[second], a);
    Constraint& constraint = constraints_.emplace_back(constraint_for(meeting, a, b, first, second));
    constraint.contact = contact;
    constraint.support = support;
    const std::uint32_t island = island_of(first);
    movers_[island_of(second)].island = island;
}

inline std::uint32_t Solver::island_of(std::uint32_t mover) {
    while (movers_[mover].island != mover) mover = movers_[mover].island = movers_[movers_[mover].island].island;
    return mover;
}

// Bodies that lean on each other are solved together, for as many passes as they need. In each island walls go last,
// and so have the last word.
void Solver::solve_islands(std::span<BodyContact> contacts) {
    const auto key = [&](const Constraint& c) {
        return 2 * island_of(c.a) + (movers_[c.a].lightness == 0 || movers_[c.b].lightness == 0);
    };
    island_starts_.assign(2 * movers_.size() + 2, 0);
    for (const Constraint& c : constraints_) ++island_starts_[key(c) + 2];
    std::uint32_t total = 0;
    for (std::uint32_t& start : island_starts_) start = total += start;
    by_island_.resize(constraints_.size());
    for (const Constraint& c : constraints_) by_island_[island_starts_[key(c) + 1]++] = c;

    for (std::size_t island = 0; island < movers_.size(); ++island) {
        const std::uint32_t begin = island_starts_[2 * island];
        const std::uint32_t end = island_starts_[2 * island + 2];
        if (end > begin) solve(std::span(by_island_).subspan(begin, end - begin), settings_.iterations);
    }
    for (const Constraint& c : by_island_) record(c, contacts[c.contact]);
}

// A body that presses on a floor also overlaps the corner of the next piece, and would catch on it. So whatever lies
// wholly behind a face that the body is on counts as more of that face.
void Solver::hide_seams(std::span<BodyContact> contacts) {
    if (faces_.empty()) return;
    for (std::uint32_t own = 2; own < movers_.size(); ++own) {
        const auto outwards = [&](const Constraint& c) { return c.a == own ? 1.0f : -1.0f; };
        for (std::uint32_t i = movers_[own].first_face; i != 0; i = faces_[i - 1].next) {
            Constraint& seam = constraints_[faces_[i - 1].constraint];
            // A few faces are enough to find a floor, and keep a body with thousands of contacts linear.
            int tries = 16;
            for (std::uint32_t j = movers_[own].first_face; j != 0 && tries > 0; j = faces_[j - 1].next, --tries) {
                const Constraint& face = constraints_[faces_[j - 1].constraint];
                const Vec2 normal = face.normal * (outwards(face) * outwards(seam));
                if (face.corner || seam.swept || normal == seam.normal) continue;
                const Actor a = stage_->actor(first_of(faces_[i - 1].pair));
                const Actor b = stage_->actor(second_of(faces_[i - 1].pair));
                const float gap = gap_along(a.shape, b.shape, normal);
                if (gap < face.gap - tolerance_at(a.shape.pos)) continue;
                contacts[seam.contact].normal = seam.normal = normal;
                contacts[seam.contact].depth = -gap;
                seam.gap = gap;
                seam.support = {};
                break;
            }
        }
    }
}

inline Vec2 Solver::relative(const Constraint& constraint, Vec2 Mover::* what) const {
    return movers_[constraint.a].*what - movers_[constraint.b].*what;
}

inline void Solver::apply(const Constraint& constraint, Vec2 Mover::* what, Vec2 impulse) {
    movers_[constraint.a].*what += impulse * movers_[constraint.a].lightness;
    movers_[constraint.b].*what -= impulse * movers_[constraint.b].lightness;
}

void Solver::solve(std::span<Constraint> constraints, int iterations) {
    if (settings_.dt > 0) {
        // A pair with a gap may go on closing as it was, and by that gap more.
        for (Constraint& c : constraints) {
            if (c.gap <= contact_skin || c.swept) continue;
            c.least_speed = lesser(0, dot(relative(c, &Mover::vel), c.normal) - c.gap / settings_.dt);
        }
        bounce(constraints, iterations);
        stop(constraints, iterations);
    }
    part(constraints, iterations);
}

void Solver::bounce(std::span<Constraint> constraints, int iterations) {
    // Speed that gravity gives in a tick or two is weight, and not a blow.
    const float least = 2 * settings_.gravity.length() * settings_.dt;
    // A light body between two heavy ones bounces very many times, which a small island can afford.
    const std::size_t passes = constraints.size() == 1 ? 1 : iterations + 4096 / constraints.size();
    bool again = true;
    for (std::size_t pass = 0; pass < passes && again; ++pass) {
        again = false;
        for (Constraint& c : constraints) {
            if (c.restitution == 0 || c.least_speed < 0) continue;
            const float closing = -dot(relative(c, &Mover::vel), c.normal);
            if (closing <= least) continue;
            const float impulse = (1 + c.restitution) * closing * c.mass;
            apply(c, &Mover::vel, c.normal * impulse);
            c.bounce += impulse;
            c.support = {};
            again |= closing > 1e-3f;
        }
    }
}

void Solver::stop(std::span<Constraint> constraints, int iterations) {
    const auto impulse = [](const Constraint& c, Vec2 amount) {
        return c.normal * amount.x + c.normal.perpendicular() * amount.y;
    };
    for (const Constraint& c : constraints) {
        if (c.support != Vec2{}) apply(c, &Mover::vel, impulse(c, c.support));
    }
    bool again = true;
    for (int pass = 0; pass < iterations && again; ++pass) {
        again = false;
        for (Constraint& c : constraints) {
            const Vec2 vel = relative(c, &Mover::vel);
            const float along = greater(0, c.support.x + (c.least_speed - dot(vel, c.normal)) * c.mass);
            const float grip = c.friction * (along + c.bounce);
            const float across = c.support.y - dot(vel, c.normal.perpendicular()) * c.mass;
            const Vec2 support{along, lesser(greater(across, -grip), grip)};
            if (support == c.support) continue;
            apply(c, &Mover::vel, impulse(c, support - c.support));
            c.support = support;
            again = true;
        }
    }
    // The bodies have already moved at their old speeds. Taking that back is the best first guess at parting them.
    for (Constraint& c : constraints) {
        if (c.swept || c.support == Vec2{}) continue;
        c.push = c.support.x * settings_.dt;
        apply(c, &Mover::shift, impulse(c, c.support) * settings_.dt);
    }
}

void Solver::part(std::span<Constraint> constraints, int iterations) {
    bool again = true;
    for (int pass = 0; pass < iterations && again; ++pass) {
        again = false;
        for (Constraint& c : constraints) {
            const float gap = c.gap + dot(relative(c, &Mover::shift), c.normal);
            const float push = greater(0, c.push - gap * c.mass);
            apply(c, &Mover::shift, c.normal * (push - c.push));
            again |= std::fabs(push - c.push) > c.mass * (contact_skin / 16);
            c.push = push;
        }
    }
}

}  // namespace rondo::detail
