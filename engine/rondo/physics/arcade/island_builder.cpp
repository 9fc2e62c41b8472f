#include <rondo/physics/arcade/island_builder.hpp>

namespace rondo::detail {

void IslandBuilder::clear(std::uint32_t bodies) {
    member_of_.resize(bodies);
    members_.clear();
    links_.clear();
    faces_.clear();
}

std::uint32_t IslandBuilder::add_body(std::uint32_t number, const SolverBody& motion) {
    const auto index = static_cast<std::uint32_t>(members_.size());
    if (motion.inverse_mass > 0) {
        const std::uint32_t known = member_of_[number];
        if (known < index && members_[known].number == number) return known;
        member_of_[number] = index;
    }
    members_.emplace_back(motion, number, index);
    return index;
}

inline std::uint32_t IslandBuilder::root_of(std::uint32_t member) {
    while (members_[member].root != member) member = members_[member].root = members_[members_[member].root].root;
    return member;
}

void IslandBuilder::add_link(const Link& link, const CollisionObject& a, const CollisionObject& b) {
    const auto note_face = [&](Member& own, const CollisionObject& other) {
        if (other.shape.is_circle() || own.motion.inverse_mass == 0) return;
        faces_.push_back({static_cast<std::uint32_t>(links_.size()), own.first_face});
        own.first_face = static_cast<std::uint32_t>(faces_.size());
    };
    note_face(members_[link.a], b);
    note_face(members_[link.b], a);
    links_.push_back(link);
    const std::uint32_t root = root_of(link.a);
    members_[root_of(link.b)].root = root;
}

// A body that presses on a floor also overlaps the corner of the next piece, and would catch on it. So whatever lies
// wholly behind a face that the body is on counts as more of that face.
void IslandBuilder::remove_ghost_collisions(const BodyTable& table, std::span<BodyContact> contacts) {
    const auto began_sunk = [&](const Link& link) {
        const CollisionObject a = table.object(members_[link.a].number);
        const CollisionObject b = table.object(members_[link.b].number);
        return gap_along(a.shape.at(a.start), b.shape.at(b.start), link.constraint.normal) < -4 * resting_margin;
    };
    for (std::uint32_t own = 0; own < members_.size(); ++own) {
        const auto outwards = [&](const Link& link) { return link.a == own ? 1.0f : -1.0f; };
        for (std::uint32_t i = members_[own].first_face; i != 0; i = faces_[i - 1].next) {
            Link& seam = links_[faces_[i - 1].link];
            // A few faces are enough to find a floor, and keep a body with thousands of contacts linear.
            int tries = 16;
            for (std::uint32_t j = members_[own].first_face; j != 0 && tries > 0; j = faces_[j - 1].next, --tries) {
                const Link& face = links_[faces_[j - 1].link];
                const Vec2 normal = face.constraint.normal * (outwards(face) * outwards(seam));
                if (face.corner || face.constraint.gap == world_limit || seam.constraint.swept ||
                    normal == seam.constraint.normal)
                    continue;
                const Shape a = table.object(members_[seam.a].number).shape;
                const float gap = gap_along(a, table.object(members_[seam.b].number).shape, normal);
                if (gap < face.constraint.gap - tolerance_at(a.pos)) continue;
                // The floor under a body that is being crushed lies behind the crusher's face, and must still hold it.
                if (face.anchor != Anchor::fixed && began_sunk(face)) continue;
                seam.constraint.support = {};
                if (seam.constraint.gap > resting_margin) {
                    // It has not got that far, so the piece must neither hold it nor be reported.
                    seam.constraint.gap = world_limit;
                    break;
                }
                contacts[seam.contact].normal = seam.constraint.normal = normal;
                contacts[seam.contact].depth = -gap;
                seam.constraint.gap = gap;
                break;
            }
        }
    }
}

void IslandBuilder::solve(const BodyTable& table, const SolverSettings& settings, std::span<BodyContact> contacts) {
    remove_ghost_collisions(table, contacts);

    constexpr std::size_t anchors = static_cast<std::size_t>(Anchor::fixed) + 1;
    const auto key = [&](const Link& link) {
        return anchors * root_of(link.a) + static_cast<std::uint32_t>(link.anchor);
    };
    starts_.assign(anchors * members_.size() + 2, 0);
    for (const Link& link : links_) ++starts_[key(link) + 2];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts_) start = total += start;
    by_island_.resize(links_.size());
    for (const Link& link : links_) by_island_[starts_[key(link) + 1]++] = link;

    for (std::uint32_t begin = 0; begin < by_island_.size();) {
        const std::uint32_t end = starts_[anchors * (root_of(by_island_[begin].a) + 1)];
        island_.solve(std::span(by_island_).subspan(begin, end - begin), members_, table, settings, contacts);
        begin = end;
    }
}

}  // namespace rondo::detail
