#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/rondo.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using namespace rondo::platform;
using detail::DesktopEngine;
using detail::Flags;
using testing::ElementsAre;
using testing::HasSubstr;

using Journal = std::vector<std::string>;

struct NotedDevice : AudioDevice {
    explicit NotedDevice(Journal& lines) : journal(lines) {}
    ~NotedDevice() override { journal.emplace_back("audio stops"); }
    void start(AudioSource& /*source*/) override { journal.emplace_back("audio starts"); }

    Journal& journal;
};

// A platform whose frame times, events and window a test decides.
struct Desk : HeadlessPlatform {
    explicit Desk(Journal& lines) : HeadlessPlatform({640, 360}, {}), journal(lines) {}
    ~Desk() override { journal.emplace_back("platform stops"); }

    void poll(std::vector<Event>& out) override {
        out = std::exchange(events, {});
        HeadlessPlatform::sleep(frame);
    }
    void sleep(Duration length) override { slept += length; }
    WindowState window() override { return state; }
    void set_fullscreen(bool on) override { state.fullscreen = on; }
    void set_text_entry(std::optional<Rect> area) override { field = area; }
    std::string key_label(Keyboard key) override { return key == Keyboard::w ? "Z" : ""; }
    void rumble(GamepadId gamepad, float strength, Duration /*length*/) override {
        journal.push_back(format_text("rumble {} {}", gamepad, strength));
    }
    std::unique_ptr<AudioDevice> open_audio() override { return std::make_unique<NotedDevice>(journal); }

    Journal& journal;
    Duration frame = 1_s / 60;
    Duration slept{};
    std::vector<Event> events;
    WindowState state{.pixels = {640, 360}};
    std::optional<Rect> field;
};

struct Progress {
    static constexpr auto shared_for = SharedFor::profile;
    int shots = 0;
    int runs = 0;
};
struct Taste {
    static constexpr auto shared_for = SharedFor::settings;
    bool gore = false;
};
struct Scratch {
    int shots = 0;
};
struct Note {
    std::string text;
};
struct Count {
    int number = 0;
};

struct Range {
    Body ship{.pos = {100, 100}};
    std::vector<std::uint64_t> presses;
    int held = 0;
    int answers = 0;
    Rect view;
    float first_volume = 0;
    bool fullscreen = false;

    void load(Tick& t) {
        first_volume = t.volume("music");
        t.emit(Note{"game starts"});
    }
    void destroy(Tick& t) {
        t.shared<Progress>().runs += 1;
        t.emit(Note{"game stops"});
    }
    void resize(Tick& t) { view = t.view; }
    void update(Tick& t) {
        ship.vel = t.input.axis("move") * 200 + t.rng.direction();
        ship.move(t);
        fullscreen = t.fullscreen();
        held += t.input.down("fire") ? 1 : 0;
        if (t.input.pressed("fire")) {
            presses.push_back(t.tick);
            t.shared<Progress>().shots += 1;
            t.shared<Scratch>().shots += 1;
            t.rumble(0.5f, 100_ms);
        }
        if (t.input.pressed("confirm")) {
            t.rebind("fire", Keyboard::f);
            t.set_volume("music", 0.25f);
            t.set_fullscreen(true);
            t.shared<Taste>().gore = true;
        }
        if (t.input.pressed("back")) t.reset_bindings();
        if (t.input.down("aim")) t.text_entry({10, 20, 30, 40});
        for (const Count& count : t.replies<Count>()) answers += count.number;
    }
    void draw(Canvas& c) const {
        c.text({}, "{} {}", c.control_label("move", {AxisSide::up}), c.control_label("fire"));
    }
};

// One run of the engine on a `Desk`.
struct Play {
    explicit Play(Flags flags = {}, RunOptions options = {}) {
        options.handlers.push_back(handle<Note>([this](const Note& note) {
            journal.push_back(note.text);
            return Count{3};
        }));
        auto platform = std::make_unique<Desk>(journal);
        desk = platform.get();
        engine.emplace(std::move(platform), std::move(options), std::move(flags));
        started = engine->start(detail::list_scenes<Range>(), "");
    }

