#include <rondo/base/text.hpp>
#include <rondo/text/font_strokes.hpp>
#include <rondo/text/shaper.hpp>

namespace rondo::detail {
namespace {

constexpr char32_t zero_width_joiner = 0x200D;

constexpr bool between(char32_t code, char32_t first, char32_t last) { return code >= first && code <= last; }

bool extends_letter(char32_t code) {
    return is_combining_accent(code) || between(code, 0x0483, 0x0489) || between(code, 0x1DC0, 0x1DFF) ||
           between(code, 0x200C, 0x200D) || between(code, 0x20D0, 0x20F0) || between(code, 0xFE00, 0xFE0F) ||
           between(code, 0x1F3FB, 0x1F3FF) || between(code, 0xE0020, 0xE01EF);
}

// UAX #14's classes, in the order of `class_members`.
enum class BreakClass : std::uint8_t {
    sp,
    zw,
    wj,
    gl,
    ba,
    hy,
    b2,
    bb,
    op,
    cl,
    cp,
    ex,
    is,
    sy,
    qu,
    in,
    nu,
    pr,
    po,
    cb,
    id,
    al
};

// The second halves of some are for the Chinese and Japanese of paks that were cooked before there was a shaper.
constexpr std::u16string_view class_members =
    u" \n\u200B\n\u2060\uFEFF\n\u00A0\u2007\u2011\u202F\n\t|\u00AD\u2002\u2003\u2008\u2009\u200A\u2010\u2012\u2013\n-"
    u"\n—\n´\n"
    u"([{¡¿‚„（「『【〈《\n}、。，．）」』】〉》！？ー\n)]\n!?\n,.:;\n/"
    u"\n\"'«»‘’“”‹›\n…\n0123456789\n$+\\£¤¥±€\u2212\n%¢°‰\n\uFFFC\n";

BreakClass break_class_of(char32_t code) {
    if (between(code | 0x20, 'a', 'z')) return BreakClass::al;
    int index = 0;
    for (const char16_t member : class_members) {
        if (member == '\n') {
            ++index;
        } else if (char32_t{member} == code) {
            return static_cast<BreakClass>(index);
        }
    }
    return between(code, 0x2E80, 0xD7FF) || code >= 0x1F000 ? BreakClass::id : BreakClass::al;
}

// Rules LB7 to LB31, for the last character before any spaces and the first after them.
bool may_break_between(BreakClass before, bool spaced, BreakClass after) {
    using enum BreakClass;
    const auto among = [](BreakClass one, auto... listed) {
        return (((1U << static_cast<int>(listed)) | ...) >> static_cast<int>(one) & 1) != 0;
    };
    if (among(after, sp, zw)) return false;
    if (before == zw) return true;
    if (among(after, wj, cl, cp, ex, is, sy) || before == op || (before == qu && after == op) ||
        (before == b2 && after == b2))
        return false;
    if (spaced) return true;
    if (among(before, wj, gl, qu) || after == qu || (after == gl && !among(before, ba, hy))) return false;
    if (before == cb || after == cb) return true;
    if (among(after, ba, hy, in) || before == bb) return false;
    if (after == nu) return !among(before, al, nu, pr, po, hy, is, sy, cp);
    if (after == al) return !among(before, al, nu, pr, po, is, cp);
    if (after == op) return !among(before, al, nu, pr, po);
    if (among(after, pr, po)) return !among(before, al, nu, cl, cp) && !(before == id && after == po);
    return !(before == pr && after == id);
}

}  // namespace

void Shaper::find_letters(std::u32string_view codes, std::span<TextCell> cells) const {
    bool half_a_flag = false;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const char32_t code = codes[i];
        const char32_t before = i > 0 ? codes[i - 1] : 0;
        const bool regional = between(code, 0x1F1E6, 0x1F1FF);
        const bool joined =
            extends_letter(code) || (before == zero_width_joiner && code >= 0x2600) || (regional && half_a_flag);
        const bool after_control = is_invisible(before) && !extends_letter(before);
        cells[i].starts_letter = after_control ? !(before == '\r' && code == '\n') : !joined;
        half_a_flag = regional && !half_a_flag;
    }
}

void Shaper::find_line_breaks(std::u32string_view codes, std::span<TextCell> cells,
                              std::string_view /*language*/) const {
    BreakClass before = BreakClass::wj;
    bool spaced = false;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const BreakClass after = break_class_of(codes[i]);
        const bool attached = after == BreakClass::al && !spaced && before != BreakClass::zw && i > 0 &&
                              (extends_letter(codes[i]) || is_invisible(codes[i]));
        const bool joined = attached || (i > 0 && codes[i - 1] == zero_width_joiner);
        cells[i].may_start_line = cells[i].starts_letter && !joined && may_break_between(before, spaced, after);
        if (attached) continue;
        spaced = after == BreakClass::sp;
        if (!spaced) before = after;
    }
}

bool Shaper::find_levels(std::u32string_view /*codes*/, std::span<TextCell> /*cells*/,
                         TextDirection /*direction*/) const {
    return false;
}

char32_t Shaper::composed(char32_t base, char32_t mark) const {
    constexpr StrokedAccent apostrophe{0x030C, "", u"Ldlt", u"Ľďľť"};  // which is how a caron looks on these
    const auto with = [&](const StrokedAccent& accent) -> char32_t {
        const std::size_t place = accent.bases.find(static_cast<char16_t>(base));
        return char32_t{accent.mark} == mark && base <= 0xFFFF && place < accent.letters.size() ? accent.letters[place]
                                                                                                : 0;
    };
    for (const StrokedAccent& accent : stroked_accents()) {
        if (const char32_t letter = with(accent)) return letter;
    }
    return with(apostrophe);
}

std::shared_ptr<OutlineFont> Shaper::open_font(const Pak& /*pak*/, const PakEntry& /*entry*/) const { return nullptr; }

std::shared_ptr<GlyphAtlas> Shaper::make_atlas() const { return nullptr; }

const Shaper& small_shaper() {
    static const Shaper shaper;
    return shaper;
}

bool is_invisible(char32_t code) {
    if (code < 0x034F) return code < ' ' || between(code, 0x7F, 0x9F) || code == 0xAD;
    return code == 0x034F || code == 0x061C || between(code, 0x180B, 0x180F) || between(code, 0x200B, 0x200F) ||
           between(code, 0x2028, 0x202E) || between(code, 0x2060, 0x206F) || between(code, 0xFE00, 0xFE0F) ||
           code == 0xFEFF || between(code, 0xE0000, 0xE0FFF);
}

void decode_cells(std::string_view text, std::u32string& codes, std::vector<TextCell>& cells) {
    codes.clear();
    cells.clear();
    for (std::string_view rest = text; !rest.empty();) {
        cells.push_back({.offset = static_cast<std::uint32_t>(text.size() - rest.size())});
        codes += take_code_point(rest);
    }
}

std::vector<TextCell> letter_cells(const Shaper& shaper, std::string_view text) {
    std::u32string codes;
    std::vector<TextCell> cells;
    decode_cells(text, codes, cells);
    shaper.find_letters(codes, cells);
    return cells;
}

}  // namespace rondo::detail
