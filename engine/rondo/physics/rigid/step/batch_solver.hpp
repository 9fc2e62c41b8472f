#pragma once

#include <span>
#include <vector>

#include <rondo/physics/rigid/step/bundles.hpp>
#include <rondo/physics/rigid/step/rigid_islands.hpp>

namespace rondo::detail {

/// What the batches of a step share. Each writes only what belongs to its own islands.
struct SolverInput {
    BodySet& bodies;
    const PieceTree& tree;
    NarrowPhase& narrow;
    JointSet& joints;
    RigidIslands& islands;
    StepTime time;
};

/// Solves a batch of islands, moves their bodies, and decides whether they sleep. Each thread needs its own.
class BatchSolver {
public:
    void run(const SolverInput& input, std::span<RigidIsland> islands);

private:
    // What only scalar code needs of a body.
    struct Local {
        const RigidBody* body = nullptr;  // none for a tile or the world
        float restitution = 0;
        float strictness = 0;  // 1 over the sag that it tolerates
        std::uint32_t island = 0;
        float leverage = 0;     // the sum of its joints' forces times their arms
        float arm_squared = 0;  // of the longest
        bool jointed = false;
        bool pressed = false;  // whether it is deep in something that cannot move
    };
    // What an island's constraints have shown.
    struct Verdict {
        float worst_strain = 0;
        float total_strain = 0;
        bool restless = false;
    };
    // Where a joint's constraint came from.
    struct Source {
        std::uint32_t joint;
        std::uint32_t force;
    };

    // A body with a joint, in a batch that is mostly contacts.
    struct Jointed {
        std::uint32_t body;
        FourFloats velocity;  // before a pass over the joints
    };

    void add_bodies(std::span<const RigidIsland> islands);
    [[nodiscard]] std::uint32_t add_immovable(std::uint32_t piece, std::uint32_t partner);
    void add_contacts(RigidIsland::Run run);
    void add_joint(std::uint32_t index);
    PointConstraint& add_point(std::uint32_t index, std::uint32_t a, std::uint32_t b, Vec2 arm_a, Vec2 arm_b,
                               Vec2 apart);
    void steady_jointed_bodies();
    void run_joints(auto pass_of);
    void iterate(int sub_steps, bool mostly_contacts);
    void note_strain(std::uint32_t a, std::uint32_t b, float sag) {
        Verdict& verdict = verdicts_[locals_[a].island];
        const float strain = sag * greater(locals_[a].strictness, locals_[b].strictness);
        if (strain > verdict.worst_strain) verdict.worst_strain = strain;
        verdict.total_strain += strain;
    }
    void read_contacts();
    void bounce(const ContactBundle& bundle, std::uint32_t lane, float restitution);
    void read_forces(std::uint32_t index, std::size_t& next_point, std::size_t& next_row);
    float follow(Vec2& point, std::uint32_t head) const;
    void read_joints(RigidIsland::Run run);
    void write_back(RigidIsland& island, const Verdict& verdict, PairTester& tester);

    const SolverInput* input_ = nullptr;
    SolverView view_;
    float joint_sag_ = 0;  // for each unit of force and of inverse mass
    std::uint32_t first_body_ = 0;
    std::uint32_t movable_ = 0;
    std::uint32_t count_ = 0;
    std::vector<FourFloats> velocities_, shifts_, masses_, surfaces_, pushes_, drags_, unbound_, poses_;
    std::vector<Jointed> jointed_;
    std::vector<Local> locals_;
    std::vector<Verdict> verdicts_;

    Bundles<ContactBundle> contacts_;
    Bundles<PointBundle> point_bundles_;
    Bundles<RowBundle> row_bundles_;
    std::vector<PointConstraint> points_;
    std::vector<RowConstraint> rows_;
    std::vector<Source> point_sources_, row_sources_;
};

}  // namespace rondo::detail
