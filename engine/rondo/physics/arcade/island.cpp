#include <algorithm>

#include <rondo/physics/arcade/island.hpp>

namespace rondo::detail {
namespace {

// Times the speed of what squeezes a body, with room for rounding.
constexpr float under_twice = 1.999f;
// So many constraints settle in one step.
constexpr std::size_t small_island = 16;

}  // namespace

std::span<Island::Link> Island::anchored(Anchor first, Anchor last) const {
    auto end = links_.end();
    while (end != links_.begin() && end[-1].anchor > last) --end;
    auto begin = end;
    while (begin != links_.begin() && begin[-1].anchor >= first) --begin;
    return {begin, end};
}

const SolverBody& Island::anchor_of(const Link& link) const {
    return members_[members_[link.a].motion.inverse_mass == 0 ? link.a : link.b].motion;
}

void Island::list_dynamic_bodies() {
    bodies_.clear();
    const auto list = [&](Member& member) {
        if (member.listed != 0 || member.motion.inverse_mass == 0) return;
        bodies_.emplace_back(&member.motion, member.number, member.motion.vel, member.motion.vel);
        member.listed = static_cast<std::uint32_t>(bodies_.size());
    };
    if (is_heap_) {
        for (const std::uint32_t i : part_.members) list(members_[i]);
    } else {
        for (const Link& link : links_) list(members_[link.a]), list(members_[link.b]);
    }
}

// The energy that kinematic bodies have put in.
double Island::work(bool with_bounces) const {
    double sum = 0;
    for (const Link& link : anchored(Anchor::moving, Anchor::moving)) {
        sum += link.constraint.work(members_[link.a].motion, members_[link.b].motion, with_bounces);
    }
    return sum;
}

float Island::top_speed(Vec2 DynamicBody::* when) const {
    float most = 0;
    for (const DynamicBody& body : bodies_) most = greater(most, (body.*when).length_squared());
    return std::sqrt(most);
}

float Island::gravity_spread() const {
    float least = is_held() ? 0 : bodies_[0].motion->gravity_scale;
    float most = least;
    for (const DynamicBody& body : bodies_) {
        least = lesser(least, body.motion->gravity_scale);
        most = greater(most, body.motion->gravity_scale);
    }
    return most - least;
}

// A moving anchor strikes once in a step, or what it has pinched would gain speed in every pass. Says whether one
// would have struck again.
bool Island::bounce(float bounce_threshold) {
    const std::span<Link> driven = anchored(Anchor::moving, Anchor::moving);
    bool pinched = false;
    repeat(links_, [&](ContactConstraint& c, SolverBody& a, SolverBody& b) {
        const auto moves_by_itself = [](const SolverBody& motion) {
            return motion.inverse_mass == 0 && motion.vel != Vec2{};
        };
        if (!driven.empty() && c.bounced > 0 && (moves_by_itself(a) || moves_by_itself(b))) {
            pinched |= dot(b.vel - a.vel, c.normal) > greater(bounce_threshold, 1e-3f);
            return false;
        }
        return c.bounce(a, b, bounce_threshold);
    });
    for (DynamicBody& body : bodies_) body.bounced_vel = body.motion->vel;
    return pinched;
}

Island::Traits Island::prepare(const SolverSettings& settings) {
    Traits traits;
    for (const Link& link : anchored(Anchor::moving, Anchor::moving)) {
        traits.drive = greater(traits.drive, anchor_of(link).vel.length());
    }
    const float dt = settings.dt;
    once(links_, [&](ContactConstraint& c, SolverBody& a, SolverBody& b) {
        traits.was_crushed |= c.was_crushing;
        traits.bouncy |= c.restitution > 0;
        if (dt == 0) return;
        c.speculate(a, b, dt);
        if (is_heap_ || links_.size() > small_island) c.relax_overlap(a, b, dt);
        if (settings.fall_speed > 0) c.allow_for_gravity(a, b, settings.fall, dt);
    });
    return traits;
}

Island::Outcome Island::solve_velocities(const SolverSettings& settings, const Traits& traits) {
    bool pinched = false;
    if (traits.bouncy) {
        const float bounce_threshold = settings.bounce_threshold(gravity_spread());
        pinched = bounce(bounce_threshold);
        once(links_, [&](ContactConstraint& c, SolverBody& a, SolverBody& b) { c.postpone(a, b, bounce_threshold); });
    }
    Outcome outcome;
    if (!is_heap_) {
        once(links_, [](ContactConstraint& c, SolverBody& a, SolverBody& b) { c.warm_start(a, b); });
        outcome.settled =
            repeat(links_, [](ContactConstraint& c, SolverBody& a, SolverBody& b) { return c.solve_velocity(a, b); });
        if (has_high_mass_ratio(outcome.settled)) outcome.settled |= finish_velocities();
        // A loose heap can have too many ways to bear a heavy body for an exact answer to be found.
        is_heap_ = !outcome.settled && traits.drive == 0 && !traits.was_crushed && links_.size() > small_island &&
                   settings.moves() && has_high_mass_ratio(false);
        for (const DynamicBody& body : bodies_) body.motion->vel = is_heap_ ? body.bounced_vel : body.motion->vel;
    }
    if (is_heap_) solve_as_heap(settings, outcome);
    const float share = limit_kinetic_energy(bodies_, work(false));
    if (!is_heap_) {
        const float dt = settings.dt * share;
        once(links_, [&](ContactConstraint& c, SolverBody& a, SolverBody& b) { c.warm_start_position(a, b, dt); });
    }
    // Bodies that touch no anchor must keep their momentum.
    if (!is_held()) return outcome;

    // A narrow wedge would shoot a light body out at any speed, and so would passes that ran out. Only a bounce or an
    // anchor makes one faster than the fastest. To go up a slope of 45 degrees, it needs 1.41 times the anchor's speed.
    constexpr float wedge = 1.5f;
    float limit = top_speed(&DynamicBody::bounced_vel);
    if (pinched) limit = lesser(limit, greater(top_speed(&DynamicBody::initial_vel), under_twice * traits.drive));
    outcome.carried = share_to_carry();
    outcome.squeezed = limit_speeds(greater(limit, wedge * traits.drive)) || outcome.carried < 1;
    return outcome;
}

// Says whether they settled.
bool Island::solve_positions(const BodyTable& table, const SolverSettings& settings, const Traits& traits,
                             const Outcome& outcome) {
    bool parted = outcome.unparted <= contact_skin / 16;
    if (!is_heap_) {
        parted =
            repeat(links_, [](ContactConstraint& c, SolverBody& a, SolverBody& b) { return c.solve_position(a, b); });
        if (outcome.settled && has_high_mass_ratio(parted)) parted |= finish_positions(table);
    }
    const bool held = is_held();
    // A crush must be plain to begin, and goes on until it is wholly over.
    const float least_depth = traits.was_crushed ? contact_skin : resting_margin;
    const bool may_be_crushed = !parted && held && (!is_heap_ || outcome.jammed || traits.was_crushed);
    if (may_be_crushed && is_heap_) {
        promote_grains(settings);
        repeat(links_, [](ContactConstraint& c, SolverBody& a, SolverBody& b) { return c.solve_position(a, b); });
    }
    const bool crushed = may_be_crushed && find_crush(least_depth);
    if (crushed) sidestep(table);
    // Bouncy bodies meet deeply. Parted all at once between two walls, they would be thrown higher than they can pay
    // for.
    const bool squeezed = outcome.squeezed || (traits.bouncy && held && settings.fall_speed > 0 && overshoots(table));
    if (!squeezed && !crushed && !traits.was_crushed) return parted;

    if (limit_shifts(table, greater(under_twice * traits.drive, top_speed(&DynamicBody::initial_vel)) * settings.dt)) {
        // They stay crushed until they have spread out again.
        once(links_, [](ContactConstraint& c, SolverBody& a, SolverBody& b) {
            c.crushing |= c.was_crushing && c.overlap(a, b) > resting_margin;
        });
    }
    return parted;
}

Elasticity Island::elasticity(const Traits& traits) const {
    if (!traits.bouncy) return Elasticity::inelastic;
    const bool elastic = traits.drive == 0 && part_.runs.empty() &&
                         std::ranges::all_of(links_, [](const Link& link) { return link.constraint.is_elastic(); }) &&
                         std::ranges::any_of(links_, [](const Link& link) { return link.constraint.bounced > 0; });
    return elastic ? Elasticity::elastic : Elasticity::bouncy;
}

bool Island::keeps_its_energy(const Traits& traits) const {
    return bodies_.size() > 1 && part_.runs.empty() && !traits.was_crushed &&
           anchored(Anchor::moving, Anchor::stopped).empty() &&
           std::ranges::all_of(links_, [](const Link& link) { return link.constraint.restitution == 1; });
}

void Island::leave_walls() {
    const std::span<Link> walls = anchored(Anchor::fixed, Anchor::fixed);
    for (Link& link : walls) link.constraint.pushed = 0;
    repeat(walls, [](ContactConstraint& c, SolverBody& a, SolverBody& b) { return c.solve_position(a, b); });
}

void Island::solve(const Part& part, std::span<Member> members, Grains& grains, const BodyTable& table,
                   const SolverSettings& settings, std::vector<BodyContact>& contacts) {
    part_ = part;
    links_ = part.links;
    members_ = members;
    grains_ = &grains;
    contacts_ = &contacts;
    is_heap_ = part.constraints > most_scalar && settings.moves();
    if (!is_heap_) promote_grains(settings);
    // A light body between two heavy ones, or a tall stack, needs very many passes, which a small island can afford.
    most_passes_ = settings.iterations + 4096 / part.constraints;
    list_dynamic_bodies();

    const Traits traits = prepare(settings);
    const Outcome outcome = settings.dt > 0 ? solve_velocities(settings, traits) : Outcome{};
    const bool parted = solve_positions(table, settings, traits, outcome);
    // Where nothing bounces and all has settled, only overlap that the game made can have lifted a body.
    if (settings.fall_speed > 0 && (traits.bouncy || !outcome.settled || !parted)) {
        const double excess = balance_energy(bodies_, table, settings, work(true), elasticity(traits));
        // Other bodies lose such a gain again. Elastic ones would keep it, and add the next to it.
        if (excess > 0 && keeps_its_energy(traits) && withhold_lift(bodies_, settings, excess)) leave_walls();
    }
    if (outcome.carried < 1) promote_grains(settings);
    for (const Link& link : links_) link.constraint.record(contacts[link.contact], outcome.carried);
    if (traits.drive > 0 || traits.was_crushed) {
        for (const std::uint32_t member : part.members) members_[member].driven = true;
    }
}

}  // namespace rondo::detail
