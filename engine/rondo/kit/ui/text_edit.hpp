#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <rondo/frame/draw/draw_options.hpp>

namespace rondo {
class Canvas;
class Input;
class SavedFields;
class Tick;
}  // namespace rondo

// One line of text while it is edited. A limit counts code points. The caret and Backspace go by whole letters: an
// accent stays with its letter, and an emoji of several parts is one.
namespace rondo::detail {

/// Text that is being edited. It is always well-formed UTF-8.
struct TextEdit {
    static constexpr int saved_version = 1;

    std::string before{};     ///< Up to the caret.
    std::string composing{};  ///< The input method's, at the caret.
    std::string after{};
    int selected = 0;              ///< Bytes: the first of `after`, or if negative the last of `before`.
    int in_view = 0;               ///< The byte that a long text is scrolled to, as far as the caret allows.
    bool dragging = false;         ///< Whether the pointer went down in the field, and is still held.
    std::uint32_t click_ends = 0;  ///< The tick until which another press is a double click, modulo 2^32.

    void migrate(const SavedFields& old);
};

enum class EditOutcome : std::uint8_t { editing, accepted, dropped };

/// What a field's owner has read of this tick's input, and where the field lies.
struct EditStep {
    Vec2i step{};          ///< Of the `move` action, with its repeats.
    bool confirm = false;  ///< Whether the player has confirmed, or clicked elsewhere.
    bool on_pad = false;   ///< Then up and down turn the last letter, right adds one, and left deletes one.
    int limit = 0;
    Rect box{};  ///< The room for the text, in view units.
    TextOptions style{};
};

/// Starts with the caret at the end. It drops control characters, malformed bytes and all that passes `limit`.
void begin_edit(TextEdit& edit, std::string_view value, int limit);
/// The text as it stands, without what is still being composed.
[[nodiscard]] std::string edited_text(const TextEdit& edit);
/// One tick of a field: typing, the keys that edit, the pointer, the clipboard, and the request for more text.
[[nodiscard]] EditOutcome edit_text(TextEdit& edit, Tick& t, const Input& input, const EditStep& step);
/// Draws it in the middle of the box's height, scrolled and clipped, with its caret and its selection.
void draw_text_edit(Canvas& c, const TextEdit& edit, Rect box, const TextOptions& style, Color accent);

}  // namespace rondo::detail
