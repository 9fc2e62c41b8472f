#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/base/vec2.hpp>

namespace rondo::detail {

/// All that the broad phase knows of a body: it lies within both a box and a disc about one centre.
struct Proxy {
    Vec2 center{};
    float reach = 0;          ///< The disc's radius.
    std::uint16_t layer = 0;  ///< 0 leaves it out.
    std::uint16_t mask = 0;
    Vec2 extent{};  ///< Half the box's size.
};

/// Two indices, the lesser in the upper half, so that pairs sort as numbers.
using PairKey = std::uint64_t;

[[nodiscard]] constexpr PairKey pair_key(std::uint32_t a, std::uint32_t b) {
    return a < b ? PairKey{a} << 32 | b : PairKey{b} << 32 | a;
}
[[nodiscard]] constexpr std::uint32_t first_of(PairKey pair) { return static_cast<std::uint32_t>(pair >> 32); }
[[nodiscard]] constexpr std::uint32_t second_of(PairKey pair) { return static_cast<std::uint32_t>(pair); }

/// Proxies of like size, counting-sorted by the cell of their centre.
///
/// Cell (x, y) is bucket `y * stride + x`. Where that would make too many, it is taken modulo a prime: empty space then
/// costs nothing, and a row's neighbours still lie side by side in memory.
class UniformGrid {
public:
    /// Empties it, to be filled by `add` and then `sort`.
    void clear();
    void add(std::uint32_t index, const Proxy& proxy);
    void sort(std::span<const Proxy> proxies);

    [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }
    /// Adds each overlapping pair of its members.
    void pair_members(std::vector<PairKey>& pairs);
    /// Adds the pairs of its members with the proxy `index`, some perhaps twice.
    void pair_with(std::uint32_t index, std::vector<PairKey>& pairs) const;
    /// About how much `pair_with` costs, in tests of a member.
    [[nodiscard]] double cost_for(Vec2 extent) const;
    /// The greatest extent of a member.
    [[nodiscard]] float largest() const { return largest_; }

private:
    struct Hits {
        std::uint32_t member;
        std::uint32_t others;  // the first of four, above a bit for each
    };

    [[nodiscard]] std::int64_t column(double x) const { return static_cast<std::int64_t>((x - low_.x) * per_pixel_); }
    [[nodiscard]] std::int64_t row(double y) const { return static_cast<std::int64_t>((y - low_.y) * per_pixel_); }
    [[nodiscard]] std::uint32_t bucket(std::int64_t x, std::int64_t y) const;
    void choose_cells();
    void each_run(std::uint32_t first_bucket, std::uint32_t count, auto&& visit) const;
    void offer(std::uint32_t a, std::uint32_t b, std::vector<PairKey>& pairs) const;

    std::span<const Proxy> proxies_;
    Vec2 low_;
    Vec2 high_;
    float largest_ = 0;
    double per_pixel_ = 1;
    std::uint32_t stride_ = 0;
    std::uint32_t buckets_ = 0;
    bool wraps_ = false;

    std::vector<std::uint32_t> members_;
    std::vector<std::uint32_t> homes_;   // each member's bucket
    std::vector<std::uint32_t> starts_;  // where each bucket begins in the arrays below
    struct Sorted {
        std::uint32_t index;
        std::uint32_t bucket;
    };
    std::vector<Sorted> sorted_;
    std::vector<float> xs_, ys_, reaches_;
    std::vector<Hits> hits_;
};

/// Finds the pairs of proxies that overlap, with a grid for each range of sizes.
class BroadPhase {
public:
    /// Adds every such pair whose layers meet, in no set order and some perhaps twice.
    void find_pairs(std::span<const Proxy> proxies, std::vector<PairKey>& pairs);
    /// Sorts pairs, and drops repeats. No first index is above `most`.
    void sort_pairs(std::vector<PairKey>& pairs, std::uint32_t most);

private:
    std::vector<UniformGrid> grids_;
    std::vector<PairKey> spare_;
};

}  // namespace rondo::detail
