#pragma once

#include <imgui.h>

#include <rondo/devtools/inspector/panels.hpp>

// The parts of the panels. Each adds itself to the current window.
namespace rondo::detail::inspect {

inline constexpr ImU32 accent_ink = IM_COL32(92, 200, 255, 255);
inline constexpr ImU32 notice_ink = IM_COL32(255, 190, 92, 255);
inline constexpr ImU32 well_ink = IM_COL32(12, 14, 20, 255);

/// The panels' look, with this many pixels to a point.
[[nodiscard]] ImGuiStyle style_at(float scale);

/// The buttons that pause and step, and the timeline: two rows.
void show_timeline(const Timeline& timeline, PanelSwitches& switches, PanelOutput& output);
/// The graph of the last frames, and the counts.
void show_budget(const PanelInput& input);
/// The scenes and the shared values. Says whether it changed any.
[[nodiscard]] bool show_state(const PanelInput& input);

/// Whether a value of this type fits in one row.
[[nodiscard]] bool is_field(const Type& type, const KnownTypes& known);
/// The widget of such a value. Says whether it changed it.
[[nodiscard]] bool edit_field(const Type& type, void* value, const KnownTypes& known);

}  // namespace rondo::detail::inspect
