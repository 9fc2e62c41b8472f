#pragma once

#include <string>
#include <string_view>

#include <rondo/frame/draw/draw_options.hpp>

namespace rondo {
class Canvas;
class Input;
class Tick;
}  // namespace rondo

// The edits of a text field. Limits and moves count code points.
namespace rondo::detail {

/// Text that is being edited. It is always well-formed UTF-8.
struct TextEdit {
    std::string before{};     ///< Left of the caret.
    std::string composing{};  ///< The input method's, at the caret.
    std::string after{};
};

enum class EditOutcome : std::uint8_t { editing, accepted, dropped };

/// What a field knows of one tick.
struct EditStep {
    Vec2i step;
    bool confirm;
    bool on_pad;
    int limit;
    Rect box;
    TextOptions style;
};

void begin_edit(TextEdit& draft, std::string_view value, int limit);
[[nodiscard]] std::string edited_text(const TextEdit& draft);
[[nodiscard]] EditOutcome edit_text(TextEdit& draft, Tick& t, const Input& input, const EditStep& step);
void draw_text_edit(Canvas& c, const TextEdit& draft, Rect box, const TextOptions& style, Color accent);

}  // namespace rondo::detail
