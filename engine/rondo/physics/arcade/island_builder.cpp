#include <algorithm>
#include <numeric>
#include <utility>

#include <rondo/physics/arcade/island_builder.hpp>

namespace rondo::detail {

void IslandBuilder::clear(std::uint32_t bodies) {
    member_of_.resize(bodies);
    // The first member is a blank, as the first grain is.
    members_.assign(1, {.number = ~0U});
    links_.clear();
    grains_.clear();
    faces_.clear();
}

std::uint32_t IslandBuilder::add_body(std::uint32_t number, const SolverBody& motion) {
    const auto index = static_cast<std::uint32_t>(members_.size());
    if (motion.inverse_mass > 0) {
        const std::uint32_t known = member_of_[number];
        if (known < index && members_[known].number == number) return known;
        member_of_[number] = index;
    }
    members_.emplace_back(motion, number);
    return index;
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

void IslandBuilder::Sorted::sort(std::size_t count, std::size_t keys, auto key_of) {
    items.resize(count);
    starts.assign(keys + 2, 0);
    for (std::uint32_t i = 0; i < count; ++i) ++starts[key_of(i) + 2];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) start = total += start;
    for (std::uint32_t i = 0; i < count; ++i) items[starts[key_of(i) + 1]++] = i;
}

inline std::uint32_t IslandBuilder::root_of(std::uint32_t member) {
    while (roots_[member] != member) member = roots_[member] = roots_[roots_[member]];
    return member;
}

inline void IslandBuilder::join(std::uint32_t a, std::uint32_t b) {
    if (roots_[a] == roots_[b]) return;
    a = root_of(a);
    b = root_of(b);
    roots_[std::max(a, b)] = std::min(a, b);
}

std::uint32_t IslandBuilder::number_islands() {
    roots_.resize(members_.size());
    std::iota(roots_.begin(), roots_.end(), 0);
    // A join is a branch that cannot be foreseen, so grains are joined in rounds that have none. Each hangs the later
    // root of every pair on the earlier, and keeps the pairs that are still apart, as when two had the same later root.
    std::uint32_t* const roots = roots_.data();
    const auto flatten = [&] {
        for (std::uint32_t& root : roots_) root = roots[root];
    };
    unjoined_.resize(std::max(unjoined_.size(), grains_.pairs.size()));
    PairKey* const first = unjoined_.data();
    PairKey* end = first;
    const auto keep_if_apart = [&](std::uint32_t a, std::uint32_t b) {
        *end = PairKey{std::min(a, b)} << 32 | std::max(a, b);
        end += a != b;
    };
    for (const GrainPair& pair : grains_.pairs) roots[pair.b] = pair.a;
    flatten();
    for (const GrainPair& pair : grains_.pairs) keep_if_apart(roots[pair.a], roots[pair.b]);
    for (int round = 0; round < 2 && end != first; ++round) {
        const std::span<const PairKey> apart(first, std::exchange(end, first));
        for (const PairKey pair : apart) roots[second_of(pair)] = first_of(pair);
        flatten();
        for (const PairKey pair : apart) keep_if_apart(roots[first_of(pair)], roots[second_of(pair)]);
    }
    for (const PairKey pair : std::span(first, end)) join(first_of(pair), second_of(pair));
    for (const Link& link : links_) join(link.a, link.b);
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < roots_.size(); ++i) roots_[i] = roots_[i] == i ? count++ : roots_[roots_[i]];
    return count;
}

void IslandBuilder::solve(const BodyTable& table, const SolverSettings& settings, std::vector<BodyContact>& contacts) {
    remove_ghost_collisions(table, contacts);

    constexpr std::uint32_t anchors = static_cast<std::uint32_t>(Anchor::fixed) + 1;
    const std::uint32_t islands = number_islands();
    members_by_island_.sort(members_.size(), islands, [&](std::uint32_t i) { return roots_[i]; });
    const auto island_of_pair = [roots = roots_.data(), pairs = grains_.pairs.data()](std::uint32_t i) {
        return roots[pairs[i].a];
    };
    runs_.clear();
    for (std::uint32_t begin = 1, end = 1; begin < grains_.pairs.size(); begin = end) {
        const std::uint32_t island = island_of_pair(begin);
        while (end < grains_.pairs.size() && island_of_pair(end) == island) ++end;
        runs_.push_back({begin, end});
    }
    runs_by_island_.sort(runs_.size(), islands, [&](std::uint32_t i) { return island_of_pair(runs_[i].begin); });
    links_by_island_.sort(links_.size(), std::size_t{anchors} * islands, [&](std::uint32_t i) {
        return anchors * roots_[links_[i].a] + static_cast<std::uint32_t>(links_[i].anchor);
    });

    for (std::uint32_t island = 0; island < islands; ++island) {
        island_runs_.clear();
        island_links_.clear();
        for (const std::uint32_t i : links_by_island_.with(anchors * island, anchors))
            island_links_.push_back(links_[i]);
        auto constraints = static_cast<std::uint32_t>(island_links_.size());
        for (const std::uint32_t i : runs_by_island_.with(island)) {
            island_runs_.push_back(runs_[i]);
            constraints += runs_[i].end - runs_[i].begin;
        }
        if (constraints == 0) continue;
        island_.solve({members_by_island_.with(island), island_runs_, island_links_, constraints}, members_, grains_,
                      table, settings, contacts);
    }
}

}  // namespace rondo::detail
