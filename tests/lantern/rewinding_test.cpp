#include <algorithm>

#include "playing.hpp"

namespace lantern {
namespace {

struct Rewinding : Lantern {
    void fall_on_thorns() {
        bot.stick({1, 0});
        ASSERT_TRUE(game.tick_until([&] { return hero().hurt; }, 200));
        bot.stick({});
    }
};

TEST_F(Rewinding, TakesHerAndTheBeetlesBackTwiceAsFast) {
    start(0, 25.9f, 13);
    const Vec2 hero_was = hero().body.pos;
    const Vec2 beetle_was = level().things.beetles.front().body.pos;
    bot.stick({1, 0});
    bot.wait(80);
    ASSERT_GT(hero().body.pos.x, hero_was.x + 100);

    bot.rewind(40);
    EXPECT_EQ(hero().body.pos, hero_was);
    EXPECT_EQ(level().things.beetles.front().body.pos, beetle_was);
}

TEST_F(Rewinding, NeedsAFlame) {
    begin();
    bot.stick({1, 0});
    bot.wait(30);
    const float x = hero().body.pos.x;
    bot.rewind(10);
    EXPECT_GT(hero().body.pos.x, x);
}

TEST_F(Rewinding, AHurtStopsTimeForAsLongAsItTakes) {
    start(0, 39, 13);
    bot.wait(60);
    fall_on_thorns();
    const Vec2 beetle = level().things.beetles.front().body.pos;
    bot.wait(2 * Level::rewind_ticks);
    EXPECT_EQ(level().things.beetles.front().body.pos, beetle);
    EXPECT_TRUE(game.draw().says("Hold [X] to turn back time"));

    bot.rewind(20);
    EXPECT_FALSE(hero().hurt);
    EXPECT_NEAR(hero().sole().y, 13 * 16, 0.1f);
}

TEST_F(Rewinding, AFireflyStaysCaught) {
    start(0, 59, 8);
    hero().body.place({64.5f * 16 + 8, 12 * 16 - 8.1f});
    bot.wait(1);
    EXPECT_EQ(game.requests<requests::SaveGame>().size(), 1U);
    bot.wait(2);
    bot.rewind(2);
    EXPECT_EQ(journey().fireflies.size(), 1U);
    EXPECT_NEAR(hero().sole().y, 8 * 16, 0.1f);
}

TEST_F(Rewinding, AGoldenBellStaysRungWhileTheBridgeComesBack) {
    start(1, 35, 13);
    bot.dare(40);
    ASSERT_EQ(bot.stuck, "");
    EXPECT_NEAR(hero().body.pos.x, 35.5f * 16, 2);
    EXPECT_TRUE(std::ranges::none_of(level().things.slabs, [](const Slab& slab) { return slab.holding.has_value(); }));
    bot.stick({1, 0});
    EXPECT_TRUE(game.tick_until([&] { return hero().body.pos.x > 50 * 16; }, 200));
}

TEST_F(Rewinding, WinsTheRaceThatRunningLoses) {
    start(1, 78, 11);
    bot.stick({1, 0});
    bot.wait(400);
    EXPECT_LT(hero().body.pos.x, 100.5f * 16);

    bot.dare(78);
    bot.wait(30);  // a player's reaction
    bot.stick({1, 0});
    bot.wait(60);
    EXPECT_GT(hero().body.pos.x, 102 * 16);
}

TEST_F(Rewinding, PutsTheTwinLiftsOutOfStep) {
    start(2, 33, 24);
    const auto narrowest_gap = [&] {
        float gap = 1000;
        for (int tick = 0; tick < 300; ++tick, bot.wait(1)) {
            gap = std::min(gap, level().golden->lifts.at(1).body.pos.x - level().works.lifts.at(0).body.pos.x - 32);
        }
        return gap;
    };
    EXPECT_NEAR(narrowest_gap(), 8 * 16, 1);
    bot.rewind(50);
    EXPECT_NEAR(narrowest_gap(), 2 * 16, 1);
}

TEST_F(Rewinding, ALampStaysLitAndIsWhereSheComesBack) {
    start(0, 39, 13);
    put(44, 13);
    bot.rewind(2);
    ASSERT_EQ(journey().lamps.size(), 1U);

    fall_on_thorns();
    bot.wait(30);
    bot.tap("jump");
    bot.wait(40);
    EXPECT_FALSE(hero().hurt);
    EXPECT_NEAR(hero().body.pos.x, 44.5f * 16, 0.1f);
}

TEST_F(Rewinding, ThePauseMenuGetsHerOutOfAPit) {
    start(0, 72, 8);
    put(87, 18);
    pick_from_pause(3);
    EXPECT_EQ(game.depth(), 1);
    EXPECT_NEAR(hero().body.pos.x, 72.5f * 16, 0.1f);
}

}  // namespace
}  // namespace lantern
