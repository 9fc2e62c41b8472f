#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/constraint.hpp>
#include <rondo/physics/stage.hpp>

namespace rondo::detail {

/// What a sub-step is solved with.
struct SolverSettings {
    float dt;
    Vec2 fall;         ///< What gravity adds to a velocity.
    float least_blow;  ///< A slower approach is weight, and does not bounce.
    int iterations;
};

/// The constraints that share a body. Each connected set is solved by itself, for as many passes as it needs.
class Islands {
public:
    /// A body in an island.
    struct Member {
        Mover mover;
        std::uint32_t number;
        std::uint32_t root;            ///< A member nearer to the one that stands for the island.
        std::uint32_t first_face = 0;  ///< In `faces_`, from 1.
    };
    /// A constraint between two members.
    struct Link {
        Constraint constraint;
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t contact;
        bool corner;
    };

    /// Empties it, for a stage with so many bodies.
    void clear(std::uint32_t bodies);
    /// Starts to fetch what `enlist` will read.
    void expect(std::uint32_t number) const {
        if (number < member_of_.size()) prefetch(&member_of_[number]);
    }
    /// The member for a body. One that cannot be pushed is a new member each time, so that it joins nothing together.
    std::uint32_t enlist(std::uint32_t number, const Mover& mover);
    void join(const Link& link, const Actor& a, const Actor& b);
    /// Solves them all. It may correct the normal and depth of their contacts.
    void solve(const Stage& stage, const SolverSettings& settings, std::span<BodyContact> contacts);

    [[nodiscard]] std::span<const Member> members() const { return members_; }
    /// Once solved.
    [[nodiscard]] std::span<const Link> links() const { return by_island_; }

private:
    // One of a member's links with a shape that has flat sides.
    struct Face {
        std::uint32_t link;
        std::uint32_t next;
    };

    std::uint32_t root_of(std::uint32_t member);
    void hide_seams(const Stage& stage, std::span<BodyContact> contacts);
    void solve_one(std::span<Link> links, const SolverSettings& settings);

    std::vector<std::uint32_t> member_of_;  // by body; true only where that member names the body in turn
    std::vector<Member> members_;
    std::vector<Link> links_;
    std::vector<Face> faces_;
    std::vector<Link> by_island_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace rondo::detail
