#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/arcade/contact_constraint.hpp>
#include <rondo/physics/arcade/rigid_partner.hpp>
#include <rondo/physics/collision/pair_finder.hpp>

namespace rondo::detail {

/// Follows the fast bodies through a sub-step, impact by impact in the order of time. A solid one slides along what it
/// began on, and stops at the first other thing that it meets.
class Sweeper {
public:
    /// Cuts the fast bodies' paths short, and gives the manifolds on the way, in the order of `pairs`.
    std::span<const Manifold> run(BodyTable& table, std::span<const PairKey> pairs, std::span<const PathStop> stops,
                                  const SolverSettings& settings);

    /// Brings a body that others have pushed from `from` back out of any wall that it has passed into.
    void sweep_correction(BodyTable& table, const PairFinder& finder, std::uint32_t number, Vec2 from,
                          const SolverSettings& settings);

private:
    static constexpr std::uint32_t none = ~0U;

    struct Path {
        std::uint32_t number;
        Vec2 origin;  // it is at origin + travel * time
        Vec2 travel;
        Vec2 extent;
        std::uint32_t first_link = none;
        int turns = 0;
    };
    struct Candidate {
        PairKey pair;
        std::uint32_t first_path;
        std::uint32_t second_path;
        std::uint32_t version = 0;
        std::uint32_t manifold = none;
    };
    struct Link {
        std::uint32_t candidate;
        std::uint32_t next;
    };
    struct Event {
        float rank;
        std::uint32_t candidate;
        std::uint32_t version;
        Impact impact;

        // Backwards, for a heap that gives the earliest.
        bool operator<(const Event& other) const {
            if (rank != other.rank) return rank > other.rank;
            return candidate != other.candidate ? candidate > other.candidate : version > other.version;
        }
    };

    std::uint32_t path_of(std::uint32_t number);
    [[nodiscard]] Vec2 slide_along_walls(const BodyTable& table, std::uint32_t number, Vec2 from) const;
    void predict(std::uint32_t candidate, float now);
    void queue_impact(std::uint32_t candidate, float now);
    void strike(const Event& event);
    void halt(PathStop stop);
    bool turn(std::uint32_t number, float now, Vec2 normal, std::optional<Vec2> slide_on);

    const BodyTable* table_ = nullptr;
    std::vector<std::uint32_t> path_of_;  // by body; all `none` between runs
    std::vector<Path> paths_;
    std::vector<Candidate> candidates_;
    std::vector<Link> links_;
    std::vector<Event> events_;
    std::vector<Manifold> struck_;
    std::vector<Manifold> manifolds_;  // the same, in order
    std::vector<PairKey> nearby_;
};

}  // namespace rondo::detail
