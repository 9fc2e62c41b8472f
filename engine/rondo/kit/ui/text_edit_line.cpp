#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/callback.hpp>
#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/text_edit_line.hpp>

namespace rondo::detail {
namespace {

TextOptions as_one_line(TextOptions style) {
    style.align = TextAlign::left;
    style.anchor = TextAnchor::middle;
    style.wrap = 0;
    style.reveal = 1;
    return style;
}

// Calls `paint(left, right)` for each stretch that the letters between two bytes take. In mixed text there are several.
void each_stretch(const TextEditLine& line, std::size_t begin, std::size_t end, Callback<float, float> paint) {
    float left = 0;
    float right = 0;
    const auto flush = [&] {
        if (right > left) paint(line.left() + left * line.layout.scale, line.left() + right * line.layout.scale);
    };
    for (const LetterBox& letter : line.layout.letters) {
        if (letter.offset < begin || letter.offset >= end) continue;
        if (right <= left || letter.left > right + 0.01f || letter.right < left - 0.01f) {
            flush();
            left = right = letter.left;
        }
        left = std::min(left, letter.left);
        right = std::max(right, letter.right);
    }
    flush();
}

}  // namespace

TextEditLine::TextEditLine(const Art& art, std::string_view text, std::size_t caret, std::size_t in_view, Rect box,
                           TextOptions style)
    : layout(contents_of(art).lay_out(text, as_one_line(style), true)) {
    const float spare = box.w - layout.lines[0].width * layout.scale;
    const bool at_end = style.align == TextAlign::right || right_to_left() != (style.align == TextAlign::end);
    overflows_ = spare < 0;
    float shift = spare * (overflows_                         ? right_to_left() ? 1 : 0
                           : style.align == TextAlign::center ? 0.5f
                           : at_end                           ? 1
                                                              : 0);
    for (const std::size_t offset : {in_view, caret}) shift = clamped(shift, -caret_x(offset), box.w - caret_x(offset));
    left_ = box.x + shift;
}

float TextEditLine::caret_x(std::size_t offset) const {
    if (layout.letters.empty()) return left_;
    const auto next = std::ranges::lower_bound(layout.letters, offset, {}, &LetterBox::offset);
    const bool first = next == layout.letters.begin();
    const LetterBox& letter = next[first ? 0 : -1];
    return left_ + (letter.right_to_left == first ? letter.right : letter.left) * layout.scale;
}

std::size_t TextEditLine::offset_at(float x) const {
    std::size_t nearest = layout.text.size();
    for (const LetterBox& letter : layout.letters) {
        if (std::abs(caret_x(letter.offset) - x) < std::abs(caret_x(nearest) - x)) nearest = letter.offset;
    }
    return nearest;
}

void draw_text_edit(Canvas& c, const TextEdit& edit, Rect box, const TextOptions& style, Color accent) {
    const std::string text = edit.before + edit.composing + edit.after;
    const std::size_t caret = edit.before.size() + edit.composing.size();
    const float y = box.center().y;
    const auto clip = c.clip(box.grown(box.h / 12));
    float left = 0;
    {
        const TextEditLine line(c.assets, text, caret, static_cast<std::size_t>(edit.in_view), box, style);
        const float em = line.layout.size;
        const LineOptions stroke{accent, em / 12, style.layer};
        const std::size_t anchor = caret + static_cast<std::size_t>(edit.composing.empty() ? edit.selected : 0);
        each_stretch(line, std::min(caret, anchor), std::max(caret, anchor), [&](float from, float to) {
            c.rect({from, y - 0.6f * em, to - from, 1.2f * em}, {.color = accent.faded(0.35f), .layer = style.layer});
        });
        each_stretch(line, edit.before.size(), caret,
                     [&](float from, float to) { c.line({from, y + em / 2}, {to, y + em / 2}, stroke); });
        if (const float x = line.caret_x(caret); c.time(Clock::unscaled) % 1_s < 650_ms)
            c.line({x, y - 0.45f * em}, {x, y + 0.45f * em}, stroke);
        left = line.left();
    }
    c.text({left, y}, text, as_one_line(style));
}

}  // namespace rondo::detail
