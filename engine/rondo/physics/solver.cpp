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

    // Boxes part by the side that they came in through, which need not be the nearest.
    if (now.gap < -(a.shape.radius + b.shape.radius)) {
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

}  // namespace

void Solver::run(const Stage& stage, std::span<const PairKey> pairs, std::span<const Meeting> swept,
                 std::span<const BodyContact> earlier, const Settings& settings, std::vector<BodyContact>& contacts) {
    stage_ = &stage;
    settings_ = settings;
    mover_of_.resize(stage.body_count());
    movers_.assign(1, {});
    constraints_.clear();
    faces_.clear();
    contacts.clear();

    auto old = earlier.begin();
    auto next_swept = swept.begin();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i + 8 < pairs.size()) stage.expect(first_of(pairs[i + 8])), stage.expect(second_of(pairs[i + 8]));
        const Actor a = stage.actor(first_of(pairs[i]));
        const Actor b = stage.actor(second_of(pairs[i]));
        const bool was_swept = next_swept != swept.end() && next_swept->pair == pairs[i];
        std::optional<Meeting> meeting = was_swept ? *next_swept++ : meet(pairs[i], a, b);
        if (!meeting) continue;

        const BodyContact contact{.a = stage.id(first_of(pairs[i])),
                                  .b = stage.id(second_of(pairs[i])),
                                  .normal = meeting->normal,
                                  .point = meeting->point,
                                  .depth = -meeting->gap,
                                  .time = meeting->time};
        if (meeting->solid) {
            if (was_swept) meeting->gap = gap_along(a.shape, b.shape, meeting->normal);
            while (old != earlier.end() && comes_before(*old, contact)) ++old;
            const bool lasts =
                old != earlier.end() && same_pair(*old, contact) && dot(old->normal, contact.normal) > 0.9f;
            constrain(*meeting, a, b, static_cast<std::uint32_t>(contacts.size()), lasts ? old->support : Vec2{});
        }
        contacts.push_back(contact);
    }
    hide_seams(contacts);

    // Most pairs are alone, and one pass solves them exactly. Among the rest, walls go last and so have the last word.
    const auto alone = [&](const Constraint& c) {
        return movers_[c.a].constraints <= 1 && movers_[c.b].constraints <= 1;
    };
    const auto walled = [&](const Constraint& c) { return movers_[c.a].lightness == 0 || movers_[c.b].lightness == 0; };
    coupled_.clear();
    for (const bool walls : {false, true}) {
        for (const Constraint& c : constraints_) {
            if (!alone(c) && walled(c) == walls) coupled_.push_back(c);
        }
    }
    std::erase_if(constraints_, [&](const Constraint& c) { return !alone(c); });
    solve(constraints_, 1);
    solve(coupled_, settings.iterations);

    for (const auto* list : {&constraints_, &coupled_}) {
        for (const Constraint& c : *list) {
            BodyContact& contact = contacts[c.contact];
            contact.impulse = c.bounce + c.support.x;
            // A blow is not repeated, so the next tick must not start from it.
            if (c.bounce == 0) contact.support = c.support;
        }
    }
    std::erase_if(contacts,
                  [](const BodyContact& c) { return c.depth < -contact_skin && c.impulse == 0 && c.time == 1; });
    for (BodyContact& contact : contacts) contact.depth = greater(contact.depth, 0);

    for (std::size_t i = 1; i < movers_.size(); ++i) {
        if (i + 8 < movers_.size()) stage.expect(movers_[i + 8].number);
        const Mover& moved = movers_[i];
        mover_of_[moved.number] = 0;
        if (moved.lightness == 0) continue;
        Body& body = stage.body(moved.number);
        body.vel = moved.vel;
        body.pos += moved.shift;
    }
}

inline std::uint32_t Solver::mover(std::uint32_t number, const Actor& actor) {
    const bool dynamic = actor.body->kind == BodyKind::dynamic;
    if (!dynamic && actor.shape.pos == actor.start) return 0;
    std::uint32_t& index = mover_of_[number];
    if (index == 0) {
        index = static_cast<std::uint32_t>(movers_.size());
        // What the game steers with `move_to` has no `vel` to go by.
        const bool steered =
            !dynamic && settings_.dt > 0 && actor.start + actor.body->vel * settings_.dt != actor.shape.pos;
        movers_.push_back({.vel = steered ? (actor.shape.pos - actor.start) / settings_.dt : actor.body->vel,
                           .lightness = dynamic ? 1 / actor.body->mass : 0,
                           .number = number});
    }
    movers_[index].constraints += dynamic;
    return index;
}

inline void Solver::constrain(const Meeting& meeting, const Actor& a, const Actor& b, std::uint32_t contact,
                              Vec2 support) {
    const std::uint32_t first = mover(first_of(meeting.pair), a);
    const std::uint32_t second = mover(second_of(meeting.pair), b);
    const auto note_face = [&](Mover& own, const Actor& other) {
        if (other.shape.is_circle() || own.lightness == 0) return;
        faces_.push_back({static_cast<std::uint32_t>(constraints_.size()), meeting.pair, own.first_face});
        own.first_face = static_cast<std::uint32_t>(faces_.size());
    };
    note_face(movers_[first], b);
    note_face(movers_[second], a);
    constraints_.push_back({.a = first,
                            .b = second,
                            .contact = contact,
                            .normal = meeting.normal,
                            .gap = meeting.gap,
                            .mass = 1 / (movers_[first].lightness + movers_[second].lightness),
                            .restitution = greater(a.body->restitution, b.body->restitution),
                            .friction = greater(a.body->friction, b.body->friction),
                            .support = support,
                            .swept = meeting.swept,
                            .corner = meeting.corner});
}

// A body that presses on a floor also overlaps the corner of the next piece, and would catch on it. So whatever lies
// wholly behind a face that the body is on counts as more of that face.
void Solver::hide_seams(std::span<BodyContact> contacts) {
    if (faces_.empty()) return;
    for (std::uint32_t own = 1; own < movers_.size(); ++own) {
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
    bool again = true;
    for (int pass = 0; pass < iterations && again; ++pass) {
        again = false;
        for (Constraint& c : constraints) {
            if (c.restitution == 0 || c.least_speed < 0) continue;
            const float closing = -dot(relative(c, &Mover::vel), c.normal);
            if (closing <= least) continue;
            const float impulse = (1 + c.restitution) * closing * c.mass;
            apply(c, &Mover::vel, c.normal * impulse);
            c.bounce += impulse;
            c.support = {};
            again = true;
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
