#pragma once

#include <string_view>

#include <rondo/kit/ui/menu_state.hpp>

// The edits of a text field. Limits and moves count code points.
namespace rondo::detail {

/// Types at the caret, where `\b` deletes. It drops control characters, malformed bytes and all that passes `limit`.
void type_into(TextEdit& draft, std::string_view typed, int limit);

/// Moves the caret one place left (-1) or right (1).
void move_caret(TextEdit& draft, int direction);

/// Writes with a gamepad: up and down turn the last letter, right adds one, and left deletes one.
void dial_letter(TextEdit& draft, Vec2i step, int limit);

}  // namespace rondo::detail
