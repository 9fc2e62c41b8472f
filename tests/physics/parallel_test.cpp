#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <rondo/base/math/rng.hpp>
#include <rondo/physics/parallel/workers.hpp>

#define RONDO_KERNELS "physics/lane_kernels.inl"
#include <rondo/physics/parallel/each_width.inl>

namespace {

using namespace rondo;
using namespace rondo::detail;

// Each job reads what other blocks of the last one wrote, so a block that is late, lost or repeated shows.
bool counts_in_step(std::uint32_t count, int jobs) {
    std::vector<int> from(count);
    std::vector<int> to(count);
    for (int job = 0; job < jobs; ++job, from.swap(to)) {
        parallel_for(count, 7, [&](std::uint32_t begin, std::uint32_t end) {
            for (std::uint32_t i = begin; i < end; ++i) to[i] = from[count - 1 - i] + 1;
        });
    }
    return std::ranges::count(from, jobs) == count;
}

TEST(Workers, EachBlockIsDoneOnceBeforeTheNextJobAtAnyThreadCount) {
    for (const int threads : {1, 2, 5, 16, 3}) {
        set_physics_threads(threads);
        for (const std::uint32_t count : {0, 1, 7, 8, 1000}) EXPECT_TRUE(counts_in_step(count, 300)) << threads;
    }
    set_physics_threads(0);
}

TEST(Workers, ASecondThreadTakesPart) {
    set_physics_threads(2);
    std::atomic<int> inside;
    parallel_for(2, 1, [&](std::uint32_t, std::uint32_t) {
        for (++inside; inside < 2;) std::this_thread::yield();
    });
    EXPECT_EQ(inside, 2);
    set_physics_threads(0);
}

TEST(Workers, TwoGamesAndNestedCallsShareThem) {
    set_physics_threads(4);
    std::atomic<int> right;
    const auto play = [&] {
        parallel_for(4, 1, [&](std::uint32_t, std::uint32_t) { right += counts_in_step(100, 10); });
        right += counts_in_step(500, 500);
    };
    std::thread other(play);
    play();
    other.join();
    EXPECT_EQ(right, 10);
    set_physics_threads(0);
}

TEST(Lanes, EachWidthGivesTheBitsOfPlainFloats) {
    Rng rng(1);
    std::vector<std::uint32_t> index(40);
    std::iota(index.begin(), index.end(), 0);
    rng.shuffle(index);
    std::vector<std::array<float, 4>> start(index.size());
    for (auto& record : start) std::ranges::generate(record, [&] { return rng.range(-3.0f, 3.0f); });

    auto expected = start;
    unsigned negative = 0;
    for (int lane = 0; lane < most_lanes; ++lane) {
        const auto [x, y, z, w] = start[index[lane]];
        expected[index[lane]] = {x * y + z, std::sqrt(std::fabs(y)) / w, std::min(x, std::max(z, 0.5f)),
                                 x < y ? 2 * w : -z};
        negative |= unsigned{x < 0 && y >= 0} << lane;
    }
    for (const int most : {1, 4, 8, 16}) {
        limit_lanes(most);
        auto records = start;
        EXPECT_EQ(RONDO_WIDEST(mix_records)(records.data(), index.data()), negative) << most;
        EXPECT_EQ(records, expected) << most;
    }
}

}  // namespace
