#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/pak/pak.hpp>

namespace rondo::detail {

class GlyphAtlas;
class OutlineFont;

/// Which way a paragraph runs.
enum class TextDirection : std::uint8_t { of_first_letter, left_to_right, right_to_left };

/// What is known of one code point while its text is laid out.
struct TextCell {
    std::uint32_t offset = 0;  ///< In bytes of the text.
    std::uint32_t letter = 0;  ///< Which grapheme cluster it is in, from 0.
    std::uint32_t script = 0;  ///< Its ISO 15924 tag. A space or a mark has that of the letters beside it.
    float advance = 0;
    std::uint16_t style = 0;
    std::uint16_t font = 0;
    std::uint8_t level = 0;            ///< Of embedding, by UAX #9. An odd one runs from right to left.
    std::uint8_t isolates_opened = 0;  ///< Just before it.
    std::uint8_t isolates_closed = 0;  ///< Just after it.
    bool starts_letter = false;
    bool may_start_line = false;
    bool has_glyph = false;  ///< False for the later parts of a ligature.
};

/// Unicode's rules for text. This class has those that Latin, Greek and Cyrillic need, in a kilobyte or two, and is
/// what a pak gets unless it has an entry of `shaper_kind`. The one in shaping/ has them all, and opens font files.
/// Each call has a cell for each code point.
class Shaper {
public:
    Shaper() = default;
    Shaper(const Shaper&) = delete;
    Shaper& operator=(const Shaper&) = delete;
    virtual ~Shaper() = default;

    /// Sets `starts_letter`, by UAX #29.
    virtual void find_letters(std::u32string_view codes, std::span<TextCell> cells) const;
    /// Sets `may_start_line`, by UAX #14.
    virtual void find_line_breaks(std::u32string_view codes, std::span<TextCell> cells,
                                  std::string_view language) const;
    /// Sets `level` and `script` for one paragraph, and says whether that runs from right to left.
    virtual bool find_levels(std::u32string_view codes, std::span<TextCell> cells, TextDirection direction) const;
    /// The one character that is a letter with a mark, or 0.
    [[nodiscard]] virtual char32_t composed(char32_t base, char32_t mark) const;
    /// How a character looks in right-to-left text: `(` as `)`.
    [[nodiscard]] virtual char32_t mirrored(char32_t code) const { return code; }

    /// The font of an entry that has an `OutlineRecord`; null if that makes no sense.
    [[nodiscard]] virtual std::shared_ptr<OutlineFont> open_font(const Pak& pak, const PakEntry& entry) const;
    /// Where the glyphs of such fonts are drawn when they are first shown.
    [[nodiscard]] virtual std::shared_ptr<GlyphAtlas> make_atlas() const;
};

/// The `Shaper` itself.
[[nodiscard]] const Shaper& small_shaper();
/// The one for every script. It is null in a site whose fonts do not need it, which has its own definition of this.
[[nodiscard]] const Shaper* full_shaper();

/// Whether `small_shaper` has all the rules for a character.
[[nodiscard]] constexpr bool is_simple_character(char32_t code) {
    return code < 0x0590 || (code >= 0x1D00 && code < 0x2E80) || (code >= 0xE000 && code <= 0xFB06) || code == 0xFEFF ||
           code == 0xFFFC || code == 0xFFFD || (code >= 0x1F000 && code < 0x20000);
}
/// Whether a code point is an accent that goes on the letter before it.
[[nodiscard]] constexpr bool is_combining_accent(char32_t code) { return code >= 0x0300 && code <= 0x036F; }
/// Whether a code point has no glyph of its own: a control, a joiner, a soft hyphen, a variation selector.
[[nodiscard]] bool is_invisible(char32_t code);

/// Decodes UTF-8, with a cell for each code point that has its `offset`. A malformed byte is U+FFFD.
void decode_cells(std::string_view text, std::u32string& codes, std::vector<TextCell>& cells);
/// Those cells, with `starts_letter`.
[[nodiscard]] std::vector<TextCell> letter_cells(const Shaper& shaper, std::string_view text);

}  // namespace rondo::detail
