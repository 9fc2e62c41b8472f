#include <algorithm>

#include <rondo/physics/arcade/island.hpp>

namespace rondo::detail {
namespace {

// Times the speed of what squeezes a body, with room for rounding.
constexpr float under_twice = 1.999f;

}  // namespace

std::span<Island::Link> Island::anchored(Anchor first, Anchor last) const {
    auto end = links_.end();
    while (end != links_.begin() && end[-1].anchor > last) --end;
    auto begin = end;
    while (begin != links_.begin() && begin[-1].anchor >= first) --begin;
    return {begin, end};
}

const Mover& Island::anchor_of(const Link& link) const {
    return members_[members_[link.a].mover.inverse_mass == 0 ? link.a : link.b].mover;
}

void Island::open_accounts() {
    bodies_.clear();
    for (const Link& link : links_) {
        for (Member* member : {&members_[link.a], &members_[link.b]}) {
            if (member->has_account || member->mover.inverse_mass == 0) continue;
            member->has_account = true;
            bodies_.emplace_back(&member->mover, member->number, member->mover.vel, member->mover.vel);
        }
    }
}

// The energy that kinematic bodies have put in.
double Island::work(bool with_bounces) const {
    double sum = 0;
    for (const Link& link : anchored(Anchor::moving, Anchor::moving)) {
        sum += link.constraint.work(members_[link.a].mover, members_[link.b].mover, with_bounces);
    }
    return sum;
}

float Island::top_speed(Vec2 Account::* when) const {
    float most = 0;
    for (const Account& body : bodies_) most = greater(most, (body.*when).length_squared());
    return std::sqrt(most);
}

float Island::gravity_spread() const {
    float least = links_.back().anchor == Anchor::none ? bodies_[0].mover->gravity_scale : 0;
    float most = least;
    for (const Account& body : bodies_) {
        least = lesser(least, body.mover->gravity_scale);
        most = greater(most, body.mover->gravity_scale);
    }
    return most - least;
}

// A moving anchor strikes once in a step, or what it has pinched would gain speed in every pass. Says whether one
// would have struck again.
bool Island::bounce(float least_blow) {
    const std::span<Link> driven = anchored(Anchor::moving, Anchor::moving);
    bool pinched = false;
    repeat(links_, [&](Constraint& c, Mover& a, Mover& b) {
        const auto moves_by_itself = [](const Mover& mover) { return mover.inverse_mass == 0 && mover.vel != Vec2{}; };
        if (!driven.empty() && c.bounced > 0 && (moves_by_itself(a) || moves_by_itself(b))) {
            pinched |= dot(b.vel - a.vel, c.normal) > greater(least_blow, 1e-3f);
            return false;
        }
        return c.bounce(a, b, least_blow);
    });
    for (Account& body : bodies_) body.rebound = body.mover->vel;
    return pinched;
}

Island::Traits Island::prepare(const SolverSettings& settings) {
    constexpr std::size_t heap_links = 16;
    Traits traits;
    for (const Link& link : anchored(Anchor::moving, Anchor::moving)) {
        traits.drive = greater(traits.drive, anchor_of(link).vel.length());
    }
    const float dt = settings.dt;
    once(links_, [&](Constraint& c, Mover& a, Mover& b) {
        traits.was_crushed |= c.was_crushing;
        traits.bouncy |= c.restitution > 0;
        if (dt == 0) return;
        c.allow_for_gap(a, b, dt);
        if (links_.size() > heap_links) c.ease(a, b, dt);
        if (settings.fall_speed > 0) c.allow_for_gravity(a, b, settings.fall, dt);
    });
    return traits;
}

Island::Outcome Island::solve_velocities(const SolverSettings& settings, const Traits& traits) {
    bool pinched = false;
    if (traits.bouncy) {
        const float least_blow = settings.least_blow(gravity_spread());
        pinched = bounce(least_blow);
        once(links_, [&](Constraint& c, Mover& a, Mover& b) { c.postpone(a, b, least_blow); });
    }
    Outcome outcome;
    once(links_, [](Constraint& c, Mover& a, Mover& b) { c.resume(a, b); });
    outcome.settled = repeat(links_, [](Constraint& c, Mover& a, Mover& b) { return c.stop(a, b); });
    const float share = limit_kinetic_energy(bodies_, work(false));
    once(links_, [&](Constraint& c, Mover& a, Mover& b) { c.take_back(a, b, settings.dt * share); });
    // Bodies that touch no anchor must keep their momentum.
    if (links_.back().anchor == Anchor::none) return outcome;

    // A narrow wedge would shoot a light body out at any speed, and so would passes that ran out. Only a bounce or an
    // anchor makes one faster than the fastest. To go up a slope of 45 degrees, it needs 1.41 times the anchor's speed.
    constexpr float wedge = 1.5f;
    float limit = top_speed(&Account::rebound);
    if (pinched) limit = lesser(limit, greater(top_speed(&Account::arrival), under_twice * traits.drive));
    outcome.carried = share_to_carry();
    outcome.squeezed = limit_speeds(greater(limit, wedge * traits.drive)) || outcome.carried < 1;
    return outcome;
}

// Says whether they settled.
bool Island::solve_positions(const Stage& stage, const SolverSettings& settings, const Traits& traits, bool squeezed) {
    const bool parted = repeat(links_, [](Constraint& c, Mover& a, Mover& b) { return c.part(a, b); });
    const bool held = links_.back().anchor != Anchor::none;
    // A crush must be plain to begin, and goes on until it is wholly over.
    const bool crushed = !parted && held && find_crush(traits.was_crushed ? contact_skin : resting_margin);
    if (crushed) sidestep(stage);
    // Bouncy bodies meet deeply. Parted all at once between two walls, they would be thrown higher than they can pay
    // for.
    squeezed |= traits.bouncy && held && settings.fall_speed > 0 && overshoots(stage);
    if (!squeezed && !crushed && !traits.was_crushed) return parted;

    if (limit_shifts(stage, greater(under_twice * traits.drive, top_speed(&Account::arrival)) * settings.dt)) {
        // They stay crushed until they have spread out again.
        once(links_, [](Constraint& c, Mover& a, Mover& b) {
            c.crushing |= c.was_crushing && c.overlap(a, b) > resting_margin;
        });
    }
    return parted;
}

Collision Island::collision(const Traits& traits) const {
    if (!traits.bouncy) return Collision::inelastic;
    const bool elastic = traits.drive == 0 &&
                         std::ranges::all_of(links_, [](const Link& link) { return link.constraint.is_elastic(); }) &&
                         std::ranges::any_of(links_, [](const Link& link) { return link.constraint.bounced > 0; });
    return elastic ? Collision::elastic : Collision::bouncy;
}

void Island::solve(std::span<Link> links, std::span<Member> members, const Stage& stage, const SolverSettings& settings,
                   std::span<BodyContact> contacts) {
    links_ = links;
    members_ = members.data();
    // A light body between two heavy ones, or a tall stack, needs very many passes, which a small island can afford.
    most_passes_ = settings.iterations + 4096 / static_cast<std::uint32_t>(links.size());
    open_accounts();

    const Traits traits = prepare(settings);
    const Outcome outcome = settings.dt > 0 ? solve_velocities(settings, traits) : Outcome{};
    const bool parted = solve_positions(stage, settings, traits, outcome.squeezed);
    // Where nothing bounces and all has settled, only overlap that the game made can have lifted a body.
    if (settings.fall_speed > 0 && (traits.bouncy || !outcome.settled || !parted)) {
        pay_for_height(bodies_, stage, settings, work(true), collision(traits));
    }
    for (const Link& link : links) link.constraint.record(contacts[link.contact], outcome.carried);
    if (traits.drive > 0 || traits.was_crushed) {
        for (const Link& link : links) members_[link.a].driven = members_[link.b].driven = true;
    }
}

}  // namespace rondo::detail
