#include <rondo/devtools/inspector/panels/sections.hpp>

namespace rondo::detail::inspect {

ImGuiStyle style_at(float scale) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 2};
    style.ItemSpacing = {8, 5};
    style.CellPadding = {3, 1};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.DisabledAlpha = 0.65f;
    style.AntiAliasedLinesUseTex = false;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = 16;
    style.FontScaleDpi = scale;

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint({ImGuiCol_Text}, IM_COL32(226, 231, 240, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(140, 150, 170, 255));
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg}, IM_COL32(23, 26, 35, 255));
    paint({ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_TableBorderLight}, IM_COL32(38, 44, 59, 255));
    paint({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab},
          IM_COL32(52, 61, 82, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, IM_COL32(62, 78, 110, 255));
    paint({ImGuiCol_ButtonActive}, IM_COL32(52, 118, 168, 255));
    paint({ImGuiCol_TableRowBgAlt}, IM_COL32(255, 255, 255, 5));
    paint({ImGuiCol_CheckMark}, accent_ink);
    return style;
}

}  // namespace rondo::detail::inspect
