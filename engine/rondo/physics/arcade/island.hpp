#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/energy.hpp>
#include <rondo/physics/arcade/stage.hpp>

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
        Mover mover;
        std::uint32_t number;
        std::uint32_t root;            ///< A member nearer to the one that stands for the island.
        std::uint32_t first_face = 0;  ///< In the list that hides seams, from 1.
        bool has_account = false;
        bool has_sidestepped = false;
        bool driven = false;  ///< Whether a kinematic body may have pressed it towards a wall that it was not near.
    };
    /// A constraint between two members.
    struct Link {
        Constraint constraint;
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t contact;
        bool corner;
        Anchor anchor;
    };

    /// Solves `links`, which are in the order of their anchors, and writes their impulses to `contacts`.
    void solve(std::span<Link> links, std::span<Member> members, const Stage& stage, const SolverSettings& settings,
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
        for (Link& link : links) step(link.constraint, members[link.a].mover, members[link.b].mover);
    }
    // Says whether they settled.
    bool repeat(std::span<Link> links, auto step) {
        bool again = true;
        for (std::size_t passes = most_passes_; again && passes > 0; --passes) {
            again = false;
            once(links, [&](Constraint& c, Mover& a, Mover& b) { again |= step(c, a, b); });
        }
        return !again;
    }

    [[nodiscard]] std::span<Link> anchored(Anchor first, Anchor last) const;
    [[nodiscard]] const Mover& anchor_of(const Link& link) const;
    [[nodiscard]] double work(bool with_bounces) const;
    [[nodiscard]] float top_speed(Vec2 Account::* when) const;
    [[nodiscard]] float gravity_spread() const;
    [[nodiscard]] Collision collision(const Traits& traits) const;

    void open_accounts();
    Traits prepare(const SolverSettings& settings);
    bool bounce(float least_blow);
    Outcome solve_velocities(const SolverSettings& settings, const Traits& traits);
    bool solve_positions(const Stage& stage, const SolverSettings& settings, const Traits& traits, bool squeezed);

    // In squeeze.cpp.
    [[nodiscard]] float share_to_carry() const;
    [[nodiscard]] bool overshoots(const Stage& stage) const;
    bool limit_speeds(float limit);
    bool limit_shifts(const Stage& stage, float reach);
    bool find_crush(float least_depth);
    void sidestep(const Stage& stage);

    std::span<Link> links_;
    Member* members_ = nullptr;
    std::size_t most_passes_ = 0;
    std::vector<Account> bodies_;
    std::vector<Vec2> shifts_;   // by account
    std::vector<float> pushes_;  // by link
};

}  // namespace rondo::detail
