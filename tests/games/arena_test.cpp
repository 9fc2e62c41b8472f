#include <set>

#include <rondo/render/renderer.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/replayer.hpp>

#include "arena/bot.hpp"
#include "soak.hpp"
#include "support/print.hpp"
#include "support/temp_dir.hpp"
#include "support/world.hpp"

namespace {

using namespace arena;
using testing::HasSubstr;

// The first map's middle row is clear from side to side.
constexpr Vec2 start{930, 480};

class Arena : public testing::Test {
protected:
    // Starts a game, and holds its waves back.
    Playing& start_empty(int players = 1) {
        sim = Game(Playing{.mode = Mode::campaign, .players = players}, options);
        Playing& playing = sim.scene<Playing>();
        playing.waves.cleared = true;
        sim.tick(100);
        playing.waves.waiting = {{Breed::drone, 0}, {Breed::drone, 0}};
        playing.waves.size = 0;
        playing.waves.gap = 3600_s;
        playing.waves.cleared = false;
        return playing;
    }

    Id<Enemy> add(Breed breed, Vec2 pos, float hp = 2) {
        return sim.scene<Playing>().entities.add(
            Enemy{.body = {.pos = pos, .radius = stats_of(sim.assets(), breed).radius, .layer = sides::enemy},
                  .hp = hp,
                  .full_hp = hp,
                  .countdown = 1,
                  .heading = Angle{(start - pos).angle()},
                  .breed = breed});
    }

    Ship& ship() { return *sim.scene<Playing>().entities.pool<Ship>().begin(); }
    void tap(HashedName action, int ticks = 1) {
        sim.input().tap(action);
        sim.tick(ticks);
    }
    // From the pause menu.
    void give_up() {
        sim.scene<Paused>().menu.set_focus(3);
        tap("confirm");
        sim.input().axis("move", {0, 1});
        sim.tick();
        sim.input().axis("move", {});
        tap("confirm", 2);
    }
    // Whether the game would be saved if its window or its tab were closed now.
    [[nodiscard]] bool suspends() const {
        Simulation copy = sim;
        test::world_of(copy).close({});
        return !copy.requests<requests::SaveGame>().empty();
    }
    bool bot_plays_until(auto done, int most = 36'000) {
        return sim.tick_until([&] { return play_as_bot(sim, sim.input()), done(); }, most);
    }
    void bot_plays(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            play_as_bot(sim, sim.input());
            sim.tick();
        }
    }

    SimOptions options{.actions = actions(), .assets = open_assets(BUILD_DIR "/games/arena/assets.pak").value()};
    Game sim{options};
};

TEST_F(Arena, TheBotPlaysBehindTheTitleUnheardAndUnscored) {
    for (int i = 0; i < 900; ++i) {
        sim.tick();
        ASSERT_FALSE(sim.sounds().played("shot"));
    }
    EXPECT_TRUE(sim.draw().says("Play"));
    EXPECT_GT(sim.scene<Playing>().kills, 5);
    EXPECT_EQ(sim.sounds().music(), AssetId("music/menu"));
    tap("confirm");
    ASSERT_NE(sim.top<Playing>(), nullptr);
    EXPECT_EQ(sim.top<Playing>()->mode, Mode::campaign);
    EXPECT_EQ(sim.shared<Records>().best_score, 0);
}

TEST_F(Arena, TheShipIsSteeredAndStopsAtTheWall) {
    start_empty();
    sim.input().axis("move", {1, 0});
    sim.tick(180);
    EXPECT_THAT(ship().body.pos, test::near({1860 - 15, 480}, 0.1f));
}

TEST_F(Arena, ShotsAtThePointerKillAnEnemyAndScoreByTheMultiplier) {
    Playing& playing = start_empty();
    playing.gems = 2 * Playing::gems_per_step;
    add(Breed::drone, {500, 480});
    sim.input().pointer({0, 190});
    sim.input().press("fire");

    ASSERT_TRUE(sim.tick_until([&] { return sim.sounds().played("burst"); }, 60));
    EXPECT_LT(sim.sounds().shot("burst")->pan, -0.1f);
    EXPECT_EQ(playing.score, 30);
    EXPECT_TRUE(sim.draw().says("x3"));
    EXPECT_TRUE(sim.draw().sprites("drone").empty());
}

TEST_F(Arena, ATapOfFireIsOneBullet) {
    const Playing& playing = start_empty();
    tap("fire", 10);
    EXPECT_EQ(playing.entities.pool<Bullet>().size(), 1);
}

