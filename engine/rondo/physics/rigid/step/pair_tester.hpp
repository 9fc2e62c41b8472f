#pragma once

#include <optional>
#include <vector>

#include <rondo/physics/rigid/step/pair_cache.hpp>

namespace rondo::detail {

/// The tag that a tile would have.
[[nodiscard]] PieceTag tag_of_tile(const BodySet& bodies, std::uint32_t tile);

/// The exact questions about any two pieces or tiles. Each thread needs its own.
class PairTester {
public:
    PairTester(const BodySet& bodies, const PieceTree& tree) : bodies_(bodies), tree_(tree) {}

    /// Where two solid pieces may push each other in this step, with the point in the world.
    [[nodiscard]] std::optional<Patch> meet(std::uint32_t a, std::uint32_t b);
    /// Where two that push nothing touched, once they have moved. If they `touched` before, leaving is no touch.
    [[nodiscard]] std::optional<Patch> sense(std::uint32_t first, std::uint32_t second, bool touched) const;
    /// The fraction of this move that a body can make and keep the middle of each piece on its side of what is fixed.
    [[nodiscard]] float safe_fraction(std::uint32_t head, Vec2 travel, float angle);

private:
    struct Side {
        Convex convex;  // about the centre of mass
        Vec2 centroid;
        Motion motion;
        PieceTag tag;
        std::uint32_t piece;

        [[nodiscard]] Pose pose(float time, Vec2 origin) const;
        [[nodiscard]] Convex at(float time, Vec2 origin) const { return placed(convex, pose(time, origin)); }
    };
    // Two pieces at one moment.
    struct Moment {
        const Side& a;
        const Side& b;
        const Convex& of_a;
        const Convex& of_b;
        float time;
        Vec2 origin;
    };

    [[nodiscard]] bool stays_clear(std::uint32_t piece, std::uint32_t other) const;
    [[nodiscard]] Side side(std::uint32_t piece) const;
    [[nodiscard]] static std::optional<float> time_of_impact(const Side& a, const Side& b, float depth);
    [[nodiscard]] std::optional<Patch> meet(const Side& a, const Side& b);
    [[nodiscard]] std::optional<Patch> manifold(const Side& a, const Side& b, float time, float margin);
    [[nodiscard]] std::optional<Patch> without_seam(const Moment& moment, const Patch& patch);
    [[nodiscard]] bool is_buried(const Moment& moment, const Patch& patch, std::uint32_t face);
    [[nodiscard]] bool is_covered(const Moment& moment, Vec2 point, Vec2 normal);

    const BodySet& bodies_;
    const PieceTree& tree_;
    std::vector<std::uint32_t> near_;
};

}  // namespace rondo::detail
