#pragma once

#include <rondo/assets/art/art.hpp>
#include <rondo/devtools/inspector/panels.hpp>
#include <rondo/frame/draw/draw_list.hpp>

namespace rondo::detail::inspect {

/// The built-in font's widths. It borrows `art`.
[[nodiscard]] LetterWidths letter_widths(const Art& art);

/// Adds a thin border round the game's view. No draw call of the game's can go on into it, so what is added from here
/// on can be counted apart.
void paint_border(const Art& art, DrawList& list);

/// Adds the panels to a frame, bars and all.
void paint_panels(const PanelPicture& picture, const Art& art, DrawList& list);

/// How many draw calls the groups from `first_group` on will take. Their quads must be in order.
[[nodiscard]] int draw_calls_from(const DrawList& list, std::size_t first_group);

}  // namespace rondo::detail::inspect