TEST_F(Arena, TwoBulletsInOneTickKillOnce) {
    Playing& playing = start_empty();
    add(Breed::drone, {300, 480}, 1);
    for (const float x : {290.0f, 310.0f}) {
        playing.entities.add(
            Bullet{{.pos = {x, 480}, .radius = 2, .sensor = true, .layer = sides::bullet, .mask = sides::enemy}});
    }
    sim.tick();
    EXPECT_EQ(playing.score, 10);
    EXPECT_EQ(playing.entities.pool<Bullet>().size(), 1);
}

TEST_F(Arena, AWardensShieldStopsAllButTheLance) {
    const Playing& playing = start_empty();
    const Id<Enemy> warden = add(Breed::warden, {400, 480}, 3);
    sim.input().axis("aim", {-1, 0});
    sim.tick(60);
    ASSERT_NE(playing.entities.find(warden), nullptr);
    EXPECT_EQ(playing.entities.find(warden)->hp, 3);
    ship().weapon = 2;
    sim.tick(30);
    EXPECT_EQ(playing.entities.find(warden), nullptr);
}

TEST_F(Arena, ABombKillsWhatIsNearAndABruteLeavesMitesAndAMineShots) {
    const Playing& playing = start_empty();
    add(Breed::brute, {600, 480});
    add(Breed::mine, {1800, 480});
    tap("bomb");
    ASSERT_TRUE(sim.tick_until([&] { return playing.kills == 1; }, 60));
    EXPECT_EQ(playing.loadout.bombs, 1);
    EXPECT_FALSE(sim.draw().sprites("mine").empty());
    EXPECT_EQ(playing.entities.pool<Enemy>().size(), 1 + 5);
    ASSERT_TRUE(sim.tick_until([&] { return playing.kills == 2; }, 60));
    EXPECT_EQ(playing.entities.pool<Shot>().size(), 6);
}

TEST_F(Arena, AShotCostsALifeAndHalfTheGemsUnlessTheShipIsDashing) {
    Playing& playing = start_empty();
    playing.gems = 40;
    playing.entities.add(Shot{start + Vec2{100, 0}, {-300, 0}});
    sim.input().axis("move", {1, 0});
    tap("dash", 20);
    EXPECT_EQ(playing.loadout.lives, 3);
    playing.entities.add(Shot{ship().body.pos + Vec2{100, 0}, {-300, 0}});
    tap("dash", 20);  // too soon
    EXPECT_EQ(playing.loadout.lives, 2);
    EXPECT_EQ(playing.gems, 20);
}

TEST_F(Arena, TheSecondPlayerHasAShipOfTheirOwn) {
    const Playing& playing = start_empty(2);
    sim.input().player(1).axis("move", {0, 1});
    sim.tick(120);
    for (const Ship& each : playing.entities.pool<Ship>())
        EXPECT_NEAR(each.body.pos.y, each.player == 0 ? 480 : 945, 0.1f);
    EXPECT_EQ(playing.entities.pool<Ship>().size(), 2);
}

TEST_F(Arena, AnEnemyFindsItsWayRoundEveryBlock) {
    for (const AssetId map : sim.assets().data<Campaign>("waves").levels) {
        const Level level = Level::open(sim.assets(), map);
        for (const Body& block : level.blocks()) {
            for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}}) {
                Playing& playing = start_empty();
                playing.level = level;
                const Vec2 beyond = side * (block.bounds().size() / 2 + Vec2{60, 60});
                ship().place(block.pos + beyond);
                add(Breed::brute, block.pos - beyond, 100);
                EXPECT_TRUE(sim.tick_until([&] { return playing.loadout.lives < 3; }, 600)) << block.pos << side;
            }
        }
    }
}

TEST_F(Arena, EveryFifthWaveHasABossForEver) {
    const auto& campaign = sim.assets().data<Campaign>("waves");
    for (int number = 1; number <= 60; ++number) {
        const Breed first = wave_row(campaign, number).squads.front().breed;
        EXPECT_EQ(stats_of(sim.assets(), first).boss.empty(), number % 5 != 0) << number;
    }
}

