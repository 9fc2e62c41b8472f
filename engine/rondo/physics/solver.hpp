#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/stage.hpp>

namespace rondo::detail {

/// Turns a sub-step's pairs into contacts, and bounces, stops and parts the solid ones.
///
/// Bounces are exchanged a pair at a time, which keeps energy and momentum exactly. What still closes after them is
/// stopped by sequential impulses that start from the last tick's, so that piles come to rest. Overlap is then pushed
/// out of the positions alone, and adds no speed.
class Solver {
public:
    /// What a sub-step is solved with.
    struct Settings {
        float dt;
        Vec2 gravity;
        int iterations;
    };

    /// A body that was pushed so far that it may have passed through something.
    struct Shove {
        std::uint32_t number;
        Vec2 from;
    };

    /// `swept` and `earlier`, the last sub-step's contacts, are in the order of `pairs`, as `contacts` will be.
    void run(const Stage& stage, std::span<const PairKey> pairs, std::span<const Meeting> swept,
             std::span<const BodyContact> earlier, const Settings& settings, std::vector<BodyContact>& contacts);
    /// Those of the last run.
    [[nodiscard]] std::span<const Shove> shoves() const { return shoves_; }

private:
    // The first two are for whichever pair is being solved alone.
    struct Mover {
        Vec2 vel{};
        Vec2 shift{};
        float lightness = 0;  // one over its mass
        std::uint32_t number = 0;
        std::uint32_t island = 0;      // another mover of its island, or itself at the root
        std::uint32_t first_face = 0;  // in `faces_`, from 1
    };
    struct Constraint {
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t contact = 0;
        Vec2 normal;
        float gap;
        float mass;
        float restitution;
        float friction;
        float least_speed = 0;  // apart, along the normal
        float bounce = 0;
        Vec2 support{};
        float push = 0;
        bool swept = false;
        bool corner = false;
    };
    // One of a mover's constraints with a shape that has flat sides.
    struct Face {
        std::uint32_t constraint;
        PairKey pair;
        std::uint32_t next;
    };

    [[nodiscard]] Mover mover_for(std::uint32_t number, const Actor& actor) const;
    std::uint32_t enlist(std::uint32_t number, const Actor& actor);
    [[nodiscard]] Constraint constraint_for(const Meeting& meeting, const Actor& a, const Actor& b, std::uint32_t first,
                                            std::uint32_t second) const;
    void solve_alone(const Meeting& meeting, const Actor& a, const Actor& b, Vec2 support, BodyContact& contact);
    void defer(const Meeting& meeting, const Actor& a, const Actor& b, Vec2 support, std::uint32_t contact);
    std::uint32_t island_of(std::uint32_t mover);
    void solve_islands(std::span<BodyContact> contacts);
    void write_back(const Mover& mover);
    void hide_seams(std::span<BodyContact> contacts);
    void solve(std::span<Constraint> constraints, int iterations);
    void bounce(std::span<Constraint> constraints, int iterations);
    void stop(std::span<Constraint> constraints, int iterations);
    void part(std::span<Constraint> constraints, int iterations);
    void apply(const Constraint& constraint, Vec2 Mover::* what, Vec2 impulse);
    [[nodiscard]] Vec2 relative(const Constraint& constraint, Vec2 Mover::* what) const;

    const Stage* stage_ = nullptr;
    Settings settings_{};
    std::vector<std::uint32_t> mover_of_;  // by body; all 0 between runs
    std::vector<bool> paired_;             // by body
    std::vector<bool> shared_;             // by body: whether it is in several pairs
    std::vector<Mover> movers_;
    std::vector<Constraint> constraints_;
    std::vector<Constraint> by_island_;
    std::vector<std::uint32_t> island_starts_;
    std::vector<Shove> shoves_;
    std::vector<Face> faces_;
};

}  // namespace rondo::detail
