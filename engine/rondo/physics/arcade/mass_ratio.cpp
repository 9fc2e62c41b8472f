// A light body between a heavy one and a wall passes on only its own small share of the load in each pass, so the heavy
// one would sink through it. These parts of `Island` finish such a solution all at once, or else leave it as it is.
#include <algorithm>
#include <limits>

#include <rondo/physics/arcade/island.hpp>

namespace rondo::detail {
namespace {

constexpr double no_bound = std::numeric_limits<double>::infinity();

// This bounds what an island costs when it has no answer, or one that is too hard to find.
int exact_passes(std::size_t links) { return static_cast<int>(std::min(16 * links, 16 * Island::most_scalar / links)); }

}  // namespace

float Island::mass_ratio() const {
    float least = bodies_[0].motion->inverse_mass;
    float most = least;
    for (const DynamicBody& body : bodies_) {
        least = lesser(least, body.motion->inverse_mass);
        most = greater(most, body.motion->inverse_mass);
    }
    return most / least;
}

// Whether the passes, which have `settled` or not, cannot be trusted with it.
bool Island::has_high_mass_ratio(bool settled) const {
    // Past the greater ratio, rounding in a large impulse makes a light body look settled when it is not.
    return is_held() && links_.size() <= most_scalar && mass_ratio() > (settled ? 4096 : high_mass_ratio);
}

void Island::list_exact_bodies() {
    exact_.clear();
    for (const DynamicBody& body : bodies_) exact_.add_body(body.motion->inverse_mass);
}

// Says whether it did.
bool Island::finish_velocities() {
    list_exact_bodies();
    for (const Link& link : links_) {
        const ContactConstraint& c = link.constraint;
        const Member& a = members_[link.a];
        const Member& b = members_[link.b];
        const Vec2 vel = a.motion.vel - b.motion.vel;
        exact_.add_row({a.listed, b.listed, c.normal, c.least_speed - dot(vel, c.normal), -c.support.x, no_bound});
        if (c.friction == 0) continue;
        const Vec2 tangent = c.normal.perpendicular();
        const double grip = greater(c.friction * (c.support.x + c.bounced), std::fabs(c.support.y));
        exact_.add_row({a.listed, b.listed, tangent, -dot(vel, tangent), -grip - c.support.y, grip - c.support.y});
    }
    if (!exact_.solve(1e-3, exact_passes(links_.size()))) return false;

    for (std::uint32_t i = 0; i < bodies_.size(); ++i) bodies_[i].motion->vel += exact_.change(i + 1);
    auto row = exact_.rows().begin();
    for (Link& link : links_) {
        ContactConstraint& c = link.constraint;
        c.support.x += static_cast<float>(row++->impulse);
        if (c.friction != 0) c.support.y += static_cast<float>(row++->impulse);
    }
    return true;
}

// Likewise.
bool Island::finish_positions(const BodyTable& table) {
    list_exact_bodies();
    for (const Link& link : links_) {
        const ContactConstraint& c = link.constraint;
        const Member& a = members_[link.a];
        const Member& b = members_[link.b];
        exact_.add_row({a.listed, b.listed, c.normal, c.overlap(a.motion, b.motion), -c.pushed, no_bound});
    }
    if (!exact_.solve(contact_skin / 16, exact_passes(links_.size()))) return false;
    // A constraint holds only near where it was made. The way out of a narrow wedge lies far beyond that.
    for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
        if (exact_.change(i + 1).length() > thickness(table.body(bodies_[i].number))) return false;
    }

    for (std::uint32_t i = 0; i < bodies_.size(); ++i) bodies_[i].motion->shift += exact_.change(i + 1);
    for (std::size_t i = 0; i < links_.size(); ++i)
        links_[i].constraint.pushed += static_cast<float>(exact_.rows()[i].impulse);
    return true;
}

}  // namespace rondo::detail