TEST_F(Arena, TheCampaignIsWonThroughThreeArenasWithAnUpgradeAfterEachWave) {
    tap("confirm");
    Playing& playing = sim.scene<Playing>();
    playing.loadout.add({.lives = 99, .damage = 4});
    std::set<AssetId> maps;
    ASSERT_TRUE(bot_plays_until([&] { return maps.insert(playing.level.map), sim.top<GameOver>() != nullptr; }));
    EXPECT_TRUE(sim.draw().says("VICTORY"));
    EXPECT_EQ(maps.size(), 3);
    EXPECT_EQ(playing.upgrades.size(), 14);
}

TEST_F(Arena, PausingHoldsTheGameStill) {
    bot_plays(300);
    tap("pause");
    const std::uint64_t frozen = hash_of(sim.scene<Playing>());
    sim.tick(100);
    EXPECT_TRUE(sim.draw().says("PAUSED"));
    EXPECT_EQ(hash_of(sim.scene<Playing>()), frozen);
    tap("pause", 2);
    EXPECT_NE(hash_of(sim.scene<Playing>()), frozen);
}

TEST_F(Arena, TheUpgradeScreenPausesAndCanBeSavedOrGivenUp) {
    ASSERT_TRUE(bot_plays_until([&] { return sim.top<Choosing>() != nullptr; }));
    tap("pause");
    ASSERT_NE(sim.top<Paused>(), nullptr);
    sim.scene<Paused>().menu.set_focus(2);
    tap("confirm", 40);
    ASSERT_NE(sim.top<Title>(), nullptr);
    ASSERT_TRUE(bot_plays_until([&] { return sim.top<Title>() == nullptr; }, 100));
    ASSERT_NE(sim.top<Choosing>(), nullptr);

    tap("pause");
    give_up();
    EXPECT_NE(sim.top<GameOver>(), nullptr);
}

TEST_F(Arena, TheBestScoreIsKeptAsItIsEarned) {
    ASSERT_TRUE(bot_plays_until([&] { return sim.top<Playing>() != nullptr && sim.top<Playing>()->score > 0; }));
    EXPECT_EQ(sim.shared<Records>().best_score, sim.top<Playing>()->score);
}

TEST_F(Arena, AGameIsSuspendedUntilItsScoreIsEnteredAndOnlyThenIsItsSlotEmptied) {
    EXPECT_FALSE(suspends()) << "the title";
    tap("confirm");
    EXPECT_TRUE(suspends());
    ASSERT_TRUE(sim.tick_until([&] { return sim.scene<Playing>().over; }, 1800));
    EXPECT_TRUE(suspends()) << "the last moment";
    ASSERT_TRUE(sim.tick_until([&] { return !sim.requests<requests::DeleteSlot>().empty(); }, 200));
    EXPECT_EQ(sim.shared<Records>().table.size(), 1);
    EXPECT_FALSE(suspends());
}

TEST_F(Arena, AConflictWithAControlThatHasNoRowIsNamed) {
    for (const auto& [key, rival] :
         {std::pair(Keyboard::n, "player 2's fire"), std::pair(Keyboard::down, "player 1's move down")}) {
        sim = Game(options);
        sim.scene<Title>().menu.set_focus(5);
        tap("confirm");
        sim.scene<Settings>().menu.set_focus(6);
        tap("confirm");
        sim.scene<Rebinding>().menu.set_focus(6);
        tap("confirm");
        EXPECT_FALSE(sim.draw().says("shares"));
        sim.input().control(key);
        sim.tick();
        EXPECT_TRUE(sim.draw().says(format_text("Dash shares a control with {}", rival)));
    }
}

TEST_F(Arena, AShipThatDoesNothingLosesWithinHalfAMinuteWhateverTheSeed) {
    for (options.seed = 0; options.seed < 20; ++options.seed) {
        sim = Game(options);
        tap("confirm");
        ASSERT_TRUE(sim.tick_until([&] { return !sim.requests<Outcome>().empty(); }, 1800)) << options.seed;
        EXPECT_EQ(sim.shared<Records>().best_score, 30);
    }
}

TEST_F(Arena, ADeathIsShownAgainAndThenItsScore) {
    tap("confirm");
    ASSERT_TRUE(sim.tick_until([&] { return sim.top<Watching>() != nullptr; }, 1800));
    sim.tick(60);
    EXPECT_TRUE(sim.draw().says("REPLAY"));
    EXPECT_TRUE(sim.draw().says("WAVE 1 / 15")) << "the replay shows a ship that is still alive";
    ASSERT_TRUE(sim.tick_until([&] { return sim.top<GameOver>() != nullptr; }, 300));
    EXPECT_TRUE(sim.draw().says("A new best!"));
    tap("back", 30);
    EXPECT_TRUE(sim.draw().says("Best 30"));
}

