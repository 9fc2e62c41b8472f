#include <algorithm>
#include <bit>

#include <rondo/physics/broad_phase.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t most_pairs = std::size_t{1} << 23;

std::uint32_t prime_from(std::uint32_t least) {
    for (std::uint32_t n = least | 1;; n += 2) {
        std::uint32_t factor = 3;
        while (factor * factor <= n && n % factor != 0) factor += 2;
        if (factor * factor > n) return n;
    }
}

// A bit for each of the first four of so many discs.
unsigned lanes_for(std::uint32_t count) {
    static constexpr std::array<std::uint8_t, 5> bits{0, 1, 3, 7, 15};
    return bits[std::min(count, 4U)];
}

}  // namespace

inline std::uint32_t BroadPhase::Grid::bucket(std::int64_t x, std::int64_t y) const {
    std::int64_t cell = y * stride + x;
    if (per_bucket != 0) {
        // The remainder, without a slow division. The quotient may be one out.
        cell -= static_cast<std::int64_t>(static_cast<double>(cell) * per_bucket) * buckets;
        if (cell < 0) cell += buckets;
        if (cell >= buckets) cell -= buckets;
    }
    return first + static_cast<std::uint32_t>(cell);
}

void BroadPhase::Grid::lay_out(Vec2 low, Vec2 high) {
    left = low.x;
    top = low.y;
    per_pixel = 1 / (2.001 * greater(reach, 0.25f));
    const std::uint32_t wanted = 2 * members + 64;
    const auto cells = [&] { return static_cast<double>(column(high.x) + 3) * static_cast<double>(row(high.y) + 3); };
    // Cells up to twice as wide as they need be are cheaper than a remainder for each body.
    if (const double excess = cells() / wanted; excess > 1 && excess <= 4) per_pixel /= std::sqrt(excess);

    if (cells() <= 4.0 * wanted) {
        buckets = static_cast<std::uint32_t>(cells());
        stride = static_cast<std::uint32_t>(column(high.x) + 3);
    } else {
        buckets = prime_from(wanted);
        per_bucket = 1.0 / buckets;
        // The golden section keeps rows as far from each other as they can be.
        stride = static_cast<std::uint32_t>(buckets * 0.381966);
    }
}

double BroadPhase::Grid::cost_for(Vec2 extent) const {
    constexpr double cost_of_a_row = 16;
    const double columns = 2 * (extent.x + reach) * per_pixel + 1;
    const double rows = 2 * (extent.y + reach) * per_pixel + 1;
    return cost_of_a_row + std::min<double>(members, rows * (cost_of_a_row + columns * members / buckets));
}

void BroadPhase::plan(const Census& census) {
    // A grid takes sizes up to about three times its least. A few small strays cannot crowd a cell, so do not count.
    constexpr std::uint32_t strays = 16;
    constexpr int classes_in_a_grid = Census::classes_in_a_doubling * 13 / 8;
    low_ = census.low;
    high_ = census.high;
    grids_.assign(1, {});
    for (std::uint32_t size = 1; size < Census::classes;) {
        Grid grid{.first = grids_.back().first + grids_.back().buckets};
        for (int left = classes_in_a_grid; size < Census::classes && left > 0; ++size) {
            grid_of_[size] = static_cast<std::uint8_t>(grids_.size());
            grid.members += census.counts[size];
            if (census.counts[size] > 0) grid.reach = Census::top_of(size);
            if (grid.members > strays) --left;
        }
        if (grid.members == 0) break;
        grid.lay_out(low_, high_);
        grids_.push_back(grid);
    }
}

void BroadPhase::sort() {
    constexpr std::size_t ahead = 16;
    const std::span<const Proxy> proxies = proxies_;
    homes_.resize(proxies.size() + 2 * ahead);
    std::fill(homes_.end() - 2 * ahead, homes_.end(), 0);
    starts_.assign(grids_.back().first + grids_.back().buckets + 2, 0);
    // Tests read four at a time, so up to four past the end.
    discs_.resize(proxies.size() + 4);
    std::uint32_t* const homes = homes_.data();
    std::uint32_t* const starts = starts_.data();
    Disc* const discs = discs_.data();

    const Grid* const grids = grids_.data();
    for (std::size_t i = 0; i < proxies.size(); ++i) {
        const Grid& grid = grids[grid_of_[Census::class_of(proxies[i].reach)]];
        homes[i] = grid.bucket(grid.column(proxies[i].center.x), grid.row(proxies[i].center.y));
    }
    for (std::size_t i = 0; i < proxies.size(); ++i) ++starts[homes[i] + 2];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts_) start = total += start;

    for (std::uint32_t i = 0; i < proxies.size(); ++i) {
        prefetch(&starts[homes[i + 2 * ahead] + 1]);
        prefetch(&discs[starts[homes[i + ahead] + 1]]);
        discs[starts[homes[i] + 1]++] = {proxies[i].center, proxies[i].reach, i, homes[i]};
    }
}

