#include <algorithm>
#include <utility>

#include <rondo/base/error.hpp>
#include <rondo/frame/input/edit_keys.hpp>
#include <rondo/platform/input_mapper.hpp>

namespace rondo::platform {
namespace {

using Wait = detail::InputLatch::Wait;

constexpr auto devices = detail::InputLatch::Source::devices;
constexpr float half_way = 0.5f;    // where an analogue control counts as a press
constexpr int at_the_keyboard = 0;  // the player who has the mouse and the touch screen too
constexpr float mouse_nudge = 8;    // pixels that a mouse may move without having been picked up

bool types(Keyboard key) {
    return key <= Keyboard::digit_0 || key == Keyboard::backspace ||
           (key >= Keyboard::space && key <= Keyboard::slash) ||
           (key >= Keyboard::keypad_divide && key <= Keyboard::iso_backslash && key != Keyboard::keypad_enter);
}

bool edits(Keyboard key) {
    return key == Keyboard::left || key == Keyboard::right || key == Keyboard::home || key == Keyboard::end ||
           key == Keyboard::forward_delete;
}

bool shifts(Keyboard key) { return key == Keyboard::caps_lock || key >= Keyboard::left_ctrl; }

}  // namespace

InputMapper::InputMapper(const detail::ActionMap& map, float dead_zone, std::vector<TouchControl> touch)
    : map_(map), dead_zone_(dead_zone), touch_(std::move(touch), map) {
    RONDO_ASSERT(dead_zone >= 0 && dead_zone < 1, "{} is no dead zone; give one from 0 up to 1", dead_zone);
}

void InputMapper::handle(const Event& event) {
    if (std::holds_alternative<FocusLost>(event)) release_all();
    touch_.watch(event);
    std::visit(
        [this](const auto& kind) {
            if constexpr (requires { this->on(kind); }) this->on(kind);
        },
        event);
    update_devices();
}

void InputMapper::set_window(Vec2 pixels, const ViewFit& fit) {
    touch_.set_window(pixels);
    latch_.set_view(fit.view);
    if (std::exchange(fit_, fit) != fit && pointer_) move_pointer(*pointer_);
}

void InputMapper::set_axis_angle(float angle) {
    if (std::exchange(axis_angle_, angle) != angle) update_actions();
}

void InputMapper::set_text_entry(bool on, bool edit_keys) {
    edit_keys_ = edit_keys;
    if (std::exchange(text_entry_, on) && !on) latch_.compose(latch_.typist(), {});
}

void InputMapper::admit_early_keys() {
    if (latch_.wait() == Wait::none && early_keys_ != KeyValues{}) hold_early_keys();
    for (const ControlMoved& event : std::exchange(waiting_keys_, {})) on(event);
}

void InputMapper::hold_early_keys() {
    const KeyValues early = std::exchange(early_keys_, {});
    if (text_entry_) return;

    // They went down while no scene could see it, so they are held, and not pressed.
    detail::InputLatch before = latch_;
    std::ranges::transform(keys_, early, keys_.begin(), std::ranges::max);
    update_actions();
    before.hold_as(latch_);
    latch_ = std::move(before);
}

void InputMapper::set_local_players(int count) {
    count = std::clamp(count, 1, max_players);  // a save may give any
    if (std::exchange(local_players_, count) == count) return;
    // The last gamepads in line fill the gaps, so that as few as can be change hands.
    for (int first = 0, last = max_players - 1; first < last;) {
        if (pads_[player_in_line(first)].id) {
            ++first;
        } else {
            // What is held was meant for the old player.
            pads_[player_in_line(first)] = {std::exchange(pads_[player_in_line(last--)], {}).id};
        }
    }
    deal_gamepads();
    update_devices();
}

void InputMapper::release_all() {
    keys_ = early_keys_ = {};
    waiting_keys_.clear();
    buttons_ = {};
    for (Pad& pad : pads_) pad.values = {};
    touch_.release_all();
    pointing_finger_.reset();
    latch_.set_pointer_button(at_the_keyboard, false);
    update_actions();
}

void InputMapper::on(const ControlMoved& event) {
    const auto* key = std::get_if<Keyboard>(&event.control);
    float* slot = slot_of(event);
    if (slot == nullptr || (text_entry_ && key != nullptr && types(*key) && event.value > 0)) return;
    if (edit_keys_ && key != nullptr && edits(*key) && event.value > 0) return;
    // Which letters of a secret are capitals is a part of it.
    if (latch_.typing_secret() && key != nullptr && shifts(*key) && event.value > 0) return;
    if (latch_.wait() != Wait::none && key != nullptr && (types(*key) || shifts(*key)) && *slot == 0) {
        if (latch_.wait() == Wait::next_update) return waiting_keys_.push_back(event);
        early_keys_[std::to_underlying(*key)] = event.value;
        return;
    }
    if (std::exchange(*slot, event.value) <= half_way && event.value > half_way) {
        latch_.note_control(event.control, owner_of(event));
        note_device(event);
    }
    if (event.control == InputControl(MouseButton::left)) latch_.set_pointer_button(at_the_keyboard, event.value > 0);
    update_actions();
}

void InputMapper::on(const PointerMoved& event) {
    if (!mouse_rest_) mouse_rest_ = event.pixel;
    if (distance(*mouse_rest_, event.pixel) > mouse_nudge) last_used_[at_the_keyboard] = InputDevice::mouse;
    move_pointer(event.pixel);
}

void InputMapper::on(const WheelTurned& event) {
    last_used_[at_the_keyboard] = InputDevice::mouse;
    latch_.turn_wheel(at_the_keyboard, event.notches);
    wheel_ += event.notches.y;  // a touchpad turns it by fractions
    if (std::abs(wheel_) < 1) return;
    const MouseButton button = std::exchange(wheel_, 0) > 0 ? MouseButton::wheel_up : MouseButton::wheel_down;
    on(ControlMoved{button, 1});
    on(ControlMoved{button, 0});
}

void InputMapper::on(const TextTyped& event) {
    const int player = latch_.typist();
    // A phone types on its screen.
    if (!touch_.in_use()) last_used_[player] = InputDevice::keyboard;
    latch_.compose(player, event.composing ? event.text : "");
    if (event.composing) return;
    // Pasted text may have control characters, which would pass for keys.
    std::string text = event.text;
    if (edit_keys_)
        std::erase_if(text, [](char byte) { return (byte >= 0 && byte < ' ' && byte != '\b') || byte == '\x7F'; });
    latch_.type(player, text);
}

void InputMapper::on(const EditKeyPressed& event) {
    if (edit_keys_) {
        latch_.type(latch_.typist(), {&event.key, 1});
    } else if (event.key == edit_keys::delete_word[0]) {
        latch_.type(latch_.typist(), edit_keys::backspace);
    }
}

void InputMapper::on(const FingerMoved& event) {
    last_used_[at_the_keyboard] = InputDevice::touch;
    mouse_rest_.reset();
    if (touch_.move(event) == TouchMapper::Reach::button) return update_actions();
    if (event.phase == FingerMoved::Phase::down) pointing_finger_ = event.finger;
    if (pointing_finger_ == event.finger) {
        move_pointer(event.pixel);
        if (event.phase != FingerMoved::Phase::moved) latch_.set_pointer_button(at_the_keyboard, false);
        if (event.phase == FingerMoved::Phase::down) latch_.set_pointer_button(at_the_keyboard, true);
    }
    update_actions();
}

void InputMapper::on(const GamepadPlugged& event) {
    std::erase(waiting_, event.gamepad);
    if (event.present) waiting_.push_back(event.gamepad);
    for (Pad& pad : pads_) {
        if (pad.id == event.gamepad) pad = {};
    }
    deal_gamepads();
}

void InputMapper::move_pointer(Vec2 pixel) {
    pointer_ = pixel;
    latch_.move_pointer(at_the_keyboard, fit_.to_view(pixel));
}

// With three local players: 1, 2, 0, 3, 4 and so on.
int InputMapper::player_in_line(int place) const {
    return place < local_players_ ? (place + 1) % local_players_ : place;
}

void InputMapper::deal_gamepads() {
    for (int place = 0; place < max_players; ++place) {
        const int player = player_in_line(place);
        if (!pads_[player].id && !waiting_.empty()) {
            pads_[player].id = waiting_.front();
            waiting_.erase(waiting_.begin());
        }
        latch_.set_gamepad(player, pads_[player].id.has_value());
        if (!pads_[player].id && last_used_[player] == InputDevice::gamepad) last_used_[player].reset();
    }
    update_actions();
}

int InputMapper::owner_of(const ControlMoved& press) const {
    return static_cast<int>(std::ranges::find(pads_, press.gamepad, &Pad::id) - pads_.begin());
}

void InputMapper::note_device(const ControlMoved& press) {
    const InputDevice device = device_of(press.control);
    const auto note = [&](int player) {
        last_used_[player] = device;
        if (player == at_the_keyboard) mouse_rest_.reset();
    };
    if (device == InputDevice::gamepad) return note(owner_of(press));

    bool bound = false;
    for (const ControlBinding& binding : map_.bindings()) {
        if (binding.control != press.control) continue;
        note(binding.player);
        bound = true;
    }
    if (!bound) note(at_the_keyboard);
}

void InputMapper::update_devices() {
    for (int player = 0; player < max_players; ++player) {
        const InputDevice likeliest = pads_[player].id                               ? InputDevice::gamepad
                                      : player == at_the_keyboard && touch_.in_use() ? InputDevice::touch
                                                                                     : InputDevice::keyboard;
        // Only a change is passed on, since a script or a bot may have set another.
        const InputDevice device = last_used_[player].value_or(likeliest);
        if (std::exchange(devices_[player], device) != device) latch_.set_device(player, device);
    }
}

float* InputMapper::slot_of(const ControlMoved& event) {
    if (const auto* key = std::get_if<Keyboard>(&event.control)) return &keys_[std::to_underlying(*key)];
    if (const auto* button = std::get_if<MouseButton>(&event.control)) return &buttons_[std::to_underlying(*button)];
    const auto pad = std::ranges::find(pads_, event.gamepad, &Pad::id);
    return pad == pads_.end() ? nullptr : &pad->values[std::to_underlying(std::get<Gamepad>(event.control))];
}

float InputMapper::value_of(const ControlBinding& binding) const {
    // A settings file can give a control by number, so each is checked.
    const auto at = [](const auto& values, std::size_t index) { return index < values.size() ? values[index] : 0; };
    if (const auto* key = std::get_if<Keyboard>(&binding.control)) return at(keys_, std::to_underlying(*key));
    if (const auto* button = std::get_if<MouseButton>(&binding.control))
        return at(buttons_, std::to_underlying(*button));

    const auto& values = pads_[binding.player].values;
    const std::size_t control = std::to_underlying(std::get<Gamepad>(binding.control));
    constexpr std::size_t first_stick = std::to_underlying(Gamepad::left_stick_left);
    if (control < first_stick || control >= values.size()) return at(values, control);

    const std::size_t side = (control - first_stick) % 4;
    const std::size_t left = control - side;
    const Vec2 stick = without_dead_zone({values[left + 1] - values[left], values[left + 3] - values[left + 2]});
    return std::max(0.0f, std::array{-stick.x, stick.x, -stick.y, stick.y}[side]);
}

Vec2 InputMapper::without_dead_zone(Vec2 stick) const {
    return stick.normalized() * clamped((stick.length() - dead_zone_) / (1 - dead_zone_), 0, 1);
}

void InputMapper::update_actions() {
    for (int index = 0; const detail::ActionMap::Action& action : map_.actions()) {
        std::array<std::array<float, 5>, max_players> pushes{};  // by side
        for (const ControlBinding& binding : map_.bindings()) {
            if (binding.action != action.name) continue;
            float& push = pushes[binding.player][std::to_underlying(binding.side)];
            push = std::max(push, value_of(binding));
        }
        for (int player = 0; player < max_players; ++player) {
            const auto [press, left, right, up, down] = pushes[player];
            if (action.axis < 0) {
                latch_.set_button(devices, player, index,
                                  press > half_way || (player == at_the_keyboard && touch_.holds(action.name)));
            } else {
                const Vec2 touched = player == at_the_keyboard ? without_dead_zone(touch_.stick(action.name)) : Vec2{};
                const Vec2 push = Vec2{right - left, down - up} + touched;
                latch_.set_axis(devices, player, index, action.axis, push.rotated(axis_angle_));
            }
        }
        ++index;
    }
}

}  // namespace rondo::platform
