#include <rondo/kit/story/sequence.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using steps::branch;
using steps::in_order;
using steps::together;
using steps::Wait;

struct World {
    std::string log;
    float x = 0;
    int luck = 0;
};

struct Mark {
    char letter = '?';
    void finish(Tick& /*t*/, World& world) const { world.log += letter; }
};

struct Walk {
    float to = 0;
    bool update(Tick& t, World& world) const { return (world.x = approach(world.x, to, 60 * t.dt)) == to; }
    void finish(Tick& /*t*/, World& world) const { world.x = to; }
};

struct Roll {
    Duration length{};
    void start(Tick& t, World& world) const { world.luck = t.rng.integer(1, 1'000'000); }
};

struct IsFar {
    int choose(Tick& /*t*/, const World& world) const { return world.x > 50 ? 1 : 0; }
};

struct Theatre;
struct Restart {
    void finish(Tick& t, Theatre& theatre) const;
};

using Plot = SequenceOf<Mark, Walk, Roll, IsFar>;

struct Curtain {
    static constexpr bool overlay = true;
    void update(Tick& t) {
        if (t.input.pressed("pause")) t.pop();
    }
};

struct Theatre {
    Plot plot;
    World world;
    SequenceOf<Restart> loop;

    void load(Tick& t) { plot.update(t, world); }
    void update(Tick& t) {
        if (t.input.pressed("back")) plot.skip(t, world);
        plot.update(t, world);
        loop.update(t, *this);
        if (t.input.pressed("pause")) t.push(Curtain{});
    }
    void draw(Canvas& c) const { plot.draw(c, world); }
};

void Restart::finish(Tick& /*t*/, Theatre& theatre) const {
    theatre.world.log += 'r';
    theatre.loop = {Wait{100_ms}, Restart{}, Restart{}};
}

struct Show : Sim<Theatre, Curtain> {
    explicit Show(Plot plot) : Sim(Theatre{std::move(plot)}) {}

    World& world() { return scene<Theatre>().world; }
    bool done() { return scene<Theatre>().plot.done(); }
    void tap(HashedName action) {
        input().tap(action);
        tick();
    }
};

// Its tracks write in another order than they are listed in.
Plot long_plot() {
    return {Mark{'a'},
            together(in_order(Wait{2_s}, Mark{'d'}), in_order(Roll{500_ms}, Mark{'b'}, Wait{1_s}, Mark{'c'})),
            steps::Play{"bang"},
            Walk{100},
            branch(IsFar{}, Mark{'-'}, in_order(steps::Fade{}, Mark{'e'})),
            Roll{}};
}

TEST(Sequence, StepsThatTakeNoTimeRunInOneTickAndWaitsAddUpExactly) {
    Show show({Mark{'a'}, Mark{'b'}, Wait{500_ms}, Wait{250_ms}, Mark{'c'}});
    EXPECT_EQ(show.world().log, "ab");
    show.tick(44);
    EXPECT_FALSE(show.done());
    show.tick();
    EXPECT_EQ(show.world().log, "abc");
    EXPECT_TRUE(show.done());
}

TEST(Sequence, ParallelStepsEndWithTheLongest) {
    Show show({together(Walk{30}, in_order(Wait{1_s}, Mark{'a'}), together()), Mark{'b'}});
    show.tick(10);
    EXPECT_NEAR(show.world().x, 10, 1e-3);
    EXPECT_EQ(show.scene<Theatre>().plot.playing<Walk>()->to, 30);
    show.tick(49);
    EXPECT_EQ(show.scene<Theatre>().plot.playing<Walk>(), nullptr);
    EXPECT_EQ(show.world().log, "");
    show.tick();
    EXPECT_EQ(show.world().log, "ab");
}

TEST(Sequence, HoldsStillBeneathAnotherScene) {
    Show show({Wait{100_ms}, Mark{'a'}});
    show.tap("pause");
    show.tick(100);
    show.tap("pause");
    show.tick(4);
    EXPECT_FALSE(show.done());
    show.tick();
    EXPECT_TRUE(show.done());
}

