#include <algorithm>
#include <atomic>
#include <utility>

#include <rondo/physics/parallel/workers.hpp>
#include <rondo/physics/rigid/step/rigid_islands.hpp>

namespace rondo::detail {
namespace {

inline void weigh(RigidIsland& island, const Motion& motion, const RigidMember& member, const Slot& slot,
                  Vec2 gravity) {
    island.top = lesser(island.top, dot(motion.center, gravity));
    island.bottom = greater(island.bottom, dot(motion.center, gravity));
    island.total_thickness += motion.thickness;
    island.lightest = greater(island.lightest, member.inverse_mass);
    island.heaviest = lesser(island.heaviest, member.inverse_mass);
    island.firmness = std::max<int>(island.firmness, slot.firmness);
    island.total_firmness += slot.firmness;
}

// A heavy body crushes a light one by the square of a sub-step, from the very first step in which they meet.
void choose_level(RigidIsland& island, const StepTime& time) {
    int level = 0;
    for (const float ratio : {12.0f, 40.0f, 120.0f, 300.0f}) level += island.lightest > ratio * island.heaviest ? 1 : 0;
    // A large one is not swayed by the few that join it.
    if (island.constraints() > RigidIsland::large) {
        level = 0;
        island.firmness = static_cast<int>(island.total_firmness / island.bodies.size());
    }
    // A deep one must be firm before it sags. Made so afterwards, it would be thrown up by the overlap that it had.
    const float thickness = greater(island.total_thickness / static_cast<float>(island.bodies.size()), contact_skin);
    const float slowness = time.dt / (tau * contact_stiffness * static_cast<float>(time.sub_steps));
    const float sag = (island.bottom - island.top) / thickness * slowness * slowness;
    const float strain = sag / tolerated_sag(thickness) * (island.constraints() > RigidIsland::large ? 0.25f : 0.5f);
    level = std::max(level, strain > 16 ? 3 : strain > 4 ? 2 : strain > 1 ? 1 : 0);

    constexpr int unit = RigidIsland::steps_a_level;
    island.level = std::min(std::max(level, (island.firmness + unit - 10) / unit), island.highest_level());
}

}  // namespace

inline std::uint32_t RigidIslands::root(std::uint32_t head) {
    while (parents_[head] != head) head = parents_[head] = parents_[parents_[head]];
    return head;
}

// Gives each island found its runs, which start out empty, and lists them kind by kind.
void RigidIslands::lay_out(const StepTime& time) {
    unsigned kinds = 0;
    for (RigidIsland& island : found_) {
        choose_level(island, time);
        kinds |= 1U << island.kind();
    }
    islands.clear();
    batches.clear();
    RigidIsland last;
    const auto after = [](RigidIsland::Run before, RigidIsland::Run own) {
        return RigidIsland::Run{before.end, before.end + own.size()};
    };
    for (int kind = 0; kinds >> kind != 0; ++kind) {
        constexpr std::uint32_t batch_size = 1536;
        std::uint32_t filled = batch_size;
        for (std::size_t i = 0; (kinds >> kind & 1) != 0 && i < found_.size(); ++i) {
            RigidIsland& island = found_[i];
            if (island.bodies.size() == 0 || island.kind() != kind) continue;
            const std::uint32_t size = island.bodies.size() + island.constraints();
            const auto count = static_cast<std::uint32_t>(islands.size());
            if (filled + size > batch_size) batches.push_back({count, count}), filled = 0;
            filled += size;
            ++batches.back().end;
            last = {after(last.bodies, island.bodies), after(last.contacts, island.contacts),
                    after(last.joints, island.joints)};
            last.firmness = island.firmness;
            last.level = island.level;
            islands.push_back(last);
            island = {{last.bodies.begin, last.bodies.begin},
                      {last.contacts.begin, last.contacts.begin},
                      {last.joints.begin, last.joints.begin}};
        }
    }
    bodies.resize(last.bodies.end);
    contacts.resize(last.contacts.end);
    joints.resize(last.joints.end);
}

bool RigidIslands::levels_hold(const BodySet& set, const StepTime& time) {
    const std::span slots = set.slots();
    std::atomic<bool> hold = true;
    parallel_for(static_cast<std::uint32_t>(batches.size()), 4, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t i = batches[begin].begin; i < batches[end - 1].end; ++i) {
            RigidIsland now{islands[i].bodies, islands[i].contacts, islands[i].joints};
            for (const std::uint32_t head : std::span(bodies).subspan(now.bodies.begin, now.bodies.size()))
                weigh(now, set.motions[head], set.members[head], slots[head], time.gravity);
            choose_level(now, time);
            islands[i].firmness = now.firmness;
            if (now.level != islands[i].level) hold = false;
        }
    });
    return hold;
}

