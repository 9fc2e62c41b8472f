#include <rondo/kit/ui/menu.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using testing::IsEmpty;

enum class Level : std::uint8_t { easy, normal, hard };
enum Row : std::uint8_t { heading, play, locked, music, volume, lives, level, name, key, pad };

struct Screen {
    MenuPanel menu;
    MenuOptions options;
    int plays = 0;
    int backs = 0;
    bool music = false;
    float volume = 0.5f;
    int lives = 3;
    Level level = Level::normal;
    std::string name = "Zoë";
    int extra = 0;

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        if (t.tick == 1) t.set_time_scale(0);
        MenuBuilder rows = menu.update(t, options);
        for (int i = 0; i < extra; ++i) static_cast<void>(rows.button(format_text("Extra {}", i)));
        rows.label("Heading");
        if (rows.button("Play")) ++plays;
        rows.enable(false);
        if (rows.button("Locked")) ++plays;
        rows.enable(true);
        rows.toggle("Music", music);
        rows.slider("Volume", volume, {.step = 0.1f});
        rows.slider("Lives", lives, 1, 9);
        rows.choice("Level", level, {"Easy", "Normal", "Hard"});
        rows.text_field("Name", name, 5);
        rows.binding("Up", "move", {.side = AxisSide::up});
        rows.binding("Fire", "fire", {.gamepad = true});
        if (rows.pressed("back") || rows.pressed("pause")) ++backs;
    }
    void draw(Canvas& c) const { menu.draw(c); }
};

struct Opener {
    void update(Tick& t) {
        if (t.input.pressed("pause")) t.push(Screen{}, transitions::fade(100_ms));
        if (t.input.pressed("back")) t.push(Screen{});
    }
};

constexpr Rect view{0, 0, 640, 360};
constexpr Vec2 up{0, -1};
constexpr Vec2 down{0, 1};
constexpr Vec2 left{-1, 0};
constexpr Vec2 right{1, 0};

class Menu : public testing::Test {
protected:
    Sim<Screen, Opener> sim;

    Screen& screen() { return sim.scene<Screen>(); }
    int focus() { return screen().menu.focus(); }
    Vec2 on_row(int row) { return screen().menu.row_area(row, view).at({0.1f, 0.5f}); }
    Vec2 on_control(int row, float x) { return screen().menu.control_area(row, view).at({x, 0.5f}); }

    void nudge(Vec2 direction, int times = 1) {
        for (int i = 0; i < times; ++i) {
            sim.input().axis("move", direction);
            sim.tick();
            sim.input().axis("move", {});
            sim.tick();
        }
    }
    void tap(HashedName action) {
        sim.input().tap(action);
        sim.tick();
    }
    void escape() {
        sim.input().control(Keyboard::escape);
        sim.input().tap("pause");
        tap("back");
    }
    void click(Vec2 point) {
        sim.input().click(point);
        sim.tick();
    }
    void drag(Vec2 from, Vec2 to) {
        sim.input().pointer(from);
        sim.input().hold_pointer(true);
        sim.tick();
        sim.input().pointer(to);
        sim.tick();
        sim.input().hold_pointer(false);
        sim.tick();
    }
    void type(std::string_view text) {
        sim.input().type(text);
        sim.tick();
    }
    void open(int row) {
        screen().menu.set_focus(row);
        tap("confirm");
    }
};

TEST_F(Menu, FocusPassesOverWhatCannotBeUsedAndWraps) {
    EXPECT_EQ(focus(), play);
    nudge(down);
    EXPECT_EQ(focus(), music);
    nudge(up, 2);
    EXPECT_EQ(focus(), pad);
    click(on_row(locked));
    EXPECT_EQ(focus(), pad);
    EXPECT_EQ(screen().plays, 0);
}

