#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/islands.hpp>

namespace rondo::detail {

/// Turns a sub-step's pairs into contacts, and bounces, stops and parts the solid ones.
class Solver {
public:
    /// A body that was pushed so far that it may have passed through something.
    struct Shove {
        std::uint32_t number;
        Vec2 from;
    };

    /// `swept` and `earlier`, the last sub-step's contacts, are in the order of `pairs`, as `contacts` will be.
    void run(const Stage& stage, std::span<const PairKey> pairs, std::span<const Meeting> swept,
             std::span<const BodyContact> earlier, const SolverSettings& settings, std::vector<BodyContact>& contacts);
    /// Those of the last run.
    [[nodiscard]] std::span<const Shove> shoves() const { return shoves_; }

private:
    void note_shove(const Stage& stage, std::uint32_t number);
    void write_back(const Stage& stage, std::uint32_t number, const Mover& mover, bool driven = false);

    std::vector<std::uint8_t> pair_counts_;  // by body, up to 2
    Islands islands_;
    std::vector<Shove> shoves_;
};

}  // namespace rondo::detail