TEST_F(Arena, AScoreIsNamedAndTheNextGetsThatNameToo) {
    for (const int score : {50, 20}) {
        tap("confirm");
        sim.scene<Playing>().score = score;
        tap("pause", 2);
        give_up();
        if (score == 20) break;
        sim.press("Name");
        sim.input().type("\b\b\b\b\bZoë");
        tap("confirm");
        sim.input().axis("move", {0, 1});
        sim.tick();
        sim.input().axis("move", {});
    }
    sim.press("Main menu");
    sim.tick(40);
    sim.press("High scores");
    EXPECT_THAT(sim.draw().widget("Zoë")->labels, testing::IsSupersetOf({"1", "Zoë", "50"}));
    EXPECT_EQ(sim.shared<Records>().table.at(1).name, "Zoë");
}

TEST_F(Arena, AFullTableDropsItsWorstScoreAndReusesThatSlot) {
    for (const int score : {50, 20, 90, 10, 70, 30, 80, 40, 60, 5}) {
        tap("confirm");
        sim.scene<Playing>().score = score;
        tap("pause", 2);
        give_up();
    }
    std::vector<std::pair<std::int64_t, int>> kept;
    for (const HighScore& entry : sim.shared<Records>().table) kept.emplace_back(entry.outcome.score, entry.slot);
    EXPECT_EQ(kept, (decltype(kept){{90, 3}, {80, 7}, {70, 5}, {60, 4}, {50, 1}, {40, 8}, {30, 6}, {20, 2}}));
}