TEST_F(Menu, AHeldDirectionRepeatsAfterAPauseThoughTheSceneIsFrozen) {
    sim.input().axis("move", down);
    sim.tick(24);
    EXPECT_EQ(focus(), music);
    sim.tick();  // 400 ms after the first step
    EXPECT_EQ(focus(), volume);
    sim.tick(12);
    EXPECT_EQ(focus(), level);
}

TEST_F(Menu, ATremblingStickStepsOnce) {
    for (const float push : {0.45f, 0.55f, 0.45f, 0.55f, 0.48f, 0.6f}) {
        sim.input().axis("move", {0.1f, push});
        sim.tick();
    }
    EXPECT_EQ(focus(), music);
}

TEST_F(Menu, IgnoresTheInputThatOpenedItAndShowsDuringTheTransition) {
    sim = Sim<Screen, Opener>(Opener{});
    sim.input().axis("move", down);
    sim.tick();
    sim.input().tap("confirm");
    tap("pause");
    sim.tick(5);
    EXPECT_TRUE(sim.draw().says("Volume"));
    sim.tick(60);
    EXPECT_EQ(focus(), play);
    EXPECT_EQ(screen().plays + screen().backs, 0);
}

TEST_F(Menu, ADirectionHeldSinceBeforeItOpenedDoesNothing) {
    sim = Sim<Screen, Opener>(Opener{});
    sim.input().axis("move", down);
    tap("back");
    sim.tick(60);
    EXPECT_EQ(focus(), play);
}

TEST_F(Menu, AConfirmThatIsAlsoFireCountsWhenItComesUp) {
    sim.input().press("confirm");
    sim.tick(3);
    EXPECT_EQ(screen().plays, 1);
    sim.input().release("confirm");
    sim.tick();

    for (const bool held : {true, false}) {
        sim.input().hold("confirm", held);
        sim.input().hold("fire", held);
        sim.tick(3);
        EXPECT_EQ(screen().plays, held ? 1 : 2);
    }
}

TEST_F(Menu, AClickCountsOnlyIfItEndsOnTheRowWhereItBegan) {
    drag(on_row(play), on_row(music));
    EXPECT_EQ(screen().plays, 0);
    EXPECT_FALSE(screen().music);
    click(on_row(play));
    EXPECT_EQ(screen().plays, 1);
}

TEST_F(Menu, OnlyAMovingPointerTakesTheFocus) {
    sim.input().pointer(on_row(level));
    sim.tick();
    EXPECT_EQ(focus(), level);
    nudge(down);
    EXPECT_EQ(focus(), name);
}

TEST_F(Menu, AFingerThatIsAlsoOnTheTouchStickDoesNotStep) {
    sim.input().pointer(on_row(play));
    sim.input().hold_pointer(true);
    sim.input().axis("move", down);
    sim.tick(40);
    EXPECT_EQ(focus(), play);
}

TEST_F(Menu, AToggleFlipsOnConfirmAndIsSetByDirection) {
    open(music);
    EXPECT_TRUE(screen().music);
    nudge(right);
    EXPECT_TRUE(screen().music);
    nudge(left);
    EXPECT_FALSE(screen().music);
}

TEST_F(Menu, ASliderLandsOnItsStepsAndStopsAtItsEnds) {
    screen().menu.set_focus(volume);
    screen().volume = 0.53f;
    nudge(right, 2);
    EXPECT_EQ(screen().volume, 0.7f);
    EXPECT_TRUE(sim.draw().says("70%"));
    nudge(right, 5);
    EXPECT_EQ(screen().volume, 1);
    nudge(left, 12);
    EXPECT_EQ(screen().volume, 0);
}

TEST_F(Menu, ASliderFollowsADragThatLeavesItsRow) {
    click(on_control(lives, 0.5f));
    EXPECT_EQ(screen().lives, 5);
    drag(on_control(lives, 0.2f), {639, 0});
    EXPECT_EQ(screen().lives, 9);
    click(on_row(lives));
    EXPECT_EQ(screen().lives, 9);
}

