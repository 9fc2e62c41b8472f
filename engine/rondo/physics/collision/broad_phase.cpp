#include <algorithm>
#include <bit>
#include <utility>

#include <rondo/physics/collision/broad_phase.hpp>

#define RONDO_KERNELS "rondo/physics/collision/broad_kernels.inl"
#include <rondo/physics/parallel/each_width.inl>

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
    if (wraps) {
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
        wraps = true;
        per_bucket = 1.0 / buckets;
        // The golden section keeps rows as far from each other as they can be.
        stride = static_cast<std::uint32_t>(buckets * 0.381966);
    }
}

double BroadPhase::Grid::cost_for(Vec2 extent) const {
    constexpr double cost_of_a_row = 10;
    const double columns = 2 * (extent.x + reach) * per_pixel + 1;
    const double rows = 2 * (extent.y + reach) * per_pixel + 1;
    return cost_of_a_row + std::min<double>(members, rows * (cost_of_a_row + columns * members / buckets));
}

void BroadPhase::plan(const SizeHistogram& sizes) {
    // A grid takes sizes up to about three times its least. A few small strays cannot crowd a cell, so do not count.
    constexpr std::uint32_t strays = 16;
    constexpr int classes_in_a_grid = SizeHistogram::classes_in_a_doubling * 13 / 8;
    low_ = sizes.low;
    high_ = sizes.high;
    grids_.assign(1, {});
    // Most classes are empty, and with few bodies a visit to each would cost more than their pairs do.
    std::size_t unplaced = proxies_.size() - sizes.counts[0];
    for (std::uint32_t size = 1; size < SizeHistogram::classes;) {
        Grid grid{.first = grids_.back().first + grids_.back().buckets, .least_reach = SizeHistogram::top_of(size - 1)};
        for (int left = classes_in_a_grid; size < SizeHistogram::classes && left > 0 && grid.members < unplaced;
             ++size) {
            if (grid.members <= strays && sizes.counts[size] == 0) continue;
            grid_of_[size] = static_cast<std::uint8_t>(grids_.size());
            grid.members += sizes.counts[size];
            if (sizes.counts[size] > 0) grid.reach = SizeHistogram::top_of(size);
            if (grid.members > strays) --left;
        }
        if (grid.members == 0) break;
        unplaced -= grid.members;
        grid.lay_out(low_, high_);
        grids_.push_back(grid);
    }
}

void BroadPhase::sort() {
    // Memory is asked for so many proxies before it is used.
    constexpr std::uint32_t lag = 16;
    const std::span<const Proxy> proxies = proxies_;
    unsorted_.resize(proxies.size());
    starts_.assign(grids_.back().first + grids_.back().buckets + 2, 0);
    buckets_.assign(proxies.size() + 1, 0);
    // Tests read four at a time, so up to four past the end.
    discs_.resize(proxies.size() + 4);
    Unsorted* const unsorted = unsorted_.data();
    std::uint32_t* const starts = starts_.data();
    std::uint32_t* const buckets = buckets_.data();
    PackedDisc* const discs = discs_.data();

    // Most neighbours in the list share a grid, whose numbers then stay in registers.
    const auto count = static_cast<std::uint32_t>(proxies.size());
    for (std::uint32_t i = 0; i < count;) {
        const Grid grid = grids_[grid_of_[SizeHistogram::class_of(proxies[i].reach)]];
        const double scale = grid.per_pixel * PackedDisc::units_in_a_cell;
        const auto rough_scale = static_cast<float>(scale);
        do {
            const Proxy& proxy = proxies[i];
            prefetch_after(&proxy);
            prefetch_after(&unsorted[i]);
            const auto x = static_cast<std::int64_t>((proxy.center.x - grid.left) * scale);
            const auto y = static_cast<std::int64_t>((proxy.center.y - grid.top) * scale);
            // Rounded up, with room for the rounding of two places.
            const auto reach = static_cast<std::uint32_t>(proxy.reach * rough_scale) + 2;
            const std::uint32_t bucket = grid.bucket(x >> 8, y >> 8);
            prefetch(&starts[bucket + 2]);
            unsorted[i] = {{static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), i << 8 | reach}, bucket};
            if (i >= lag) ++starts[unsorted[i - lag].bucket + 2];
            ++i;
        } while (i < count && proxies[i].reach >= grid.least_reach && proxies[i].reach < grid.reach);
    }
    for (std::uint32_t i = count - std::min(count, lag); i < count; ++i) ++starts[unsorted[i].bucket + 2];

    std::uint32_t total = 0;
    for (std::uint32_t bucket = 0, end = grids_.back().first + grids_.back().buckets; bucket < end; ++bucket) {
        buckets[total] = bucket;
        starts[bucket + 2] = total += starts[bucket + 2];
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        prefetch_after(&unsorted[i]);
        if (i + 2 * lag < count) {
            prefetch(&starts[unsorted[i + 2 * lag].bucket + 1]);
            prefetch(&discs[starts[unsorted[i + lag].bucket + 1]]);
        }
        discs[starts[unsorted[i].bucket + 1]++] = unsorted[i].disc;
    }
}

