#include <rondo/base/text.hpp>
#include <rondo/text/text_layout.hpp>

namespace rondo::detail {
namespace {

// Chinese and Japanese have no spaces, and may break before any letter, though not before a closing mark.
bool may_start_line(char32_t code) { return (code >= 0x3041 && code <= 0x30FA) || (code >= 0x3400 && code <= 0x9FFF); }

bool is_invisible(char32_t code) {
    return code < ' ' || code == 0x7F || code == 0xAD || (code >= 0x200B && code <= 0x200F) ||
           (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

}  // namespace

TextLayout::TextLayout(std::span<const Font> fonts, std::size_t chosen, const TextOptions& options)
    : fonts_(fonts),
      font_(&fonts[chosen]),
      size_(options.size.value_or(font_->bitmap ? font_->texels_per_em : 16)),
      wrap_(options.wrap),
      spacing_(options.line_spacing) {}

void TextLayout::advance(Cursor& cursor, char32_t code) const {
    const Cursor before = cursor;
    cursor = {.x = cursor.end, .end = cursor.end, .font = font_};
    if (code == '\t') cursor.end = (std::floor(cursor.x / (2 * size_)) + 1) * 2 * size_;
    if (is_invisible(code)) return;

    cursor.glyph = font_->find(code);
    for (std::size_t i = 0; cursor.glyph == nullptr && i < fonts_.size(); ++i) {
        cursor.font = &fonts_[i];
        cursor.glyph = cursor.font->find(code);
    }
    if (cursor.glyph == nullptr) {
        cursor.font = &fonts_.back();
        cursor.glyph = cursor.font->find(0xFFFD);
    }
    if (before.glyph != nullptr && before.font == cursor.font)
        cursor.x += cursor.font->kerning(*before.glyph, *cursor.glyph) * size_;
    cursor.end = cursor.x + cursor.glyph->advance * size_;
}

TextLayout::Line TextLayout::take_line(std::string_view& rest) const {
    const std::string_view all = rest;
    Cursor cursor;
    Line inked{.last = false};   // up to the last character that is not a space
    Line broken{.last = false};  // up to the last place where it may break
    std::string_view after_break;
    char32_t previous = 0;
    while (!rest.empty()) {
        const std::string_view from_here = rest;
        const char32_t code = take_code_point(rest);
        if (code == '\n') return {all.substr(0, all.size() - from_here.size()), cursor.end, false};
        advance(cursor, code);
        if (code != ' ') {
            if (previous == ' ' || previous == '-' || previous == 0x200B || may_start_line(code)) {
                broken = inked;
                after_break = from_here;
            }
            if (wrap_ > 0 && cursor.end > wrap_ && !inked.text.empty()) {
                // A word that is wider than the line is cut where it overflows.
                rest = broken.text.empty() ? from_here : after_break;
                return broken.text.empty() ? inked : broken;
            }
            inked = {all.substr(0, all.size() - rest.size()), cursor.end, false};
        }
        previous = code;
    }
    return {all, cursor.end, true};
}

Vec2 TextLayout::measure(std::string_view text) const {
    Vec2 size{0, font_->line_height * size_};
    while (true) {
        const Line line = take_line(text);
        if (line.width > size.x) size.x = line.width;
        if (line.last) return size;
        size.y += line_step();
    }
}

}  // namespace rondo::detail
