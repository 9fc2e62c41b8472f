#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/grains.hpp>
#include <rondo/physics/parallel/lanes.hpp>

namespace rondo::detail {

/// A body's velocity, and its shift as a speed.
struct HeapBody {
    Vec2 vel{};
    Vec2 drift{};
};

/// As many as fill the widest vector.
struct alignas(64) HeapBodies : std::array<HeapBody, 4> {};

/// Contacts side by side, sixteen to a row. They are kept in several arrays, so that a pass touches only what it needs.
/// An impulse is divided by its contact's effective mass, which makes it a change of speed.
struct HeapRows {
    template <class T>
    struct alignas(64) Of : std::array<T, most_lanes> {};
    using Lanes = Of<float>;

    struct Contacts {
        Of<std::uint32_t> a;
        Of<std::uint32_t> b;
        Lanes normal_x;
        Lanes normal_y;
        Lanes share_a;  ///< Of a change in their relative speed.
        Lanes share_b;
        Lanes least_speed;
        Lanes least_drift;  ///< The overlap, as a speed.
    };
    struct Impulses {
        Lanes along;  ///< On the velocities.
        Lanes push;   ///< On the drifts.
    };
    struct Grips {
        Lanes friction;
        Lanes bounced;
    };
    struct Sources {
        Of<std::uint32_t> index;
        Lanes mass;
    };

    std::vector<Contacts> contacts;
    std::vector<Grips> grips;
    std::vector<Sources> sources;
    /// After the last pass, and after the one before. A pass writes over the older, and then they change places.
    std::vector<Impulses> impulses, older_impulses;
    std::vector<Lanes> across, older_across;  ///< Likewise, those of friction.

    void resize(std::size_t count);
};

/// Solves the velocities and the overlap of a large island together, many contacts at a time.
///
/// Plain passes carry a load through a heap as heat spreads, so a heap twice as deep needs four times as many. Here
/// each pass goes on the way that the last one went (Nesterov's momentum), and the load travels as a wave does. The
/// contacts are coloured so that those of one colour share no body, and their order then changes nothing.
class HeapSolver {
public:
    /// The share of their old overlap that two grains keep for a later step. These passes reach far, and more would
    /// shake the heap.
    static constexpr float overlap_kept = 0.75f;

    /// A contact is restless if a pass changes its speed or its drift by more than these, in pixels a second.
    static constexpr float restless_speed = 0.1f;
    static constexpr float restless_drift = 1;

    /// What the last pass still changed.
    struct Residual {
        std::uint32_t restless = 0;  ///< How many contacts were.
        float drift = 0;             ///< The most that it added to a contact's.
        float load = 0;              ///< How much it added to the pushes of anchors, in all.
    };
    /// A constraint between two bodies, one of which may be an anchor.
    struct Constraint {
        ContactConstraint* constraint;
        const SolverBody* motion_a;
        const SolverBody* motion_b;
        std::uint32_t a;
        std::uint32_t b;
    };

    /// Starts on some of `count` bodies, whose velocities the caller then sets. Body 0 is a blank. It borrows the list,
    /// which is in order. Friction acts only if they are `rough`.
    void begin(std::size_t count, std::span<const std::uint32_t> chosen, float dt, bool rough);
    [[nodiscard]] HeapBody& body(std::uint32_t number) { return bodies_[number / 4][number % 4]; }
    /// Calls `visit(number, change)` with what the last pass added to the drift of each body, and of some others.
    void each_last_move(auto&& visit) const {
        for (std::size_t i = 0; i < used_.size(); ++i) {
            for (std::uint32_t j = 0; j < 4; ++j)
                visit(4 * used_[i] + j, bodies_[used_[i]][j].drift - older_bodies_[i][j].drift);
        }
    }
    /// Adds pairs of grains, whose numbers are those of their bodies, and applies their support. Call it first.
    void add(const Grains& grains, std::span<const PairRun> runs);
    /// Likewise, constraints, which it borrows. In each pass they follow all that were added before.
    void add(std::span<const Constraint> constraints);
    /// Stops once all but a few contacts are at rest, and writes the impulses to the pairs and the constraints.
    Residual solve(Grains& grains, int most_passes);

private:
    // The last colour takes what is left over, and its contacts are solved in turn.
    static constexpr int colours = 32;

    struct RowRun {
        std::uint32_t begin;
        std::uint32_t end;
        bool in_turn;
    };

    void colour(std::size_t count, auto&& each_contact);
    std::span<const RowRun> lay_out();
    void warm_start(RowRun run);

    std::span<const std::uint32_t> chosen_;
    float dt_ = 0;
    bool rough_ = false;
    std::vector<HeapBodies> bodies_;
    std::vector<std::uint32_t> used_;       // of those
    std::vector<HeapBodies> older_bodies_;  // as `used_`
    std::vector<std::uint32_t> taken_;      // by body, a bit for each colour that its contacts have
    std::vector<std::uint32_t> coloured_;   // `room_` for the sources of each colour, and then for those of the last
    std::size_t room_ = 0;
    std::array<std::uint32_t, colours> counts_{};
    std::vector<ContactConstraint*> constraints_;  // after a null
    std::vector<RowRun> runs_;
    std::uint32_t grain_rows_ = 0;
    HeapRows rows_;
};

}  // namespace rondo::detail
