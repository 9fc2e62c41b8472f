#include <algorithm>
#include <utility>

#include <rondo/base/error.hpp>
#include <rondo/platform/input_mapper.hpp>

namespace rondo::platform {
namespace {

constexpr auto devices = detail::InputLatch::Source::devices;
constexpr float half_way = 0.5f;  // where an analogue control counts as a press

bool types(Keyboard key) {
    return key <= Keyboard::digit_0 || key == Keyboard::backspace ||
           (key >= Keyboard::space && key <= Keyboard::slash) ||
           (key >= Keyboard::keypad_divide && key <= Keyboard::iso_backslash && key != Keyboard::keypad_enter);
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
}

void InputMapper::set_window(Vec2 pixels, const ViewFit& fit) {
    touch_.set_window(pixels);
    latch_.set_view(fit.view);
    if (std::exchange(fit_, fit) != fit && pointer_) on(PointerMoved{*pointer_});
}

void InputMapper::set_text_entry(bool on) {
    if (std::exchange(text_entry_, on) && !on) latch_.compose({});
}

void InputMapper::release_all() {
    keys_ = {};
    buttons_ = {};
    for (Pad& pad : pads_) pad.values = {};
    touch_.release_all();
    pointing_finger_.reset();
    latch_.set_pointer_button(false);
    update_actions();
}

void InputMapper::on(const ControlMoved& event) {
    const auto* key = std::get_if<Keyboard>(&event.control);
    float* slot = slot_of(event);
    if (slot == nullptr || (text_entry_ && key != nullptr && types(*key) && event.value > 0)) return;
    // Which letters of a secret are capitals is a part of it.
    if (latch_.typing_secret() && key != nullptr && shifts(*key) && event.value > 0) return;
    if (std::exchange(*slot, event.value) <= half_way && event.value > half_way) latch_.note_control(event.control);
    if (event.control == InputControl(MouseButton::left)) latch_.set_pointer_button(event.value > 0);
    update_actions();
}

void InputMapper::on(const PointerMoved& event) {
    pointer_ = event.pixel;
    latch_.move_pointer(fit_.to_view(event.pixel));
}

void InputMapper::on(const WheelTurned& event) {
    latch_.turn_wheel(event.notches);
    wheel_ += event.notches.y;  // a touchpad turns it by fractions
    if (std::abs(wheel_) < 1) return;
    const MouseButton button = std::exchange(wheel_, 0) > 0 ? MouseButton::wheel_up : MouseButton::wheel_down;
    on(ControlMoved{button, 1});
    on(ControlMoved{button, 0});
}

void InputMapper::on(const TextTyped& event) {
    latch_.compose(event.composing ? event.text : "");
    if (!event.composing) latch_.type(event.text);
}

void InputMapper::on(const FingerMoved& event) {
    if (touch_.move(event) == TouchMapper::Reach::button) return update_actions();
    if (event.phase == FingerMoved::Phase::down) pointing_finger_ = event.finger;
    if (pointing_finger_ == event.finger) {
        on(PointerMoved{event.pixel});
        if (event.phase != FingerMoved::Phase::moved) latch_.set_pointer_button(false);
        if (event.phase == FingerMoved::Phase::down) latch_.set_pointer_button(true);
    }
    update_actions();
}

void InputMapper::on(const GamepadPlugged& event) {
    std::erase(waiting_, event.gamepad);
    if (event.present) waiting_.push_back(event.gamepad);
    for (Pad& pad : pads_) {
        if (pad.id == event.gamepad) pad = {};
    }
    for (int player = 0; player < max_players; ++player) {
        if (!pads_[player].id && !waiting_.empty()) {
            pads_[player].id = waiting_.front();
            waiting_.erase(waiting_.begin());
        }
        latch_.set_gamepad(player, pads_[player].id.has_value());
    }
    update_actions();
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
                                  press > half_way || (player == 0 && touch_.holds(action.name)));
            } else {
                const Vec2 touched = player == 0 ? without_dead_zone(touch_.stick(action.name)) : Vec2{};
                latch_.set_axis(devices, player, index, action.axis, Vec2{right - left, down - up} + touched);
            }
        }
        ++index;
    }
}

}  // namespace rondo::platform
