#include <cmath>
#include <cstdlib>
#include <limits>
#include <vector>

#include <rondo/base/math/rng.hpp>

#include "physics/stepper.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr double unreachable = std::numeric_limits<double>::infinity();

// What one step costs by the rules in the manual; infinite if they forbid it.
double step_cost(const TileGrid& grid, const PathOptions& options, Vec2i from, Vec2i to) {
    const auto weight = [&](Vec2i cell) {
        if (!grid.contains(cell) || grid.at(cell) != TileShape::empty) return 0;
        return options.costs.empty() ? 1 : int{options.costs[grid.index_of(cell)]};
    };
    const Vec2i move = to - from;
    if (weight(from) * weight(to) * weight({from.x, to.y}) * weight({to.x, from.y}) == 0) return unreachable;
    if (std::abs(move.x) + std::abs(move.y) == 1) return weight(to);
    return options.diagonal && std::abs(move.x * move.y) == 1 ? weight(to) * std::sqrt(2.0) : unreachable;
}

// Relaxes every step until nothing improves.
std::vector<double> costs_to(Vec2i goal, const TileGrid& grid, const PathOptions& options) {
    std::vector<double> costs(grid.index_of({0, grid.size().y}), unreachable);
    costs[grid.index_of(goal)] = 0;
    for (bool improved = true; improved;) {
        improved = false;
        for (std::uint32_t i = 0; i < costs.size(); ++i) {
            for (int move = 0; move < 9; ++move) {
                const Vec2i to = grid.cell_of(i) + Vec2i{move % 3 - 1, move / 3 - 1};
                if (!grid.contains(to)) continue;
                const double cost = step_cost(grid, options, grid.cell_of(i), to) + costs[grid.index_of(to)];
                if (cost < costs[i]) costs[i] = cost, improved = true;
            }
        }
    }
    return costs;
}

TEST(FindPath, GoesRoundAWallWithoutCuttingItsCorner) {
    const auto grid = TileGrid::from_text({".#.", "...", "###", "..."}, 16);
    EXPECT_THAT(find_path(grid, {0, 0}, {2, 0}),
                ElementsAre(Vec2i{0, 0}, Vec2i{0, 1}, Vec2i{1, 1}, Vec2i{2, 1}, Vec2i{2, 0}));
    EXPECT_THAT(find_path(grid, {1, 1}, {1, 1}), ElementsAre(Vec2i{1, 1}));
    for (const Vec2i closed : {Vec2i{0, 3}, Vec2i{1, 0}, Vec2i{-1, 0}, Vec2i{2'000'000'000, -2'000'000'000}}) {
        EXPECT_THAT(find_path(grid, {0, 0}, closed), IsEmpty());
        EXPECT_THAT(find_path(grid, closed, {0, 0}), IsEmpty());
    }
    EXPECT_THAT(find_path({}, {}, {}), IsEmpty());
    const std::vector<std::uint8_t> too_few(3, 1);
    EXPECT_DEATH(static_cast<void>(find_path(grid, {}, {}, {.costs = too_few})), "3 numbers for 12 cells");
}

TEST(FindPath, AndTheFlowFieldAreAsCheapAsAnExhaustiveSearch) {
    int ways = 0;
    for (int seed = 0; seed < 16; ++seed) {
        Rng rng(seed);
        TileGrid grid({14, 11}, 8);
        std::vector<std::uint8_t> weights;
        for (std::uint32_t i = 0; i < 14 * 11; ++i) {
            const bool is_goal = grid.cell_of(i) == Vec2i{5, 5};
            if (!is_goal && rng.chance(0.22f)) grid.set(grid.cell_of(i), TileShape::solid);
            if (seed % 4 >= 2) weights.push_back(static_cast<std::uint8_t>(rng.integer(is_goal ? 1 : 0, 12)));
        }
        const PathOptions options{.diagonal = seed % 2 == 0, .costs = weights};
        const std::vector<double> best = costs_to({5, 5}, grid, options);
        const FlowField field(grid, Vec2i{5, 5}, options);

        for (std::uint32_t i = 0; i < best.size(); ++i) {
            const Vec2i cell = grid.cell_of(i);
            const std::vector<Vec2i> path = find_path(grid, cell, {5, 5}, options);
            ASSERT_EQ(path.empty(), best[i] == unreachable) << "seed " << seed << ", cell " << cell;
            ASSERT_EQ(field.cost(cell).has_value(), !path.empty());
            if (path.empty()) continue;
            double by_path = 0;
            double by_field = 0;
            for (std::size_t n = 1; n < path.size(); ++n) by_path += step_cost(grid, options, path[n - 1], path[n]);
            for (Vec2i at = cell; at != field.next(at); at = field.next(at)) {
                by_field += step_cost(grid, options, at, field.next(at));
            }
            ASSERT_EQ(path.front(), cell);
            for (const double cost : {by_path, by_field, double{*field.cost(cell)}}) ASSERT_NEAR(cost, best[i], 0.01);
            ++ways;
        }
    }
    EXPECT_GT(ways, 1000);
}

TEST(FindPath, OnTheLargestGridReadsOnlyTheCellsNearItsWay) {
    const TileGrid grid({8192, 8192}, 16);
    // Were each search to clear a table of every cell, these would write half a terabyte.
    for (int i = 0; i < 1000; ++i) {
        const Vec2i from{8 * i, 8191 - 8 * i};
        ASSERT_EQ(find_path(grid, from, from + Vec2i{5, -3}).size(), 6U);
    }
}

TEST(FlowField, LeadsToTheNearerGoalAndNowhereFromOutside) {
    const FlowField field(TileGrid({9, 1}, 10, {100, 0}), {{0, 0}, {8, 0}, {20, 20}});
    EXPECT_EQ(field.direction({135, 5}), Vec2(-1, 0));
    EXPECT_EQ(field.direction({155, 5}), Vec2(1, 0));
    EXPECT_EQ(field.cost({5, 0}), 3);
    for (const float x : {105.0f, 99.0f, 1e30f, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_EQ(field.direction({x, 5}), Vec2());
    }
    EXPECT_EQ(FlowField().direction({}), Vec2());
}

TEST(FlowField, TakesACrowdOfBodiesThroughAMaze) {
    const auto maze = TileGrid::from_text({"#########", "#...#...#", "#...#.#.#", "#.....#.#", "#########"}, 32);
    const FlowField field(maze, Vec2i{7, 3});
    Rng rng(1);
    std::vector<Body> crowd(40, {.radius = 5});
    for (Body& body : crowd) body.pos = rng.point_in({40, 40, 80, 80});
    test::Stepper world;
    while (!crowd.empty() && world.time.count < 900) {
        for (Body& body : crowd) body.vel = field.direction(body.pos) * 90;
        world.step(crowd, maze);
        std::erase_if(crowd, [&](const Body& body) { return maze.cell_at(body.pos) == Vec2i{7, 3}; });
    }
    EXPECT_EQ(crowd.size(), 0U);
}

}  // namespace
