#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using test::error_of;

struct Farthest {
    static constexpr auto shared_for = SharedFor::profile;
    int steps = 0;
};

struct Path {
    int steps = 0;
    float luck = 0;

    void update(Tick& t) {
        steps += 1;
        luck += t.rng.unit() + t.input.axis("move").x;
        t.shared<Farthest>().steps = std::max(t.shared<Farthest>().steps, steps);
    }
    void destroy(Tick& t) { t.save_game("suspended"); }
};

// One run, a tick to a frame.
struct Bare {
    explicit Bare(Flags flags, const std::string& data_folder = "", RunOptions options = {}) {
        flags.data_dir = data_folder;
        options.before_tick = [this](const Simulation& /*game*/, VirtualInput input) {
            input.axis("move", hand.in_disc(1));
        };
        engine.emplace(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60), options, flags);
        EXPECT_EQ(error_of(engine->start(list_scenes<Path>(), "")), "(no error)");
    }

    void tick(int count) {
        for (int i = 0; i < count && engine->running(); ++i) ASSERT_TRUE(engine->frame());
    }
    [[nodiscard]] const Path& path() const { return *engine->game().find<Path>(); }
    // Of the last tick, before the scenes are destroyed.
    [[nodiscard]] std::uint64_t finish() {
        const std::uint64_t hash = engine->game().hash();
        EXPECT_EQ(error_of(engine->finish()), "(no error)");
        return hash;
    }

    Rng hand;
    std::optional<DesktopEngine> engine;
};

TEST(Timeline, LookingAtThePastAndComingBackChangesNothing) {
    const test::TempDir folder;
    Bare run({.headless = true}, folder.path());
    run.tick(50);
    const std::uint64_t early = run.engine->game().hash();
    run.tick(1400);
    const std::uint64_t late = run.engine->game().hash();
    ASSERT_TRUE(run.engine->seek(50));
    EXPECT_EQ(run.engine->game().hash(), early);
    ASSERT_TRUE(run.engine->seek(9999));
    EXPECT_EQ(run.engine->game().hash(), late);
    ASSERT_TRUE(run.engine->seek(50));
    ASSERT_TRUE(run.engine->finish());
    EXPECT_THAT(test::content_of(folder / "profile.json"), testing::HasSubstr("\"steps\": 1450"));
}

TEST(Timeline, ResumingFromThePastAndEditingAreRecordedAndKeepTheProfile) {
    const test::TempDir folder;
    Bare live({.record = folder / "run"});
    live.tick(1400);
    ASSERT_TRUE(live.engine->seek(725));
    live.tick(10);
    static_cast<Path*>(live.engine->edit().stack[0].scene.get())->luck = -1;
    live.tick(200);
    EXPECT_EQ(live.path().steps, 935);
    EXPECT_EQ(live.engine->game().shared<Farthest>().steps, 1400);
    const std::uint64_t hash = live.finish();

    Bare again({.replay = folder / "run"});
    again.tick(9999);
    EXPECT_EQ(again.finish(), hash);
}

TEST(Timeline, WhatADestroyHookSavesIsTheGameBeforeItClosedAndAReplaySavesNothing) {
    const test::TempDir folder;
    Bare live({.record = folder / "run"}, folder / "data");
    live.tick(12);
    ASSERT_TRUE(live.engine->finish());
    EXPECT_EQ(Bare({.load_state = folder / "data/slots/suspended.slot"}).path().steps, 12);

    Bare again({.replay = folder / "run"}, folder / "other");
    again.tick(12);
    ASSERT_TRUE(again.engine->finish());
    EXPECT_FALSE(test::exists(folder / "other/slots"));
}

TEST(Timeline, ALongRunInAWindowKeepsToItsDiskBudgetAndToItsOwnFiles) {
    const test::TempDir folder;
    folder.write("recordings/my best run.replay", std::string(500'000, 'x'));
    Bare live({}, folder.path(), {.recording = {.keyframe_ticks = 300, .disk_budget = 100'000}});
    live.tick(12'000);
    const std::uint64_t hash = live.finish();

    auto files = platform::files_in(folder / "recordings");
    EXPECT_EQ(files.back().size, 500'000U);
    files.pop_back();
    std::uint64_t total = 0;
    for (const auto& file : files) total += file.size;
    EXPECT_THAT(total, testing::AllOf(testing::Gt(50'000U), testing::Le(100'000U)));

    Bare again({.replay = folder / ("recordings/" + files.back().name)});
    again.tick(12'000);
    EXPECT_EQ(again.finish(), hash);
}

struct Grotto {
    int level = 1;
    int loaded_in = 0;

    void load(Tick& /*t*/) { loaded_in = level; }
};

TEST(Timeline, ARecordingKeepsTheSceneThatAFlagMade) {
    const test::TempDir folder;
    const auto level_of_run = [](Flags flags, int level) {
        flags.ticks = 3;
        DesktopEngine engine(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60), {}, flags);
        const auto first = [&] {
            Grotto grotto{.level = level};
            return Boxed(box_type<Grotto>, move_to_box(grotto));
        };
        EXPECT_EQ(error_of(engine.start(list_scenes<Path, Grotto>(), "", first)), "(no error)");
        while (engine.running() && engine.frame()) continue;
        const Grotto* grotto = engine.game().top<Grotto>();
        const int loaded_in = grotto != nullptr ? grotto->loaded_in : -1;
        EXPECT_EQ(error_of(engine.finish()), "(no error)");
        return loaded_in;
    };
    EXPECT_EQ(level_of_run({.record = folder / "run"}, 7), 7);
    EXPECT_EQ(level_of_run({.replay = folder / "run"}, 2), 7);
}

struct Lamplit {
    int steps = 0;

    void update(Tick& t) {
        steps += 1;
        if (t.input.pressed("confirm")) t.save_game("lamp");
        if (t.input.pressed("back")) t.load_game("lamp");
    }
};

TEST(Timeline, HasAKeyframeOfWhatALoadTakesAway) {
    const auto hands = [](const Simulation& game, VirtualInput input) {
        if (game.ticks() == 2) input.tap("confirm");
        if (game.ticks() == 19) input.tap("back");
    };
    DesktopEngine engine(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60),
                         {.before_tick = hands}, {.headless = true, .ticks = 25});
    ASSERT_TRUE(engine.start(list_scenes<Lamplit>(), ""));
    while (engine.running()) ASSERT_TRUE(engine.frame());
    EXPECT_EQ(engine.game().top<Lamplit>()->steps, 8);

    const Segment* before = engine.recording().keyframe_after(20);
    ASSERT_NE(before, nullptr);
    World then = engine.world().blank();
    ASSERT_TRUE(load_keyframe(*before, then));
    EXPECT_EQ(then.view().find<Lamplit>()->steps, 20);
}

TEST(Timeline, ABudgetOfZeroRecordsNothing) {
    const test::TempDir folder;
    Bare({}, folder.path(), {.recording = {.disk_budget = 0}}).tick(5);
    EXPECT_FALSE(test::exists(folder / "recordings"));
}

}  // namespace
