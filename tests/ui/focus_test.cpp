// The focus, presses, tabs, tooltips and a game's own controls.
#include "ui/screens.hpp"

namespace ui_test {
namespace {

using Focus = Screens;

TEST_F(Focus, MovesByGeometryAndGoesRoundAtAnEdge) {
    show([&](UiBuilder& screen) {
        screen.grid(3, [&] {
            for (const char* label : {"a", "b", "c", "d", "e", "f", "g"}) button(screen, label);
        });
        button(screen, "close");
    });
    std::string way;
    for (const Vec2 direction : {right, down, right, right, left, down, down, down, up}) way += nudge(direction) + " ";
    EXPECT_EQ(way, "b e f d f g close b close ");
}

TEST_F(Focus, CrossesFromOnePanelToTheRowBesideIt) {
    show([&](UiBuilder& screen) {
        screen.row([&] {
            for (const std::string side : {"l", "r"}) {
                screen.panel([&] {
                    for (const char* row : {"1", "2", "3"}) button(screen, side + row, {.focus = side + row == "l2"});
                });
            }
        });
    });
    EXPECT_EQ(nudge(right), "r2");
    tap("confirm");
    EXPECT_THAT(pressed, ElementsAre("r2"));
}

TEST_F(Focus, APressGoesToWhatThePlayerSawThoughAButtonTakesItsPlaceInThatTick) {
    bool more = false;
    show([&](UiBuilder& screen) {
        if (more) button(screen, "Delete all");
        button(screen, "Resume");
    });
    more = true;
    tap("confirm");
    sim->tick();
    EXPECT_THAT(pressed, ElementsAre("Resume"));
}

TEST_F(Focus, AButtonWhoseLabelChangesOnEveryTickIsPressedOnce) {
    int count = 0;
    show([&](UiBuilder& screen) { button(screen, format_text("Retry in {}", ++count)); });
    tap("confirm");
    sim->tick(5);
    EXPECT_EQ(pressed.size(), 1U);
}

TEST_F(Focus, APressOfAButtonThatHasGoneIsDropped) {
    bool gone = false;
    show([&](UiBuilder& screen) {
        if (!gone) button(screen, "Continue");
        button(screen, "New game");
    });
    gone = true;
    tap("confirm");
    sim->tick(2);
    EXPECT_THAT(pressed, IsEmpty());
    EXPECT_EQ(focus(), "New game");
}

TEST_F(Focus, FollowsAKeyWhenRowsAreSorted) {
    std::vector<int> order{1, 2, 3};
    show([&](UiBuilder& screen) {
        for (const int key : order) button(screen, format_text("{}", key), {.key = key});
    });
    order = {3, 2, 1};
    tap("confirm");
    EXPECT_THAT(pressed, ElementsAre("1"));
    EXPECT_EQ(sim->scene<Page>().ui.focused_key(), 1);
}

TEST_F(Focus, GoesWhereTheGamePutsIt) {
    bool asked = false;
    show([&](UiBuilder& screen) {
        button(screen, "a");
        button(screen, "b");
        if (std::exchange(asked, false)) screen.take_focus();
    });
    asked = true;
    sim->tick();
    EXPECT_EQ(focus(), "b");
}

TEST_F(Focus, AnyWidgetsMakeAButtonAndATestFindsItByAnyOfTheirLabels) {
    save("strings.csv", "key,en\nprice,{n} coins\n");
    save("gem.png", test::png_of({8, 8}, colors::red));
    assets = cooked();
    int bought = 0;
    show([&](UiBuilder& screen) {
        bought += screen.button([&] { screen.picture("gem").text(phrase("price", {{"n", 5}})).bar(0.5f); }) ? 1 : 0;
    });
    for (const char* label : {"gem", "price", "5 coins"}) sim->press(label);
    point(area("gem").at({0.5f, 0.85f}), true);
    point(area("gem").at({0.5f, 0.85f}), false);
    EXPECT_EQ(bought, 4) << "the last was on its bar";
    EXPECT_DEATH(sim->press("Sell"), "no widget that can be pressed says 'Sell'; there are: 'gem'");
}

TEST_F(Focus, TabsOpenByAPressOrByAShoulder) {
    int open = 0;
    show([&](UiBuilder& screen) {
        screen.tabs(open, {"Arms", "Armour", "Food"});
        screen.text(format_text("page {}", open));
    });
    sim->press("Food");
    EXPECT_TRUE(sim->draw().says("page 2"));
    sim->input().control(Gamepad::right_shoulder);
    sim->tick();
    EXPECT_EQ(open, 0);
}

TEST_F(Focus, ATooltipShowsAfterARestStaysInTheViewAndGoesWithTheMouse) {
    show([&](UiBuilder& screen) {
        button(screen, "a");
        screen.enable(false);
        button(screen, "locked", {.anchor = Vec2{1, 1}});
        screen.tooltip("Needs the key of the lower cellar");
    });
    point(area("locked").center(), false, 10);
    EXPECT_FALSE(sim->draw().says("Needs"));
    sim->tick(15);
    EXPECT_LT(text("Needs the key of the lower cellar").in_view.y, area("locked").y);
    EXPECT_LT(text("Needs the key of the lower cellar").in_view.x, room.max().x - 150);
    tap("confirm");
    EXPECT_THAT(pressed, IsEmpty());
    point({5, 5}, false);
    EXPECT_FALSE(sim->draw().says("Needs"));
}

TEST_F(Focus, AGamesOwnControlGetsStepsAndThePointerAndIsDrawnByTheGame) {
    UiControl used;
    show([&](UiBuilder& screen) { used = screen.control("pad", {.width = 100, .height = 50}); });
    sim->input().axis("move", left);
    sim->tick();
    EXPECT_EQ(used.step, -1);
    sim->input().axis("move", {});
    point({295, 180}, true);
    EXPECT_TRUE(used.pressed);
    EXPECT_EQ(used.point, (Vec2{0.25f, 0.5f}));
    point({600, 0}, true);
    EXPECT_FALSE(used.pressed);
    EXPECT_EQ(used.point, (Vec2{1, 0}));
    EXPECT_EQ(sim->draw().shapes().back().color, colors::red);
}

TEST_F(Focus, AHudTakesOnlyThePointerAndSaysWhenItHasIt) {
    bool covered = false;
    show(
        [&](UiBuilder& screen) {
            button(screen, "Map");
            covered = screen.has_pointer();
        },
        {.anchor = {0, 0}, .input = UiInput::pointer});
    tap("confirm");
    EXPECT_EQ(focus(), "");
    point(view.center(), true);
    EXPECT_FALSE(covered);
    point(view.center(), false);
    sim->press("Map");
    EXPECT_TRUE(covered);
    EXPECT_THAT(pressed, ElementsAre("Map"));
}

TEST_F(Focus, AnEditGoesOnWhenANoticeAppearsAboveItsField) {
    std::string name;
    bool warns = false;
    show([&](UiBuilder& screen) {
        if (warns) screen.text("That name is taken");
        screen.text_field("Name", name);
    });
    sim->press("Name");
    for (const char* letter : {"a", "b", "c"}) {
        warns = !warns;
        sim->input().type(letter);
        sim->tick();
    }
    tap("confirm");
    EXPECT_EQ(name, "abc");
}

TEST_F(Focus, NoLetterOfASecretReachesATickHoweverItsScreenChanges) {
    int page = 0;
    show([&](UiBuilder& screen) {
        if (page == 0) return button(screen, "Sign in");
        if (page >= 2) screen.text("Wrong");
        screen.secret_field(page >= 3 ? "Password again" : "Password", "password");
    });
    for (const char* letter : {"", "a", "b", "c", "d"}) {
        if (page == 2) sim->input().tap("confirm");
        sim->input().type(letter);
        ++page;
        sim->tick();
    }
    EXPECT_EQ(sim->secrets()["password"], "abcd");
}

TEST_F(Focus, KeyedButtonsKeepItWhenALineAppearsAboveOrTheirListShifts) {
    bool saved = false;
    show([&](UiBuilder& screen) {
        if (saved) screen.text("Saved");
        for (const char* verb : {"Buy", "Sell"}) screen.row([&] { button(screen, verb, {.key = 0}); });
    });
    saved = true;
    sim->tick();
    EXPECT_EQ(focus(), "Buy");

    int newest = 12;
    show([&](UiBuilder& screen) {
        screen.list(100,
                    [&](int row) { button(screen, format_text("id{}", newest - row), {.key = 500 + newest - row}); });
    });
    ++newest;
    tap("confirm");
    sim->tick();
    EXPECT_THAT(pressed, ElementsAre("id12"));
}

TEST_F(Focus, APressMeantForOnePageIsNotGivenToTheNext) {
    show([&](UiBuilder& screen) { button(screen, pressed.empty() ? "Delete" : "Yes, really"); });
    tap("confirm");
    tap("confirm");
    sim->tick();
    EXPECT_THAT(pressed, ElementsAre("Delete"));
}

TEST_F(Focus, ADisabledButtonOnAnotherPressesNeither) {
    int loads = 0;
    show([&](UiBuilder& screen) {
        loads += screen.button([&] {
            screen.text("Slot");
            screen.enable(false);
            button(screen, "Delete");
            screen.enable(true);
        })
                     ? 1
                     : 0;
    });
    sim->input().click(sim->draw().widgets().at(1).spot);
    sim->tick();
    EXPECT_EQ(loads + std::ssize(pressed), 0);
}

TEST_F(Focus, AnEditEndsWhenItsFieldIsDisabledOrTheScreenStopsListening) {
    std::string name;
    bool open = true;
    int backs = 0;
    show([&](UiBuilder& screen) {
        screen.enable(open);
        screen.text_field("Name", name);
        screen.tooltip("Yours");
        backs += screen.pressed("back") ? 1 : 0;
    });
    tap("confirm");
    open = false;
    sim->tick();
    EXPECT_FALSE(sim->scene<Page>().ui.editing());

    open = true;
    sim->tick();
    tap("confirm");
    ASSERT_TRUE(sim->scene<Page>().ui.editing());
    sim->scene<Page>().options.input = UiInput::none;
    tap("back");
    EXPECT_FALSE(sim->scene<Page>().ui.editing());
    EXPECT_EQ(backs, 0);
}

}  // namespace
}  // namespace ui_test
