#pragma once

#include <cstdint>
#include <span>
#include <vector>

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
    /// Solves them all, and completes their contacts, whose normal and depth it may correct.
    void solve(const BodyTable& table, const SolverSettings& settings, std::span<BodyContact> contacts);

    [[nodiscard]] std::span<const Member> members() const { return members_; }

private:
    // One of a member's links with a shape that has flat sides.
    struct Face {
        std::uint32_t link;
        std::uint32_t next;
    };

    std::uint32_t root_of(std::uint32_t member);
    void remove_ghost_collisions(const BodyTable& table, std::span<BodyContact> contacts);

    std::vector<std::uint32_t> member_of_;  // by body; true only where that member names the body in turn
    std::vector<Member> members_;
    std::vector<Link> links_;
    std::vector<Face> faces_;
    std::vector<Link> by_island_;
    std::vector<std::uint32_t> starts_;
    Island island_;
};

}  // namespace rondo::detail
