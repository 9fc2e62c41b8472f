#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/active_set.hpp>
#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/arcade/energy.hpp>

namespace rondo::detail {

/// The side of a constraint that cannot be pushed. They are solved in this order, so a wall has the last word.
enum class Anchor : std::uint8_t {
    none,     ///< Both bodies are dynamic.
    moving,   ///< It moves in this step.
    stopped,  ///< It is kinematic, and does not.
    fixed,    ///< It is a wall or a tile.
};

/// One connected set of constraints, and the passes that solve it. It keeps only scratch memory between calls.
class Island {
public:
    /// A body in an island.
    struct Member {
        SolverBody motion;
        std::uint32_t number;
        std::uint32_t root;            ///< A member nearer to the one that stands for the island.
        std::uint32_t first_face = 0;  ///< In the list that `remove_ghost_collisions` reads, from 1.
        std::uint32_t listed = 0;      ///< Its place among the island's dynamic bodies, from 1.
        bool has_sidestepped = false;
        bool driven = false;  ///< Whether a kinematic body may have pressed it towards a wall that it was not near.
    };
    /// A constraint between two members.
    struct Link {
        ContactConstraint constraint;
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t contact;
        bool corner;
        Anchor anchor;
    };

    /// Solves `links`, which are in the order of their anchors, and writes their impulses to `contacts`.
    void solve(std::span<Link> links, std::span<Member> members, const BodyTable& table, const SolverSettings& settings,
               std::span<BodyContact> contacts);

private:
    struct Traits {
        float drive = 0;  // the speed of its fastest anchor
        bool bouncy = false;
        bool was_crushed = false;
    };
    struct Outcome {
        bool settled = true;
        bool squeezed = false;
        float carried = 1;  // the share of the impulses that the next step starts from
    };

    void once(std::span<Link> links, auto step) {
        Member* const members = members_;
        for (Link& link : links) step(link.constraint, members[link.a].motion, members[link.b].motion);
    }
    // Says whether they settled.
    bool repeat(std::span<Link> links, auto step) {
        bool again = true;
        for (std::size_t passes = most_passes_; again && passes > 0; --passes) {
            again = false;
            once(links, [&](ContactConstraint& c, SolverBody& a, SolverBody& b) { again |= step(c, a, b); });
        }
        return !again;
    }

    [[nodiscard]] std::span<Link> anchored(Anchor first, Anchor last) const;
    [[nodiscard]] const SolverBody& anchor_of(const Link& link) const;
    [[nodiscard]] double work(bool with_bounces) const;
    [[nodiscard]] float top_speed(Vec2 DynamicBody::* when) const;
    [[nodiscard]] float gravity_spread() const;
    [[nodiscard]] Elasticity elasticity(const Traits& traits) const;
    [[nodiscard]] bool keeps_its_energy(const Traits& traits) const;

    void list_dynamic_bodies();
    Traits prepare(const SolverSettings& settings);
    bool bounce(float bounce_threshold);
    Outcome solve_velocities(const SolverSettings& settings, const Traits& traits);
    bool solve_positions(const BodyTable& table, const SolverSettings& settings, const Traits& traits,
                         const Outcome& outcome);
    void leave_walls();

    // In mass_ratio.cpp.
    [[nodiscard]] bool has_high_mass_ratio(bool settled) const;
    void list_exact_bodies();
    bool finish_velocities();
    bool finish_positions(const BodyTable& table);

    // In squeeze.cpp.
    [[nodiscard]] float share_to_carry() const;
    [[nodiscard]] bool overshoots(const BodyTable& table) const;
    bool limit_speeds(float limit);
    bool limit_shifts(const BodyTable& table, float reach);
    bool find_crush(float least_depth);
    void sidestep(const BodyTable& table);

    std::span<Link> links_;
    Member* members_ = nullptr;
    std::size_t most_passes_ = 0;
    std::vector<DynamicBody> bodies_;
    std::vector<Vec2> shifts_;   // by dynamic body
    std::vector<float> pushes_;  // by link
    ActiveSetSolver exact_;
};

}  // namespace rondo::detail