TEST(Sequence, ASkipAtAnyTickLeavesTheWorldAsPlayingDoes) {
    Show played(long_plot());
    ASSERT_TRUE(played.tick_until([&] { return played.done(); }));
    EXPECT_EQ(played.world().log, "abcde");

    for (Show show(long_plot()); !show.done(); show.tick()) {
        Show skipped = show;
        skipped.tap("back");
        ASSERT_TRUE(skipped.done());
        ASSERT_EQ(hash_of(skipped.world()), hash_of(played.world())) << show.ticks() << skipped.world().log;
        ASSERT_FALSE(skipped.sounds().played("bang"));
    }
}

TEST(Sequence, ACopyMadeAtAnyTickGoesOnIdentically) {
    Show show(long_plot());
    std::vector<Show> copies;
    int bangs = 0;
    while (!show.done()) {
        if (show.ticks() % 20 == 7) copies.push_back(show);
        show.tick();
        bangs += show.sounds().count("bang");
        for (Show& copy : copies) {
            copy.tick();
            ASSERT_EQ(copy.hash(), show.hash());
        }
    }
    EXPECT_EQ(bangs, 1);
    EXPECT_GT(copies.size(), 10);
}

TEST(Sequence, OnePressEndsOneStep) {
    Show show({steps::WaitForPress{}, Mark{'a'}, steps::WaitForPress{}, Mark{'b'}});
    show.tap("confirm");
    show.tick();
    EXPECT_EQ(show.world().log, "a");
    show.input().player(2).tap("confirm");
    show.tick();
    EXPECT_EQ(show.world().log, "ab");
}

TEST(Sequence, SayTypesWholeLettersAndAPressCompletesThenCloses) {
    Show show({steps::Say{"Zoë", "éèêë", 10}});
    show.tick(15);
    EXPECT_EQ(show.draw().texts().at(1).text, "éè");
    show.tap("confirm");
    EXPECT_EQ(show.draw().texts().at(1).text, "éèêë");
    show.tap("confirm");
    EXPECT_TRUE(show.done());
    EXPECT_TRUE(show.draw().texts().empty());
}

TEST(Sequence, ASkipStopsAtAQuestionAndTheAnswerPicksTheWay) {
    Show show(
        {together(in_order(Wait{3_s}, Mark{'c'}),
                  in_order(Wait{2_s}, Mark{'a'}, branch(steps::Ask{"Well?", {"Yes", "No"}}, Mark{'y'}, Mark{'n'})))});
    show.input().tap("confirm");  // the press that skips answers nothing
    show.tap("back");
    show.tap("back");
    EXPECT_EQ(show.world().log, "a");
    EXPECT_TRUE(show.draw().says("Well?"));

    show.input().axis("move", {0, 1});
    show.tap("confirm");
    EXPECT_EQ(show.world().log, "an");
    show.tick(57);  // the other track had a second left at the question
    EXPECT_FALSE(show.done());
    show.tick();
    EXPECT_EQ(show.world().log, "anc");
}

TEST(Sequence, AppendAddsToOneThatPlaysAndRestartsOneThatIsDone) {
    Show show({Wait{100_ms}});
    show.scene<Theatre>().plot.append(Mark{'a'}, Mark{'b'});
    show.tick(6);
    show.scene<Theatre>().plot.append(Mark{'c'});
    show.tick();
    EXPECT_EQ(show.world().log, "abc");
}

TEST(Sequence, AStepMayReplaceItsOwnSequence) {
    Show show({});
    show.scene<Theatre>().loop = {Restart{}, Restart{}};
    show.tick(15);  // on ticks 1, 8 and 15
    EXPECT_EQ(show.world().log, "rrr");
}

TEST(SequenceDeathTest, ABranchNeedsAChoiceAndAWayForIt) {
    EXPECT_DEATH(Show({branch(Mark{}, Mark{})}), "chose nothing");
    EXPECT_DEATH(Show({Walk{60}, branch(IsFar{}, Mark{})}).tick(100), "way 1 of a branch that has 1");
}

TEST(Sequence, ATapOnATouchScreenCountsAsConfirm) {
    Sim<Theatre> sim(Theatre{.plot = {steps::WaitForPress{}, Mark{'a'}}});
    for (const float fingertip : {0.0f, 44.0f}) {
        EXPECT_EQ(sim.scene<Theatre>().world.log, "");
        sim.input().fingertip(fingertip);
        sim.input().click({});
        sim.tick();
    }
    EXPECT_EQ(sim.scene<Theatre>().world.log, "a");
}

}  // namespace
