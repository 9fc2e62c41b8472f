#include <algorithm>

#include "playing.hpp"

namespace lantern {
namespace {

struct Moving : Lantern {
    // Runs off the edge of the wood's first pit, and presses jump some ticks later.
    bool jumps_after(int ticks) {
        put(39, 13);
        bot.stick({1, 0});
        EXPECT_TRUE(game.tick_until([&] { return !hero().footing.on_floor; }, 60));
        bot.wait(ticks - 1);
        bot.tap("jump");
        bot.wait(1);
        return hero().body.vel.y < 0;
    }
    float height_of_jump(int ticks_held) {
        put(4, 14);
        float top = hero().sole().y;
        bot.hold("jump", true);
        for (int tick = 0; tick < 60; ++tick) {
            if (tick == ticks_held) bot.hold("jump", false);
            bot.wait(1);
            top = std::min(top, hero().sole().y);
        }
        return 14 * 16 - top;
    }
};

TEST_F(Moving, SheCanJumpForATenthOfASecondAfterAnEdge) {
    start(0, 39, 13);
    EXPECT_TRUE(jumps_after(5));
    EXPECT_FALSE(jumps_after(7));
}

TEST_F(Moving, CoyoteTimeGivesNoSecondJump) {
    start(0, 4, 14);
    bot.tap("jump");
    bot.wait(2);
    bot.tap("jump");
    bot.wait(1);
    EXPECT_FALSE(game.sounds().played("sfx/jump"));
}

TEST_F(Moving, AJumpJustBeforeLandingCounts) {
    start(0, 4, 12);
    ASSERT_TRUE(game.tick_until([&] { return hero().sole().y > 14 * 16 - 8; }, 60));
    bot.tap("jump");
    EXPECT_TRUE(game.tick_until([&] { return game.sounds().played("sfx/jump"); }, 6));
}

TEST_F(Moving, AHeldJumpClearsTwoTilesAndATapNotEvenTwo) {
    start(0, 4, 14);
    const float held = height_of_jump(50);
    EXPECT_GT(held, 2 * 16);
    EXPECT_LT(held, 3 * 16);
    EXPECT_LT(height_of_jump(1), 1.5f * 16);
}

TEST_F(Moving, SheKeepsHerFeetAndHerSpeedOverSlopes) {
    start(0, 23, 14);
    bot.stick({1, 0});
    bot.wait(6);
    const float from = hero().body.pos.x;
    float top = hero().sole().y;
    for (int tick = 0; tick < 150; ++tick) {
        bot.wait(1);
        ASSERT_TRUE(hero().footing.on_floor) << "at x = " << hero().body.pos.x;
        top = std::min(top, hero().sole().y);
    }
    EXPECT_NEAR(hero().body.pos.x - from, 2.5f * 90, 1);
    EXPECT_NEAR(top, 11 * 16, 0.1f);
    EXPECT_NEAR(hero().sole().y, 13 * 16, 0.1f);
}

TEST_F(Moving, APlankLetsHerUpThroughItAndDownAgain) {
    start(0, 50, 13);
    level().things.beetles.clear();
    bot.hold("jump", true);
    bot.wait(50);
    bot.hold("jump", false);
    EXPECT_NEAR(hero().sole().y, 11 * 16, 0.1f);

    bot.stick({0, 1});
    bot.wait(1);
    bot.tap("jump");
    bot.wait(40);
    EXPECT_NEAR(hero().sole().y, 13 * 16, 0.1f);
}

TEST_F(Moving, ALiftCarriesHerAcrossThePit) {
    start(0, 59, 8);
    bot.board(false, 0);
    ASSERT_EQ(bot.stuck, "");
    EXPECT_TRUE(game.tick_until([&] { return hero().body.pos.x > 68 * 16; }, 300));
    EXPECT_NEAR(hero().sole().y, 8 * 16, 0.1f);
}

TEST_F(Moving, ABeetleHurtsFromTheSideAndFlipsFromAbove) {
    start(0, 46.5f, 13);
    const Game before = game;
    EXPECT_TRUE(game.tick_until([&] { return hero().hurt; }, 300));

    game = before;
    hero().body.place(level().things.beetles.front().body.pos - Vec2{2, 20});
    bot.wait(15);
    EXPECT_TRUE(level().things.beetles.front().flipped);
    EXPECT_FALSE(hero().hurt);
}

TEST_F(Moving, RandomInputNeverLosesHer) {
    const Game title = game;
    Rng dice(7);
    for (int number = 0; number < 3; ++number) {
        game = title;
        start(number, 14, number == 2 ? 24 : 13);
        for (int move = 0; move < 300 && !game.finished(); ++move) {
            bot.stick({dice.range(-0.6f, 1.0f), dice.range(-1.0f, 1.0f)});
            bot.hold("jump", dice.unit() < 0.5f);
            bot.hold("rewind", dice.unit() < 0.15f);
            if (dice.unit() < 0.2f) bot.tap("confirm");
            if (dice.unit() < 0.02f) bot.tap("pause");
            bot.wait(dice.integer(1, 20));
            if (game.finished()) break;
            EXPECT_FALSE(game.draw(0.5f).sprites().empty());
            if (game.find<Level>() == nullptr) continue;
            ASSERT_TRUE(game.assets().data<TileMap>(level().place).bounds.grown(32).contains(hero().body.pos));
        }
    }
}

}  // namespace
}  // namespace lantern
