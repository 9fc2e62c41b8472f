#include "store/sitting.hpp"
#include "store/visit.hpp"

namespace stored_clock {
namespace {

using namespace rondo;
using namespace rondo::platform;

struct Chest {
    static constexpr auto shared_for = SharedFor::profile;
    std::map<std::string, Timer> refills;
};
struct Nag {
    static constexpr auto shared_for = SharedFor::settings;
    Timer snooze;
};

// It looks at the timers only when asked, so that a run can leave them alone.
struct Vault {
    std::array<Duration, 3> left{};

    void update(Tick& t) {
        if (t.input.pressed("confirm")) t.save_game("slot");
        if (t.input.pressed("back")) t.load_game("slot");
        if (!t.input.pressed("fire") && !t.input.pressed("move")) return;
        const std::array timers{&t.shared<Chest>().refills["gold"], &t.shared<Chest>(3).refills["gold"],
                                &t.shared<Nag>().snooze};
        for (std::size_t i = 0; i < timers.size(); ++i) {
            if (t.input.pressed("fire")) *timers[i] = t.after(60_s, Clock::game);
            left[i] = timers[i]->remaining(t);
        }
    }
};

struct Day : test::Sitting<Vault> {
    explicit Day(const test::TempDir& home, detail::Flags flags = {})
        : Sitting({}, [&] {
              flags.headless = true;
              flags.data_dir = home / "data";
              return flags;
          }()) {}

    /// Taps a key on the last tick of a second.
    std::array<Duration, 3> second_then(Keyboard key) {
        frames(59);
        return frame({ControlMoved{key, 1}, ControlMoved{key, 0}}).find<Vault>()->left;
    }
    void start_timers() { second_then(Keyboard::space); }
    std::array<Duration, 3> left_in_a_second() { return second_then(Keyboard::w); }
};

TEST(StoredClock, ATimerGoesOnFromWhereTheLastRunLeftItEvenThroughARunThatNeverLooks) {
    const test::TempDir home;
    {
        Day day(home);
        day.frames(300);
        day.start_timers();
        day.frames(120);
        day.finish();
    }
    {
        Day day(home);
        day.frames(180);
        day.finish();
    }
    {
        Day day(home, {.record = home / "run"});
        EXPECT_THAT(day.left_in_a_second(), testing::Each(54_s));
        day.finish();
    }
    Day replay(home, {.replay = home / "run"});
    EXPECT_THAT(replay.frames(60).find<Vault>()->left, testing::Each(54_s));
    replay.finish();
}

TEST(StoredClock, LoadingASlotNeitherAddsToATimerNorTakesFromIt) {
    const test::TempDir home;
    {
        Day day(home);
        day.second_then(Keyboard::enter);
        day.frames(600);
        day.start_timers();
        day.second_then(Keyboard::escape);
        EXPECT_THAT(day.left_in_a_second(), testing::Each(58_s));
        day.second_then(Keyboard::enter);
        day.finish();
    }
    {
        Day day(home);
        day.frames(240);
        day.second_then(Keyboard::escape);  // before any tick has asked for them
        EXPECT_THAT(day.left_in_a_second(), testing::Each(51_s));
        day.finish();
    }
    EXPECT_THAT(Day(home).left_in_a_second(), testing::Each(50_s));
}

TEST(StoredClock, ARunFromASaveGoesOnWithItsTimersAndStoresThem) {
    const test::TempDir home;
    {
        Day day(home);
        day.start_timers();
        day.finish();
    }
    {
        Day day(home, {.save_state = home / "save"});
        day.second_then(Keyboard::enter);
        day.left_in_a_second();
        day.finish();
    }
    {
        Day day(home, {.load_state = home / "save"});
        day.second_then(Keyboard::escape);  // while the values are still packed
        EXPECT_THAT(day.left_in_a_second(), testing::Each(56_s));
        day.finish();
    }
    EXPECT_THAT(Day(home).left_in_a_second(), testing::Each(55_s));
}

TEST(StoredClock, IsWrittenEveryTenSecondsAndOnlyWhereThereAreTimers) {
    const test::TempDir home;
    const auto left_after_a_kill_at = [&](Duration time) {
        {
            test::Visit run(home.path());
            if (run.get<Chest>().refills.empty())
                run.get<Chest>().refills["gold"] = {Clocks().now(Clock::game), 60_s, false};
            run.store();
            run.data.note(run.shared, time);
            run.data.keep_up(time);
        }
        return test::found_in<Chest>(home.path()).refills["gold"].remaining(Clocks());
    };
    EXPECT_EQ(left_after_a_kill_at(9_s), 60_s);
    EXPECT_EQ(left_after_a_kill_at(11_s), 49_s);
    EXPECT_THAT(test::content_of(home / "settings.json"), testing::Not(testing::HasSubstr("clock")));
}

}  // namespace
}  // namespace stored_clock