std::span<const PackedDisc> BroadPhase::members(const Grid& grid) const {
    return {&discs_[starts_[grid.first]], grid.members};
}

// Calls `visit(begin, end)` on the members of `count` buckets: two runs, where they wrap round.
inline void BroadPhase::each_run(const Grid& grid, std::uint32_t bucket, std::uint32_t count, auto&& visit) const {
    const std::uint32_t end = bucket + count;
    if (end > grid.first + grid.buckets) visit(starts_[grid.first], starts_[end - grid.buckets]);
    visit(starts_[bucket], starts_[std::min(end, grid.first + grid.buckets)]);
}

// Drops the pairs, from this one on, that only seemed to meet in a grid's rough numbers.
void BroadPhase::keep_real(std::vector<PairKey>& pairs, std::size_t from) const {
    std::size_t kept = from;
    for (std::size_t i = from; i < pairs.size(); ++i) {
        pairs[kept] = pairs[i];
        kept += overlap(proxies_[first_of(pairs[i])], proxies_[second_of(pairs[i])]);
    }
    pairs.resize(kept);
    check_count(pairs);
}

void BroadPhase::check_count(const std::vector<PairKey>& pairs) const {
    RONDO_ASSERT(pairs.size() <= most_pairs,
                 "over {} pairs of bodies overlap, as near ({}, {}); spread them out, or give them masks that keep "
                 "them from meeting",
                 most_pairs, proxies_[first_of(pairs.back())].center.x, proxies_[first_of(pairs.back())].center.y);
}

template <bool Wraps>
void BroadPhase::pair_members(const Grid& grid, std::vector<PairKey>& pairs) const {
    const PackedDisc* const discs = discs_.data();
    const std::uint32_t* const starts = starts_.data();
    const std::uint32_t* const firsts = buckets_.data();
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
                const std::uint32_t other = discs[(others >> 4) + std::countr_zero(bits)].index();
                prefetch(&proxies_[discs[own].index()].reach);
                prefetch(&proxies_[other].reach);
                pairs.push_back(pair_key(discs[own].index(), other));
            }
        }
        keep_real(pairs, from);
    };

    std::size_t noted = 0;
    std::uint32_t bucket = 0;
    for (std::uint32_t own = starts[grid.first], end = starts[end_bucket]; own < end; ++own) {
        const PackedDisc disc = discs[own];
        bucket = std::max(bucket, firsts[own]);
        const auto test_four = [&](std::uint32_t other, std::uint32_t last) {
            const unsigned bits = touching_discs(disc, discs + other) & lanes_for(last - other);
            hits[noted] = {own, other << 4 | bits};
            noted += bits != 0;
        };
        // The rest of its own cell and the next, then the three below. The other four neighbours find it.
        std::uint32_t below = bucket + stride - 1;
        if (Wraps && below >= end_bucket) below -= buckets;
        const bool wraps = Wraps && std::max(bucket + 2, below + 3) > end_bucket;
        const std::uint32_t beside_end = starts[Wraps ? std::min(bucket + 2, end_bucket) : bucket + 2];
        const std::uint32_t below_end = starts[Wraps ? std::min(below + 3, end_bucket) : below + 3];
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
            if (wraps) test_rest(starts[grid.first], starts[std::max(bucket + 2, below + 3) - buckets]);
        }
    }
    read(noted);
}

// Finds the same pairs, in a grid that does not wrap, and sooner if most members have some.
void BroadPhase::pair_crowded_members(const Grid& grid, std::vector<PairKey>& pairs) {
    ProxyColumns& all = columns_;
    const auto resize = [&](auto&... columns) { (columns.resize(proxies_.size() + most_lanes), ...); };
    resize(all.x, all.y, all.reach, all.extent_x, all.extent_y, all.filter, all.index, all.bucket);
    const std::uint32_t begin = starts_[grid.first];
    const std::uint32_t end = begin + grid.members;
    for (std::uint32_t i = begin, bucket = 0; i < end; ++i) {
        if (i + 16 < end) prefetch(&proxies_[discs_[i + 16].index()].reach);
        const Proxy proxy = proxies_[all.index[i] = discs_[i].index()];
        all.x[i] = proxy.center.x;
        all.y[i] = proxy.center.y;
        all.reach[i] = proxy.reach;
        all.extent_x[i] = proxy.extent.x;
        all.extent_y[i] = proxy.extent.y;
        all.filter[i] = std::uint32_t{proxy.layer} << 16 | proxy.mask;
        all.bucket[i] = bucket = std::max(bucket, buckets_[i]);
    }
    for (std::uint32_t own = begin; own < end; check_count(pairs))
        own = RONDO_WIDEST(pair_crowded_members)(all, own, end, starts_.data(), grid.stride, pairs);
}

