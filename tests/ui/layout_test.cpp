// Where widgets lie.
#include "ui/screens.hpp"

namespace ui_test {
namespace {

using Layout = Screens;

constexpr const char* long_words =
    "A long line of words that no button of this screen could hold without being broken more than once";

TEST_F(Layout, ARowGivesEachItsContentAndDealsTheRestOutByShare) {
    show([&](UiBuilder& screen) {
        screen.row({.width = UiBox::fill, .gap = 8}, [&] {
            button(screen, "fixed", {.width = 100});
            button(screen, "one", {.share = 1});
            button(screen, "four", {.share = 4});
        });
    });
    EXPECT_EQ(area("fixed").x, room.x);
    EXPECT_EQ(area("fixed").w, 100);
    EXPECT_FLOAT_EQ(area("one").w, 100);
    EXPECT_FLOAT_EQ(area("four").w, 400);
    EXPECT_FLOAT_EQ(area("four").max().x, room.max().x);
}

TEST_F(Layout, AColumnIsAsWideAsItsWidestAndLiesAtItsAnchor) {
    show(
        [&](UiBuilder& screen) {
            button(screen, "a");
            button(screen, "a wider one");
        },
        {.anchor = {1, 1}});
    EXPECT_NEAR(area("a").w, assets.measure("a wider one").x + 1.2f * 16, 0.01f);
    EXPECT_THAT(area("a wider one").max(), test::near(room.max(), 0.01f));
}

TEST_F(Layout, LongTextWrapsAtItsFullSizeAndPushesWhatFollowsDown) {
    show([&](UiBuilder& screen) {
        screen.column({.width = 200}, [&] {
            button(screen, long_words);
            button(screen, "next");
        });
    });
    EXPECT_EQ(text(long_words).size, 16);
    const float lines = assets.measure(long_words, {.wrap = 200 - 1.2f * 16}).y;
    EXPECT_GT(lines, 60);
    EXPECT_GE(area(long_words).h, lines);
    EXPECT_GE(area("next").y, area(long_words).max().y);
}

TEST_F(Layout, AMenusLongLabelWrapsToo) {
    struct Notice {
        MenuPanel menu;
        void load(Tick& t) { static_cast<void>(menu.update(t, {.width = 200}).button(long_words)); }
        void draw(Canvas& c) const { menu.draw(c); }
    };
    Sim<Notice> game;
    EXPECT_EQ(game.draw().texts().at(0).size, 16);
    EXPECT_GT(game.scene<Notice>().menu.row_area(0, view).h, 60);
}

TEST_F(Layout, WhereARowIsTooWideItsTextWrapsAndWhatIsFixedDoesNot) {
    show([&](UiBuilder& screen) {
        screen.row({.gap = 16}, [&] {
            button(screen, "fixed", {.width = 400});
            button(screen, long_words);
        });
    });
    EXPECT_EQ(area("fixed").w, 400);
    EXPECT_FLOAT_EQ(area(long_words).w, 200);
    EXPECT_EQ(area("fixed").h, area(long_words).h);
}

TEST_F(Layout, AGridOfNoColumnsHasAsManyAsTheViewHolds) {
    show([&](UiBuilder& screen) {
        screen.grid(0, [&] {
            for (const char* card : {"a", "b", "c"}) button(screen, card, {.width = 180});
        });
    });
    EXPECT_EQ(area("a").y, area("c").y);
    sim->resize({0, 0, 360, 720});
    sim->tick();
    EXPECT_EQ(area("a").x, area("c").x);
    EXPECT_FLOAT_EQ(area("b").center().x, 180);
}

TEST_F(Layout, AStackPilesItsChildrenAndAnAnchorTakesOneOutOfLine) {
    show([&](UiBuilder& screen) {
        screen.stack([&] {
            button(screen, "back", {.width = 200, .height = 100});
            button(screen, "badge", {.anchor = Vec2{1, 0}});
        });
        button(screen, "corner", {.anchor = Vec2{0, 1}});
    });
    EXPECT_EQ(area("back"), Rect::around(view.center(), {200, 100}));
    EXPECT_THAT(area("badge").at({1, 0}), test::near(area("back").at({1, 0})));
    EXPECT_THAT(area("corner").at({0, 1}), test::near(room.at({0, 1})));
    sim->press("badge");
    EXPECT_THAT(pressed, ElementsAre("badge"));
}

TEST_F(Layout, KeepsToTheSafeAreaAndAClickStillLands) {
    show([&](UiBuilder& screen) { button(screen, "corner", {.anchor = Vec2{0, 1}}); });
    sim->cover_edges(40, 0, 0, 20);
    sim->tick();
    EXPECT_THAT(area("corner").at({0, 1}), test::near({52, 328}));
    sim->press("corner");
    EXPECT_THAT(pressed, ElementsAre("corner"));
}

TEST_F(Layout, IsMirroredInARightToLeftLanguageAndTheFocusGoesByWhatIsSeen) {
    save("strings.csv", "key,en,he\nfirst,First,1\n");
    assets = cooked();
    float volume = 0.5f;
    show([&](UiBuilder& screen) {
        screen.row([&] {
            for (const char* label : {"a", "b", "c"}) button(screen, label);
        });
        screen.slider("volume", volume);
    });
    const Rect english = area("a");
    speak("he");
    EXPECT_FLOAT_EQ(area("a").max().x, view.w - english.x);
    EXPECT_EQ(nudge(left), "b");
    nudge(down);
    nudge(left);
    EXPECT_FLOAT_EQ(volume, 0.55f) << "the slider fills from the right";
}

TEST_F(Layout, APictureKeepsItsProportions) {
    save("wide.png", test::png_of({40, 20}, colors::red));
    assets = cooked();
    show([&](UiBuilder& screen) {
        screen.picture("wide").picture("wide", {.height = 60}).picture("wide", {.width = 4000});
    });
    std::vector<float> scales;
    for (const DrawnSprite& sprite : sim->draw().sprites("wide")) scales.push_back(sprite.scale.y);
    EXPECT_THAT(scales, ElementsAre(1, 3, FloatNear(room.w / 40, 0.01f)));
}

TEST_F(Layout, WhatAFingerPressesIsAFingertipAcross) {
    show([&](UiBuilder& screen) { screen.row([&] { button(screen, "i"); }); });
    sim->input().fingertip(60);
    sim->tick();
    EXPECT_EQ(area("i").size(), (Vec2{60, 60}));
}

// Containers within containers, of any options.
void list_at_random(UiBuilder& screen, Rng& rng, int depth, const std::function<void(const UiBox&)>& add_button) {
    const auto some = [&](float length) { return rng.chance(0.3f) ? length * (0.2f + rng.unit()) : 0; };
    UiBox box;
    box.width = some(900);
    box.height = some(200);
    box.share = some(3);
    const auto content = [&] {
        for (int children = rng.integer(0, 4); children > 0; --children)
            list_at_random(screen, rng, depth - 1, add_button);
    };
    const int kind = rng.integer(depth > 0 ? 0 : 5, 8);
    if (kind == 0) screen.row(box, content);
    if (kind == 1) screen.panel(box, content);
    if (kind == 2) screen.grid(rng.integer(0, 3), box, content);
    if (kind == 3) screen.scroll(box, content);
    if (kind == 4) screen.column(box, content);
    if (kind == 5) screen.text(long_words, box);
    if (kind >= 6) add_button(box);
}

TEST_F(Layout, EachButtonOfAnyScreenCanBeClickedAndNoneLeavesTheViewByItsSide) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        std::vector<std::string> labels;
        show([&](UiBuilder& screen) {
            Rng rng(seed);
            labels.clear();
            const auto add = [&](const UiBox& box) {
                button(screen, labels.emplace_back(format_text("{}", labels.size())), box);
            };
            for (int i = 0; i < 3; ++i) list_at_random(screen, rng, 2, add);
        });
        for (const DrawnWidget& one : sim->draw().widgets()) {
            ASSERT_TRUE(one.area.x >= room.x - 0.1f && one.area.max().x <= room.max().x + 0.1f) << seed;
            pressed.clear();
            sim->press(one.labels.at(0));
            ASSERT_EQ(pressed, one.labels) << format_text("seed {}, at {}", seed, one.area);
        }
        ASSERT_TRUE(sim->load(sim->save())) << seed;
    }
}

