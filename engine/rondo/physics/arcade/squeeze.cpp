// A kinematic body does not yield, so the bodies that it presses against a wall can be left with constraints that
// nothing satisfies. These parts of `Island` keep them calm until they have room again, and find which they are.
#include <algorithm>

#include <rondo/physics/arcade/island.hpp>

namespace rondo::detail {
namespace {

// The share of its thickness that a squeezed body may move in a step, even when nothing pushes it.
constexpr float creep = 0.25f;

}  // namespace

// In a jam the impulses cancel out, and grow with each pass. The next tick starts from no more of them than is in
// proportion to what they did.
float Island::share_to_carry() const {
    constexpr float most_load = 3;
    float load = 0;
    for (const Link& link : anchored(Anchor::moving, Anchor::moving)) load += link.constraint.support.x;
    if (load == 0) return 1;
    float effect = 0;
    for (const DynamicBody& body : bodies_)
        effect += distance(body.motion->vel, body.bounced_vel) / body.motion->inverse_mass;
    return lesser(1, most_load * effect / load);
}

// Says whether any body was faster.
bool Island::limit_speeds(float limit) {
    bool any = false;
    for (const DynamicBody& body : bodies_) {
        Vec2& vel = body.motion->vel;
        // Rounding alone takes a body a little past the limit.
        if (vel.length_squared() <= 1.0005f * limit * limit) continue;
        vel = vel.limited(limit);
        any = true;
    }
    return any;
}

// A constraint takes a curve for its tangent. Says whether one has slid so far along it that the two differ.
bool Island::overshoots(const BodyTable& table) const {
    // The game may have placed a kinematic body deep among them, and then they must make way at once.
    if (!anchored(Anchor::stopped, Anchor::stopped).empty()) return false;
    return std::ranges::any_of(links_, [&](const Link& link) {
        const Member& a = members_[link.a];
        const Member& b = members_[link.b];
        const float slid = std::fabs(cross(a.motion.shift - b.motion.shift, link.constraint.normal));
        if (!link.corner || slid <= 1) return false;
        const float radius = table.object(a.number).shape.radius + table.object(b.number).shape.radius;
        return radius > 0 && slid > radius / 4;
    });
}

// Lets no body end the step further than `reach` from where it began, or deeper in anything that stands still. Says
// whether any would have gone further.
bool Island::limit_shifts(const BodyTable& table, float reach) {
    const auto travel_of = [&](std::uint32_t number) {
        const CollisionObject object = table.object(number);
        return object.shape.pos - object.start;
    };
    bool any = false;
    for (const DynamicBody& body : bodies_) {
        const Vec2 travel = travel_of(body.number);
        const Vec2 whole = travel + body.motion->shift;
        const float most = greater(greater(reach, travel.length()), creep * thickness(table.body(body.number)));
        if (whole.length_squared() <= most * most) continue;
        body.motion->shift = whole.limited(most) - travel;
        any = true;
    }
    const std::span<Link> walls = anchored(Anchor::stopped, Anchor::fixed);
    for (Link& link : walls) {
        ContactConstraint& c = link.constraint;
        c.pushed = 0;
        if (link.anchor == Anchor::fixed) continue;
        c.gap -=
            lesser(0, c.gap - dot(travel_of(members_[link.a].number) - travel_of(members_[link.b].number), c.normal));
    }
    repeat(walls, [](ContactConstraint& c, SolverBody& a, SolverBody& b) { return c.solve_position(a, b); });
    return any;
}

// Takes one more pass at overlap that would not leave. If the bodies have room, however heavy or many they are, what
// the anchors push with goes into moving them. If they have none, the pushes cancel out along a chain from one anchor
// to another. Marks the constraints of that chain, and says whether there is one.
bool Island::find_crush(float least_depth) {
    // The walls of a tall bin also push against each other, so they count for less.
    constexpr float weight_of_a_wall = 1.0f / 32;
    shifts_.clear();
    pushes_.clear();
    for (const DynamicBody& body : bodies_) shifts_.push_back(body.motion->shift);
    float load = 0;
    float hardest = 0;
    float deepest = 0;
    for (Link& link : links_) {
        const float push = link.constraint.push(members_[link.a].motion, members_[link.b].motion);
        pushes_.push_back(push);
        if (link.anchor == Anchor::none) continue;
        load += link.anchor == Anchor::fixed ? push * weight_of_a_wall : push;
        hardest = greater(hardest, push);
        deepest = greater(deepest, push / link.constraint.mass);
    }
    if (deepest <= least_depth) return false;
    float effect = 0;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        effect += distance(bodies_[i].motion->shift, shifts_[i]) / bodies_[i].motion->inverse_mass;
    }
    if (load <= 2 * effect) return false;
    for (std::size_t i = 0; i < links_.size(); ++i) {
        ContactConstraint& c = links_[i].constraint;
        c.crushing = pushes_[i] > lesser(hardest / 8, resting_margin * c.mass);
    }
    return true;
}

// A crusher can leave a line of bodies that is longer than the room that it gives back. This slides them off each
// other.
void Island::sidestep(const BodyTable& table) {
    for (const Link& link : anchored(Anchor::moving, Anchor::stopped)) {
        const float sunk = link.constraint.overlap(members_[link.a].motion, members_[link.b].motion);
        if (link.constraint.crushing && (link.anchor == Anchor::moving || sunk > resting_margin)) return;
    }
    for (const Link& link : links_) {
        if (link.anchor != Anchor::none || !link.constraint.crushing) continue;
        // In a straight line, a body's two neighbours would send it opposite ways.
        if (members_[link.a].has_sidestepped || members_[link.b].has_sidestepped) continue;
        const Body& a = table.body(members_[link.a].number);
        const Body& b = table.body(members_[link.b].number);
        const Vec2 across = link.constraint.normal.perpendicular();
        const Vec2 aside = dot(a.pos - b.pos, across) < 0 ? -across : across;
        for (const auto& [member, way] : {std::pair{link.a, aside}, {link.b, -aside}}) {
            members_[member].has_sidestepped = true;
            SolverBody& motion = members_[member].motion;
            motion.shift += way * (creep * lesser(thickness(a), thickness(b)));
            motion.vel -= way * lesser(0, dot(motion.vel, way));
        }
    }
}

}  // namespace rondo::detail
