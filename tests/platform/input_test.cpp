#include <rondo/sim.hpp>

#include "platform/hands.hpp"
#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::platform;
using test::Hands;
using test::near;
using Phase = FingerMoved::Phase;

TEST(Input, APressIsSeenByOneTickAndTheHoldByAll) {
    Hands hands;
    hands.set(Keyboard::space, 1);
    EXPECT_EQ(hands.edges("fire"), "DP");
    EXPECT_EQ(hands.edges("fire"), "D");
    hands.set(Keyboard::space, 0);
    EXPECT_EQ(hands.edges("fire"), "R");
}

TEST(Input, DownAndUpBetweenTwoTicksIsNotLost) {
    Hands hands;
    for (const Keyboard key : {Keyboard::space, Keyboard::d}) {
        hands.set(key, 1);
        hands.set(key, 0);
    }
    EXPECT_EQ(hands.edges("fire"), "DPR");
    EXPECT_EQ(Input(hands.frame, hands.map).axis("move"), (Vec2{1, 0}));
    EXPECT_EQ(hands.edges("fire"), "");
    EXPECT_EQ(Input(hands.frame, hands.map).axis("move"), Vec2{});
}

TEST(Input, AnActionIsHeldUntilTheLastOfItsKeysComesUp) {
    Hands hands({{"jump", {Keyboard::w, Keyboard::up}}});
    hands.set(Keyboard::w, 1);
    EXPECT_EQ(hands.edges("jump"), "DP");
    hands.set(Keyboard::up, 1);
    hands.set(Keyboard::w, 0);
    EXPECT_EQ(hands.edges("jump"), "D");
    hands.set(Keyboard::up, 0);
    EXPECT_EQ(hands.edges("jump"), "R");
}

TEST(Input, LosingFocusReleasesWhatWasHeld) {
    Hands hands;
    hands.set(Keyboard::d, 1);
    hands.tick();
    hands.send(FocusLost{});
    EXPECT_EQ(hands.edges("move"), "R");
    EXPECT_EQ(Input(hands.frame, hands.map).axis("move"), Vec2{});
    EXPECT_EQ(hands.edges("move"), "");
}

TEST(Input, UnpluggingAGamepadReleasesItsStick) {
    Hands hands;
    hands.send(GamepadPlugged{7});
    hands.set(Gamepad::left_stick_right, 1, 7);
    EXPECT_EQ(hands.tick().axis("move"), (Vec2{1, 0}));
    hands.send(GamepadPlugged{7, false});
    const Input input = hands.tick();
    EXPECT_EQ(input.axis("move"), Vec2{});
    EXPECT_TRUE(input.released("move"));
    EXPECT_FALSE(input.has_gamepad());
}

TEST(Input, ARestingStickDoesNotBendTheKeys) {
    Hands hands;
    hands.send(GamepadPlugged{7});
    hands.set(Gamepad::left_stick_right, 0.08f, 7);
    hands.set(Gamepad::left_stick_up, 0.05f, 7);
    hands.set(Keyboard::d, 1);
    EXPECT_EQ(hands.tick().axis("move"), (Vec2{1, 0}));
}

TEST(Input, TheDeadZoneIsRoundAndTheRangeBeyondItWhole) {
    Hands hands;
    hands.send(GamepadPlugged{7});
    hands.set(Gamepad::right_stick_left, 0.18f, 7);
    hands.set(Gamepad::right_stick_down, 0.24f, 7);
    EXPECT_THAT(hands.tick().axis("aim"), near({-0.075f, 0.1f}));
}

TEST(Input, ADiagonalIsNoFasterThanAStraightLine) {
    Hands hands;
    hands.set(Keyboard::w, 1);
    hands.set(Keyboard::right, 1);
    EXPECT_THAT(hands.tick().axis("move"), near({0.70711f, -0.70711f}));
}

