#pragma once

#include <rondo/kit/ui/widgets/ui_layout.hpp>

// Where a focus goes.
namespace rondo::detail {

/// The widget that a player reaches from another by a step in a direction of their screen, or -1. At an edge it goes
/// round to the other.
[[nodiscard]] int neighbour_of(const UiLayout& layout, int from, Vec2i direction, int player);

/// The first widget that a player can reach, from `start` on in a direction of 1 or -1 and round the end; or -1. An
/// area that scrolls is the last resort. For a `player` of -1, any will do.
[[nodiscard]] int next_reachable(const Widgets& widgets, int start, int direction, int player);

/// Which of the widgets of this tick is one of the last tick's, or -1 if that has gone.
[[nodiscard]] int same_widget(const Widgets& before, int index, const Widgets& now);

/// Has the areas around a widget keep it in their middle.
void scroll_to_widget(UiState& ui, int index);

}  // namespace rondo::detail
