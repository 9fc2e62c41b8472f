#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/active_set.hpp>
#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/arcade/energy.hpp>
#include <rondo/physics/arcade/heap_solver.hpp>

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

    /// What one island has of a step's members and constraints.
    struct Part {
        std::span<const std::uint32_t> members;  ///< With its anchors.
        std::span<const PairRun> runs;           ///< Its pairs of grains.
        std::span<Link> links;                   ///< In the order of their anchors.
        std::uint32_t constraints = 0;           ///< Of both kinds.
    };

    /// An island with more constraints is a heap, and is solved by `HeapSolver`.
    static constexpr std::size_t most_scalar = 1024;

    /// Solves one island, and writes its impulses to `contacts`.
    void solve(const Part& part, std::span<Member> members, Grains& grains, const BodyTable& table,
               const SolverSettings& settings, std::vector<BodyContact>& contacts);

private:
    struct Traits {
        float drive = 0;  // the speed of its fastest anchor
        bool bouncy = false;
        bool was_crushed = false;
    };
    struct Outcome {
        bool settled = true;
        bool squeezed = false;
        float carried = 1;    // the share of the impulses that the next step starts from
        float unparted = 0;   // for a heap, the most that its last pass moved a pair, in pixels
        bool jammed = false;  // for a heap, whether its anchors pushed on to little effect
    };

    void once(std::span<Link> links, auto step) {
        Member* const members = members_.data();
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

    [[nodiscard]] bool is_held() const { return !links_.empty() && links_.back().anchor != Anchor::none; }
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

    // In heap.cpp.
    void solve_as_heap(const SolverSettings& settings, Outcome& outcome);
    void promote_grains(const SolverSettings& settings);

    // In mass_ratio.cpp.
    static constexpr float high_mass_ratio = 32;
    [[nodiscard]] float mass_ratio() const;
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

    Part part_;
    std::span<Link> links_;
    Grains* grains_ = nullptr;
    std::vector<BodyContact>* contacts_ = nullptr;
    bool is_heap_ = false;
    std::span<Member> members_;
    std::size_t most_passes_ = 0;
    std::vector<DynamicBody> bodies_;
    std::vector<Vec2> shifts_;   // by dynamic body
    std::vector<float> pushes_;  // by link
    ActiveSetSolver exact_;
    HeapSolver heap_;
    std::vector<HeapSolver::Constraint> stage_;
    std::vector<Link> promoted_;
};

}  // namespace rondo::detail