TEST(Input, EachPlayerHasTheirOwnKeysAndGamepad) {
    Hands hands(
        {{.name = "move", .axis = {axes::wasd}, .player = 0}, {.name = "move", .axis = {axes::arrows}, .player = 1}});
    for (const GamepadId id : {11, 12, 13, 14, 15, 16, 17, 18, 19}) hands.send(GamepadPlugged{id});
    hands.set(Keyboard::left, 1);
    hands.set(Gamepad::south, 1, 18);
    hands.set(Gamepad::start, 1, 19);
    const Input input = hands.tick();
    EXPECT_EQ(input.axis("move"), Vec2{});
    EXPECT_EQ(input.player(1).axis("move"), (Vec2{-1, 0}));
    for (int player = 0; player < max_players; ++player) {
        EXPECT_EQ(input.player(player).down("fire"), player == 7);
        EXPECT_FALSE(input.player(player).down("pause"));
    }

    hands.send(GamepadPlugged{12, false});
    EXPECT_EQ(hands.mapper.gamepad_of(1), 19U);
    EXPECT_EQ(hands.mapper.gamepad_of(2), 13U);
}

TEST(Input, RebindingReplacesOneKeyAndLeavesTheOtherControls) {
    Hands hands;
    hands.map.rebind({"fire", Keyboard::f});
    hands.send(GamepadPlugged{1});
    hands.set(Keyboard::space, 1);
    EXPECT_EQ(hands.edges("fire"), "");
    EXPECT_EQ(hands.frame.control, InputControl(Keyboard::space));
    hands.set(Keyboard::f, 1);
    hands.set(Keyboard::f, 0);
    EXPECT_EQ(hands.edges("fire"), "DPR");
    hands.set(MouseButton::left, 1);
    hands.set(MouseButton::left, 0);
    EXPECT_EQ(hands.edges("fire"), "DPR");
    hands.set(Gamepad::right_trigger, 0.9f, 1);
    EXPECT_EQ(hands.edges("fire"), "DP");
}

TEST(Input, ThePointerIsInViewUnitsAndFollowsAResize) {
    Hands hands;
    hands.send(PointerMoved{{400.01f, 300}});
    hands.set(MouseButton::left, 1);
    EXPECT_THAT(hands.tick().pointer, testing::FieldsAre(Vec2{400, 300}, Vec2{}, true, true, true, false));
    hands.mapper.set_window({1600, 1200}, scale_modes::letterbox({1600, 1200}, {640, 360}, {0.5f, 0.5f}));
    EXPECT_EQ(hands.tick().pointer.pos, (Vec2{160, 60}));
}

TEST(Input, TheWheelAddsUpAndCanBeBound) {
    Hands hands({{"next", {MouseButton::wheel_up}}});
    hands.send(WheelTurned{{0, 0.5f}});
    EXPECT_EQ(hands.edges("next"), "");
    hands.send(WheelTurned{{0, 0.25f}});
    hands.send(WheelTurned{{-1, 0.5f}});
    EXPECT_EQ(hands.edges("next"), "DPR");
    EXPECT_EQ(hands.frame.player(0).pointer.wheel, (Vec2{-1, 0.75f}));
}

TEST(Input, DuringTextEntryKeysTypeAndDoNotAct) {
    Hands hands;
    hands.mapper.set_text_entry(true);
    for (const Keyboard key : {Keyboard::space, Keyboard::backspace, Keyboard::w, Keyboard::enter}) hands.set(key, 1);
    hands.send(TextTyped{"w"});
    hands.send(TextTyped{"にほ", true});
    const Input input = hands.tick();
    EXPECT_FALSE(input.down("fire") || input.down("back") || input.down("move"));
    EXPECT_TRUE(input.pressed("confirm"));
    EXPECT_THAT(input.text, testing::FieldsAre("w", "にほ"));
    hands.send(TextTyped{"日本"});
    EXPECT_THAT(hands.tick().text, testing::FieldsAre("日本", ""));
}

