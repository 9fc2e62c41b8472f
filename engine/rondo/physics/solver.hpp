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

    /// `swept` and `earlier`, the last sub-step's contacts, are in the order of `pairs`, as `contacts` will be.
    void run(const Stage& stage, std::span<const PairKey> pairs, std::span<const Meeting> swept,
             std::span<const BodyContact> earlier, const Settings& settings, std::vector<BodyContact>& contacts);

private:
    // The first stands for all that is at rest and cannot be pushed.
    struct Mover {
        Vec2 vel{};
        Vec2 shift{};
        float lightness = 0;  // one over its mass
        std::uint32_t number = 0;
        std::uint32_t constraints = 0;
        std::uint32_t first_face = 0;  // in `faces_`, from 1
    };
    struct Constraint {
        std::uint32_t a;
        std::uint32_t b;
        std::uint32_t contact;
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

    std::uint32_t mover(std::uint32_t number, const Actor& actor);
    void constrain(const Meeting& meeting, const Actor& a, const Actor& b, std::uint32_t contact, Vec2 support);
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
    std::vector<Mover> movers_;
    std::vector<Constraint> constraints_;
    std::vector<Constraint> coupled_;
    std::vector<Face> faces_;
};

}  // namespace rondo::detail