void RigidIslands::find(const BodySet& set, const NarrowPhase& narrow, const JointSet& joint_set,
                        const StepTime& time) {
    parents_.resize(set.tags.size());
    places.resize(set.tags.size());
    bool same = std::exchange(version_, narrow.version()) == narrow.version() && solved_ == set.solved;
    const std::span heads = set.solved.empty() ? std::span<const HeadPair>() : joint_set.heads();
    same = same && joint_links_.size() == heads.size();
    joint_links_.resize(heads.size());
    for (std::size_t i = 0; i < heads.size(); ++i) {
        const auto [a, b] = heads[i];
        const HeadPair link{set.is(a, PieceTag::solved) ? a : no_slot, set.is(b, PieceTag::solved) ? b : no_slot};
        same = std::exchange(joint_links_[i], link) == link && same;
    }
    // In a calm world the same bodies touch from one step to the next.
    if (same && levels_hold(set, time)) return;
    solved_ = set.solved;

    // Calls `visit(run, list, number, link)` on each constraint that has a body to move.
    const auto each_link = [&](auto&& visit) {
        const HeadPair* const links = narrow.links().data();
        std::uint32_t first = 0;
        for (const NarrowPhase::Block& block : narrow.blocks()) {
            for (std::uint32_t i = first, end = first + block.count; i < end; ++i) {
                if ((links[i].a & links[i].b) != no_slot) visit(&RigidIsland::contacts, contacts, i, links[i]);
            }
            first += NarrowPhase::block_size;
        }
        for (std::uint32_t i = 0; i < joint_links_.size(); ++i) {
            if ((joint_links_[i].a & joint_links_[i].b) != no_slot)
                visit(&RigidIsland::joints, joints, i, joint_links_[i]);
        }
    };

    for (const std::uint32_t head : set.solved) parents_[head] = head;
    each_link([&](auto, auto&, std::uint32_t, HeadPair link) {
        if (link.a == no_slot || link.b == no_slot) return;
        const std::uint32_t a = root(link.a);
        const std::uint32_t b = root(link.b);
        parents_[std::max(a, b)] = std::min(a, b);
    });
    // A parent comes before its children, and so has become the island's number by their turn.
    found_.clear();
    const std::span slots = set.slots();
    for (const std::uint32_t head : set.solved) {
        const bool is_root = parents_[head] == head;
        parents_[head] = is_root ? static_cast<std::uint32_t>(found_.size()) : parents_[parents_[head]];
        RigidIsland& island = is_root ? found_.emplace_back() : found_[parents_[head]];
        ++island.bodies.end;
        weigh(island, set.motions[head], set.members[head], slots[head], time.gravity);
    }
    const auto island_of = [&](HeadPair link) -> RigidIsland& { return found_[parents_[std::min(link.a, link.b)]]; };
    each_link([&](auto run, auto&, std::uint32_t, HeadPair link) { ++(island_of(link).*run).end; });
    lay_out(time);

    for (const std::uint32_t head : set.solved) bodies[places[head] = found_[parents_[head]].bodies.end++] = head;
    each_link([&](auto run, auto& list, std::uint32_t number, HeadPair link) {
        list[(island_of(link).*run).end++] = number;
    });
}

}  // namespace rondo::detail
