// NOLINTNEXTLINE(readability-identifier-naming)
#define main play_blocks
#include "../../examples/blocks/main.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main

#include "support/print.hpp"

namespace {

using namespace blocks;

class Blocks : public testing::Test {
protected:
    void tap(const char* action) {
        sim.input().tap(action);
        sim.tick();
    }
    Game& game() { return sim.scene<Game>(); }

    Sim<Game, Paused, GameOver> sim{{.actions = actions}};
};

TEST_F(Blocks, AFullRowFlashesAndThenClearsAndScores) {
    game().well.back().fill(Kind::z);
    std::fill_n(game().well.back().begin(), 4, Kind::none);
    game().piece = Piece{Kind::i, {0, 0}};
    tap("drop");
    EXPECT_EQ(game().score, 2 * 18);
    EXPECT_EQ(game().lines, 0);

    sim.tick(15);
    EXPECT_EQ(game().lines, 1);
    EXPECT_EQ(sim.shared<Record>().best, 2 * 18 + 100);
    EXPECT_EQ(game().well, std::vector<Row>(rows));
}

TEST_F(Blocks, AHeldKeyRepeatsAsFarAsTheWallAndATurnKicksOffIt) {
    game().piece = Piece{Kind::i, {3, 0}, 1};
    sim.input().press("left");
    sim.tick(10);
    EXPECT_EQ(game().piece->cells()[0].x, 4);
    sim.tick(20);
    EXPECT_EQ(game().piece->cells()[0].x, 0);

    tap("turn");
    EXPECT_EQ(game().piece->turns, 2);
}

TEST_F(Blocks, AWellFilledToTheTopEndsTheGameAndEnterStartsAnother) {
    for (int piece = 0; piece < rows && sim.top<GameOver>() == nullptr; ++piece) tap("drop");
    ASSERT_NE(sim.top<GameOver>(), nullptr);
    tap("confirm");
    EXPECT_EQ(game().score, 0);
    EXPECT_GT(sim.shared<Record>().best, 0);
}

}  // namespace
