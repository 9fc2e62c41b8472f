#include <cmath>

#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;

struct Ring {
    int number = 0;
};
struct Echo {};

struct Curtain {
    static constexpr bool overlay = true;
    void update(Tick& t) {
        if (t.input.pressed("back")) t.pop();
    }
};

// A scene that runs what a test hands it, inside its next update.
struct Bench {
    using Job = void (*)(Bench&, Tick&);
    Unmanaged<Job> job;

    Timer timer;
    int firings = 0;
    float seconds = 0;
    TweenChain<float> value;
    Events<Ring, Echo> events;
    EventId doomed;
    std::vector<int> rings;

    void on(Tick& /*t*/, Ring ring) {
        rings.push_back(ring.number);
        events.cancel(doomed);
    }
    void on(Tick& t, Echo /*echo*/) {
        ++firings;
        events.send(t, Echo{});
    }
    void update(Tick& t) {
        seconds += t.dt;
        if (const Job next = std::exchange(*job, nullptr)) next(*this, t);
        while (timer.fired(t)) ++firings;
        if (t.input.pressed("pause")) t.push(Curtain{});
    }
    void draw(Canvas& c) const { c.sprite("dot", {value.at(c), timer.progress(c)}); }
};

class Time : public testing::Test {
protected:
    void run(Bench::Job job) {
        *bench().job = job;
        sim.tick();
    }
    Bench& bench() { return sim.scene<Bench>(); }
    [[nodiscard]] Vec2 dot(float alpha = 1) const { return sim.draw(alpha).sprites().at(0).pos; }
    float value_after(int ticks) {
        sim.tick(ticks);
        return dot().x;
    }
    void pause_for(int ticks) {
        sim.input().tap("pause");
        sim.tick(ticks);
        sim.input().tap("back");
        sim.tick();
    }

    Sim<Bench, Curtain> sim;
};

TEST_F(Time, ARepeatingTimerKeepsItsRemainder) {
    run([](Bench& b, Tick& t) { b.timer = t.every(0.125_s); });
    sim.tick(600);
    EXPECT_EQ(bench().firings, 80);
}