TEST_F(Menu, AChoiceWrapsBothWaysAndMendsAStrayValue) {
    open(level);
    EXPECT_EQ(screen().level, Level::hard);
    nudge(right);
    EXPECT_EQ(screen().level, Level::easy);
    click(on_control(level, 0.05f));
    EXPECT_EQ(screen().level, Level::hard);
    screen().level = Level{7};
    sim.tick();
    EXPECT_EQ(screen().level, Level::easy);
}

TEST_F(Menu, ATextFieldDeletesAndCountsWholeCodePoints) {
    open(name);
    EXPECT_EQ(sim.requests<requests::TextEntry>().size(), 1);
    type("\b日\n\xFF😀!?");
    EXPECT_TRUE(sim.draw().says("Zo日😀!"));
    EXPECT_EQ(screen().name, "Zoë");
    type("\b\b");
    tap("confirm");
    EXPECT_EQ(screen().name, "Zo日");
    EXPECT_THAT(sim.requests<requests::TextEntry>(), IsEmpty());
}

TEST_F(Menu, ATextFieldEditsAtItsCaretAndIsAcceptedByAClickElsewhere) {
    open(name);
    nudge(left, 5);
    type("\bé");
    nudge(right, 2);
    type("\b");
    click(on_row(play));
    EXPECT_EQ(screen().name, "éZë");
    EXPECT_EQ(screen().plays, 0);
}

TEST_F(Menu, EscapeLeavesATextFieldUnchangedAndClosesNothing) {
    open(name);
    type("xy");
    escape();
    EXPECT_EQ(screen().name, "Zoë");
    EXPECT_EQ(screen().backs, 0);
    escape();
    EXPECT_EQ(screen().backs, 1);
}

TEST_F(Menu, TheEnterThatEndsACompositionDoesNotEndTheEdit) {
    open(name);
    sim.input().compose("にほ");
    sim.tick();
    sim.input().compose("");
    EXPECT_TRUE(sim.draw().says("Zoëにほ"));
    sim.input().tap("confirm");
    type("日本");
    EXPECT_TRUE(screen().menu.editing());
    tap("confirm");
    EXPECT_EQ(screen().name, "Zoë日本");
}

TEST_F(Menu, ASecretFieldShowsDotsAndKeepsItsTextOutOfTheGame) {
    struct SignIn {
        MenuPanel menu;
        int accepted = 0;
        void load(Tick& t) { update(t); }
        void update(Tick& t) { accepted += menu.update(t).secret_field("Password", "password") ? 1 : 0; }
        void draw(Canvas& c) const { menu.draw(c); }
    };
    const auto after = [](std::string_view typed, HashedName last) {
        Sim<SignIn> game;
        game.input().tap("confirm");
        game.tick();
        game.input().type(typed);
        game.tick();
        game.input().tap(last);
        game.tick(2);
        return game;
    };
    auto game = after("sésamee\b", "confirm");
    EXPECT_EQ(game.scene<SignIn>().accepted, 1);
    EXPECT_EQ(game.secrets()["password"], "sésame");
    EXPECT_EQ(std::ranges::count(game.draw().shapes(), MenuColors{}.text, &DrawnShape::color), 6);
    EXPECT_EQ(game.save(), after("parole", "confirm").save());

    game = after("sésame", "back");
    EXPECT_EQ(game.scene<SignIn>().accepted, 0);
    EXPECT_EQ(game.secrets()["password"], "");
}

TEST_F(Menu, AGamepadWritesByTurningLetters) {
    sim.input().control(Gamepad::south);
    open(name);
    nudge(left, 2);
    nudge(right);
    nudge(down, 3);
    nudge(up);
    tap("confirm");
    EXPECT_EQ(screen().name, "ZC");
}