TEST_F(Layout, HoldsNothingOfTheViewTheLanguageOrTheFingertip) {
    save("strings.csv", format_text("key,en,de\nrow,Row,{}\n", long_words));
    assets = cooked();
    show([&](UiBuilder& screen) {
        screen.list(500, [&](int /*row*/) { static_cast<void>(screen.button(phrase("row"))); });
    });
    Sim<Page> phone = *sim;
    phone.resize({0, 0, 300, 700});
    phone.input().fingertip(50);
    phone.input().reply(Speak{"de"});
    for (int tick = 0; tick < 400; ++tick) {
        for (Sim<Page>* game : {&*sim, &phone}) {
            game->input().axis("move", down);
            game->tick();
        }
        ASSERT_EQ(phone.hash(), sim->hash()) << tick;
    }
    EXPECT_GT(phone.scene<Page>().ui.focused_key(), 60);
    EXPECT_TRUE(phone.draw().says(long_words));
}

TEST_F(Layout, AMenusAreasAreTheSameJustAfterALoad) {
    struct Reader {
        MenuPanel menu;
        Rect seen;
        void update(Tick& t) {
            if (!menu.rows().empty()) seen = menu.row_area(0, t.view);
            menu.update(t, {.anchor = {0, 0}, .width = 200}).label(long_words);
        }
    };
    Sim<Reader> running;
    running.tick(2);
    Sim<Reader> loaded;
    ASSERT_TRUE(loaded.load(running.save()));
    for (Sim<Reader>* game : {&running, &loaded}) {
        game->cover_edges(0, 40, 0, 0);
        game->tick();
    }
    EXPECT_EQ(loaded.scene<Reader>().seen, running.scene<Reader>().seen);
    EXPECT_GT(loaded.scene<Reader>().seen.y, 52);
}

}  // namespace
}  // namespace ui_test
