#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/island_builder.hpp>

namespace rondo::detail {

/// Turns a sub-step's pairs into contacts, and bounces, stops and parts the solid ones.
class Solver {
public:
    /// A body that was pushed so far that it may have passed through something.
    struct LargeCorrection {
        std::uint32_t number;
        Vec2 from;
    };

    /// `swept` and `earlier`, the last sub-step's contacts, are in the order of `pairs`, as `result` will be.
    void run(const BodyTable& table, std::span<const PairKey> pairs, std::span<const Manifold> swept,
             std::span<const BodyContact> earlier, const SolverSettings& settings, std::vector<BodyContact>& result);
    /// These two are of the last run.
    [[nodiscard]] const Grains& grains() { return islands_.grains(); }
    [[nodiscard]] std::span<const LargeCorrection> large_corrections() const { return large_corrections_; }

private:
    struct GrainName {
        std::uint64_t rank = 0;   // of its id
        std::uint32_t grain = 0;  // 0 if the body is none
    };

    void count_pairs(const BodyTable& table, std::span<const PairKey> pairs);
    void find_grains(const BodyTable& table);
    std::size_t add_grain_pairs(std::span<const PairKey> pairs, std::size_t first,
                                std::span<const BodyContact>& earlier, const BodyContact* earliest);
    void note_large_correction(const BodyTable& table, std::uint32_t number);
    void write_back(const BodyTable& table, std::uint32_t number, const SolverBody& motion, bool driven = false);

    std::vector<std::uint8_t> pair_counts_;  // by body, up to 2
    std::vector<GrainName> grain_of_;        // by body
    std::array<GrainPair, 64> batch_;
    std::array<std::uint32_t, 64> batch_olds_;
    std::vector<BodyContact> contacts_;  // all but those of two grains
    IslandBuilder islands_;
    std::vector<LargeCorrection> large_corrections_;
};

}  // namespace rondo::detail
