#pragma once

#include <rondo/assets/art/art.hpp>
#include <rondo/kit/ui/text_edit.hpp>
#include <rondo/text/layout/text_layout.hpp>

namespace rondo::detail {

/// Where the letters of a field lie in its box. It holds a layout, so no other text can be measured or drawn meanwhile.
class TextEditLine {
public:
    /// It borrows `text`. `caret` and `in_view` are bytes of that.
    TextEditLine(const Art& art, std::string_view text, std::size_t caret, std::size_t in_view, Rect box,
                 TextOptions style);

    const TextLayout layout;

    /// Where the text begins on the left, in view units.
    [[nodiscard]] float left() const { return left_; }
    [[nodiscard]] bool overflows() const { return overflows_; }
    [[nodiscard]] bool right_to_left() const { return layout.lines[0].right_to_left; }
    /// Where the caret stands at this byte: just after the letter before it, whichever way that runs.
    [[nodiscard]] float caret_x(std::size_t offset) const;
    /// The byte at which it stands nearest to this place.
    [[nodiscard]] std::size_t offset_at(float x) const;

private:
    float left_ = 0;
    bool overflows_ = false;
};

}  // namespace rondo::detail