    void frame(std::vector<Event> events = {}) {
        desk->events = std::move(events);
        ASSERT_TRUE(engine->frame());
    }
    void tap(Keyboard key) { frame({ControlMoved{key, 1}, ControlMoved{key, 0}}); }
    [[nodiscard]] const Simulation& game() const { return engine->game(); }
    [[nodiscard]] const Range& range() const { return *game().find<Range>(); }
    [[nodiscard]] std::string shown() const {
        DrawList list;
        list.begin({640, 360}, {.view = {0, 0, 640, 360}}, {});
        engine->world().draw(list, 1);
        return list.texts().at(0).text;
    }

    Journal journal;
    Desk* desk = nullptr;
    std::optional<DesktopEngine> engine;
    Expected<> started;
};

TEST(Engine, ShutsDownInTheReverseOfStartUp) {
    Play play;
    play.frame();
    ASSERT_TRUE(play.engine->finish());
    play.engine.reset();
    EXPECT_THAT(play.journal,
                ElementsAre("audio starts", "game starts", "game stops", "audio stops", "platform stops"));
}

TEST(Engine, APressWaitsForATickAndIsSeenByOnlyTheFirst) {
    Play play;
    play.desk->frame = 5_ms;
    play.frame({ControlMoved{Keyboard::space, 1}});
    play.frame();
    EXPECT_EQ(play.game().ticks(), 0U);
    play.desk->frame = 41_ms;
    play.frame();
    EXPECT_THAT(play.range().presses, ElementsAre(1));
    EXPECT_EQ(play.range().held, 3);
}

TEST(Engine, AScriptGivesTheSameHashesAtAnyFrameRateAndThroughLagSpikes) {
    const test::TempDir folder;
    const std::string script =
        folder.write("moves.txt", "5 axis move 1 0\n30 tap fire\n31 tap fire\n200 axis move -0.3 0.9\n");
    const auto hashes = [&](std::vector<Duration> frames, std::uint64_t seed = 9) {
        std::vector<std::uint64_t> seen;
        Play play(
            {.ticks = 400, .seed = seed, .script = script},
            {.before_tick = [&](const Simulation& game, VirtualInput /*input*/) { seen.push_back(game.hash()); }});
        for (std::size_t i = 0; play.engine->running(); ++i) {
            play.desk->frame = frames[i % frames.size()];
            play.frame();
        }
        EXPECT_THAT(play.range().presses, ElementsAre(30, 31));
        return seen;
    };
    const auto at_sixty = hashes({1_s / 60});
    EXPECT_EQ(at_sixty.size(), 400U);
    EXPECT_EQ(hashes({1_s / 30}), at_sixty);
    EXPECT_EQ(hashes({1_s / 144}), at_sixty);
    EXPECT_EQ(hashes({16_ms, 16_ms, 900_ms, 0_ms, 3_ms}), at_sixty);
    EXPECT_NE(hashes({1_s / 60}, 10), at_sixty);
}

TEST(Engine, TwoGamesRunSideBySide) {
    Play alone({.seed = 1});
    for (int i = 0; i < 50; ++i) alone.frame();

    Play one({.seed = 1});
    Play other({.seed = 1});
    for (int i = 0; i < 50; ++i) {
        one.frame();
        other.tap(i == 0 ? Keyboard::enter : Keyboard::f);
    }
    EXPECT_EQ(one.game().hash(), alone.game().hash());
    EXPECT_EQ(other.range().presses.size(), 49U);
    EXPECT_EQ(one.shown(), "Z Space");
}

TEST(Engine, OnFrameSeesEachFramesInputAndRealTime) {
    Journal frames;
    const auto on_frame = [&](const FrameInfo& frame) {
        frames.push_back(
            format_text("{} {} {}", frame.game.ticks(), frame.input.pressed("fire"), frame.elapsed.seconds()));
    };
    Play play({}, {.on_frame = on_frame});
    play.desk->frame = 1_ms;
    play.tap(Keyboard::space);
    play.frame();
    play.desk->frame = 2_s;
    play.frame();
    EXPECT_THAT(frames, ElementsAre("0 true 0.001", "0 false 0.001", "15 false 2"));
    EXPECT_THAT(play.range().presses, ElementsAre(1));
}

TEST(Engine, AMinimisedWindowSleepsAndKeepsItsView) {
    Play play({}, {.scale_mode = scale_modes::expand});
    play.desk->state.pixels = {800, 360};
    play.frame();
    EXPECT_EQ(play.desk->slept, Duration{});
    play.desk->state.pixels = {0, 0};
    for (int i = 0; i < 100; ++i) play.frame();
    EXPECT_GE(play.desk->slept, 1_s);
    EXPECT_EQ(play.range().view, (Rect{-80, 0, 800, 360}));
}

