#include <rondo/sim.hpp>

#include "makers.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::ElementsAre;

// At 10 ticks a second, frames 0 to 3 last a tick each, frame 4 three ticks, and frames 5 to 7 a fifth of one.
Catalog dancer() {
    std::vector<ase::Frame> frames(8);
    frames[0].chunks = {ase::tags({{"on", 1, 3, 0},
                                   {"back", 1, 3, 1},
                                   {"swing", 1, 3, 2},
                                   {"swing back", 1, 3, 3},
                                   {"twice", 1, 2, 0, 2},
                                   {"there and back", 1, 3, 2, 2},
                                   {"still", 2, 2, 2},
                                   {"slow", 3, 4, 0, 1},
                                   {"blur", 5, 7, 0, 1}}),
                        ase::chunk(0x2022, u32s({2, 0, 0}) + ase::text("foot") + u32s({2, 0, 0, 1, 1, 3, 0, 0, 0, 0}))};
    frames[4].milliseconds = 300;
    for (int i = 5; i < 8; ++i) frames[i].milliseconds = 20;
    return catalog_of(imported({{"dancer.ase", ase::file({2, 2}, frames)}}));
}

struct Floor {
    Animator look{"dancer"};
    std::string tag{};
    AnimatorOptions options{};
    int watched = 1;

    std::string seen{};  // a digit for each tick, or ! once it is done
    std::vector<int> reached{};
    std::vector<int> kicks{};

    void update(Tick& t) {
        if (!tag.empty()) look.play(t, tag, options);
        seen += look.done(t) ? '!' : static_cast<char>('0' + look.index(t));
        if (!look.reached(t, 99) && look.reached(t, watched)) reached.push_back(static_cast<int>(t.tick));
        if (look.slice(t, "foot")) kicks.push_back(static_cast<int>(t.tick));
    }
    void draw(Canvas& c) const { c.sprite(look.frame(c), {}); }
};

Sim<Floor> after(int ticks, const Floor& floor) {
    Sim<Floor> sim(floor, {.tick_rate = 10, .assets = dancer()});
    sim.tick(ticks);
    return sim;
}

std::string seen(const std::string& tag, const AnimatorOptions& options = {}) {
    return after(9, {.tag = tag, .options = options}).scene<Floor>().seen;
}

std::string drawn_by(const Sim<Floor>& sim, float alpha = 1) { return sim.draw(alpha).sprites().at(0).name; }

TEST(Animator, PlaysEachDirection) {
    EXPECT_EQ(seen("on"), "012012012");
    EXPECT_EQ(seen("back"), "210210210");
    EXPECT_EQ(seen("swing"), "012101210");
    EXPECT_EQ(seen("swing back"), "210121012");
    EXPECT_EQ(seen("still"), "000000000");
}

TEST(Animator, RepeatsAsTheTagSaysUnlessTold) {
    EXPECT_EQ(seen("twice"), "0101!!!!!");
    EXPECT_EQ(seen("there and back"), "01210!!!!");
    EXPECT_EQ(seen("slow"), "0111!!!!!");
    EXPECT_EQ(seen("twice", {.plays = forever}), "010101010");
    EXPECT_EQ(seen("swing", {.plays = 1}), "012!!!!!!");
    EXPECT_EQ(drawn_by(after(50, {.tag = "twice"})), "dancer#2");
    EXPECT_EQ(drawn_by(after(50, {.tag = "there and back"})), "dancer#1");
}

TEST(Animator, PlaysEveryFrameFromTheScenesStartUntilItIsTold) {
    EXPECT_EQ(after(8, {}).scene<Floor>().seen, "12344450");
    EXPECT_EQ(drawn_by(after(4, {.look = Animator("dancer", "back")})), "dancer#2");
}

TEST(Animator, KeepsItsPlaceThroughAChangeOfSpeed) {
    auto sim = after(1, {.tag = "on"});
    for (const float speed : {0.5f, 0.0f, 2.0f}) {
        sim.scene<Floor>().options.speed = speed;
        sim.tick(3);
    }
    EXPECT_EQ(sim.scene<Floor>().seen, "0112222210");
}

TEST(Animator, IsDrawnAtTheBlendedTimeAndNeverBeforeItsStart) {
    auto sim = after(1, {.tag = "blur"});
    EXPECT_EQ(drawn_by(sim, 0.1f), "dancer#5");
    sim.tick();
    EXPECT_EQ(drawn_by(sim, 0.3f), "dancer#6");
}

TEST(Animator, ReportsAFrameOnceHoweverLongOrShort) {
    EXPECT_THAT(after(9, {.tag = "on", .watched = 0}).scene<Floor>().reached, ElementsAre(1, 4, 7));
    EXPECT_THAT(after(9, {.tag = "slow"}).scene<Floor>().reached, ElementsAre(2));
    EXPECT_THAT(after(9, {.tag = "blur"}).scene<Floor>().reached, ElementsAre(2));
    EXPECT_THAT(after(9, {.tag = "swing"}).scene<Floor>().reached, ElementsAre(2, 4, 6, 8));
}

TEST(Animator, HasASliceOnlyInTheFramesThatShowIt) {
    EXPECT_THAT(after(6, {.tag = "on"}).scene<Floor>().kicks, ElementsAre(2, 5));
}

TEST(Animator, ResumesFromASnapshot) {
    auto sim = after(3, {.tag = "swing"});
    auto snapshot = sim;
    sim.tick(5);
    EXPECT_EQ(drawn_by(snapshot), "dancer#3");
    snapshot.tick(5);
    EXPECT_EQ(snapshot.hash(), sim.hash());
    EXPECT_EQ(drawn_by(snapshot), "dancer#2");
}

TEST(Animator, SaysOnceThatATagIsMissingAndEnds) {
    testing::internal::CaptureStderr();
    EXPECT_EQ(seen("swign"), "0!!!!!!!!");
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_THAT(log, testing::StartsWith("warning: the sheet 'dancer' has no tag 'swign'; it has on, back, swing,"));
    EXPECT_EQ(std::ranges::count(log, '\n'), 1);
}

TEST(Animator, OfAMissingSheetShowsThePlaceholderAndEnds) {
    auto sim = after(3, {.look = Animator("nobody"), .tag = "on"});
    EXPECT_EQ(sim.scene<Floor>().seen, "0!!");
    EXPECT_EQ(sim.draw().sprites("nobody").size(), 1U);
}

}  // namespace
