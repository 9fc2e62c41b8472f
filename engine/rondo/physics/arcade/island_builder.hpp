#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/base/always_inline.hpp>
#include <rondo/physics/arcade/island.hpp>

namespace rondo::detail {

/// The constraints that share a body. Each connected set is solved by itself, for as many passes as it needs.
class IslandBuilder {
public:
    using Member = Island::Member;
    using Link = Island::Link;

    /// Empties it, for a table of so many bodies.
    void clear(std::uint32_t bodies);
    /// Starts to fetch what `add_body` will read.
    void prefetch_body(std::uint32_t number) const {
        if (number < member_of_.size()) prefetch(&member_of_[number]);
    }
    /// The member for a body. One that cannot be pushed is a new member each time, so that it joins nothing together.
    std::uint32_t add_body(std::uint32_t number, const SolverBody& motion);
    void add_link(const Link& link, const CollisionObject& a, const CollisionObject& b);
    /// The member for a grain, which has the same number among `grains()`. All come before any `add_body`.
    RONDO_ALWAYS_INLINE std::uint32_t add_grain(std::uint32_t number, const Body& body, BodyId id) {
        Member& member = members_.emplace_back();
        member.motion.vel = body.vel;
        member.motion.inverse_mass = 1 / body.mass;
        member.motion.gravity_scale = body.gravity_scale;
        member.number = number;
        return member_of_[number] = grains_.add(body, id);
    }
    [[nodiscard]] Grains& grains() { return grains_; }
    /// Solves them all, and completes their contacts, whose normal and depth it may correct.
    void solve(const BodyTable& table, const SolverSettings& settings, std::vector<BodyContact>& contacts);

    [[nodiscard]] std::span<const Member> members() const { return members_; }

private:
    // One of a member's links with a shape that has flat sides.
    struct Face {
        std::uint32_t link;
        std::uint32_t next;
    };

    // A list in the order of some key, by a counting sort.
    struct Sorted {
        std::vector<std::uint32_t> items;
        std::vector<std::uint32_t> starts;

        void sort(std::size_t count, std::size_t keys, auto key_of);
        [[nodiscard]] std::span<const std::uint32_t> with(std::uint32_t key, std::uint32_t keys = 1) const {
            return {items.data() + starts[key], items.data() + starts[key + keys]};
        }
    };

    std::uint32_t root_of(std::uint32_t member);
    void join(std::uint32_t a, std::uint32_t b);
    std::uint32_t number_islands();
    void remove_ghost_collisions(const BodyTable& table, std::span<BodyContact> contacts);

    std::vector<std::uint32_t> member_of_;  // by body; true only where that member names the body in turn
    std::vector<Member> members_;
    std::vector<std::uint32_t> roots_;  // by member, an earlier one of its island; in the end, the island's number
    std::vector<Link> links_;
    Grains grains_;
    std::vector<PairKey> unjoined_;  // pairs of roots
    std::vector<PairRun> runs_;
    std::vector<Face> faces_;
    Sorted members_by_island_;
    Sorted runs_by_island_;
    Sorted links_by_island_;
    std::vector<PairRun> island_runs_;
    std::vector<Link> island_links_;
    Island island_;
};

}  // namespace rondo::detail
