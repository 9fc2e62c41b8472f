#include <algorithm>
#include <array>
#include <bit>

#include <rondo/physics/broad_phase.hpp>
#include <rondo/physics/discs.hpp>
#include <rondo/physics/shape.hpp>

namespace rondo::detail {
namespace {

constexpr float least_extent = 0.25f;
constexpr std::size_t most_pairs = std::size_t{1} << 23;

// Four classes to each doubling of size, read from the float's exponent and first two bits.
constexpr int size_classes = 4 * 36;
int size_class(const Proxy& proxy) {
    const float extent = greater(greater(proxy.extent.x, proxy.extent.y), least_extent);
    return static_cast<int>((std::bit_cast<std::uint32_t>(extent) - std::bit_cast<std::uint32_t>(least_extent)) >> 21);
}

std::uint32_t prime_from(std::uint32_t least) {
    for (std::uint32_t n = least | 1;; n += 2) {
        std::uint32_t factor = 3;
        while (factor * factor <= n && n % factor != 0) factor += 2;
        if (factor * factor > n) return n;
    }
}

}  // namespace

void UniformGrid::clear() {
    members_.clear();
    low_ = {4 * world_limit, 4 * world_limit};
    high_ = -low_;
    largest_ = least_extent;
}

inline void UniformGrid::add(std::uint32_t index, const Proxy& proxy) {
    members_.push_back(index);
    low_ = {lesser(low_.x, proxy.center.x), lesser(low_.y, proxy.center.y)};
    high_ = {greater(high_.x, proxy.center.x), greater(high_.y, proxy.center.y)};
    largest_ = greater(largest_, greater(proxy.extent.x, proxy.extent.y));
}

void UniformGrid::choose_cells() {
    const auto wanted = static_cast<std::uint32_t>(2 * members_.size() + 64);
    const auto cells = [&] { return static_cast<double>(column(high_.x) + 3) * static_cast<double>(row(high_.y) + 3); };
    per_pixel_ = 1 / (2.001 * largest_);
    // Cells up to twice as wide as they need be are cheaper than a remainder for each body.
    if (const double excess = cells() / wanted; excess > 1 && excess <= 4) per_pixel_ /= std::sqrt(excess);

    wraps_ = cells() > 4.0 * wanted;
    buckets_ = wraps_ ? prime_from(wanted) : static_cast<std::uint32_t>(cells());
    // The golden section keeps rows as far from each other as they can be.
    stride_ = static_cast<std::uint32_t>(wraps_ ? buckets_ * 0.381966 : static_cast<double>(column(high_.x) + 3));
}

inline std::uint32_t UniformGrid::bucket(std::int64_t x, std::int64_t y) const {
    const auto cell = static_cast<std::uint64_t>(y * stride_ + x);
    return static_cast<std::uint32_t>(wraps_ ? cell % buckets_ : cell);
}

void UniformGrid::sort(std::span<const Proxy> proxies) {
    proxies_ = proxies;
    choose_cells();
    const std::size_t count = members_.size();
    homes_.resize(count);
    starts_.assign(buckets_ + 2, 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 center = proxies[members_[i]].center;
        homes_[i] = bucket(column(center.x), row(center.y));
    }
    for (const std::uint32_t home : homes_) ++starts_[home + 2];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts_) start = total += start;

    sorted_.resize(count);
    for (std::size_t i = 0; i < count; ++i) sorted_[starts_[homes_[i] + 1]++] = {members_[i], homes_[i]};
    // Tests read four at a time, so up to four past the end.
    for (auto* numbers : {&xs_, &ys_, &reaches_}) numbers->resize(count + 4);
    for (std::size_t i = 0; i < count; ++i) {
        const Proxy& proxy = proxies[sorted_[i].index];
        xs_[i] = proxy.center.x;
        ys_[i] = proxy.center.y;
        reaches_[i] = proxy.reach;
    }
}

// Calls `visit(begin, end)` on the members of `count` buckets: two runs, where they wrap round.
inline void UniformGrid::each_run(std::uint32_t first_bucket, std::uint32_t count, auto&& visit) const {
    std::uint32_t end = first_bucket + count;
    if (end > buckets_) [[unlikely]] {
        visit(0, starts_[end - buckets_]);
        end = buckets_;
    }
    visit(starts_[first_bucket], starts_[end]);
}

inline void UniformGrid::offer(std::uint32_t a, std::uint32_t b, std::vector<PairKey>& pairs) const {
    const Proxy& first = proxies_[a];
    const Proxy& second = proxies_[b];
    if ((first.layer & second.mask) == 0 || (second.layer & first.mask) == 0) return;
    const Vec2 clear = absolute(first.center - second.center) - (first.extent + second.extent);
    if (greater(clear.x, clear.y) > 0) return;
    RONDO_ASSERT(pairs.size() < most_pairs,
                 "over {} pairs of bodies overlap, as near ({}, {}); spread them out, or give them masks that keep "
                 "them from meeting",
                 most_pairs, first.center.x, first.center.y);
    pairs.push_back(pair_key(a, b));
}