TEST(Input, FingersDriveSticksAndButtonsAtOnce) {
    Hands hands({}, {{"move", {0, 0, 0.5f, 1}}, {"fire", {0.5f, 0, 0.5f, 1}}, {"pause", {0.9f, 0, 0.1f, 0.1f}}});
    hands.send(FingerMoved{1, Phase::down, {100, 200}});
    hands.send(FingerMoved{2, Phase::down, {630, 10}});
    hands.send(FingerMoved{1, Phase::moved, {500, 200}});
    {
        const Input input = hands.tick();
        EXPECT_EQ(input.axis("move"), (Vec2{1, 0}));
        EXPECT_TRUE(input.pressed("pause") && input.pointer.pressed);
        EXPECT_FALSE(input.down("fire"));
    }
    // The stick came along behind the finger, so a short way back reverses it.
    hands.send(FingerMoved{1, Phase::moved, {410, 200}});
    EXPECT_EQ(hands.tick().axis("move"), (Vec2{-1, 0}));
    hands.send(FingerMoved{1, Phase::up, {410, 200}});
    EXPECT_EQ(hands.tick().axis("move"), Vec2{});
}

TEST(Input, ADrawnButtonWorksOnAllOfItsDiscAndItsTapIsNotThePointers) {
    Hands hands({}, {{"fire", {0, 0, 1, 1}}, {"pause", {0.9f, 0, 0.1f, 0.2f}, "II"}});
    hands.mapper.set_window({390, 844}, {.view = {0, 0, 390, 844}});
    const auto disc = hands.mapper.touch().discs().at(0);
    for (int turn = 0; turn < 12; ++turn) {
        const Vec2 spot = disc.center + direction(30_deg * static_cast<float>(turn)) * disc.radius * 0.99f;
        for (const Phase phase : {Phase::down, Phase::moved, Phase::up}) hands.send(FingerMoved{1, phase, spot});
        const Input input = hands.tick();
        EXPECT_TRUE(input.pressed("pause")) << turn;
        EXPECT_FALSE(input.down("fire") || input.pointer.pressed || input.pointer.released || input.pointer.moved);
    }

    hands.mapper.touch().set_shown(false);
    hands.send(FingerMoved{1, Phase::down, disc.center});
    EXPECT_TRUE(hands.tick().pointer.pressed) << "a button that is not drawn leaves no dead spot in a menu";
}

TEST(Input, ATouchScreenIsInUseFromATouchUntilAKeyAndAlwaysOnAPhone) {
    Hands hands;
    const TouchMapper& touch = hands.mapper.touch();
    EXPECT_EQ(touch.fingertip(2), 0);
    hands.send(FingerMoved{1, Phase::down, {}});
    EXPECT_EQ(touch.fingertip(2), 88);
    hands.set(Keyboard::a, 1);
    EXPECT_FALSE(touch.in_use());
    hands.send(TouchFirst{});
    hands.set(Keyboard::b, 1);
    EXPECT_TRUE(touch.in_use());
}

TEST(Input, AMisspeltActionIsReportedByName) {
    Hands hands;
    EXPECT_DEATH(static_cast<void>(hands.tick().down("fier")), "no action 'fier'.*one of: move, aim, fire");
    EXPECT_DEATH(static_cast<void>(hands.tick().axis("fire")), "'fire' is a button");
    EXPECT_DEATH(static_cast<void>(hands.tick().player(8)), "from 0 to 7");
    EXPECT_DEATH(Hands({{"move", {Keyboard::a}}}), "'move' is malformed");
}

struct Pause {
    static constexpr bool overlay = true;
    void load(Tick& t) { EXPECT_FALSE(t.input.pressed("pause")) << "the press that opened it reached it too"; }
    void update(Tick& t) {
        if (t.input.pressed("back")) t.pop();
    }
};

struct Field {
    bool held = false;
    int presses = 0;
    void update(Tick& t) {
        held = t.input.down("fire");
        presses += t.input.pressed("fire") ? 1 : 0;
        if (t.input.pressed("pause")) t.push(Pause{});
    }
};

TEST(Input, AReleaseDuringAPauseIsNotMissed) {
    Sim<Field, Pause> sim;
    sim.input().press("fire");
    sim.input().tap("pause");
    sim.tick();
    sim.input().release("fire");
    sim.input().tap("back");
    sim.tick(2);
    EXPECT_THAT(sim.scene<Field>(), testing::FieldsAre(false, 1));
    sim.input().press("fire");
    sim.tick(3);
    EXPECT_THAT(sim.scene<Field>(), testing::FieldsAre(true, 2));
}

}  // namespace
