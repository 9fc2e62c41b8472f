#pragma once

#include <string>
#include <vector>

#include <rondo/text/layout/font_choice.hpp>
#include <rondo/text/layout/text_layout.hpp>
#include <rondo/text/marks.hpp>

namespace rondo::detail {

/// Code points that are shaped together.
struct LevelRun {
    std::size_t begin = 0;
    std::size_t end = 0;
    int level = 0;
};

/// Puts a line's runs in their order from left to right: rule L2 of UAX #9.
void order_visually(std::span<LevelRun> runs);

/// All that a layout depends on, besides the fonts.
struct LayoutSource {
    std::string_view text{};
    std::span<const TextMark> marks{};
    std::string_view language{};
    TextDirection direction = TextDirection::of_first_letter;
    std::size_t font = 0;
    float scale = 1;  ///< The size at which it is shown, over its font's usual one. It matters only with `wrap`.
    float wrap = 0;   ///< As it is shown.
};

/// Chooses fonts, shapes, breaks lines and orders them. It stops allocating once it has held its longest text.
class LayoutBuilder {
public:
    explicit LayoutBuilder(const FontChoice& fonts) : choice_(fonts) {}

    /// Any text. The result lasts until the next call.
    [[nodiscard]] TextLayout build(const LayoutSource& source);
    /// The same, without its `letters`, for one line of ASCII in a font that needs no shaping. That takes less time
    /// than finding it in a cache would. For any other text it gives no lines.
    [[nodiscard]] TextLayout build_label(const LayoutSource& source);

private:
    struct LineEnd {
        std::size_t inked = 0;  // without the spaces that hang past it
        std::size_t next = 0;   // where the next line begins
        float width = 0;
        bool hyphen = false;
    };

    // layout_builder.cpp
    void begin(const LayoutSource& source);
    [[nodiscard]] TextLayout result() const;
    void apply_marks();
    [[nodiscard]] GlyphStyle style_at(std::uint32_t offset, std::uint32_t& until) const;
    void choose_fonts(std::size_t begin, std::size_t end);
    void set_paragraph(std::size_t begin, std::size_t end);
    [[nodiscard]] LineEnd find_line_end(std::size_t begin, std::size_t end, float limit) const;
    [[nodiscard]] bool try_line(std::size_t begin, const LineEnd& end);
    void keep_line(std::size_t begin, const LineEnd& end);
    [[nodiscard]] float next_tab_stop(float x) const { return (std::floor(x / (2 * em_)) + 1) * 2 * em_; }

    // line_shaping.cpp
    void shape_line(std::size_t begin, std::size_t end);
    void shape_run(const LevelRun& run, std::size_t line_begin, std::size_t line_end);
    void shape_outlines(const LevelRun& run, std::size_t line_begin, std::size_t line_end, float em);
    void shape_characters(const LevelRun& run, float em);
    void add_glyph(const TextCell& cell, GlyphKind kind, std::uint32_t shape, Vec2 pos);
    void add_accent(const TextCell& cell, const Glyph& accent, float em);

    FontChoice choice_;
    LayoutSource source_;
    float em_ = 0;  // the usual size of the source's font
    bool right_to_left_ = false;
    float pen_ = 0;
    Vec2 accent_place_{};  // over the last letter
    std::u32string codes_;
    std::vector<TextCell> cells_;
    std::vector<LevelRun> runs_;

    std::vector<GlyphStyle> styles_;
    std::vector<PlacedGlyph> glyphs_;
    std::vector<TextLine> lines_;
    std::vector<LetterBox> letters_;
};

/// Whether a character is a space at which a line may end.
[[nodiscard]] constexpr bool is_blank(char32_t code) {
    return code == ' ' || code == 0x3000 || (code >= 0x2000 && code <= 0x200A && code != 0x2007);
}

/// How far the middle of an icon is above the baseline, in ems.
inline constexpr float icon_rise = 0.33f;

}  // namespace rondo::detail