void UniformGrid::pair_members(std::vector<PairKey>& pairs) {
    // Whether a test finds anything is a coin toss, so results are noted without a branch and read in batches.
    constexpr std::size_t batch = 512;
    hits_.resize(batch);
    Hits* const hits = hits_.data();
    std::size_t noted = 0;
    const auto read_hits = [&](std::size_t count) {
        for (const auto [member, others] : std::span(hits, count)) {
            for (unsigned bits = others & 15; bits != 0; bits &= bits - 1) {
                offer(sorted_[member].index, sorted_[(others >> 4) + std::countr_zero(bits)].index, pairs);
            }
        }
    };

    const float* const xs = xs_.data();
    const float* const ys = ys_.data();
    const float* const reaches = reaches_.data();
    const auto count = static_cast<std::uint32_t>(sorted_.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto test = [&, x = xs[i], y = ys[i], reach = reaches[i]](std::uint32_t other, std::uint32_t end) {
            do {
                const unsigned wanted = (1U << std::min(end - other, 4U)) - 1;
                const unsigned bits = touching_discs(x, y, reach, xs + other, ys + other, reaches + other) & wanted;
                hits[noted] = {i, other << 4 | bits};
                noted += bits != 0;
                if (noted == batch) [[unlikely]] {
                    read_hits(noted);
                    noted = 0;
                }
                other += 4;
            } while (other < end);
        };
        // The rest of its own cell and the next, then the three below. The other four neighbours find it.
        const std::uint32_t home = sorted_[i].bucket;
        const std::uint32_t below = home + stride_ - 1;
        if (home + 1 == buckets_) [[unlikely]] {
            test(0, starts_[1]);
        }
        test(i + 1, starts_[home + 2]);
        each_run(below < buckets_ ? below : below - buckets_, 3, test);
    }
    read_hits(noted);
}

void UniformGrid::pair_with(std::uint32_t index, std::vector<PairKey>& pairs) const {
    const Proxy& proxy = proxies_[index];
    const double across = proxy.extent.x + largest_ * 1.001;
    const double down = proxy.extent.y + largest_ * 1.001;
    const double left = std::max<double>(proxy.center.x - across, low_.x);
    const double right = std::min<double>(proxy.center.x + across, high_.x);
    const double top = std::max<double>(proxy.center.y - down, low_.y);
    const double bottom = std::min<double>(proxy.center.y + down, high_.y);
    if (left > right || top > bottom) return;

    const auto test = [&](std::uint32_t other, std::uint32_t end) {
        for (; other < end; other += 4) {
            unsigned bits =
                touching_discs(proxy.center.x, proxy.center.y, proxy.reach, &xs_[other], &ys_[other], &reaches_[other]);
            for (bits &= (1U << std::min(end - other, 4U)) - 1; bits != 0; bits &= bits - 1) {
                offer(index, sorted_[other + std::countr_zero(bits)].index, pairs);
            }
        }
    };
    const std::int64_t first = column(left);
    const std::int64_t columns = column(right) - first + 1;
    const std::int64_t rows = row(bottom) - row(top) + 1;
    if (static_cast<double>(columns) * static_cast<double>(rows) >= buckets_) {
        test(0, static_cast<std::uint32_t>(sorted_.size()));
        return;
    }
    for (std::int64_t y = row(top), end = y + rows; y < end; ++y) {
        each_run(bucket(first, y), static_cast<std::uint32_t>(columns), test);
    }
}

double UniformGrid::cost_for(Vec2 extent) const {
    constexpr double cost_of_a_row = 16;
    const auto count = static_cast<double>(members_.size());
    const double columns = 2 * (extent.x + largest_) * per_pixel_ + 1;
    const double rows = 2 * (extent.y + largest_) * per_pixel_ + 1;
    return cost_of_a_row + std::min(count, rows * (cost_of_a_row + columns * count / buckets_));
}

void BroadPhase::find_pairs(std::span<const Proxy> proxies, std::vector<PairKey>& pairs) {
    std::array<std::uint32_t, size_classes> counts{};
    for (const Proxy& proxy : proxies) counts[size_class(proxy)] += proxy.layer != 0;

    // A grid takes sizes up to about three times its least. A few small strays cannot crowd a cell, so do not count.
    constexpr std::uint32_t strays = 16;
    constexpr int classes_in_a_grid = 7;
    std::array<std::uint8_t, size_classes> grid_of{};
    std::size_t used = 0;
    for (int size = 0; size < size_classes;) {
        std::uint32_t members = 0;
        for (int left = classes_in_a_grid; size < size_classes && left > 0; ++size) {
            grid_of[size] = static_cast<std::uint8_t>(used);
            members += counts[size];
            if (members > strays) --left;
        }
        if (members > 0) ++used;
    }

    if (grids_.size() < used) grids_.resize(used);
    const std::span grids(grids_.data(), used);
    for (UniformGrid& grid : grids) grid.clear();
    for (std::uint32_t i = 0; i < proxies.size(); ++i) {
        if (proxies[i].layer != 0) grids[grid_of[size_class(proxies[i])]].add(i, proxies[i]);
    }

    for (std::size_t level = 0; level < used; ++level) {
        UniformGrid& coarse = grids[level];
        coarse.sort(proxies);
        coarse.pair_members(pairs);
        // Either grid's members can look in the other. Large ones should where they are few, and small ones otherwise.
        for (const UniformGrid& fine : grids.first(level)) {
            double downwards = 0;
            for (const std::uint32_t index : coarse.members()) downwards += fine.cost_for(proxies[index].extent);
            const double upwards =
                coarse.cost_for({fine.largest(), fine.largest()}) * static_cast<double>(fine.members().size());
            const UniformGrid& seekers = downwards <= upwards ? coarse : fine;
            const UniformGrid& sought = downwards <= upwards ? fine : coarse;
            for (const std::uint32_t index : seekers.members()) sought.pair_with(index, pairs);
        }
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
