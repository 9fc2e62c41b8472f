// A pause menu that can erase a game, or save it.
#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

struct Desk {
    static constexpr bool overlay = true;
    static constexpr bool transient = true;

    Vec2 anchor{0.5f, 0.5f};
    MenuPanel menu{};
    MenuQuestion sure{};
    int erased = 0;

    void load(Tick& t) {
        t.bus("music").low_pass = 700;
        update(t);
    }
    void update(Tick& t) {
        if (sure.is_open()) {
            if (sure.confirmed(t)) ++erased;
            return;
        }
        MenuBuilder rows = menu.update(t, {.anchor = anchor});
        if (rows.button("Erase")) sure.ask(t, {"Erase it?"});
        if (rows.button("Save")) t.save_game("slot");
        if (rows.button("Load")) t.load_game("slot");
    }
    void destroy(Tick& t) const { t.bus("music").low_pass = 0; }
    void draw(Canvas& c) const { sure.draw(c); }
};

struct Voyage {
    int days = 0;
    bool paused = false;
    float muffle = 0;

    void update(Tick& t) {
        days += 1;
        muffle = t.bus("music").low_pass;
        if (t.input.pressed("pause")) t.push(Desk{});
    }
    void pause(Tick& /*t*/) { paused = true; }
    void resume(Tick& /*t*/) { paused = false; }
};

class Question : public testing::Test {
protected:
    static constexpr Rect whole{0, 0, 640, 360};

    Desk& desk() { return sim.scene<Desk>(); }
    void tap(HashedName action, int ticks = 1) {
        sim.input().tap(action);
        sim.tick(ticks);
    }
    void click(Vec2 point, int ticks = 1) {
        sim.input().click(point);
        sim.tick(ticks);
    }
    Vec2 answer(std::string_view label) {
        const MenuPanel& panel = desk().sure.panel();
        const auto row = std::ranges::find(panel.rows(), label, &MenuRow::label) - panel.rows().begin();
        return panel.row_area(static_cast<int>(row), whole).center();
    }

    Sim<Desk, Voyage> sim;
};

TEST_F(Question, OpensOnNoAndNoRepeatedPressPassesItAtAnyPace) {
    tap("confirm");
    EXPECT_TRUE(sim.draw().says("Erase it?"));
    EXPECT_EQ(desk().sure.panel().rows().at(desk().sure.panel().focus()).label, "No");
    for (const int gap : {1, 6, 20, 30, 60}) {
        for (int press = 0; press < 5; ++press) tap("confirm", gap);
    }
    EXPECT_EQ(desk().erased, 0);
}

TEST_F(Question, NoRepeatedTapPassesItWhereverTheButtonLies) {
    for (int place = 0; place <= 40; ++place) {
        for (const int gap : {6, 60}) {
            sim = Sim<Desk, Voyage>(Desk{{0.5f, static_cast<float>(place) / 40}});
            const Vec2 button = desk().menu.row_area(0, whole).center();
            for (int press = 0; press < 4; ++press) click(button, gap);
            ASSERT_EQ(desk().erased, 0) << place << ", " << gap;
        }
    }
}

TEST_F(Question, ATapOnYesCountsOnlyAfterAPause) {
    click(desk().menu.row_area(0, whole).center(), 10);
    click(answer("Yes"), 30);
    EXPECT_EQ(desk().erased, 0);
    click(answer("Yes"));
    EXPECT_EQ(desk().erased, 1);
    EXPECT_FALSE(desk().sure.is_open());
}

TEST_F(Question, MovingToYesNeedsNoPauseAndBackIsNo) {
    tap("confirm");
    tap("back");
    EXPECT_FALSE(desk().sure.is_open());
    tap("confirm");
    sim.input().axis("move", {0, 1});
    sim.tick();
    EXPECT_EQ(desk().erased, 0);
    tap("confirm");
    EXPECT_EQ(desk().erased, 1);
}

TEST_F(Question, ATransientMenuStaysOpenButIsNotInTheGameThatItSaves) {
    sim = Sim<Desk, Voyage>(Voyage{});
    sim.tick(9);
    tap("pause");
    desk().menu.set_focus(1);
    tap("confirm", 5);
    ASSERT_NE(sim.top<Desk>(), nullptr);

    sim.scene<Voyage>().days = 0;
    desk().menu.set_focus(2);
    tap("confirm");
    ASSERT_EQ(sim.depth(), 1);
    EXPECT_FALSE(sim.scene<Voyage>().paused);
    sim.tick();
    EXPECT_EQ(sim.scene<Voyage>().days, 11);
    EXPECT_EQ(sim.scene<Voyage>().muffle, 0);
}

}  // namespace
