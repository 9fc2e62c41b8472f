#include <rondo/text/layout/layout_builder.hpp>

using namespace rondo;

// Any bytes as rich text, laid out by both shapers.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view marked = text_of(std::as_bytes(std::span(data, size)));
    detail::RichText rich;
    std::string plain;
    detail::append_plain(plain, detail::plain_argument, marked);
    RONDO_ASSERT(detail::read_marks(plain, rich) && rich.marks.size() == 1 && rich.text.size() == size,
                 "an argument was read for marks");

    std::ignore = detail::read_marks(marked, rich);
    static std::vector<detail::Cut> cuts(1);
    static const detail::Font fonts[] = {detail::built_in_font(cuts)};
    static const detail::MissingNames missing;
    for (std::string_view rest = rich.text; !rest.empty();)
        std::ignore = missing.is_new("character", take_code_point(rest));
    for (detail::TextMark& mark : rich.marks) {
        RONDO_ASSERT(mark.start <= mark.end && mark.end <= rich.text.size(), "a mark lies outside its text");
        mark.sprite_size = {16, 16};
    }
    for (const detail::Shaper* shaper : {&detail::small_shaper(), detail::full_shaper()}) {
        detail::LayoutBuilder builder({fonts, *shaper, missing});
        const detail::TextLayout layout =
            builder.build({.text = rich.text, .marks = rich.marks, .wrap = static_cast<float>(size % 97)});
        RONDO_ASSERT(!layout.lines.empty() && layout.lines.back().end == layout.glyphs.size(), "a glyph is on no line");
        for (const detail::LetterBox& letter : layout.letters)
            RONDO_ASSERT(letter.line < layout.lines.size() && letter.left <= letter.right, "a letter has no place");
    }
    return 0;
}