TEST_F(Arena, TheBotClearsWavesAndStartsAnotherGame) {
    ASSERT_TRUE(bot_plays_until([&] { return sim.top<GameOver>() != nullptr; }, 60'000));
    EXPECT_GE(sim.top<GameOver>()->outcome.wave, 4);
    bot_plays(300);
    ASSERT_NE(sim.top<Playing>(), nullptr);
    EXPECT_EQ(sim.top<Playing>()->waves.number, 1);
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

TEST_F(Arena, TheKeptRecordingBeatsTheFirstBoss) {
    const std::string file = test::content_of(SOURCE_DIR "/games/arena/replays/first_boss.replay");
    const detail::Recording recording = detail::read_recording(bytes_of(file), "first_boss.replay").value();
    detail::World game = test::world_of(sim).blank();
    detail::Replayer replayer;
    ASSERT_TRUE(replayer.start(recording, game));
    while (game.ticks() < recording.last_tick() && !game.output().sounds.played("boss_down")) {
        game.step(replayer.next_input(recording, game).value());
    }
    ASSERT_TRUE(game.output().sounds.played("boss_down")) << "run ./dev exec games/arena/replays/remake.sh";
    EXPECT_EQ(game.view().find<Playing>()->waves.number, 5);
}

TEST_F(Arena, OnAnUprightPhoneTheArenaFillsTheScreenAndItsRightIsUp) {
    const Vec2 phone{390, 844};
    const ViewFit fit = Comfort{}.scale_mode()(phone, wide_screen.size(), {0.5f, 0.5f});
    const Playing& playing = start_empty();
    sim.resize(fit.view);
    sim.tick();
    // The ships before the last are the lives, in the HUD.
    const auto ship_pixel = [&] { return fit.to_pixels(sim.draw().sprites("ship").back().in_view); };

    const Camera camera = framed({playing.level.floor.center(), art_scale}, fit.view);
    const Vec2 corner = fit.to_pixels(camera.to_view(playing.level.floor.min(), fit.view));
    EXPECT_THAT(corner, test::near({21.7f, 757.8f}, 1));  // 960 by 1860, at 390 / 1080, about the middle

    const Vec2 before = ship_pixel();
    sim.input().axis("move", {1, 0});
    sim.tick(20);
    EXPECT_NEAR(ship_pixel().x, before.x, 0.1f);
    EXPECT_LT(ship_pixel().y, before.y - 30);

    tap("pause");
    EXPECT_GT(fit.to_pixels(sim.scene<Paused>().menu.row_area(0, fit.view)).h, 32);
}

TEST_F(Arena, ThePlayerCanTurnOffShakesAndFlashes) {
    // How far a bomb moves the picture, and whether it lights the whole screen.
    const auto bomb_with = [&](float amount) {
        start_empty();
        sim.edit_shared<Comfort>().shake = amount;
        sim.edit_shared<Comfort>().flash = amount;
        const Vec2 still = sim.draw().sprites("ship").back().in_view;
        tap("bomb", 2);
        const auto frame = sim.draw();
        const auto flares = [](const DrawnShape& shape) { return shape.size == wide_screen.size(); };
        return std::pair(distance(frame.sprites("ship").back().in_view, still),
                         std::ranges::any_of(frame.shapes(), flares));
    };
    EXPECT_THAT(bomb_with(1), testing::Pair(testing::Gt(0.5f), true));
    EXPECT_THAT(bomb_with(0), testing::Pair(0, false));
}

TEST_F(Arena, RandomInputBreaksNothing) {
    for (options.seed = 0; options.seed < 4; ++options.seed) {
        sim = Game(Playing{.mode = Mode::endless, .players = 2}, options);
        sim.scene<Playing>().waves.number = static_cast<int>(options.seed) * 5;
        Rng rng(options.seed);
        test::SoakWatch watch;
        while (sim.ticks() < 5000 && !sim.finished()) {
            VirtualInput hands = sim.input().player(rng.integer(0, 1));
            if (rng.chance(0.2f)) hands.axis("move", rng.in_disc(1));
            if (rng.chance(0.2f)) hands.axis("aim", rng.in_disc(1));
            for (const char* action : {"fire", "dash", "bomb", "confirm", "confirm", "back", "back", "pause"}) {
                if (rng.chance(0.008f)) hands.tap(std::string_view(action));
            }
            if (rng.chance(0.01f)) hands.click(rng.point_in(wide_screen));
            if (rng.chance(0.001f))
                sim.resize((rng.chance(0.5f) ? wide_screen : upright_screen).grown(rng.range(0, 200)));
            sim.tick();
            if (sim.ticks() % 50 == 0) static_cast<void>(sim.draw(rng.unit()));
            ASSERT_EQ(test::error_of(watch.check(sim)), "(no error)") << options.seed << ", " << sim.ticks();
        }
    }
}

TEST_F(Arena, TablesThatMakeNoGameAreNamed) {
    const auto& breeds = sim.assets().data<Breeds>("breeds");
    const auto& weapons = sim.assets().data<Weapons>("weapons");
    const auto& upgrades = sim.assets().data<Upgrades>("upgrades");
    const auto& campaign = sim.assets().data<Campaign>("waves");
    EXPECT_TRUE(check_tables(breeds, weapons, upgrades, campaign));
    EXPECT_THAT(test::error_of(check_tables({}, weapons, upgrades, campaign)), HasSubstr("wave 1"));
    EXPECT_THAT(test::error_of(check_tables(breeds, {}, upgrades, campaign)), HasSubstr("weapons.json"));
    EXPECT_THAT(test::error_of(check_tables(breeds, weapons, {}, campaign)), HasSubstr("upgrades.json"));
    EXPECT_THAT(test::error_of(check_tables(breeds, weapons, upgrades, {})), HasSubstr("waves.json"));
    Breeds barren = breeds;
    barren.erase(Breed::mite);
    EXPECT_THAT(test::error_of(check_tables(barren, weapons, upgrades, campaign)), HasSubstr("breeds.json"));
}

TEST_F(Arena, AFrameTakesAtMostFourDrawCalls) {
    const auto renderer = render::Renderer::create(nullptr, sim.assets(), {.backend = render::Backend::vulkan}).value();
    const auto draw_calls = [&] {
        DrawList list = sim.draw();
        EXPECT_TRUE(renderer->capture(list));
        return renderer->stats().draw_calls;
    };
    const auto few = testing::AllOf(testing::Ge(1), testing::Le(4));
    EXPECT_THAT(draw_calls(), few) << "the title";
    bot_plays(400);
    EXPECT_THAT(draw_calls(), few) << "play";
    tap("bomb", 10);
    EXPECT_THAT(draw_calls(), few) << "a bomb";
    tap("pause");
    EXPECT_THAT(draw_calls(), few) << "the pause";
    tap("pause");
    ASSERT_TRUE(bot_plays_until([&] { return sim.top<Choosing>() != nullptr; }));
    EXPECT_THAT(draw_calls(), few) << "the upgrades";
}

}  // namespace
