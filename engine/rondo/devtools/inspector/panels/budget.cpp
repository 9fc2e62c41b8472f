#include <algorithm>
#include <cmath>
#include <cstdio>

#include <rondo/devtools/inspector/panels/sections.hpp>

namespace rondo::detail::inspect {
namespace {

struct StageLook {
    const char* name;
    ImU32 color;
};

constexpr std::array<StageLook, FrameCost{}.size()> stage_looks{{{"input", IM_COL32(255, 214, 102, 255)},
                                                                 {"ticks", IM_COL32(92, 224, 157, 255)},
                                                                 {"draw", accent_ink},
                                                                 {"inspector", IM_COL32(190, 140, 255, 255)},
                                                                 {"wait", IM_COL32(58, 66, 88, 255)}}};

// A bar for each frame, the newest on the right. The line is the length of a tick, and the top is twice that.
void show_graph(std::span<const FrameCost> costs, float budget) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0f), ImGui::GetFontSize() * 4};
    const float right = corner.x + size.x;
    const float bottom = corner.y + size.y;
    ImGui::Dummy(size);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {right, bottom}, well_ink);
    const float width = size.x / PanelInput::most_costs;
    float x = right - width * static_cast<float>(costs.size());
    for (const FrameCost& cost : costs) {
        float y = bottom;
        for (std::size_t stage = 0; stage < cost.size(); ++stage) {
            const float top = std::max(y - cost[stage] / (2 * budget) * size.y, corner.y);
            list.AddRectFilled({x, top}, {x + width, y}, stage_looks[stage].color);
            y = top;
        }
        x += width;
    }
    const float middle = std::round(corner.y + size.y / 2);
    list.AddRectFilled({corner.x, middle}, {right, middle + 1}, IM_COL32(255, 255, 255, 110));
    char label[32];
    std::snprintf(label, sizeof label, " %.1f ms", static_cast<double>(budget));
    list.AddText({corner.x, middle - ImGui::GetFontSize()}, ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
}

void show_figure(const char* name, ImU32 color, float milliseconds) {
    ImGui::TableNextColumn();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float line = ImGui::GetFontSize();
    ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + line / 4, corner.y + line / 2}, line / 4, color);
    ImGui::SetCursorScreenPos({corner.x + line * 0.75f, corner.y});
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(0, line / 4);
    ImGui::Text(milliseconds < 10 ? "%.2f" : "%.1f", static_cast<double>(milliseconds));
}

void show_count(const char* name, int count) {
    ImGui::TableNextColumn();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(0, ImGui::GetFontSize() / 4);
    ImGui::Text("%d", count);
}

}  // namespace

void show_budget(const PanelInput& input) {
    show_graph(input.costs, 1000.0f / static_cast<float>(input.timeline.tick_rate));
    FrameCost mean{};
    float worst = 0;
    for (const FrameCost& cost : input.costs) {
        float whole = 0;
        for (std::size_t stage = 0; stage < cost.size(); ++stage) {
            mean[stage] += cost[stage] / static_cast<float>(input.costs.size());
            whole += cost[stage];
        }
        worst = std::max(worst, whole);
    }

    if (!ImGui::BeginTable("figures", 3, ImGuiTableFlags_NoClip)) return;
    for (const float weight : {1.2f, 1.0f, 1.0f})
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, weight);
    for (std::size_t stage = 0; stage < mean.size(); ++stage)
        show_figure(stage_looks[stage].name, stage_looks[stage].color, mean[stage]);
    show_figure("worst", IM_COL32(255, 110, 130, 255), worst);
    show_count("draw calls", input.counts.draw_calls);
    show_count("quads", input.counts.quads);
    show_count("voices", input.counts.voices);
    ImGui::EndTable();
}

}  // namespace rondo::detail::inspect
