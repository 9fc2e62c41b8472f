#include <rondo/sim.hpp>

#include "platform/hands.hpp"
#include "support/print.hpp"

namespace players {
namespace {

using namespace rondo;
using namespace rondo::platform;
using test::Hands;
using testing::ElementsAre;

TEST(Players, AFrameHoldsOnlyThoseUpToTheLastWhoHasDoneAnything) {
    Hands hands;
    hands.send(GamepadPlugged{1});
    hands.set(Keyboard::w, 1);
    hands.send(FocusLost{});
    EXPECT_FALSE(hands.tick().player(7).down("move"));
    EXPECT_EQ(hands.frame.players.size(), 1U);
}

TEST(Players, TheMouseIsTheFirstOnesAndTheKeyboardTypesForWhoeverAsks) {
    Hands hands;
    hands.mapper.latch().follow_secrets(std::array{detail::Request{.value = requests::TextEntry{}, .player = 5}});
    hands.send(TextTyped{"Zoë"});
    hands.set(MouseButton::left, 1);
    const Input input = hands.tick();
    EXPECT_EQ(input.text.typed, "");
    EXPECT_EQ(input.player(5).text.typed, "Zoë");
    EXPECT_TRUE(input.pointer.pressed);
    EXPECT_FALSE(input.player(5).pointer.pressed);
}

TEST(Players, TheDeviceIsTheLastThatWasUsedInEarnest) {
    Hands hands;
    const auto after = [&](const std::vector<Event>& events) {
        for (const Event& event : events) hands.send(event);
        return hands.tick().device();
    };
    EXPECT_EQ(after({}), InputDevice::keyboard);
    EXPECT_EQ(after({GamepadPlugged{1}}), InputDevice::gamepad);
    EXPECT_EQ(after({ControlMoved{Keyboard::f5, 1}}), InputDevice::keyboard);
    EXPECT_EQ(after({ControlMoved{Gamepad::left_stick_up, 0.3f, 1}}), InputDevice::keyboard) << "a stick drifts";
    EXPECT_EQ(after({ControlMoved{Gamepad::left_stick_up, 0.9f, 1}}), InputDevice::gamepad);
    EXPECT_EQ(after({PointerMoved{{50, 50}}, PointerMoved{{52, 51}}}), InputDevice::gamepad) << "a desk is bumped";
    EXPECT_EQ(after({PointerMoved{{90, 50}}}), InputDevice::mouse);
    EXPECT_EQ(after({FingerMoved{1, FingerMoved::Phase::down, {}}}), InputDevice::touch);
    EXPECT_EQ(after({ControlMoved{Gamepad::south, 1, 1}}), InputDevice::gamepad);
    EXPECT_EQ(after({GamepadPlugged{1, false}}), InputDevice::keyboard);
}

TEST(Players, AKeyIsTheDeviceOfThePlayerWhoseItIs) {
    Hands hands({{.name = "fire", .controls = {Keyboard::n}, .player = 1}});
    for (const GamepadId id : {1, 2}) hands.send(GamepadPlugged{id});
    hands.set(Keyboard::n, 1);
    const Input input = hands.tick();
    EXPECT_EQ(input.device(), InputDevice::gamepad);
    EXPECT_EQ(input.player(1).device(), InputDevice::keyboard);
}

TEST(Players, TheOneAtTheKeyboardIsTheLastToGetAGamepad) {
    Hands hands;
    const auto pads = [&] {
        return std::array{hands.mapper.gamepad_of(0).value_or(0), hands.mapper.gamepad_of(1).value_or(0),
                          hands.mapper.gamepad_of(2).value_or(0)};
    };
    hands.send(GamepadPlugged{11});
    hands.set(Gamepad::south, 1, 11);
    hands.tick();
    hands.mapper.set_local_players(2);
    EXPECT_THAT(pads(), ElementsAre(0, 11, 0));
    EXPECT_EQ(hands.edges("fire"), "R");
    EXPECT_FALSE(Input(hands.frame, hands.map, 1).down("fire")) << "the press was meant for the first player";

    hands.send(GamepadPlugged{12});
    EXPECT_THAT(pads(), ElementsAre(12, 11, 0));
    hands.mapper.set_local_players(3);
    EXPECT_THAT(pads(), ElementsAre(0, 11, 12));
    hands.mapper.set_local_players(1);
    EXPECT_THAT(pads(), ElementsAre(12, 11, 0));
}

TEST(Players, AKeyThatGoesDownInATransitionIsHeldOnceItIsOver) {
    Hands hands;
    hands.mapper.latch().set_wait(detail::InputLatch::Wait::transition);
    hands.set(Keyboard::d, 1);
    hands.set(Keyboard::space, 1);
    hands.set(Keyboard::space, 0);
    EXPECT_EQ(hands.edges("move"), "");
    hands.mapper.latch().set_wait(detail::InputLatch::Wait::none);
    hands.mapper.admit_early_keys();
    EXPECT_EQ(hands.edges("move"), "D");
    EXPECT_EQ(Input(hands.frame, hands.map).axis("move"), (Vec2{1, 0}));
    EXPECT_FALSE(Input(hands.frame, hands.map).down("fire"));
    hands.set(Keyboard::d, 0);
    EXPECT_EQ(hands.edges("move"), "R");
}

TEST(Players, ATapThatWaitsForANewScenesFirstUpdateIsStillAPress) {
    Hands hands;
    hands.mapper.latch().set_wait(detail::InputLatch::Wait::next_update);
    hands.set(Keyboard::space, 1);
    hands.set(Keyboard::space, 0);
    EXPECT_EQ(hands.edges("fire"), "");
    hands.mapper.latch().set_wait(detail::InputLatch::Wait::none);
    hands.mapper.admit_early_keys();
    hands.tick();
    EXPECT_TRUE(Input(hands.frame, hands.map).pressed("fire"));
    EXPECT_EQ(hands.edges("fire"), "");
}

TEST(Players, ABotHasOnlyTheHandsOfItsOwnSeat) {
    detail::InputLatch latch;
    const detail::ActionMap map;
    const std::array own{2, 3};
    const VirtualInput input(latch, map, 2, own);
    EXPECT_EQ(input.index(), 2);
    EXPECT_THAT(input.players(), ElementsAre(2, 3));
    input.player(3).click({4, 5});
    EXPECT_EQ(latch.take().player(1).pointer.pos, (Vec2{4, 5})) << "the seat's second set of controls";
    input.player(0).click({6, 7});
    for (const int place : {0, 1}) EXPECT_FALSE(detail::InputLatch(latch).take().player(place).pointer.pressed);
}

}  // namespace
}  // namespace players
