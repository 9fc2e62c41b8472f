#include <algorithm>

#include <SheenBidi/SheenBidi.h>
#include <graphemebreak.h>
#include <hb.h>
#include <linebreak.h>

#include <rondo/text/shaping/full_shaper.hpp>
#include <rondo/text/shaping/shelf_atlas.hpp>

namespace rondo::detail {
namespace {

constexpr char32_t first_strong_isolate = 0x2068;
constexpr char32_t pop_isolate = 0x2069;

bool all_below(std::u32string_view codes, char32_t limit) {
    return std::ranges::all_of(codes, [limit](char32_t code) { return code < limit; });
}

const utf32_t* as_utf32(std::u32string_view codes) { return reinterpret_cast<const utf32_t*>(codes.data()); }

// What belongs to no script goes with the letters before it, or at the start with those after.
void find_scripts(std::u32string_view codes, std::span<TextCell> cells) {
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    hb_script_t script = HB_SCRIPT_COMMON;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const hb_script_t own = hb_unicode_script(unicode, codes[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN &&
            (cells[i].starts_letter || script == HB_SCRIPT_COMMON)) {
            for (std::size_t earlier = 0; script == HB_SCRIPT_COMMON && earlier < i; ++earlier)
                cells[earlier].script = own;
            script = own;
        }
        cells[i].script = script;
    }
}

// With the controls that set each argument apart. `places` gets the place of each code point among them.
std::u32string with_isolates(std::u32string_view codes, std::span<const TextCell> cells,
                             std::vector<std::size_t>& places) {
    std::u32string all;
    int open = 0;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        all.append(cells[i].isolates_opened, first_strong_isolate);
        open += cells[i].isolates_opened;
        places.push_back(all.size());
        // A player's name must not be able to end its own isolate.
        all += open > 0 && codes[i] >= 0x2066 && codes[i] <= pop_isolate ? U'\u2060' : codes[i];
        all.append(cells[i].isolates_closed, pop_isolate);
        open -= cells[i].isolates_closed;
    }
    return all;
}

class UnicodeShaper final : public Shaper {
public:
    void find_letters(std::u32string_view codes, std::span<TextCell> cells) const override {
        if (all_below(codes, 0x7F)) return Shaper::find_letters(codes, cells);
        std::string after(codes.size(), '\0');
        set_graphemebreaks_utf32(as_utf32(codes), codes.size(), nullptr, after.data());
        for (std::size_t i = 0; i < codes.size(); ++i)
            cells[i].starts_letter = i == 0 || after[i - 1] == GRAPHEMEBREAK_BREAK;
    }

    void find_line_breaks(std::u32string_view codes, std::span<TextCell> cells,
                          std::string_view language) const override {
        // Strictly, a small kana begins no line. Chinese and Japanese break beside quotation marks as beside brackets.
        const std::string_view own = language.substr(0, language.find('-'));
        std::string after(codes.size(), '\0');
        set_linebreaks_utf32(as_utf32(codes), codes.size(), own == "zh" || own == "ja" ? "zh-strict" : "-strict",
                             after.data());
        for (std::size_t i = 1; i < codes.size(); ++i)
            cells[i].may_start_line = after[i - 1] == LINEBREAK_MUSTBREAK || after[i - 1] == LINEBREAK_ALLOWBREAK;
    }

    bool find_levels(std::u32string_view codes, std::span<TextCell> cells, TextDirection direction) const override {
        find_scripts(codes, cells);
        const bool asked_for_rtl = direction == TextDirection::right_to_left;
        if (codes.empty() || (!asked_for_rtl && all_below(codes, 0x0590))) return asked_for_rtl;

        std::vector<std::size_t> places;
        const std::u32string all = with_isolates(codes, cells, places);
        const SBCodepointSequence sequence{SBStringEncodingUTF32, all.data(), all.size()};
        const SBLevel base = direction == TextDirection::of_first_letter ? SBLevelDefaultLTR : asked_for_rtl ? 1 : 0;
        std::vector<SBLevel> levels(all.size());
        bool right_to_left = false;
        SBAlgorithmRef algorithm = SBAlgorithmCreate(&sequence);
        // A stray carriage return, say, ends a paragraph as far as directions go.
        for (SBUInteger start = 0; start < all.size();) {
            SBParagraphRef paragraph = SBAlgorithmCreateParagraph(algorithm, start, all.size() - start, base);
            SBLineRef line = SBParagraphCreateLine(paragraph, start, SBParagraphGetLength(paragraph));
            for (const SBRun& run : std::span(SBLineGetRunsPtr(line), SBLineGetRunCount(line)))
                std::ranges::fill(std::span(levels).subspan(run.offset, run.length), run.level);
            if (start == 0) right_to_left = SBParagraphGetBaseLevel(paragraph) % 2 != 0;
            start += SBParagraphGetLength(paragraph);
            SBLineRelease(line);
            SBParagraphRelease(paragraph);
        }
        SBAlgorithmRelease(algorithm);
        for (std::size_t i = 0; i < codes.size(); ++i) cells[i].level = levels[places[i]];
        return right_to_left;
    }

    [[nodiscard]] char32_t composed(char32_t base, char32_t mark) const override {
        hb_codepoint_t both = 0;
        return hb_unicode_compose(hb_unicode_funcs_get_default(), base, mark, &both) != 0 ? both : 0;
    }
    [[nodiscard]] char32_t mirrored(char32_t code) const override {
        return hb_unicode_mirroring(hb_unicode_funcs_get_default(), code);
    }

    [[nodiscard]] std::shared_ptr<OutlineFont> open_font(const Pak& pak, const PakEntry& entry) const override {
        return HarfBuzzFont::open(pak, entry);
    }
    [[nodiscard]] std::shared_ptr<GlyphAtlas> make_atlas() const override { return std::make_shared<ShelfAtlas>(); }
};

}  // namespace

const Shaper& unicode_shaper() {
    static const UnicodeShaper shaper;
    return shaper;
}

}  // namespace rondo::detail