void BroadPhase::look_in(const Grid& grid, std::uint32_t index, std::vector<PairKey>& pairs) const {
    const Proxy& proxy = proxies_[index];
    const double across = proxy.extent.x * 1.0001 + grid.reach * 1.001;
    const double down = proxy.extent.y * 1.0001 + grid.reach * 1.001;
    const double left = std::max<double>(proxy.center.x - across, low_.x);
    const double right = std::min<double>(proxy.center.x + across, high_.x);
    const double top = std::max<double>(proxy.center.y - down, low_.y);
    const double bottom = std::min<double>(proxy.center.y + down, high_.y);
    if (left > right || top > bottom) return;

    const double scale = grid.per_pixel * PackedDisc::units_in_a_cell;
    const auto x0 = static_cast<std::int64_t>((left - grid.left) * scale);
    const auto y0 = static_cast<std::int64_t>((top - grid.top) * scale);
    const auto width = static_cast<std::int64_t>((right - grid.left) * scale) - x0;
    const auto height = static_cast<std::int64_t>((bottom - grid.top) * scale) - y0;
    const std::size_t from = pairs.size();
    const auto test = [&](std::uint32_t other, std::uint32_t end) {
        for (const PackedDisc disc : std::span(&discs_[other], end - other)) {
            const bool inside =
                static_cast<std::uint16_t>(disc.x - x0) <= width && static_cast<std::uint16_t>(disc.y - y0) <= height;
            if (!inside) continue;
            prefetch(&proxies_[disc.index()].reach);
            pairs.push_back(pair_key(index, disc.index()));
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

void BroadPhase::find_pairs(std::span<const Proxy> proxies, const SizeHistogram& sizes, std::vector<PairKey>& pairs) {
    proxies_ = proxies;
    plan(sizes);
    sort();
    for (std::size_t level = 1; level < grids_.size(); ++level) {
        const Grid& coarse = grids_[level];
        if (coarse.wraps) {
            pair_members<true>(coarse, pairs);
        } else if (RONDO_MOST_LANES > 1 && last_count_ > proxies.size()) {
            pair_crowded_members(coarse, pairs);
        } else {
            pair_members<false>(coarse, pairs);
        }
        // Either grid's members can look in the other. Large ones should where they are few, and small ones otherwise.
        for (const Grid& fine : std::span(grids_).subspan(1, level - 1)) {
            double downwards = 0;
            for (const PackedDisc& disc : members(coarse)) downwards += fine.cost_for(proxies[disc.index()].extent);
            const bool down = downwards <= coarse.cost_for({fine.reach, fine.reach}) * fine.members;
            const std::span seekers = members(down ? coarse : fine);
            for (std::size_t i = 0; i < seekers.size(); ++i) {
                if (i + 4 < seekers.size()) prefetch(&proxies[seekers[i + 4].index()]);
                look_in(down ? fine : coarse, seekers[i].index(), pairs);
            }
        }
    }
    last_count_ = pairs.size();
}

void BroadPhase::find_pairs_of(std::uint32_t index, std::vector<PairKey>& pairs) const {
    for (const Grid& grid : std::span(grids_).subspan(1)) look_in(grid, index, pairs);
}

// A counting sort by each index in turn. All tiles count as one, and are put in order in between.
void BroadPhase::sort_dense_pairs(std::vector<PairKey>& pairs, std::uint32_t most) {
    places_.assign(2 * (std::size_t{most} + 1), 0);
    std::uint32_t* const by_first = places_.data();
    std::uint32_t* const by_second = by_first + most + 1;
    for (const PairKey pair : pairs) {
        ++by_first[first_of(pair)];
        ++by_second[std::min(second_of(pair), most)];
    }
    const std::uint32_t tiles = by_second[most];
    for (std::uint32_t i = 0, firsts = 0, seconds = 0; i <= most; ++i) {
        firsts += std::exchange(by_first[i], firsts);
        seconds += std::exchange(by_second[i], seconds);
    }
    PairKey* const spare = spare_.data();
    PairKey* const sorted = pairs.data();
    const std::size_t count = pairs.size();
    const auto deal = [count](const PairKey* from, PairKey* to, auto place_of) {
        constexpr std::size_t lag = 24;
        for (std::size_t i = 0; i < count; ++i) {
            if (i + lag < count) prefetch(to + place_of(from[i + lag]));
            to[place_of(from[i])++] = from[i];
        }
    };
    deal(sorted, spare, [=](PairKey pair) -> std::uint32_t& { return by_second[std::min(second_of(pair), most)]; });
    std::sort(spare + count - tiles, spare + count);
    deal(spare, sorted, [=](PairKey pair) -> std::uint32_t& { return by_first[first_of(pair)]; });
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
}

void BroadPhase::sort_pairs(std::vector<PairKey>& pairs, std::uint32_t most) {
    // A radix sort by the first index leaves only each body's own few pairs to compare.
    constexpr int digit_bits = 9;
    constexpr std::size_t few = 64;  // which are sorted sooner than the digits' counts are cleared and summed
    if (pairs.size() <= few) {
        std::sort(pairs.begin(), pairs.end());
        pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
        return;
    }
    spare_.resize(pairs.size());
    if (pairs.size() >= most) return sort_dense_pairs(pairs, most);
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