TEST_F(Time, ATickRateThatDoesNotDivideASecondDoesNotDrift) {
    sim = Sim<Bench, Curtain>({.tick_rate = 165});
    run([](Bench& b, Tick& t) { b.timer = t.every(1_ms); });
    sim.tick(1650);
    EXPECT_EQ(bench().firings, 10'000);
}

TEST_F(Time, ATimerFiresOnceAndTheDefaultOneNever) {
    sim.tick(5);
    run([](Bench& b, Tick& t) {
        EXPECT_TRUE(b.timer.done(t));
        b.timer = t.after(100_ms);
        EXPECT_EQ(b.timer.remaining(t), 100_ms);
    });
    sim.tick(5);
    EXPECT_EQ(bench().firings, 0);
    EXPECT_FLOAT_EQ(dot(0.5f).y, 0.75f);
    sim.tick();
    EXPECT_EQ(bench().firings, 1);
    sim.tick(60);
    EXPECT_EQ(bench().firings, 1);
}

TEST_F(Time, TimersTweensAndEventsFreezeBeneathAnotherScene) {
    run([](Bench& b, Tick& t) {
        b.timer = t.after(1_s);
        b.value = t.tween(0, 60, 1_s);
        b.events.send(t, 1_s, Ring{1});
        b.events.send(t, 1_s, Ring{2}, Clock::game);
    });
    pause_for(100);
    EXPECT_FLOAT_EQ(value_after(1), 2);
    EXPECT_EQ(bench().firings, 0);
    EXPECT_THAT(bench().rings, ElementsAre(2));
}

TEST_F(Time, TheTimeScaleSlowsTheSceneClockAlone) {
    run([](Bench& b, Tick& t) {
        t.set_time_scale(0.25f);
        b.seconds = 0;
        b.value = t.tween(0, 100, 1_s);
        b.timer = t.after(1_s, Clock::unscaled);
    });
    EXPECT_FLOAT_EQ(value_after(60), 25);
    EXPECT_NEAR(bench().seconds, 0.25, 1e-5);
    EXPECT_EQ(bench().firings, 1);
}

TEST_F(Time, AHitStopEndsByItself) {
    run([](Bench& b, Tick& t) {
        t.set_time_scale(0, 100_ms);
        b.value = t.tween(0, 60, 1_s);
    });
    EXPECT_EQ(value_after(6), 0);
    EXPECT_FLOAT_EQ(value_after(1), 1);
    EXPECT_DEATH(run([](Bench& /*b*/, Tick& t) { t.set_time_scale(-1); }), "from 0 to 1000");
}

TEST_F(Time, ATweenIsDrawnAtTheBlendedTime) {
    run([](Bench& b, Tick& t) { b.value = t.tween(10, 70, 1_s); });
    EXPECT_EQ(dot(0).x, 10);
    sim.tick(30);
    EXPECT_FLOAT_EQ(dot(0.25f).x, 39.25f);
    EXPECT_EQ(value_after(1000), 70);
}

TEST_F(Time, ATweenWaitsRepeatsAndComesBack) {
    run([](Bench& b, Tick& t) {
        b.value = t.tween(0, 6, 100_ms, Ease::linear, {.delay = 50_ms, .plays = 2, .yoyo = true});
    });
    std::vector<float> seen(30);
    for (float& value : seen) value = std::round(value_after(1));
    EXPECT_THAT(seen,
                ElementsAre(0, 0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0, 0, 0, 0));

    run([](Bench& b, Tick& t) { b.value = t.tween(0, 6, 100_ms, Ease::linear, {.plays = forever}); });
    EXPECT_FLOAT_EQ(value_after(6002), 2);
}

TEST_F(Time, ChainedTweensFollowOneAnother) {
    run([](Bench& b, Tick& t) { b.value = t.tween(0, 6, 100_ms).then(0, 50_ms, Ease::linear, 50_ms).then(30, 50_ms); });
    std::vector<float> seen(16);
    for (float& value : seen) value = std::round(value_after(1));
    EXPECT_THAT(seen, ElementsAre(1, 2, 3, 4, 5, 6, 6, 6, 6, 4, 2, 0, 10, 20, 30, 30));
}

TEST(Tween, WorksOnVectorsColoursAndAngles) {
    const Clocks half{.game = 500_ms};
    const detail::TweenTiming timing{.start = {.clock = Clock::game}, .length = 1_s};
    EXPECT_EQ(Tween<Vec2>({0, 2}, {4, 0}, timing).at(half), (Vec2{2, 1}));
    EXPECT_EQ(Tween<Color>(colors::black, rgb(0x204060), timing).at(half), rgb(0x102030));
    EXPECT_NEAR(Tween<Angle>({-170_deg}, {170_deg}, timing).at(half), -180_deg, 1e-5);
}

TEST(Tween, OneFromAnotherScenesClockAsserts) {
    const Tween<float> tween(0, 1, {.start = {.scene = 1}, .length = 1_s});
    EXPECT_DEATH(static_cast<void>(tween.at(Clocks{.scene = 2})), "Clock::game if it is shared");
}

// Worked out in doubles from the usual closed forms, which are written per curve and not by mirroring.
TEST(Ease, EachOfTheThirtyOneHasItsUsualShape) {
    constexpr std::array<std::array<float, 2>, 31> at_three_and_eight_tenths{
        {{0.30000f, 0.80000f},  {0.10899f, 0.69098f},   {0.45399f, 0.95106f},  {0.20611f, 0.90451f},
         {0.09000f, 0.64000f},  {0.51000f, 0.96000f},   {0.18000f, 0.92000f},  {0.02700f, 0.51200f},
         {0.65700f, 0.99200f},  {0.10800f, 0.96800f},   {0.00810f, 0.40960f},  {0.75990f, 0.99840f},
         {0.06480f, 0.98720f},  {0.00243f, 0.32768f},   {0.83193f, 0.99968f},  {0.03888f, 0.99488f},
         {0.00781f, 0.25000f},  {0.87500f, 0.99609f},   {0.03125f, 0.99219f},  {0.04606f, 0.40000f},
         {0.71414f, 0.97980f},  {0.10000f, 0.95826f},   {-0.08020f, 0.29420f}, {0.90713f, 1.04645f},
         {-0.07883f, 1.09256f}, {-0.00391f, -0.12500f}, {0.87500f, 1.00195f},  {0.02394f, 1.00391f},
         {0.06937f, 0.69750f},  {0.68062f, 0.94000f},   {0.04500f, 0.88625f}}};
    for (std::size_t i = 0; i < at_three_and_eight_tenths.size(); ++i) {
        const auto ease = static_cast<Ease>(i);
        EXPECT_EQ(eased(ease, 0), 0) << i;
        EXPECT_EQ(eased(ease, 1), 1) << i;
        EXPECT_NEAR(eased(ease, 0.3f), at_three_and_eight_tenths[i][0], 1e-4) << i;
        EXPECT_NEAR(eased(ease, 0.8f), at_three_and_eight_tenths[i][1], 1e-4) << i;
    }
}

TEST_F(Time, EventsArriveEarliestFirstAndInTheOrderSent) {
    run([](Bench& b, Tick& t) {
        b.events.send(t, 12_ms, Ring{3});
        b.events.send(t, 100_ms, Ring{4});
        b.events.send(t, Ring{1});
        b.events.send(t, Ring{2});
    });
    sim.tick(5);
    EXPECT_THAT(bench().rings, ElementsAre(1, 2, 3));
    EXPECT_TRUE(bench().events.pending<Ring>());
    sim.tick();
    EXPECT_THAT(bench().rings, ElementsAre(1, 2, 3, 4));
    EXPECT_FALSE(bench().events.pending<Ring>());
}

TEST_F(Time, AnEventCanBeCancelledEvenByOneDueInTheSameTick) {
    run([](Bench& b, Tick& t) {
        b.events.send(t, Ring{1});
        b.doomed = b.events.send(t, Ring{2});
        b.events.send(t, Echo{});
        b.events.cancel<Echo>();
    });
    sim.tick(3);
    EXPECT_THAT(bench().rings, ElementsAre(1));
    EXPECT_EQ(bench().firings, 0);
    EXPECT_FALSE(bench().events.cancel(bench().doomed));
}

TEST_F(Time, AnEventThatSendsItselfArrivesOnceATick) {
    run([](Bench& b, Tick& t) { b.events.send(t, Echo{}); });
    sim.tick(10);
    EXPECT_EQ(bench().firings, 10);
}

TEST_F(Time, AnEventMayComeAsAVariantOfTheKinds) {
    run([](Bench& b, Tick& t) { b.events.send(t, std::variant<Ring, Echo>(Ring{7})); });
    sim.tick();
    EXPECT_THAT(bench().rings, ElementsAre(7));
}

TEST_F(Time, EventsHashAsTheStandardContainersThatSavesKnowThemAs) {
    detail::EventList<Ring, Echo> list;
    list.all.emplace_back(detail::box_type<Echo>);
    list.all.emplace_back();
    list.all.emplace_back(detail::box_type<Ring>);
    static_cast<Ring*>(list.all.back().get())->number = 7;
    const std::vector<std::optional<std::variant<Ring, Echo>>> standard{Echo{}, std::nullopt, Ring{7}};
    EXPECT_EQ(hash_of(list), hash_of(standard));
}

}  // namespace
