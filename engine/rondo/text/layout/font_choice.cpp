#include <algorithm>

#include <rondo/text/layout/font_choice.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo::detail {
namespace {

constexpr char32_t word_joiner = 0x2060;  // which any font leaves out
constexpr int best_rank = 0;

// Those of the first plane that have Unicode's property Emoji_Presentation.
constexpr CodeRange older_emoji[]{
    {0x231A, 0x231B}, {0x23E9, 0x23EC}, {0x23F0, 0x23F0}, {0x23F3, 0x23F3}, {0x25FD, 0x25FE}, {0x2614, 0x2615},
    {0x2648, 0x2653}, {0x267F, 0x267F}, {0x2693, 0x2693}, {0x26A1, 0x26A1}, {0x26AA, 0x26AB}, {0x26BD, 0x26BE},
    {0x26C4, 0x26C5}, {0x26CE, 0x26CE}, {0x26D4, 0x26D4}, {0x26EA, 0x26EA}, {0x26F2, 0x26F3}, {0x26F5, 0x26F5},
    {0x26FA, 0x26FA}, {0x26FD, 0x26FD}, {0x2705, 0x2705}, {0x270A, 0x270B}, {0x2728, 0x2728}, {0x274C, 0x274C},
    {0x274E, 0x274E}, {0x2753, 0x2755}, {0x2757, 0x2757}, {0x2795, 0x2797}, {0x27B0, 0x27B0}, {0x27BF, 0x27BF},
    {0x2B1B, 0x2B1C}, {0x2B50, 0x2B50}, {0x2B55, 0x2B55}};

// A selector says which is meant. Without one, those and these planes are emoji, and the other symbols are text.
bool is_emoji(std::span<const char32_t> letter) {
    for (const char32_t code : letter.subspan(1)) {
        if (code == 0xFE0E) return false;
        if (code == 0xFE0F || code == 0x20E3 || (code >= 0x1F000 && code < 0x1FB00)) return true;
    }
    const char32_t base = letter[0];
    if (base < older_emoji[0].first) return false;
    const auto has_it = [&](const CodeRange& range) { return base >= range.first && base <= range.last; };
    return (base >= 0x1F000 && base < 0x1FB00) || (base < 0x2C00 && std::ranges::any_of(older_emoji, has_it));
}

}  // namespace

char32_t plainer_character(char32_t code) {
    if (code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F) return ' ';
    return (code >= 0x2010 && code <= 0x2012) || code == 0x2212 ? U'-' : U'\0';
}

// Whether the font can show all of the letter. HarfBuzz composes accents, and narrows spaces, by itself.
bool FontChoice::fit(const Font& font, std::span<char32_t> letter, bool change) const {
    char32_t base = letter[0];
    for (char32_t& code : letter.subspan(1)) {
        const char32_t both = shaper.composed(base, code);
        if (both != 0 && font.has(both)) {
            base = both;
            if (change && !font.outlines) letter[0] = both, code = word_joiner;
        } else if (!is_invisible(code) && !font.has(code)) {
            return false;
        }
    }
    if (base == 0xAD) return font.has('-');  // which it becomes at the end of a line
    if (is_invisible(base) || font.has(base)) return true;
    const char32_t plainer = plainer_character(base);
    if (plainer == 0 || !font.has(plainer)) return false;
    if (change && (!font.outlines || plainer != ' ')) letter[0] = plainer;
    return true;
}

int FontChoice::rank(std::size_t index, char32_t code, bool emoji, std::size_t wanted) const {
    const Font& font = fonts[index];
    const bool colored = font.outlines && font.outlines->colored;
    if (index == wanted) return emoji && !colored ? 3 : best_rank;
    for (const CodeRange& range : font.ranges) {
        if (code >= range.first && code <= range.last) return emoji && !colored ? 4 : 1;
    }
    // A font of emoji has digits and a space too, which are not for text.
    if (colored) return emoji ? 2 : 8;
    for (std::string_view tag = language; !tag.empty(); tag = shorter_tag(tag)) {
        if (lists_word(font.languages, tag)) return tag == language ? 4 : 5;
    }
    return index + 1 < fonts.size() ? 6 : 7;
}

// The number of fonts, if none has it.
std::size_t FontChoice::best_font(std::span<char32_t> letter, std::size_t wanted) const {
    const bool emoji = is_emoji(letter);
    if (!emoji && fit(fonts[wanted], letter, false)) return wanted;
    std::size_t best = fonts.size();
    int lowest = 100;
    for (std::size_t index = 0; index < fonts.size(); ++index) {
        const int own = rank(index, letter[0], emoji, wanted);
        if (own >= lowest || !fit(fonts[index], letter, false)) continue;
        best = index;
        lowest = own;
    }
    return best;
}

void FontChoice::choose(std::span<char32_t> letter, std::span<TextCell> cells, std::size_t wanted) const {
    std::size_t font = best_font(letter, wanted);
    if (font < fonts.size()) {
        fit(fonts[font], letter, true);
    } else if (letter.size() > 1) {
        for (std::size_t i = 0; i < letter.size(); ++i)
            choose(letter.subspan(i, 1), cells.subspan(i, 1), i == 0 ? wanted : cells[i - 1].font);
        return;
    } else {
        if (missing.is_new("character", letter[0])) {
            log_line("warning: no font has the character U+{:04X}; add one that does to assets/",
                     static_cast<std::uint32_t>(letter[0]));
        }
        letter[0] = 0xFFFD;
        font = fonts.size() - 1;
    }
    for (TextCell& cell : cells) cell.font = static_cast<std::uint16_t>(font);
    // A font may have glyphs for the controls.
    for (char32_t& code : letter) code = code < 0xA0 && code != '\t' && is_invisible(code) ? word_joiner : code;
}

}  // namespace rondo::detail
