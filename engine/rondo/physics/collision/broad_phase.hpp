#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/collision/proxy.hpp>
#include <rondo/physics/collision/simd.hpp>

namespace rondo::detail {

/// A grid's proxies in the order of their cells, with a list for each field, for vectors to read.
struct ProxyColumns {
    std::vector<float> x, y, reach, extent_x, extent_y;
    std::vector<std::uint32_t> filter;  ///< The layer, above the mask.
    std::vector<std::uint32_t> index, bucket;
};

/// Finds the pairs of proxies that overlap, with a uniform grid for each range of sizes. One counting sort, by the cell
/// of each centre, fills them all. The pairs do not depend on how the grids are laid out.
class BroadPhase {
public:
    /// Adds every such pair whose layers meet, in no set order and some perhaps twice. It borrows the proxies.
    void find_pairs(std::span<const Proxy> proxies, const SizeHistogram& sizes, std::vector<PairKey>& pairs);
    /// Adds the pairs of one proxy, which may have changed since, with the others and perhaps with itself.
    void find_pairs_of(std::uint32_t index, std::vector<PairKey>& pairs) const;
    /// Borrows other proxies for `find_pairs_of`, which then finds those that lie within the ones that it had.
    void follow(std::span<const Proxy> proxies) { proxies_ = proxies; }
    /// Sorts pairs, and drops repeats. No first index is above `most`.
    void sort_pairs(std::vector<PairKey>& pairs, std::uint32_t most);

private:
    // Cell (x, y) is bucket `y * stride + x`. Where that would make too many, it is taken modulo a prime: empty space
    // then costs nothing, and a row's neighbours still lie side by side in memory.
    struct Grid {
        double left = 0;
        double top = 0;
        double per_pixel = 0;  // cells
        double per_bucket = 0;
        bool wraps = false;
        std::uint32_t stride = 0;
        std::uint32_t first = 0;  // of its buckets, among all the grids'
        std::uint32_t buckets = 1;
        std::uint32_t members = 0;
        float least_reach = 0;
        float reach = 0;  // each member's is less

        [[nodiscard]] std::int64_t column(double x) const { return static_cast<std::int64_t>((x - left) * per_pixel); }
        [[nodiscard]] std::int64_t row(double y) const { return static_cast<std::int64_t>((y - top) * per_pixel); }
        [[nodiscard]] std::uint32_t bucket(std::int64_t x, std::int64_t y) const;
        void lay_out(Vec2 low, Vec2 high);
        // About what `look_in` costs, in tests of a member.
        [[nodiscard]] double cost_for(Vec2 extent) const;
    };

    void plan(const SizeHistogram& sizes);
    void sort();
    [[nodiscard]] std::span<const PackedDisc> members(const Grid& grid) const;
    void each_run(const Grid& grid, std::uint32_t bucket, std::uint32_t count, auto&& visit) const;
    template <bool Wraps>
    void pair_members(const Grid& grid, std::vector<PairKey>& pairs) const;
    void pair_crowded_members(const Grid& grid, std::vector<PairKey>& pairs);
    void look_in(const Grid& grid, std::uint32_t index, std::vector<PairKey>& pairs) const;
    void keep_real(std::vector<PairKey>& pairs, std::size_t from) const;
    void check_count(const std::vector<PairKey>& pairs) const;
    void sort_dense_pairs(std::vector<PairKey>& pairs, std::uint32_t most);

    std::span<const Proxy> proxies_;
    std::size_t last_count_ = 0;  // of pairs, which says how they are found fastest
    Vec2 low_;
    Vec2 high_;
    std::vector<Grid> grids_;  // from fine to coarse, after one for the proxies left out
    std::array<std::uint8_t, SizeHistogram::classes> grid_of_{};
    struct Unsorted {
        PackedDisc disc;
        std::uint32_t bucket;
    };
    std::vector<Unsorted> unsorted_;
    std::vector<std::uint32_t> starts_;  // where each bucket begins in `discs_`
    std::vector<PackedDisc> discs_;
    std::vector<std::uint32_t> buckets_;  // for each disc that is the first in its bucket, that bucket; otherwise 0
    ProxyColumns columns_;
    std::vector<PairKey> spare_;
    std::vector<std::uint32_t> places_;
};

}  // namespace rondo::detail
