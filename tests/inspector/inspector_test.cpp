#include <map>
#include <set>

#include <rondo/pak/pak_writer.hpp>
#include <rondo/platform/files.hpp>

#include "inspector/workbench.hpp"
#include "inspector/yard.hpp"
#include "support/shell.hpp"

namespace {

using namespace test;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr Vec2 track_start{12, 702};
constexpr Vec2 track_middle{475, 702};
constexpr Vec2 track_end{938, 702};

// Opened, and paused after this many ticks.
void pause_at(auto& bench, int ticks) {
    bench.run(ticks);
    bench.frame({ControlMoved{Keyboard::f1, 1}, ControlMoved{Keyboard::f2, 1}});
    bench.run(3);
}

TEST(Inspector, F1OpensAndClosesItAndLookingChangesNothing) {
    Workbench<Yard> bench;
    Workbench<Yard> plain;
    EXPECT_EQ(bench.words(), "");
    bench.tap(Keyboard::f1);
    EXPECT_THAT(bench.words(), AllOf(HasSubstr("Yard"), HasSubstr("lives"), HasSubstr("Purse"), HasSubstr("voices")));
    bench.tap(Keyboard::f1);
    EXPECT_EQ(bench.words(), "");
    plain.run(10);
    EXPECT_EQ(bench.game().hash(), plain.game().hash());
}

TEST(Inspector, AGameThatBindsF1KeepsIt) {
    Workbench<Yard> bench({}, {.actions = {{"fire", {Keyboard::f1}}}});
    bench.tap(Keyboard::f1);
    EXPECT_EQ(bench.words(), "");
    EXPECT_EQ(bench.scene().presses, 1);
}

TEST(Inspector, PausesStepsAndResumes) {
    Workbench<Yard> bench;
    bench.tap(Keyboard::f1);
    bench.click("Pause");
    const std::uint64_t tick = bench.game().ticks();
    bench.run(20);
    EXPECT_EQ(bench.game().ticks(), tick);

    bench.frame({ControlMoved{Keyboard::space, 1}});
    bench.click("Step");
    EXPECT_EQ(bench.game().ticks(), tick + 1);
    EXPECT_EQ(bench.scene().held, 1);
    bench.click("Back");
    EXPECT_EQ(bench.game().ticks(), tick);
    EXPECT_EQ(bench.scene().held, 0);

    // In the past a step follows the recording, not the keys.
    bench.frame({ControlMoved{Keyboard::space, 0}});
    bench.tap(Keyboard::f4);
    EXPECT_EQ(bench.scene().held, 1);
    bench.frame({ControlMoved{Keyboard::f1, 1}});
    EXPECT_EQ(bench.game().ticks(), tick + 2);
}

TEST(Inspector, ScrubsAndResumesFromThePastAndTheRecordingReplays) {
    const TempDir folder;
    std::uint64_t final_hash = 0;
    {
        Workbench<Yard> bench({.record = folder / "run.replay"});
        bench.frame({ControlMoved{Keyboard::d, 1}});
        pause_at(bench, 99);
        const std::uint64_t present = bench.game().hash();
        bench.click(track_start);
        EXPECT_EQ(bench.game().ticks(), 0U);
        bench.click(track_end);
        EXPECT_EQ(bench.game().hash(), present);
        bench.click(track_middle);
        EXPECT_EQ(bench.game().ticks(), 50U);
        EXPECT_NEAR(bench.scene().ball.pos.x, 1050, 0.01);
        EXPECT_THAT(bench.words(), HasSubstr("tick50of100"));

        bench.type("lives", "9");
        EXPECT_THAT(bench.words(), Not(HasSubstr("of100")));
        bench.frame({ControlMoved{Keyboard::d, 0}, ControlMoved{Keyboard::f2, 1}});
        bench.run(9);
        EXPECT_EQ(bench.game().ticks(), 60U);
        final_hash = bench.game().hash();
        ASSERT_TRUE(bench.engine->finish());
    }
    Workbench<Yard> replay({.replay = folder / "run.replay"});
    replay.run(60);
    EXPECT_EQ(replay.scene().lives, 9);
    EXPECT_EQ(replay.game().hash(), final_hash);
    EXPECT_TRUE(replay.engine->finish());
}

TEST(Inspector, AReplayScrubsOutlastsItsEndAndCannotBeEdited) {
    const TempDir folder;
    {
        Workbench<Yard> bench({.record = folder / "run.replay"});
        bench.run(40);
        ASSERT_TRUE(bench.engine->finish());
    }
    Workbench<Yard> bench({.replay = folder / "run.replay"});
    bench.tap(Keyboard::f1);
    bench.run(60);
    EXPECT_EQ(bench.game().ticks(), 40U);
    EXPECT_TRUE(bench.engine->running());
    EXPECT_THAT(bench.words(), HasSubstr("endofreplay"));

    bench.click(bench.value_of("ghost"));
    EXPECT_FALSE(bench.scene().ghost);
    bench.click(track_middle);
    EXPECT_EQ(bench.game().ticks(), 20U);
    bench.click("Resume");
    bench.run(30);
    EXPECT_EQ(bench.game().ticks(), 40U);
    bench.frame({ControlMoved{Keyboard::f1, 1}});
    EXPECT_FALSE(bench.engine->running());
    EXPECT_TRUE(bench.engine->finish());
}

TEST(Inspector, EditsEachKindOfField) {
    Workbench<Yard> bench;
    pause_at(bench, 1);
    bench.type("lives", "-12");
    bench.type("speed", "0.125");
    bench.type("name", "Zoe of the long, long name");
    bench.type("sky", "#FF800040");
    bench.type("fuse", "0.25");
    bench.click(bench.value_of("ghost"));
    bench.click("calm");
    bench.click("asleep");
    bench.click("none");
    bench.click("some");

    const Yard& yard = bench.scene();
    EXPECT_EQ(yard.lives, -12);
    EXPECT_EQ(yard.speed, 0.125f);
    EXPECT_EQ(yard.name, "Zoe of the long, long name");
    EXPECT_EQ(yard.sky, (Color{255, 128, 0, 64}));
    EXPECT_EQ(yard.fuse, 250_ms);
    EXPECT_TRUE(yard.ghost);
    EXPECT_EQ(yard.mood, Mood::asleep);
    EXPECT_EQ(yard.target, 0);

    bench.type("speed", "nan");
    EXPECT_EQ(yard.speed, 0.125f);
    bench.click("Purse");
    bench.type("coins", "70");
    EXPECT_EQ(bench.game().shared<Purse>().coins, 70);
}

TEST(Inspector, APoolShowsItsLiveValuesAndALongListIsFolded) {
    Workbench<Yard> bench;
    pause_at(bench, 1);
    bench.click("crates");
    EXPECT_THAT(bench.words(), AllOf(HasSubstr("2live"), HasSubstr("[0]"), Not(HasSubstr("[1]"))));
    bench.click("[2]");
    bench.type("weight", "5");
    std::vector<int> weights;
    for (const Crate& crate : bench.scene().crates) weights.push_back(crate.weight);
    EXPECT_THAT(weights, testing::ElementsAre(11, 5));

    bench.click("crates");
    bench.click("scores");
    bench.click("20000to24999");
    bench.click("20100to20199");
    bench.type("[20101]", "8");
    EXPECT_EQ(bench.scene().scores[20'101], 8);
}

struct Rules {
    int low = 1;
    int high = 5;
    std::set<int> primes{2};
    std::map<int, int> prices{{4, 40}};

    [[nodiscard]] bool well_formed() const { return low <= high; }
    void update(Tick& /*t*/) {}
    void draw(Canvas& /*c*/) const {}
};

TEST(Inspector, RefusesAnEditThatWouldBreakAValue) {
    Workbench<Rules> bench;
    pause_at(bench, 1);
    bench.type("low", "9");
    EXPECT_EQ(bench.scene().low, 1);

    bench.click("prices");
    bench.click(bench.value_of("[0]key"));
    EXPECT_FALSE(bench.desk->typing);
    bench.type("[0]value", "7");
    EXPECT_EQ(bench.scene().prices.at(4), 7);
    bench.click("prices");
    bench.click("primes");
    bench.click(bench.value_of("[0]"));
    EXPECT_FALSE(bench.desk->typing);
}

TEST(Inspector, TheGameGetsOnlyTheEventsThatThePanelsDoNotTake) {
    Workbench<Yard> bench;
    bench.tap(Keyboard::f1);
    // The view's middle is now that of the room beside the panels.
    bench.frame({PointerMoved{{475, 330}}, ControlMoved{MouseButton::left, 1}});
    EXPECT_EQ(bench.scene().presses, 1);
    EXPECT_LT(distance(bench.scene().pointer, {320, 180}), 1);
    bench.frame({PointerMoved{{1200, 700}}, ControlMoved{MouseButton::left, 0}});
    const int held = bench.scene().held;
    bench.frame({PointerMoved{{475, 330}}});

    bench.frame({PointerMoved{bench.value_of("name")}, ControlMoved{MouseButton::left, 1}});
    bench.frame({ControlMoved{MouseButton::left, 0}});
    bench.run(4);
    EXPECT_TRUE(bench.desk->typing);
    bench.tap(Keyboard::space);
    EXPECT_EQ(bench.scene().presses, 1);
    EXPECT_EQ(bench.scene().held, held);
    EXPECT_LT(distance(bench.scene().pointer, {320, 180}), 1);

    bench.tap(Keyboard::enter);
    EXPECT_FALSE(bench.desk->typing);
    bench.tap(Keyboard::space);
    EXPECT_EQ(bench.scene().presses, 2);
}

TEST(Inspector, OutlinesLiveBodiesAndTiles) {
    Workbench<Yard> bench;
    pause_at(bench, 1);
    const auto outlines = [&](Vec2 center, Vec2 size) {
        return std::ranges::any_of(bench.overlay().shapes(), [&](const DrawnShape& shape) {
            return shape.center == center && shape.size == size;
        });
    };
    EXPECT_FALSE(outlines({1000, 1000}, {20, 20}));
    bench.click("Shapes");
    EXPECT_TRUE(outlines({1000, 1000}, {20, 20}));
    EXPECT_TRUE(outlines({910, 990}, {20, 20}));
    EXPECT_FALSE(outlines({951, 991}, {22, 22}));
    EXPECT_TRUE(outlines({1092, 992}, {24, 24}));
    EXPECT_TRUE(outlines({968, 1048}, {16, 16}));
}

struct Gate {
    RigidBody post{.pos = {100, 100}, .kind = BodyKind::fixed, .shape = RigidShape::segment({0, 0}, {30, 40})};
    RigidBody door{.pos = {200, 100}, .angle = pi / 2, .size = {60, 10}};
    Joints joints;

    void load(Tick&) { joints.revolute({}, door, {200, 70}); }
};

TEST(Inspector, OutlinesRigidBodiesAndJoints) {
    Workbench<Gate> bench;
    bench.tap(Keyboard::f1);
    bench.click("Shapes");
    const auto marks = [&](Vec2 center) {
        return std::ranges::any_of(bench.overlay().shapes(),
                                   [&](const DrawnShape& shape) { return distance(shape.center, center) < 0.01f; });
    };
    EXPECT_TRUE(marks({115, 120})) << "the segment";
    EXPECT_TRUE(marks({205, 100})) << "a long side of the turned box";
    EXPECT_FALSE(marks({200, 95}));
    EXPECT_TRUE(marks({200, 70})) << "the pin";
}

TEST(Inspector, SwitchesTheLagSpikeAndTheBlend) {
    Workbench<Yard> bench;
    bench.tap(Keyboard::f1);
    bench.click("Noblend");
    EXPECT_TRUE(bench.engine->switches().no_blend);
    bench.click("Lagspike");
    std::uint64_t most_ticks = 0;
    for (int i = 0; i < 70; ++i) {
        const std::uint64_t before = bench.game().ticks();
        bench.frame();
        most_ticks = std::max(most_ticks, bench.game().ticks() - before);
    }
    EXPECT_EQ(most_ticks, 10U);  // 150 ms more than a frame
    EXPECT_THAT(bench.words(), HasSubstr("worst166.7"));
}

TEST(Inspector, GrowsWithTheDisplaysScaleAndOutlivesATinyWindow) {
    Workbench<Yard> bench;
    bench.tap(Keyboard::f1);
    const float size = bench.overlay().texts().at(0).size;
    bench.desk->state = {.pixels = {2560, 1440}, .scale = 2};
    bench.run(3);
    EXPECT_FLOAT_EQ(bench.overlay().texts().at(0).size, 2 * size);
    for (const Vec2i pixels : {Vec2i{1, 1}, Vec2i{0, 0}, Vec2i{40, 900}, Vec2i{1280, 720}}) {
        bench.desk->state = {.pixels = pixels};
        bench.run(3);
    }
    EXPECT_THAT(bench.words(), HasSubstr("lives"));
}

struct Foreign {
    Unmanaged<int> world{};

    void update(Tick& /*t*/) {}
    void draw(Canvas& /*c*/) const {}
};

TEST(Inspector, SaysWhyAnUnmanagedGameHasNoTimeline) {
    Workbench<Foreign> bench;
    pause_at(bench, 10);
    EXPECT_THAT(bench.words(), HasSubstr("Thetimelineisoff:ForeignholdssomethingUnmanaged"));
    bench.tap(Keyboard::f3);
    bench.click(track_start);
    bench.tap(Keyboard::f4);
    EXPECT_EQ(bench.game().ticks(), 11U);
}

struct Hum {
    void load(Tick& t) { t.play_loop("hum"); }
    void update(Tick& t) { t.play("hum"); }
    void draw(Canvas& /*c*/) const {}
};

TEST(Inspector, IsSilentWhilePausedOrScrubbed) {
    const TempDir folder;
    detail::ByteWriter sound;
    sound.put(detail::SoundHeader{detail::SoundEncoding::pcm16, 1, 48'000, 800, 0, 800});
    for (int i = 0; i < 800; ++i) sound.put(static_cast<std::int16_t>(i % 100 < 50 ? 8000 : -8000));
    detail::PakWriter pak;
    pak.add(detail::sound_kind, "hum", sound.take());
    ASSERT_TRUE(write_file(folder / "assets.pak", pak.finish().value()));

    Workbench<Hum> bench({}, {}, folder / "assets.pak");
    // The peak of the last of so many frames.
    const auto level_after = [&](int frames) {
        std::vector<float> samples(1600);
        for (int i = 0; i < frames; ++i) {
            bench.frame();
            bench.desk->source->render(samples, 48'000);
        }
        return std::ranges::max(samples);
    };
    EXPECT_GT(level_after(30), 0.05f);
    pause_at(bench, 0);
    EXPECT_EQ(level_after(15), 0);
    bench.tap(Keyboard::f4);
    EXPECT_EQ(level_after(15), 0);
    bench.click(track_start);
    bench.click(track_middle);
    EXPECT_EQ(level_after(1), 0);
    bench.frame({ControlMoved{Keyboard::f2, 1}});
    EXPECT_GT(level_after(15), 0.05f);
}

TEST(Inspector, AGameLinksNoneOfDearImGuisLibraries) {
    const std::string libraries = test::run({"ldd", INSPECTED}).out;
    EXPECT_THAT(libraries, HasSubstr("libSDL3"));
    for (const char* name : {"imgui", "libSDL2", "glfw", "libvulkan"}) EXPECT_THAT(libraries, Not(HasSubstr(name)));
}

}  // namespace
