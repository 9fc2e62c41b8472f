// The ready box, worked by each kind of device.
#include "cooker/kitchen.hpp"
#include "dialogue/stories.hpp"

namespace {

using namespace rondo;

struct Tongue {
    std::string tag;
};

struct Parlour {
    DialogueRunner talk;
    DialogueBox box;
    DialogueBoxOptions options;

    void update(Tick& t) {
        for (const Tongue& chosen : t.replies<Tongue>()) t.set_language(chosen.tag);
        if (!talk.running() && t.input.pressed("confirm")) talk.start("Start");
        box.update(t, talk, {}, options);
    }
    void draw(Canvas& c) const { box.draw(c, talk); }
};

class ReadyBox : public test::Kitchen {
protected:
    void SetUp() override {
        save("a.yarn", test::node("Gran: Sit [b]down[/b], dear. #line:sit\nGran: Tea? #portrait:cup\n-> Yes\n  "
                                  "Poured.\n-> Gin <<if false>>\n-> No #line:no\n  Pity."));
        save("strings.csv", "key,de\nline:sit,Oma: Nun setz dich doch erst einmal hin.\nline:no,Nein\n");
        save("portraits/gran.png", test::png_of({8, 8}, colors::red));
        save("portraits/cup.png", test::png_of({4, 4}, colors::white));
        assets = cooked();
    }

    Sim<Parlour> opened(const DialogueBoxOptions& options = {.letters_per_second = 0}) {
        Sim<Parlour> sim(Parlour{.options = options}, {.assets = assets});
        tap(sim);
        return sim;
    }
    static void tap(Sim<Parlour>& sim, int times = 1) {
        for (int i = 0; i < times; ++i) {
            sim.input().tap("confirm");
            sim.tick(2);
        }
    }
    static void push(Sim<Parlour>& sim, Vec2 way) {
        for (const Vec2 axis : {way, Vec2{}}) {
            sim.input().axis("move", axis);
            sim.tick();
        }
    }
    static void click(Sim<Parlour>& sim, Vec2 at) {
        sim.input().click(at);
        sim.tick(2);
    }
    static const DialogueBox& box(const Sim<Parlour>& sim) { return sim.find<Parlour>()->box; }

