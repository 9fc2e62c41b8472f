#include <rondo/render/renderer.hpp>

#include "arena/bot.hpp"
#include "arena/playing.hpp"
#include "arena/screens.hpp"
#include "support/print.hpp"

namespace {

using namespace arena;

class Arena : public testing::Test {
protected:
    // Starts a game, and holds its first wave back.
    Playing& start_empty() {
        sim.input().tap("confirm");
        sim.tick();
        Playing& playing = sim.scene<Playing>();
        playing.events = {};
        playing.events.send({}, 3600_s, Playing::NextWave{}, Clock::game);
        return playing;
    }

    static Enemy drone(Vec2 pos, int hp = 2) {
        return {.body = {.pos = pos, .radius = 8, .layer = sides::enemy}, .hp = hp};
    }

    void bot_plays(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            play_as_bot(sim, sim.input());
            sim.tick();
        }
    }

    Sim<Title, Playing, Paused, GameOver> sim{
        {.actions = actions(), .assets = open_assets(BUILD_DIR "/games/arena/assets.pak").value()}};
};

TEST_F(Arena, TheShipIsSteeredAndStopsAtTheWall) {
    const Playing& playing = start_empty();
    sim.input().axis("move", {1, 0});
    sim.tick(180);
    EXPECT_THAT(playing.ship.body.pos, test::near({630 - 7, 190}, 0.1f));
}

TEST_F(Arena, ShotsAtThePointerKillAnEnemyAndScore) {
    Playing& playing = start_empty();
    playing.entities.add(drone({240, 190}));
    sim.input().pointer({0, 190});
    sim.input().press("fire");

    ASSERT_TRUE(sim.tick_until([&] { return sim.sounds().played("burst"); }, 60));
    EXPECT_EQ(playing.score, 10);
    EXPECT_LT(sim.sounds().shot("burst")->pan, -0.1f);
    EXPECT_TRUE(sim.draw().says("Score 10"));
    EXPECT_TRUE(sim.draw().sprites("drone").empty());
}

TEST_F(Arena, ATapOfFireIsOneBullet) {
    const Playing& playing = start_empty();
    sim.input().tap("fire");
    sim.tick(10);
    EXPECT_EQ(playing.entities.pool<Bullet>().size(), 1);
}

TEST_F(Arena, TwoBulletsInOneTickKillOnce) {
    Playing& playing = start_empty();
    playing.entities.add(drone({100, 190}, 1));
    for (const float x : {95.0f, 105.0f}) {
        playing.entities.add(
            Bullet{{.pos = {x, 190}, .radius = 2, .sensor = true, .layer = sides::bullet, .mask = sides::enemy}});
    }
    sim.tick();
    EXPECT_EQ(playing.score, 10);
    EXPECT_EQ(playing.entities.pool<Bullet>().size(), 1);
}

TEST_F(Arena, PausingHoldsTheGameStill) {
    bot_plays(300);
    sim.input().tap("pause");
    sim.tick();
    const std::uint64_t frozen = hash_of(sim.scene<Playing>());
    sim.tick(100);
    EXPECT_TRUE(sim.draw().says("PAUSED"));
    EXPECT_EQ(hash_of(sim.scene<Playing>()), frozen);
    sim.input().tap("pause");
    sim.tick(2);
    EXPECT_NE(hash_of(sim.scene<Playing>()), frozen);
}

TEST_F(Arena, AShipThatDoesNothingLosesAndItsScoreIsKept) {
    sim.input().tap("confirm");
    ASSERT_TRUE(sim.tick_until([&] { return sim.top<GameOver>() != nullptr; }, 3600));
    EXPECT_THAT(sim.requests<Outcome>(), testing::ElementsAre(testing::FieldsAre(30, 1)));
    EXPECT_TRUE(sim.draw().says("A new best!"));
    sim.tick(30);
    sim.input().tap("back");
    sim.tick(30);
    EXPECT_TRUE(sim.draw().says("Best 30"));
    EXPECT_EQ(sim.depth(), 1);
}

TEST_F(Arena, TheBotClearsWavesAndStartsAnotherGame) {
    while (sim.top<GameOver>() == nullptr && sim.ticks() < 36'000) bot_plays(1);
    ASSERT_NE(sim.top<GameOver>(), nullptr);
    EXPECT_GE(sim.top<GameOver>()->outcome.wave, 4);
    bot_plays(300);
    ASSERT_NE(sim.top<Playing>(), nullptr);
    EXPECT_EQ(sim.top<Playing>()->wave, 1);
}

TEST_F(Arena, ASnapshotInTheThickOfItGoesOnAsTheOriginalDoes) {
    bot_plays(900);
    const auto snapshot = sim;
    bot_plays(600);
    const std::uint64_t unbroken = sim.hash();
    sim = snapshot;
    bot_plays(600);
    EXPECT_EQ(sim.hash(), unbroken);
}

TEST_F(Arena, TablesThatMakeNoGameAreNamed) {
    const auto& breeds = sim.assets().data<Breeds>("breeds");
    const auto& waves = sim.assets().data<Waves>("waves");
    const auto& level = sim.assets().data<Level>("level");
    EXPECT_TRUE(check_tables(breeds, waves, level));
    EXPECT_THAT(test::error_of(check_tables({}, waves, level)), testing::HasSubstr("breeds.json"));
    EXPECT_THAT(test::error_of(check_tables(breeds, {}, level)), testing::HasSubstr("waves.json"));
    EXPECT_THAT(test::error_of(check_tables(breeds, Waves{{{Breed::drone, -1}}}, level)), testing::HasSubstr("wave 1"));
    EXPECT_THAT(test::error_of(check_tables(breeds, waves, {})), testing::HasSubstr("level.json"));
}

TEST_F(Arena, AFrameTakesAtMostFourDrawCalls) {
    const auto renderer = render::Renderer::create(nullptr, sim.assets(), {.backend = render::Backend::vulkan}).value();
    const auto draw_calls = [&] {
        DrawList list = sim.draw();
        EXPECT_TRUE(renderer->capture(list));
        return renderer->stats().draw_calls;
    };
    const auto few = testing::AllOf(testing::Ge(1), testing::Le(4));
    EXPECT_THAT(draw_calls(), few);
    bot_plays(1500);
    EXPECT_THAT(draw_calls(), few);
    sim.input().tap("pause");
    sim.tick();
    EXPECT_THAT(draw_calls(), few);
    sim.input().tap("give_up");
    sim.tick(5);
    EXPECT_THAT(draw_calls(), few);
}

}  // namespace
