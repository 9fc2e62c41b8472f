#include <algorithm>
#include <cmath>

#include <rondo/devtools/inspector/panels/backend.hpp>
#include <rondo/devtools/inspector/panels/sections.hpp>

#ifdef _WIN32
#define RONDO_EXPORT __declspec(dllexport)
#else
#define RONDO_EXPORT [[gnu::visibility("default")]]
#endif

namespace rondo::detail::inspect {
namespace {

constexpr Vec2 least_points{720, 400};  // a smaller window gets smaller panels

// A game may use Dear ImGui too, and its context stays the current one.
class CurrentContext {
public:
    explicit CurrentContext(ImGuiContext* context) { ImGui::SetCurrentContext(context); }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;
    ~CurrentContext() { ImGui::SetCurrentContext(before_); }

private:
    ImGuiContext* before_ = ImGui::GetCurrentContext();
};

void begin_panel(const char* name, Rect area) {
    ImGui::SetNextWindowPos({area.x, area.y});
    ImGui::SetNextWindowSize({area.w, area.h});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
}

void show_switches(PanelSwitches& switches) {
    ImGui::Checkbox("Shapes", &switches.shapes);
    ImGui::SetItemTooltip("Outline the bodies, joints and tiles in the state");
    ImGui::SameLine();
    ImGui::Checkbox("Lag spike", &switches.lag_spike);
    ImGui::SetItemTooltip("Stall one frame in each second");
    ImGui::SameLine();
    ImGui::Checkbox("No blend", &switches.no_blend);
    ImGui::SetItemTooltip("Draw the last tick as it is, not between two");
}

// A side panel and a bar along the bottom, which leave the rest of the window to the game.
class DockedPanels final : public Panels {
public:
    explicit DockedPanels(const LetterWidths& widths) : widths_(widths) {
        const CurrentContext current(nullptr);
        context_ = ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.ConfigDragClickToInputText = true;
        start_backend(widths_);
    }
    DockedPanels(const DockedPanels&) = delete;
    DockedPanels& operator=(const DockedPanels&) = delete;
    ~DockedPanels() override {
        const CurrentContext current(context_);
        ImGui::GetIO().BackendRendererUserData = nullptr;
        ImGui::DestroyContext(context_);
    }

    void frame(const PanelInput& input, PanelSwitches& switches, PanelOutput& output) override {
        const CurrentContext current(context_);
        const Vec2 fits = input.pixels / least_points;
        const float scale = std::max(0.75f, std::min({input.scale, fits.x, fits.y}));
        if (scale != scale_) ImGui::GetStyle() = style_at(scale);
        scale_ = scale;

        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = {input.pixels.x, input.pixels.y};
        io.DeltaTime = std::max(input.seconds, 1e-4f);
        for (const UiEvent& event : input.events) feed(event);
        ImGui::NewFrame();
        show(input, switches, output);

        const bool menu = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
        output.has_pointer = menu;
        output.has_keys = menu || io.WantTextInput;
        ImGui::Render();
        output.has_keys = output.has_keys || io.WantTextInput;
        output.text_field.reset();
        if (io.WantTextInput) output.text_field = Rect{io.MousePos.x, io.MousePos.y, 1, 1};
        take_picture(*ImGui::GetDrawData(), output.picture);
    }

private:
    void show(const PanelInput& input, PanelSwitches& switches, PanelOutput& output) {
        const Vec2 pixels = input.pixels;
        const float side = std::round(std::min(side_points_ * scale_, pixels.x * 0.6f));
        const ImGuiStyle& style = ImGui::GetStyle();
        const float bar = 2 * (ImGui::GetFrameHeight() + style.WindowPadding.y) + style.ItemSpacing.y;
        output.room = {0, 0, pixels.x - side, std::max(pixels.y - bar, 1.0f)};

        begin_panel("Timeline", {0, output.room.h, output.room.w, bar});
        show_timeline(input.timeline, switches, output);
        ImGui::End();

        begin_panel("Side", {output.room.w, 0, side, pixels.y});
        show_switches(switches);
        if (ImGui::CollapsingHeader("Frame", ImGuiTreeNodeFlags_DefaultOpen)) show_budget(input);
        if (ImGui::CollapsingHeader(input.timeline.live ? "State###state" : "State (read-only in a replay)###state",
                                    ImGuiTreeNodeFlags_DefaultOpen))
            output.edited = show_state(input);
        show_splitter({output.room.w, 0, style.WindowPadding.x * 0.6f, pixels.y}, pixels.x);
        ImGui::End();
    }

    void show_splitter(Rect edge, float right) {
        ImGui::SetCursorScreenPos({edge.x, edge.y});
        ImGui::PushClipRect({edge.x, edge.y}, {edge.max().x, edge.max().y}, false);
        ImGui::InvisibleButton("splitter", {edge.w, edge.h});
        if (ImGui::IsItemActive()) side_points_ = std::max((right - ImGui::GetMousePos().x) / scale_, 200.0f);
        if (ImGui::IsItemActive() || ImGui::IsItemHovered())
            ImGui::GetWindowDrawList()->AddRectFilled({edge.x, edge.y}, {edge.x + 2 * scale_, edge.h}, accent_ink);
        ImGui::PopClipRect();
    }

    LetterWidths widths_;
    ImGuiContext* context_ = nullptr;
    float scale_ = 0;
    float side_points_ = 330;
};

}  // namespace

extern "C" RONDO_EXPORT Panels* rondo_open_panels(const LetterWidths& widths) { return new DockedPanels(widths); }

}  // namespace rondo::detail::inspect