    Catalog assets;
};

TEST_F(ReadyBox, TypesALineWithItsSpeakerAndPortraitAndAPressCompletesItFirst) {
    auto sim = opened({});
    sim.tick(5);
    EXPECT_TRUE(sim.draw().says("Gran") && sim.draw().says("Sit") && !sim.draw().says("dear"));
    EXPECT_EQ(sim.draw().sprites("portraits/gran").size(), 1);
    tap(sim);
    EXPECT_TRUE(sim.draw().says("Sit down, dear."));
    tap(sim);
    EXPECT_EQ(sim.draw().sprites("portraits/cup").size(), 1);
}

TEST_F(ReadyBox, KeysChooseAmongTheAvailableOptionsBeneathWhichTheQuestionStays) {
    auto sim = opened();
    tap(sim, 2);
    EXPECT_TRUE(sim.draw().says("Tea?") && sim.draw().says("Yes") && sim.draw().says("Gin"));
    push(sim, {0, 1});
    tap(sim);
    EXPECT_TRUE(sim.draw().says("Pity."));
    std::string history;
    for (const auto& [line, chosen] : box(sim).history())
        history += (chosen ? "|>" : "|") + line.localized(assets).text;
    EXPECT_EQ(history, "|Gran: Sit down, dear.|Gran: Tea?|>No|Pity.");
}

TEST_F(ReadyBox, ThePointerReadsOnAndChooses) {
    auto sim = opened({.letters_per_second = 0, .shows_unavailable = false, .history = 2});
    for (int i = 0; i < 2; ++i) click(sim, {300, 20});
    EXPECT_FALSE(sim.draw().says("Gin"));
    click(sim, {300, 20});
    EXPECT_TRUE(sim.draw().says("Yes"));
    sim.press("No");
    EXPECT_TRUE(sim.draw().says("Pity."));
    EXPECT_EQ(box(sim).history().size(), 2);
}

TEST_F(ReadyBox, TheHistoryOpensByAKeyTheWheelOrItsButtonAndClosingItGoesNoFurther) {
    auto sim = opened();
    tap(sim);
    push(sim, {0, -1});
    EXPECT_TRUE(sim.draw().says("Sit down") && sim.draw().says("Tea?"));
    tap(sim);
    EXPECT_TRUE(!sim.draw().says("Sit down") && sim.draw().says("Tea?") && !sim.draw().says("Yes"));

    sim.input().wheel({0, 1});
    sim.tick();
    EXPECT_TRUE(box(sim).shows_history());
    tap(sim, 2);
    const Vec2 first_option = sim.draw().widget("Yes")->spot;
    click(sim, {608, 270});
    EXPECT_TRUE(box(sim).shows_history());
    click(sim, first_option);
    EXPECT_TRUE(!box(sim).shows_history() && sim.draw().says("Yes"));
}

TEST_F(ReadyBox, SeatsWithOtherLanguagesAndWindowsReadTheirOwnWordsAndKeepOneHash) {
    auto english = opened({});
    auto german = english;
    german.input().reply(Tongue{"de"});
    german.resize({0, -300, 640, 960});
    for (int press = 0; press < 8; ++press) {
        for (auto* sim : {&english, &german}) {
            sim->tick(10);
            tap(*sim);
        }
        ASSERT_EQ(german.hash(), english.hash());
        if (press == 0) {
            EXPECT_TRUE(german.draw().says("Oma") && english.draw().says("Gran"));
            EXPECT_EQ(german.draw().sprites("portraits/gran").size(), 1);
        }
    }
}

TEST_F(ReadyBox, ALongOptionWrapsAboveItsQuestionAndALongLineScrolls) {
    std::string words;
    for (int i = 0; i < 60; ++i) words += format_text("word{} ", i);
    save("a.yarn", test::node(format_text("Gran: {0}{0}{0}{0}{0}{0}end\nGran: {0}why?\n-> {0}yes\n-> No", words)));
    remove("strings.csv");
    assets = cooked();
    auto sim = opened();
    const float top = sim.draw().texts().back().in_view.y;
    push(sim, {0, 1});
    EXPECT_LT(sim.draw().texts().back().in_view.y, top - 30);

    tap(sim, 2);
    const DrawList shown = sim.draw();
    EXPECT_THAT(shown.texts(), testing::Each(testing::Field(&DrawnText::size, 16)));
    const std::vector<DrawnText> texts = shown.texts();
    EXPECT_GT(shown.widget(words + "yes")->area.h, 80);
    EXPECT_LT(shown.widget(words + "yes")->area.max().y, std::ranges::find(texts, "Gran", &DrawnText::text)->in_view.y);
    sim.press("No");
    EXPECT_EQ(box(sim).history().back().line.localized(assets).text, "No");
}

TEST_F(ReadyBox, WithAnyoneEitherPlayerGoesOn) {
    auto sim = opened({.letters_per_second = 0, .screen = {.players = UiPlayers::anyone}});
    sim.input().player(3).tap("confirm");
    sim.tick();
    EXPECT_TRUE(sim.draw().says("Tea?"));
}

TEST_F(ReadyBox, ASaveInMidLineGoesOnTyping) {
    auto sim = opened({});
    sim.tick(5);
    Sim<Parlour> loaded({.assets = assets});
    ASSERT_TRUE(loaded.load(sim.save()));
    loaded.tick();
    EXPECT_TRUE(loaded.draw().says("Sit") && !loaded.draw().says("dear"));
    loaded.tick(30);
    EXPECT_TRUE(loaded.draw().says("dear."));
}

}  // namespace