TEST_F(Menu, ABindingTakesTheNextControlOfItsDevice) {
    EXPECT_TRUE(sim.draw().says("Right trigger"));
    sim.input().control(Keyboard::enter);
    open(key);
    EXPECT_THAT(sim.requests<requests::Rebind>(), IsEmpty());
    sim.input().control(Gamepad::north);
    sim.tick();
    EXPECT_THAT(sim.requests<requests::Rebind>(), IsEmpty());

    sim.input().control(Keyboard::s);
    sim.input().axis("move", down);
    sim.tick();
    const ControlBinding bound = sim.requests<requests::Rebind>().at(0).binding;
    EXPECT_EQ(bound.action, "move");
    EXPECT_EQ(bound.control, InputControl(Keyboard::s));
    EXPECT_EQ(bound.side, AxisSide::up);
    sim.tick(60);
    EXPECT_EQ(focus(), key);
}

TEST_F(Menu, TheBackButtonCanBeBoundAndEscapeCannot) {
    open(pad);
    sim.input().control(Gamepad::east);
    tap("back");
    EXPECT_EQ(sim.requests<requests::Rebind>().size(), 1);
    open(key);
    escape();
    EXPECT_THAT(sim.requests<requests::Rebind>(), IsEmpty());
    EXPECT_FALSE(screen().menu.editing());
    EXPECT_EQ(screen().backs, 0);
}

TEST_F(Menu, ABindingGivesUpAfterFiveSeconds) {
    open(pad);
    sim.tick(299);
    EXPECT_TRUE(screen().menu.editing());
    sim.tick();
    EXPECT_FALSE(screen().menu.editing());
}

TEST_F(Menu, WarnsOfAControlThatIsBoundTwice) {
    struct Keys {
        MenuPanel menu;
        void load(Tick& t) {
            MenuBuilder rows = menu.update(t, {.colors = {.text = colors::white, .warning = colors::red}});
            for (const char* action : {"back", "pause", "fire"}) rows.binding(action, action);
        }
        void draw(Canvas& c) const { menu.draw(c); }
    };
    const auto texts = Sim<Keys>().draw().texts();
    EXPECT_EQ(texts.at(1).text, "Escape");
    EXPECT_EQ(texts.at(1).color, colors::red);
    EXPECT_EQ(texts.at(5).color, colors::white);
}

TEST_F(Menu, WarnsOfAControlThatAnActionWithNoRowHas) {
    const auto warned = [&](Keyboard control) {
        open(key);
        sim.input().control(control);
        sim.tick(20);
        return std::ranges::count(sim.draw().texts(), MenuColors{}.warning, &DrawnText::color);
    };
    EXPECT_EQ(warned(Keyboard::q), 0) << "nor is the pad's south, which the defaults give to fire and to confirm";
    EXPECT_EQ(warned(Keyboard::down), 1);
    EXPECT_EQ(warned(Keyboard::space), 1);
    EXPECT_EQ(warned(Keyboard::up), 0) << "it is this action's own";
}

TEST_F(Menu, RowsGrowToAFingertipButNotUnderAFinger) {
    const Vec2 seen = on_row(play);
    sim.input().fingertip(72);
    drag(seen, seen);
    EXPECT_EQ(screen().plays, 1);
    sim.tick();
    EXPECT_EQ(screen().menu.row_area(play, view).h, 72);
    EXPECT_TRUE(screen().menu.list_area(view).contains(on_row(play)));
    EXPECT_GE(sim.draw().texts().at(0).size, 24);
}

TEST_F(Menu, HoldsNothingOfTheFingertip) {
    auto phone = sim;
    phone.input().fingertip(72);
    for (auto* game : {&sim, &phone}) game->tick();
    EXPECT_EQ(phone.scene<Screen>().menu.row_area(play, view).h, 72);
    EXPECT_EQ(phone.hash(), sim.hash());
}

TEST_F(Menu, ATapOnARowIsNotAlsoAPressOfAHiddenButton) {
    sim.input().fingertip(30);
    sim.tick();
    sim.input().tap("pause");
    click(on_row(play));
    EXPECT_EQ(screen().plays, 1);
    EXPECT_EQ(screen().backs, 0);
}

