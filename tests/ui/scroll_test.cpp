// Areas that scroll, and lists of many rows.
#include "ui/screens.hpp"

namespace ui_test {
namespace {

class Scrolling : public Screens {
protected:
    void show_list(int count) {
        show([this, count](UiBuilder& screen) {
            listed = 0;
            screen.list(count, {.height = 200}, [&](int row) {
                ++listed;
                button(screen, format_text("{}", row));
            });
            button(screen, "Back");
        });
    }
    std::vector<int> rows_in_sight() {
        std::vector<int> rows;
        for (const DrawnWidget& widget : sim->draw().widgets()) {
            if (!widget.hidden && widget.labels.at(0) != "Back") rows.push_back(std::stoi(widget.labels[0]));
        }
        return rows;
    }

    int listed = 0;
};

TEST_F(Scrolling, AListOfTenThousandListsNoMoreThanOneOfAHundred) {
    show_list(100);
    const std::pair few(listed, sim->save().size());
    show_list(10'000);
    EXPECT_EQ(listed, few.first);
    EXPECT_LT(sim->save().size(), few.second + 100);
    EXPECT_LE(listed, 35);
    EXPECT_LE(sim->draw().texts().size(), 8U);
}

TEST_F(Scrolling, KeysWalkEveryRowInTurnAndThenLeaveTheList) {
    show_list(90);
    for (int row = 1; row < 90; ++row) {
        ASSERT_EQ(nudge(down), format_text("{}", row));
        ASSERT_THAT(rows_in_sight(), testing::Contains(row));
    }
    EXPECT_EQ(nudge(down), "Back");
    EXPECT_EQ(nudge(up), "89");
}

TEST_F(Scrolling, TheWheelAFingerAndTheBarEachMoveAList) {
    show_list(10'000);
    const Rect first = area("0");
    const float pitch = area("1").y - first.y;
    drag(first.center() + Vec2{0, 4 * pitch}, first.center());
    EXPECT_NEAR(area("4").y, first.y, 0.1f);
    wheel(first.center(), -1000);
    EXPECT_NEAR(rows_in_sight().front(), 4 + 1000 * (1.7 + 0.3) * 16 / pitch, 1);

    const Vec2 rail = first.at({1, 0}) + Vec2{4.8f, 0};
    drag(rail + Vec2{0, 20}, rail + Vec2{0, 100});
    EXPECT_THAT(rows_in_sight(), testing::Contains(5000));
    drag(rail + Vec2{0, 100}, rail + Vec2{0, 300});
    EXPECT_EQ(rows_in_sight().back(), 9999);
    EXPECT_THAT(pressed, IsEmpty());
}

TEST_F(Scrolling, ALogStaysAtItsEndUntilThePlayerScrollsBack) {
    int lines = 0;
    show([&](UiBuilder& screen) {
        screen.log(++lines, {.height = 100}, [&](int line) { screen.text(format_text("<{}>", line)); });
    });
    sim->tick(300);
    EXPECT_TRUE(sim->draw().says(format_text("<{}>", lines - 1)));
    nudge(up);
    const std::string top = sim->draw().texts().front().text;
    sim->tick(100);
    EXPECT_EQ(sim->draw().texts().front().text, top);
    wheel(view.center(), -500);
    sim->tick(100);
    EXPECT_TRUE(sim->draw().says(format_text("<{}>", lines - 1)));
}

TEST_F(Scrolling, AListThatEmptiesAndFillsAgainStaysSound) {
    int count = 500;
    show([&](UiBuilder& screen) { screen.list(count, [&](int row) { button(screen, format_text("{}", row)); }); });
    wheel(view.center(), -400);
    for (const int next : {3, 0, 2}) {
        count = next;
        sim->tick();
        EXPECT_EQ(std::ssize(rows_in_sight()), count);
    }
    EXPECT_NE(focus(), "");
}

TEST_F(Scrolling, AScreenTallerThanItsViewScrollsAndATestCanStillPressItsLast) {
    show([&](UiBuilder& screen) {
        for (int row = 0; row < 20; ++row) button(screen, format_text("{}", row));
        screen.scroll({.across = true}, [&] {
            for (int cell = 20; cell < 60; ++cell) button(screen, format_text("{}", cell));
        });
    });
    EXPECT_TRUE(sim->draw().widget("59")->hidden);
    sim->press("59");
    sim->press("0");
    EXPECT_THAT(pressed, ElementsAre("59", "0"));
}

TEST_F(Scrolling, AnAreaKeepsItsPlaceWhenANoticeAppearsAboveIt) {
    bool notice = false;
    show([&](UiBuilder& screen) {
        if (notice) screen.text("Saved");
        screen.list(100, {.height = 200}, [&](int row) { button(screen, format_text("{}", row)); });
    });
    wheel(view.center(), -50);
    const std::vector<int> before = rows_in_sight();
    notice = true;
    sim->tick();
    EXPECT_EQ(rows_in_sight(), before);
    EXPECT_GT(before.front(), 40);
}

TEST_F(Scrolling, TheLastRowCanBeReachedThoughTheListIsGivenMoreRoomThanItsRowsFill) {
    show([&](UiBuilder& screen) {
        screen.list(100, {.height = UiBox::fill, .rows = 3}, [&](int row) { button(screen, format_text("{}", row)); });
    });
    for (int i = 0; i < 3; ++i) wheel(view.center(), -200);
    EXPECT_THAT(rows_in_sight(), ElementsAre(97, 98, 99));
}

TEST_F(Scrolling, AGameCanOpenAListAtAnyRow) {
    bool first = true;
    show([&](UiBuilder& screen) {
        if (std::exchange(first, false)) screen.show_row(500);
        screen.list(1000, [&](int row) { button(screen, format_text("{}", row)); });
    });
    EXPECT_EQ(focus(), "500");
    EXPECT_THAT(rows_in_sight(), testing::Contains(500));
}

TEST_F(Scrolling, ARowCanBeCarriedFarDownItsList) {
    std::optional<std::pair<int, int>> moved;
    show([&](UiBuilder& screen) {
        screen.list(1000, [&](int row) {
            button(screen, format_text("{}", row), {.drag = row, .drop = true});
            if (const auto from = screen.dropped()) moved = {*from, row};
        });
    });
    point(area("1").center(), true);
    point(view.center(), true);
    sim->input().wheel({0, -300});
    point(view.center(), true, 2);
    const int target = rows_in_sight().at(4);
    point(area(format_text("{}", target)).center(), false);
    EXPECT_GT(target, 200);
    EXPECT_EQ(moved, std::pair(1, target));
}

}  // namespace
}  // namespace ui_test
