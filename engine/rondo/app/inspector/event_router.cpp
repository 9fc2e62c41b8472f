#include <utility>

#include <rondo/app/inspector/event_router.hpp>

namespace rondo::detail {

using inspect::PanelOutput;
using inspect::UiEvent;

bool EventRouter::panels_have_pointer(const PanelOutput& panels) const {
    if (buttons_ != 0) return panels_drag_;
    return panels.has_pointer || (pointer_ && !panels.room.contains(*pointer_));
}

bool EventRouter::move(Vec2 pixel, const PanelOutput& panels, std::vector<UiEvent>& out) {
    pointer_ = pixel;
    out.push_back({UiEvent::Kind::pointer, pixel});
    return panels_have_pointer(panels);
}

bool EventRouter::press(MouseButton button, bool down, const PanelOutput& panels, std::vector<UiEvent>& out) {
    panels_drag_ = panels_have_pointer(panels);
    const unsigned bit = 1U << std::to_underlying(button);
    buttons_ = down ? buttons_ | bit : buttons_ & ~bit;
    out.push_back({.kind = UiEvent::Kind::control, .control = button, .down = down});
    return down && panels_drag_;
}

bool EventRouter::route(const platform::Event& event, const PanelOutput& panels, std::vector<UiEvent>& out) {
    using namespace platform;
    if (const auto* moved = std::get_if<PointerMoved>(&event)) return move(moved->pixel, panels, out);
    if (const auto* finger = std::get_if<FingerMoved>(&event)) {
        const bool taken = move(finger->pixel, panels, out);
        if (finger->phase == FingerMoved::Phase::moved) return taken;
        return press(MouseButton::left, finger->phase == FingerMoved::Phase::down, panels, out);
    }
    if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
        out.push_back({UiEvent::Kind::wheel, wheel->notches});
        return panels_have_pointer(panels);
    }
    if (const auto* typed = std::get_if<TextTyped>(&event)) {
        // The panels take a backspace as a key.
        if (panels.has_keys && !typed->composing && typed->text != "\b")
            out.push_back({.kind = UiEvent::Kind::text, .text = typed->text});
        return panels.has_keys;
    }
    if (std::holds_alternative<EditKeyPressed>(event)) return panels.has_keys;
    if (std::holds_alternative<FocusLost>(event)) {
        buttons_ = 0;
        out.push_back({UiEvent::Kind::focus_lost});
    }

    const auto* moved = std::get_if<ControlMoved>(&event);
    if (moved == nullptr || std::holds_alternative<Gamepad>(moved->control)) return false;
    const bool down = moved->value > 0;
    if (const auto* button = std::get_if<MouseButton>(&moved->control)) return press(*button, down, panels, out);
    // Or else the game's Tab would move into a field. Modifiers also bear on a drag.
    if (panels.has_keys || !down || std::get<Keyboard>(moved->control) >= Keyboard::left_ctrl)
        out.push_back({.kind = UiEvent::Kind::control, .control = moved->control, .down = down});
    return down && panels.has_keys;
}

}  // namespace rondo::detail