TEST_F(Menu, TheFocusStaysOnItsRowWhenOthersComeAndGo) {
    screen().menu.set_focus(level);
    screen().extra = 2;
    sim.tick();
    EXPECT_EQ(screen().menu.rows().at(focus()).label, "Level");
}

TEST_F(Menu, ALongListStaysInTheViewAndScrollsByKeyWheelAndDrag) {
    screen().extra = 30;
    sim.tick();
    const auto shown = [&](int row) { return screen().menu.area(view).contains(on_row(row)); };
    EXPECT_GE(screen().menu.area(view).y, 0);
    EXPECT_LE(screen().menu.area(view).max().y, view.h);
    for (int i = 0; i < 45; ++i) {
        nudge(down);
        ASSERT_TRUE(shown(focus())) << i;
    }

    sim.input().wheel({0, 100});
    sim.tick();
    EXPECT_TRUE(shown(0));
    sim.input().wheel({0, -100});
    sim.tick();
    const Vec2 start = on_row(30 + play);
    drag(start, start + Vec2{0, 50});
    EXPECT_THAT(on_row(30 + play), test::near(start + Vec2{0, 50}, 0.1f));
    EXPECT_EQ(screen().plays, 0);
}

TEST_F(Menu, ALongListHoldsStillUnderAHoveringPointer) {
    screen().extra = 30;
    sim.tick();
    screen().menu.set_focus(15);
    const Vec2 seen = on_row(18);
    sim.input().pointer(seen);
    sim.tick(2);
    EXPECT_EQ(focus(), 18);
    EXPECT_EQ(on_row(18), seen);
}

TEST_F(Menu, HoldsTheSameInAnyViewAndShowsItsFocusInEach) {
    constexpr Rect low{0, 0, 640, 120};
    screen().extra = 30;
    screen().options = {.text_size = 16};
    auto other = sim;
    other.resize(low);
    for (int tick = 0; tick < 400; ++tick) {
        for (auto* game : {&sim, &other}) {
            game->input().axis("move", tick < 300 ? down : up);
            game->tick();
        }
        const MenuPanel& menu = other.scene<Screen>().menu;
        ASSERT_EQ(hash_of(menu), hash_of(screen().menu)) << tick;
        ASSERT_TRUE(menu.list_area(low).contains(menu.row_area(menu.focus(), low).center())) << tick;
    }
}

TEST_F(Menu, GrowsByItsPortraitScaleInATallView) {
    screen().options = {.text_size = 10, .width = 200, .portrait_scale = 1.5f};
    sim.tick();
    constexpr Rect tall{0, 0, 360, 720};
    EXPECT_EQ(screen().menu.area(view).w, 200);
    EXPECT_EQ(screen().menu.area(tall).w, 300);
    EXPECT_FLOAT_EQ(screen().menu.row_area(play, tall).h, 1.5f * screen().menu.row_area(play, view).h);
}

TEST_F(Menu, TakesItsPlacePlayerAndSoundsFromItsOptions) {
    screen().options = {.anchor = {1, 0}, .text_size = 8, .width = 200, .move_sound = "tick", .player = 1};
    nudge(down);
    EXPECT_EQ(focus(), play);
    EXPECT_THAT(screen().menu.area(view).min(), test::near({434, 6}));
    sim.input().player(1).axis("move", down);
    sim.tick();
    EXPECT_TRUE(sim.sounds().played("tick"));
}

TEST_F(Menu, ACopyMadeDuringAnEditGoesOnAlike) {
    open(name);
    const std::uint64_t before = sim.hash();
    auto copy = sim;
    auto idle = sim;
    type("a");
    copy.input().type("a");
    copy.tick();
    idle.tick();
    EXPECT_EQ(copy.hash(), sim.hash());
    EXPECT_NE(idle.hash(), sim.hash());
    EXPECT_NE(before, sim.hash());
}

}  // namespace
