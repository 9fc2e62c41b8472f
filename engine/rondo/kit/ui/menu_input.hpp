#pragma once

#include <rondo/kit/ui/menu.hpp>

// What a menu does before and after its rows are listed.
namespace rondo::detail {

/// Moves the focus and the scroll by this tick's input, among the rows that the player has seen, and returns the rest.
[[nodiscard]] RowInput read_menu_input(MenuState& menu, Tick& t);

/// Puts this tick's rows in place of the last, and keeps the focus on its row.
void replace_menu_rows(MenuState& menu, const Tick& t, std::vector<MenuRow> rows);

/// The first row that can take the focus, from `start` on in a direction of 1 or -1 and round the end; or -1.
[[nodiscard]] int next_usable_row(const MenuState& menu, int start, int direction);

}  // namespace rondo::detail
