#include <algorithm>

#include <SDL3/SDL_clipboard.h>
#include <SDL3/SDL_events.h>
#include <SDL3/SDL_pen.h>

#include <rondo/frame/input/edit_keys.hpp>
#include <rondo/platform/sdl/sdl_events.hpp>
#include <rondo/platform/target.hpp>

namespace rondo::platform {
namespace {

// Our numbers are SDL's, so a cast is the whole translation.
static_assert(static_cast<int>(Keyboard::digit_0) == SDL_SCANCODE_0);
static_assert(static_cast<int>(Keyboard::backslash) == SDL_SCANCODE_BACKSLASH);
static_assert(static_cast<int>(Keyboard::up) == SDL_SCANCODE_UP);
static_assert(static_cast<int>(Keyboard::menu) == SDL_SCANCODE_APPLICATION);
static_assert(static_cast<int>(Keyboard::right_meta) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - 1);
static_assert(static_cast<int>(Gamepad::start) == SDL_GAMEPAD_BUTTON_START);
static_assert(static_cast<int>(Gamepad::dpad_right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);

// With Alt it is AltGr, which types a letter.
bool is_command(const SDL_KeyboardEvent& key) {
    return (key.mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) != 0 && (key.mod & SDL_KMOD_ALT) == 0;
}

// Empty if it is none of `edit_keys`. web/page/keyboard.js has the same table.
std::string_view edit_key_of(const SDL_KeyboardEvent& key) {
    using namespace edit_keys;
    const bool by_word = (key.mod & (on_macos ? SDL_KMOD_ALT : SDL_KMOD_CTRL)) != 0;
    const bool to_the_end = on_macos && is_command(key);
    if (key.key == SDLK_LEFT) return to_the_end ? home : by_word ? word_left : left;
    if (key.key == SDLK_RIGHT) return to_the_end ? end : by_word ? word_right : right;
    if (key.key == SDLK_HOME) return home;
    if (key.key == SDLK_END) return end;
    if (key.key == SDLK_DELETE) return forward_delete;
    if (key.key == SDLK_BACKSPACE) return by_word ? delete_word : backspace;
    if (!is_command(key)) return {};
    return key.key == SDLK_A ? select_all : key.key == SDLK_C ? copy : key.key == SDLK_X ? cut : "";
}

void edit(const SDL_KeyboardEvent& key, std::vector<Event>& events) {
    const std::string_view typed = edit_key_of(key);
    if (typed == edit_keys::backspace) {
        events.emplace_back(TextTyped{std::string(typed)});
    } else if (!typed.empty()) {
        const bool selects = typed <= edit_keys::end && (key.mod & SDL_KMOD_SHIFT) != 0;
        events.emplace_back(EditKeyPressed{static_cast<char>(typed[0] + (selects ? edit_keys::with_shift : 0))});
    }
}

// Its first line, as a browser's field would take it.
void paste(const SDL_KeyboardEvent& key, std::vector<Event>& events) {
    if (key.key != SDLK_V || !is_command(key)) return;
    constexpr std::size_t longest = 4096;
    char* copied = SDL_GetClipboardText();
    const std::string_view text = copied;
    events.emplace_back(TextTyped{std::string(text.substr(0, std::min(text.find_first_of("\r\n"), longest)))});
    SDL_free(copied);
}

void translate_key(const SDL_KeyboardEvent& key, bool text_entry, std::vector<Event>& events) {
    if (text_entry && key.down) edit(key, events);
    if (text_entry && key.down) paste(key, events);
    if (key.repeat || key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_RGUI) return;
    events.emplace_back(ControlMoved{static_cast<Keyboard>(key.scancode), key.down ? 1.0f : 0.0f});
}

void translate_axis(const SDL_GamepadAxisEvent& axis, std::vector<Event>& events) {
    const float value = std::max(-1.0f, static_cast<float>(axis.value) / SDL_JOYSTICK_AXIS_MAX);
    const auto report = [&](int control, float amount) {
        events.emplace_back(ControlMoved{static_cast<Gamepad>(control), std::max(amount, 0.0f), axis.which});
    };
    if (axis.axis <= SDL_GAMEPAD_AXIS_RIGHTY) {
        // The half that lets go comes first, so that the two are never both pushed.
        const int negative = static_cast<int>(Gamepad::left_stick_left) + 2 * axis.axis;
        report(value < 0 ? negative + 1 : negative, 0);
        report(value < 0 ? negative : negative + 1, std::abs(value));
    } else if (axis.axis <= SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) {
        report(static_cast<int>(Gamepad::left_trigger) + axis.axis - SDL_GAMEPAD_AXIS_LEFT_TRIGGER, value);
    }
}

}  // namespace

void translate(const SDL_Event& event, const EventContext& context, std::vector<Event>& events) {
    const auto finger = [&](FingerMoved::Phase phase) {
        // A pen or a mouse has moved the pointer already.
        if (event.tfinger.touchID == SDL_PEN_TOUCHID || event.tfinger.touchID == SDL_MOUSE_TOUCHID) return;
        events.emplace_back(
            FingerMoved{event.tfinger.fingerID, phase, Vec2{event.tfinger.x, event.tfinger.y} * context.pixels});
    };
    switch (event.type) {
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP:
            return translate_key(event.key, context.text_entry, events);
        case SDL_EVENT_TEXT_INPUT:
            events.emplace_back(TextTyped{event.text.text});
            return;
        case SDL_EVENT_TEXT_EDITING:
            events.emplace_back(TextTyped{event.edit.text, true});
            return;
        case SDL_EVENT_KEYMAP_CHANGED:
            events.emplace_back(LayoutChanged{});
            return;

        case SDL_EVENT_MOUSE_MOTION:
            events.emplace_back(PointerMoved{Vec2{event.motion.x, event.motion.y} * context.density});
            return;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP:
            if (event.button.button > SDL_BUTTON_X2) return;
            events.emplace_back(PointerMoved{Vec2{event.button.x, event.button.y} * context.density});
            events.emplace_back(
                ControlMoved{static_cast<MouseButton>(event.button.button - 1), event.button.down ? 1.0f : 0.0f});
            return;
        case SDL_EVENT_MOUSE_WHEEL:
            events.emplace_back(WheelTurned{{event.wheel.x, event.wheel.y}});
            return;

        case SDL_EVENT_FINGER_DOWN:
            return finger(FingerMoved::Phase::down);
        case SDL_EVENT_FINGER_MOTION:
            return finger(FingerMoved::Phase::moved);
        case SDL_EVENT_FINGER_UP:
        case SDL_EVENT_FINGER_CANCELED:
            return finger(FingerMoved::Phase::up);

        case SDL_EVENT_GAMEPAD_ADDED:
        case SDL_EVENT_GAMEPAD_REMOVED:
            events.emplace_back(GamepadPlugged{event.gdevice.which, event.type == SDL_EVENT_GAMEPAD_ADDED});
            return;
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        case SDL_EVENT_GAMEPAD_BUTTON_UP:
            if (event.gbutton.button > SDL_GAMEPAD_BUTTON_DPAD_RIGHT) return;
            events.emplace_back(ControlMoved{static_cast<Gamepad>(event.gbutton.button),
                                             event.gbutton.down ? 1.0f : 0.0f, event.gbutton.which});
            return;
        case SDL_EVENT_GAMEPAD_AXIS_MOTION:
            return translate_axis(event.gaxis, events);

        case SDL_EVENT_WINDOW_FOCUS_LOST:
            events.emplace_back(FocusLost{});
            return;
        case SDL_EVENT_QUIT:
            events.emplace_back(CloseAsked{});
            return;
        default:
            return;
    }
}

}  // namespace rondo::platform
