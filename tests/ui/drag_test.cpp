// Drag and drop, by each device.
#include "ui/screens.hpp"

namespace ui_test {
namespace {

class Dragging : public Screens {
protected:
    void SetUp() override {
        show([this](UiBuilder& screen) {
            screen.scroll({.height = 120}, [&] {
                for (int place = 0; place < std::ssize(cells); ++place) {
                    button(screen, cells.substr(place, 1), {.key = place, .drag = place, .drop = cells[place] != 'x'});
                    if (const auto from = screen.dropped()) std::swap(cells[*from], cells[place]);
                }
            });
            backs += screen.pressed("back") ? 1 : 0;
        });
    }
    void pick_up() {
        sim->input().press("confirm");
        sim->tick(20);
        sim->input().release("confirm");
        sim->tick();
    }

    std::string cells = "abxdefgh";
    int backs = 0;
};

TEST_F(Dragging, TheMouseCarriesAWidgetToATargetAndNowhereElse) {
    drag(area("a").center(), area("b").center());
    EXPECT_EQ(cells, "baxdefgh");
    drag(area("b").center(), area("x").center());
    drag(area("a").center(), {5, 5});
    EXPECT_EQ(cells, "baxdefgh");
    EXPECT_THAT(pressed, IsEmpty());
    sim->press("a");
    EXPECT_THAT(pressed, ElementsAre("a"));
}

TEST_F(Dragging, WhatIsCarriedIsDrawnUnderThePointer) {
    point(area("a").center(), true);
    point({500, 300}, true);
    EXPECT_EQ(sim->draw().texts().back().text, "a");
    EXPECT_THAT(sim->draw().texts().back().in_view, test::near({500, 300}, 0.1f));
}

TEST_F(Dragging, AFingerScrollsUnlessItHasRestedFirst) {
    sim->input().fingertip(30);
    sim->tick();
    const Vec2 first = area("a").center();
    const Vec2 second = area("b").center();
    drag(second, first, 20);
    EXPECT_EQ(cells, "baxdefgh");
    drag(second, first);
    EXPECT_EQ(cells, "baxdefgh");
    EXPECT_THAT(area("a").center(), test::near(first, 0.1f));
}

TEST_F(Dragging, KeysPickUpByAHoldAndPressByATap) {
    pick_up();
    nudge(down);
    tap("confirm");
    EXPECT_EQ(cells, "baxdefgh");
    EXPECT_THAT(pressed, IsEmpty());
    sim->tick();
    tap("confirm");
    EXPECT_THAT(pressed, ElementsAre("a"));
}

TEST_F(Dragging, BackPutsItDownAndClosesNothing) {
    pick_up();
    nudge(down);
    tap("back");
    tap("confirm");
    EXPECT_EQ(cells, "abxdefgh");
    EXPECT_EQ(backs, 0);
}

TEST_F(Dragging, WhatHasGoneMeanwhileIsNotDropped) {
    for (int i = 0; i < 7; ++i) nudge(down);
    pick_up();
    nudge(up);
    cells.pop_back();
    sim->tick();
    tap("confirm");
    EXPECT_EQ(cells, "abxdefg");
}

TEST_F(Dragging, ASaveInMidDragGoesOnAlike) {
    point(area("a").center(), true);
    point(area("b").center(), true);
    ASSERT_THAT(sim->load(sim->save()).value(), IsEmpty());
    point(area("b").center(), false);
    EXPECT_EQ(cells, "baxdefgh");
}

}  // namespace
}  // namespace ui_test
