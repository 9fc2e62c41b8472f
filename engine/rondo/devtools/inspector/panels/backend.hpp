#pragma once

#include <imgui.h>

#include <rondo/devtools/inspector/panels.hpp>

// Dear ImGui's back end: our events in, and our triangles and letters out. It needs no texture.
namespace rondo::detail::inspect {

/// Sets up the current context to lay text out in the engine's built-in font. It borrows `widths`.
void start_backend(LetterWidths& widths);
/// Hands an event to the current context.
void feed(const UiEvent& event);
/// Replaces `picture` with what Dear ImGui drew.
void take_picture(const ImDrawData& data, PanelPicture& picture);

}  // namespace rondo::detail::inspect
