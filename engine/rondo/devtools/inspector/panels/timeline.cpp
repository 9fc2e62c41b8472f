#include <algorithm>
#include <cmath>

#include <rondo/devtools/inspector/panels/sections.hpp>

namespace rondo::detail::inspect {
namespace {

void show_buttons(const Timeline& timeline, PanelSwitches& switches, PanelOutput& output) {
    const bool in_past = timeline.now < timeline.last;
    const float width = ImGui::CalcTextSize("Resume").x + 3 * ImGui::GetStyle().FramePadding.x;
    if (ImGui::Button(switches.paused ? "Resume###pause" : "Pause###pause", {width, 0}))
        switches.paused = !switches.paused;
    ImGui::SetItemTooltip(in_past && timeline.live ? "F2. Plays on from here, and forgets what came after" : "F2");

    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    ImGui::SameLine();
    ImGui::BeginDisabled(!timeline.why_off.empty() || timeline.now <= timeline.first);
    if (ImGui::Button("Back")) output.step = -1;
    ImGui::SetItemTooltip("F3. One tick back");
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(!timeline.live && !in_past);
    if (ImGui::Button("Step")) output.step = 1;
    ImGui::SetItemTooltip("F4. One tick on");
    ImGui::EndDisabled();
    ImGui::PopItemFlag();
}

void show_position(const Timeline& timeline) {
    const double time = static_cast<double>(timeline.now) / timeline.tick_rate;
    ImGui::SameLine();
    ImGui::Text("tick %llu", static_cast<unsigned long long>(timeline.now));
    if (timeline.now < timeline.last || !timeline.live) {
        ImGui::SameLine(0, 0);
        ImGui::TextDisabled(" of %llu", static_cast<unsigned long long>(timeline.last));
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%.0f:%05.2f", std::floor(time / 60), std::fmod(time, 60));
    if (timeline.live) return;
    ImGui::SameLine();
    ImGui::TextColored(ImColor(notice_ink), timeline.now < timeline.last ? "replay" : "end of replay");
}

void show_track(const Timeline& timeline, PanelOutput& output) {
    const float height = ImGui::GetFrameHeight();
    const float knob = height * 0.32f;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float left = corner.x + knob;
    const float length = std::max(ImGui::GetContentRegionAvail().x - 2 * knob, 1.0f);
    const auto ticks = static_cast<double>(std::max<std::uint64_t>(timeline.last - timeline.first, 1));
    const auto x_of = [&](std::uint64_t tick) {
        return left + length * static_cast<float>(static_cast<double>(tick - timeline.first) / ticks);
    };

    ImGui::InvisibleButton("track", {length + 2 * knob, height});
    if (ImGui::IsItemActive()) {
        const double along = std::clamp((ImGui::GetMousePos().x - left) / length, 0.0f, 1.0f);
        output.seek = std::min(timeline.first + static_cast<std::uint64_t>(std::llround(along * ticks)), timeline.last);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float y = corner.y + height / 2;
    const float half = height * 0.13f;
    const float now = x_of(timeline.now);
    list.AddRectFilled({left, y - half}, {left + length, y + half}, ImGui::GetColorU32(ImGuiCol_Button), half);
    list.AddRectFilled({left, y - half}, {now, y + half}, accent_ink, half);
    for (const std::uint64_t jump : timeline.jumps)
        list.AddRectFilled({x_of(jump) - half / 3, y - knob}, {x_of(jump) + half / 3, y + knob}, notice_ink);
    list.AddCircleFilled({now, y}, knob, ImGui::GetColorU32(ImGuiCol_Text));
}

}  // namespace

void show_timeline(const Timeline& timeline, PanelSwitches& switches, PanelOutput& output) {
    show_buttons(timeline, switches, output);
    show_position(timeline);
    if (timeline.why_off.empty()) return show_track(timeline, output);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(notice_ink), "The timeline is off: %s", timeline.why_off.c_str());
    ImGui::SetItemTooltip("%s", timeline.why_off.c_str());
}

}  // namespace rondo::detail::inspect
