#include <csignal>
#include <cstdlib>
#include <thread>

#include <SDL3/SDL.h>

#include <rondo/platform/sdl/sdl_events.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>

#include "platform/hands.hpp"
#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::platform;

class SdlPlatform : public testing::Test {
protected:
    void SetUp() override {
        setenv("SDL_VIDEO_DRIVER", "dummy", 1);
        setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
        setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);  // the pads on a developer's desk
        auto opened = open_sdl_platform("Test", {640, 360}, Vec2i{640, 360});
        ASSERT_TRUE(opened) << test::error_of(opened);
        platform = *std::move(opened);
    }

    Input tick() {
        std::vector<Event> events;
        platform->poll(events);
        for (const Event& event : events) hands.send(event);
        return hands.tick();
    }

    SDL_JoystickID plug_in() {
        SDL_VirtualJoystickDesc pad;
        SDL_INIT_INTERFACE(&pad);
        pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
        pad.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
        pad.userdata = &motor;
        pad.Rumble = [](void* strength, Uint16 low, Uint16 /*high*/) {
            *static_cast<int*>(strength) = low;
            return true;
        };
        return SDL_AttachVirtualJoystick(&pad);
    }

    int motor = 0;
    std::unique_ptr<Platform> platform;
    test::Hands hands;
};

TEST_F(SdlPlatform, ASignalToEndAsksToCloseAndEndsAGameThatHangs) {
    ASSERT_EQ(std::raise(SIGTERM), 0);
    std::vector<Event> events;
    platform->poll(events);
    EXPECT_EQ(std::ranges::count_if(events, [](const Event& e) { return std::holds_alternative<CloseAsked>(e); }), 1);

    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto hang = [] {
        ASSERT_EQ(std::raise(SIGTERM), 0);
        std::this_thread::sleep_for(std::chrono::minutes(1));
    };
    EXPECT_EXIT(hang(), testing::KilledBySignal(SIGALRM), "");
}

TEST_F(SdlPlatform, AClosedTerminalAsksToClose) {
    platform.reset();
    std::signal(SIGHUP, SIG_DFL);  // as it is unless the tests run under nohup
    SetUp();
    ASSERT_EQ(std::raise(SIGHUP), 0);
    std::vector<Event> events;
    platform->poll(events);
    EXPECT_THAT(events, testing::Contains(testing::VariantWith<CloseAsked>(testing::_)));
}

TEST_F(SdlPlatform, APenIsAMouseAndNotAlsoAFinger) {
    EXPECT_FALSE(SDL_GetHintBoolean(SDL_HINT_PEN_TOUCH_EVENTS, true));
    // What SDL sends for one touch of a pen, if the player's environment overrules that hint.
    SDL_Event click{
        .button = {
            .type = SDL_EVENT_MOUSE_BUTTON_DOWN, .which = SDL_PEN_MOUSEID, .button = SDL_BUTTON_LEFT, .down = true}};
    SDL_Event finger{.tfinger = {.type = SDL_EVENT_FINGER_DOWN, .touchID = SDL_PEN_TOUCHID, .fingerID = 1}};
    ASSERT_TRUE(SDL_PushEvent(&click) && SDL_PushEvent(&finger));
    std::vector<Event> events;
    platform->poll(events);
    EXPECT_THAT(events, testing::Contains(testing::VariantWith<ControlMoved>(testing::_)));
    EXPECT_THAT(events, testing::Not(testing::Contains(testing::VariantWith<FingerMoved>(testing::_))));
}

TEST_F(SdlPlatform, AnInputMethodsDraftIsShownUntilItIsSettled) {
    hands.mapper.set_text_entry(true);
    SDL_Event draft{.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "にほ"}};
    ASSERT_TRUE(SDL_PushEvent(&draft));
    EXPECT_THAT(tick().text, testing::FieldsAre("", "にほ"));
    EXPECT_THAT(tick().text, testing::FieldsAre("", "にほ"));

    SDL_Event settled{.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "日本"}};
    ASSERT_TRUE(SDL_PushEvent(&settled));
    EXPECT_THAT(tick().text, testing::FieldsAre("日本", ""));
    EXPECT_THAT(tick().text, testing::FieldsAre("", ""));
}

TEST_F(SdlPlatform, AGamepadWorksFromBeingPluggedInUntilItIsPulledOut) {
    EXPECT_FALSE(tick().has_gamepad());
    const SDL_JoystickID id = plug_in();
    ASSERT_TRUE(tick().has_gamepad());

    SDL_Joystick* joystick = SDL_GetJoystickFromID(id);
    SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
    SDL_SetJoystickVirtualButton(joystick, SDL_GAMEPAD_BUTTON_START, true);
    {
        const Input input = tick();
        EXPECT_EQ(input.axis("move"), (Vec2{0, -1}));
        EXPECT_EQ(input.axis("aim"), (Vec2{1, 0}));
        EXPECT_TRUE(input.pressed("fire") && input.pressed("pause"));
    }
    platform->rumble(hands.mapper.gamepad_of(0).value(), 0.5f, 1_s);
    EXPECT_EQ(motor, 0x7FFF);

    SDL_DetachVirtualJoystick(id);
    const Input input = tick();
    EXPECT_EQ(input.axis("move"), Vec2{});
    EXPECT_TRUE(input.released("fire"));
    EXPECT_FALSE(input.has_gamepad());
}

std::vector<Event> translated(const SDL_Event& event, const EventContext& context) {
    std::vector<Event> events;
    translate(event, context, events);
    return events;
}

TEST(SdlEvents, AKeyGoesByItsPlaceAndNotItsLetter) {
    const SDL_Event azerty{
        .key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_W, .key = SDLK_Z, .down = true}};
    EXPECT_EQ(std::get<ControlMoved>(translated(azerty, {}).at(0)).control, InputControl(Keyboard::w));
}

TEST(SdlEvents, OnlyBackspaceRepeatsAndOnlyDuringTextEntry) {
    const SDL_Event held{.key = {.type = SDL_EVENT_KEY_DOWN,
                                 .scancode = SDL_SCANCODE_BACKSPACE,
                                 .key = SDLK_BACKSPACE,
                                 .down = true,
                                 .repeat = true}};
    EXPECT_TRUE(translated(held, {}).empty());
    EXPECT_EQ(std::get<TextTyped>(translated(held, {.text_entry = true}).at(0)).text, "\b");
}

TEST(SdlEvents, TheMouseAndFingersArriveInPixels) {
    const EventContext retina{.pixels = {1600, 1200}, .density = 2};
    const SDL_Event mouse{.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 400, .y = 300}};
    const SDL_Event finger{.tfinger = {.type = SDL_EVENT_FINGER_DOWN, .x = 0.25f, .y = 0.5f}};
    EXPECT_EQ(std::get<PointerMoved>(translated(mouse, retina).at(0)).pixel, (Vec2{800, 600}));
    EXPECT_EQ(std::get<FingerMoved>(translated(finger, retina).at(0)).pixel, (Vec2{400, 600}));
}

}  // namespace