std::span<const Disc> BroadPhase::members(const Grid& grid) const {
    return {&discs_[starts_[grid.first]], grid.members};
}

// Calls `visit(begin, end)` on the members of `count` buckets: two runs, where they wrap round.
inline void BroadPhase::each_run(const Grid& grid, std::uint32_t bucket, std::uint32_t count, auto&& visit) const {
    const std::uint32_t end = bucket + count;
    if (end > grid.first + grid.buckets) visit(starts_[grid.first], starts_[end - grid.buckets]);
    visit(starts_[bucket], starts_[std::min(end, grid.first + grid.buckets)]);
}

// Drops the pairs, from this one on, whose layers or boxes do not meet.
void BroadPhase::keep_real(std::vector<PairKey>& pairs, std::size_t from) const {
    std::size_t kept = from;
    for (std::size_t i = from; i < pairs.size(); ++i) {
        const Proxy& a = proxies_[first_of(pairs[i])];
        const Proxy& b = proxies_[second_of(pairs[i])];
        const Vec2 clear = absolute(a.center - b.center) - (a.extent + b.extent);
        pairs[kept] = pairs[i];
        kept += (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0 && greater(clear.x, clear.y) <= 0;
    }
    pairs.resize(kept);
    RONDO_ASSERT(kept <= most_pairs,
                 "over {} pairs of bodies overlap, as near ({}, {}); spread them out, or give them masks that keep "
                 "them from meeting",
                 most_pairs, proxies_[first_of(pairs.back())].center.x, proxies_[first_of(pairs.back())].center.y);
}

void BroadPhase::pair_members(const Grid& grid, std::vector<PairKey>& pairs) const {
    const Disc* const discs = discs_.data();
    const std::uint32_t* const starts = starts_.data();
    const std::uint32_t end_bucket = grid.first + grid.buckets;
    const std::uint32_t stride = grid.stride;
    const std::uint32_t buckets = grid.buckets;

    // Whether a test finds anything is a coin toss, so results are noted without a branch and read in batches.
    struct Hits {
        std::uint32_t own;
        std::uint32_t others;  // the first of four, above a bit for each
    };
    constexpr std::size_t batch = 256;
    std::array<Hits, batch + 2> hits;
    const auto read = [&](std::size_t count) {
        const std::size_t from = pairs.size();
        for (const auto [own, others] : std::span(hits.data(), count)) {
            for (unsigned bits = others & 15; bits != 0; bits &= bits - 1) {
                pairs.push_back(pair_key(discs[own].index, discs[(others >> 4) + std::countr_zero(bits)].index));
            }
        }
        keep_real(pairs, from);
    };

    std::size_t noted = 0;
    for (std::uint32_t own = starts[grid.first], end = starts[end_bucket]; own < end; ++own) {
        const Disc disc = discs[own];
        const auto test_four = [&](std::uint32_t other, std::uint32_t last) {
            const unsigned bits = touching_discs(disc, discs + other) & lanes_for(last - other);
            hits[noted] = {own, other << 4 | bits};
            noted += bits != 0;
        };
        // The rest of its own cell and the next, then the three below. The other four neighbours find it.
        std::uint32_t below = disc.bucket + stride - 1;
        if (below >= end_bucket) below -= buckets;
        const bool wraps = std::max(disc.bucket + 2, below + 3) > end_bucket;
        const std::uint32_t beside_end = starts[std::min(disc.bucket + 2, end_bucket)];
        const std::uint32_t below_end = starts[std::min(below + 3, end_bucket)];
        std::uint32_t beside = own + 1;
        std::uint32_t under = starts[below];
        test_four(beside, beside_end);
        test_four(under, below_end);

        if (beside + 4 < beside_end || under + 4 < below_end || wraps || noted >= batch) [[unlikely]] {
            const auto test_rest = [&](std::uint32_t other, std::uint32_t last) {
                for (;; other += 4) {
                    if (noted >= batch) read(noted), noted = 0;
                    if (other >= last) break;
                    test_four(other, last);
                }
            };
            test_rest(beside + 4, beside_end);
            test_rest(under + 4, below_end);
            // Only one of the two runs can wrap.
            if (wraps) test_rest(starts[grid.first], starts[std::max(disc.bucket + 2, below + 3) - buckets]);
        }
    }
    read(noted);
}

void BroadPhase::look_in(const Grid& grid, const Disc& disc, Vec2 extent, std::vector<PairKey>& pairs) const {
    const double across = extent.x * 1.0001 + grid.reach * 1.001;
    const double down = extent.y * 1.0001 + grid.reach * 1.001;
    const double left = std::max<double>(disc.center.x - across, low_.x);
    const double right = std::min<double>(disc.center.x + across, high_.x);
    const double top = std::max<double>(disc.center.y - down, low_.y);
    const double bottom = std::min<double>(disc.center.y + down, high_.y);
    if (left > right || top > bottom) return;

    const std::size_t from = pairs.size();
    const auto test = [&](std::uint32_t other, std::uint32_t end) {
        for (; other < end; other += 4) {
            unsigned bits = touching_discs(disc, &discs_[other]) & lanes_for(end - other);
            for (; bits != 0; bits &= bits - 1) {
                // The box is tried here too, where it is in the cache: a long one's disc holds far more than it does.
                const Disc& found = discs_[other + std::countr_zero(bits)];
                const Vec2 clear = absolute(found.center - disc.center) - (extent + Vec2{found.reach, found.reach});
                if (greater(clear.x, clear.y) <= 0) pairs.push_back(pair_key(disc.index, found.index));
            }
        }
    };
    const std::int64_t first = grid.column(left);
    const std::int64_t columns = grid.column(right) - first + 1;
    const std::int64_t rows = grid.row(bottom) - grid.row(top) + 1;
    if (static_cast<double>(columns) * static_cast<double>(rows) >= grid.buckets) {
        test(starts_[grid.first], starts_[grid.first + grid.buckets]);
    } else {
        for (std::int64_t y = grid.row(top), end = y + rows; y < end; ++y) {
            each_run(grid, grid.bucket(first, y), static_cast<std::uint32_t>(columns), test);
        }
    }
    if (pairs.size() > from) keep_real(pairs, from);
}

void BroadPhase::find_pairs(std::span<const Proxy> proxies, const Census& census, std::vector<PairKey>& pairs) {
    proxies_ = proxies;
    plan(census);
    sort();
    for (std::size_t level = 1; level < grids_.size(); ++level) {
        const Grid& coarse = grids_[level];
        pair_members(coarse, pairs);
        // Either grid's members can look in the other. Large ones should where they are few, and small ones otherwise.
        for (const Grid& fine : std::span(grids_).subspan(1, level - 1)) {
            double downwards = 0;
            for (const Disc& disc : members(coarse)) downwards += fine.cost_for(proxies[disc.index].extent);
            if (downwards <= coarse.cost_for({fine.reach, fine.reach}) * fine.members) {
                for (const Disc& disc : members(coarse)) look_in(fine, disc, proxies[disc.index].extent, pairs);
            } else {
                for (const Disc& disc : members(fine)) look_in(coarse, disc, {disc.reach, disc.reach}, pairs);
            }
        }
    }
}

void BroadPhase::find_pairs_of(std::uint32_t index, std::vector<PairKey>& pairs) const {
    const Proxy& proxy = proxies_[index];
    for (const Grid& grid : std::span(grids_).subspan(1)) {
        look_in(grid, {proxy.center, proxy.reach, index, 0}, proxy.extent, pairs);
    }
}

void BroadPhase::sort_pairs(std::vector<PairKey>& pairs, std::uint32_t most) {
    // A radix sort by the first index leaves only each body's own few pairs to compare.
    constexpr int digit_bits = 9;
    spare_.resize(pairs.size());
    for (int shift = 0; shift < static_cast<int>(std::bit_width(most)); shift += digit_bits) {
        const auto digit = [&](PairKey pair) { return (first_of(pair) >> shift) & ((1U << digit_bits) - 1); };
        std::array<std::uint32_t, (1 << digit_bits) + 1> starts{};
        for (const PairKey pair : pairs) ++starts[digit(pair) + 1];
        for (std::size_t i = 1; i < starts.size(); ++i) starts[i] += starts[i - 1];
        for (const PairKey pair : pairs) spare_[starts[digit(pair)]++] = pair;
        pairs.swap(spare_);
    }
    for (auto run = pairs.begin(); run != pairs.end();) {
        auto end = run + 1;
        while (end != pairs.end() && first_of(*end) == first_of(*run)) ++end;
        if (end - run > 1) std::sort(run, end);
        run = end;
    }
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

}  // namespace rondo::detail
