#include <utility>

#include <rondo/devtools/inspector/panels/backend.hpp>

namespace rondo::detail::inspect {
namespace {

// Those that edit text. The characters themselves come as text.
constexpr std::pair<Keyboard, ImGuiKey> editing_keys[] = {
    {Keyboard::enter, ImGuiKey_Enter},
    {Keyboard::keypad_enter, ImGuiKey_KeypadEnter},
    {Keyboard::escape, ImGuiKey_Escape},
    {Keyboard::backspace, ImGuiKey_Backspace},
    {Keyboard::forward_delete, ImGuiKey_Delete},
    {Keyboard::tab, ImGuiKey_Tab},
    {Keyboard::home, ImGuiKey_Home},
    {Keyboard::end, ImGuiKey_End},
    {Keyboard::left, ImGuiKey_LeftArrow},
    {Keyboard::right, ImGuiKey_RightArrow},
    {Keyboard::left_ctrl, ImGuiMod_Ctrl},
    {Keyboard::right_ctrl, ImGuiMod_Ctrl},
    {Keyboard::left_shift, ImGuiMod_Shift},
    {Keyboard::right_shift, ImGuiMod_Shift},
    {Keyboard::left_alt, ImGuiMod_Alt},
    {Keyboard::left_meta, ImGuiMod_Super},
    {Keyboard::right_meta, ImGuiMod_Super},
};

void feed_control(ImGuiIO& io, const InputControl& control, bool down) {
    if (control == InputControl(MouseButton::left)) io.AddMouseButtonEvent(ImGuiMouseButton_Left, down);
    if (control == InputControl(MouseButton::right)) io.AddMouseButtonEvent(ImGuiMouseButton_Right, down);
    const auto* key = std::get_if<Keyboard>(&control);
    if (key == nullptr) return;
    if (*key >= Keyboard::a && *key <= Keyboard::z) {
        const int letter = std::to_underlying(*key) - std::to_underlying(Keyboard::a);
        io.AddKeyEvent(static_cast<ImGuiKey>(ImGuiKey_A + letter), down);
    }
    for (const auto& [ours, theirs] : editing_keys) {
        if (ours == *key) io.AddKeyEvent(theirs, down);
    }
}

}  // namespace

void feed(const UiEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
        case UiEvent::Kind::pointer:
            return io.AddMousePosEvent(event.amount.x, event.amount.y);
        case UiEvent::Kind::wheel:
            return io.AddMouseWheelEvent(-event.amount.x, event.amount.y);
        case UiEvent::Kind::control:
            return feed_control(io, event.control, event.down);
        case UiEvent::Kind::text:
            return io.AddInputCharactersUTF8(event.text.c_str());
        case UiEvent::Kind::focus_lost:
            io.ClearEventsQueue();
            io.ClearInputKeys();
            return io.ClearInputMouse();
    }
}

}  // namespace rondo::detail::inspect