TEST(Engine, TheScaleModeCanFollowASetting) {
    Play play({}, {.scale_mode_of = [](const Simulation& game) -> ScaleMode {
                  return game.shared<Taste>().gore ? scale_modes::expand : nullptr;
              }});
    play.desk->state.pixels = {800, 360};
    play.tap(Keyboard::enter);
    EXPECT_EQ(play.engine->world().state().seat.view, (Rect{0, 0, 640, 360}));
    play.frame();
    EXPECT_EQ(play.range().view, (Rect{-80, 0, 800, 360}));
}

TEST(Engine, RequestsReachThePlatformAndRepliesComeBack) {
    Play play;
    play.desk->state.pixels = {1280, 720};
    play.frame(
        {GamepadPlugged{8}, ControlMoved{Gamepad::right_trigger, 1, 8}, ControlMoved{Gamepad::right_stick_up, 1, 8}});
    EXPECT_EQ(play.journal.back(), "rumble 8 0.5");
    EXPECT_EQ(play.desk->field, (Rect{20, 40, 60, 80}));
    EXPECT_EQ(play.range().answers, 0);
    play.frame({FocusLost{}});
    EXPECT_EQ(play.desk->field, std::nullopt);
    EXPECT_EQ(play.range().answers, 3);

    play.tap(Keyboard::f11);
    EXPECT_TRUE(play.desk->state.fullscreen && play.range().fullscreen);
    play.frame({CloseAsked{}});
    EXPECT_FALSE(play.engine->running());
}

TEST(UserData, TheProfileAndSettingsOutliveTheRunAndTheRestDoesNot) {
    const test::TempDir folder;
    const Flags flags{.data_dir = folder / "new folder"};
    {
        Play first(flags);
        first.tap(Keyboard::space);
        first.tap(Keyboard::enter);
        ASSERT_TRUE(first.engine->finish());
    }
    EXPECT_THAT(test::content_of(folder / "new folder/settings.json"), HasSubstr("\"music\": 0.25"));

    Play second(flags);
    EXPECT_THAT(second.game().shared<Progress>(), testing::FieldsAre(1, 1));
    EXPECT_TRUE(second.game().shared<Taste>().gore);
    EXPECT_EQ(second.game().shared<Scratch>().shots, 0);
    EXPECT_TRUE(second.desk->state.fullscreen);
    EXPECT_EQ(second.shown(), "Z F");
    EXPECT_EQ(second.range().first_volume, 0.25f);
    second.tap(Keyboard::space);
    second.tap(Keyboard::f);
    second.tap(Keyboard::escape);
    second.tap(Keyboard::space);
    EXPECT_THAT(second.range().presses, ElementsAre(2, 4));
}

TEST(UserData, IsWrittenDuringPlayAndNotOnlyAtTheEnd) {
    const test::TempDir folder;
    {
        Play play({.data_dir = folder.path()});
        play.tap(Keyboard::space);
        for (int i = 0; i < 61; ++i) play.frame();
    }
    EXPECT_THAT(test::content_of(folder / "profile.json"), HasSubstr("\"shots\": 1"));
    EXPECT_FALSE(test::exists(folder / "settings.json"));
}

TEST(UserData, WhatThisBuildDoesNotKnowIsKept) {
    const test::TempDir folder;
    folder.write("profile.json",
                 R"({"rondo_profile": 1, "shared": {"Progress": {"shots": "many", "runs": 4}, "Later": [7]}})");
    Play play({.data_dir = folder.path()});
    ASSERT_TRUE(play.engine->finish());
    EXPECT_THAT(
        test::content_of(folder / "profile.json"),
        testing::AllOf(HasSubstr("\"shots\": \"many\""), HasSubstr("\"runs\": 5"), HasSubstr("\"Later\": [7]")));
}

TEST(UserData, ABindingThatCannotBeUsedIsNamedAndChangesNothing) {
    const test::TempDir folder;
    folder.write("settings.json", R"({"rondo_settings": 1, "bindings": [{"action": "fire"}]})");
    testing::internal::CaptureStderr();
    const Play play({.data_dir = folder.path()});
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("the binding of 'fire' is passed over"));
    EXPECT_EQ(play.shown(), "Z Space");
}

}  // namespace
