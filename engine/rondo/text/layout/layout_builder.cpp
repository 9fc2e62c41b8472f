#include <algorithm>

#include <rondo/text/layout/layout_builder.hpp>

namespace rondo::detail {
namespace {

constexpr char32_t soft_hyphen = 0xAD;

bool ends_paragraph(char32_t code) { return code == '\n' || code == 0x2028 || code == 0x2029; }

// Thai and Lao have no spaces between words, so their lines are often cut. Some vowels are letters of their own, and
// belong with the consonant after them or before.
bool parts_a_syllable(char32_t before, char32_t after) {
    const auto as_thai = [](char32_t code) { return code >= 0x0E80 && code < 0x0F00 ? code - 0x80 : code; };
    return (as_thai(before) >= 0x0E40 && as_thai(before) <= 0x0E44) ||
           std::u32string_view(U"\u0E2F\u0E30\u0E32\u0E45\u0E46").contains(as_thai(after));
}

}  // namespace

void LayoutBuilder::begin(const LayoutSource& source) {
    source_ = source;
    choice_.language = source.language;
    em_ = choice_.fonts[source.font].usual_size();
    styles_.clear();
    glyphs_.clear();
    lines_.clear();
    letters_.clear();
    styles_.push_back({.font = static_cast<std::uint16_t>(source.font)});
}

TextLayout LayoutBuilder::result() const { return {source_.text, styles_, glyphs_, lines_, letters_}; }

TextLayout LayoutBuilder::build_label(const LayoutSource& source) {
    const Font& font = choice_.fonts[source.font];
    if (font.outlines) return {};
    begin(source);
    const GlyphKind kind = font.bitmap ? GlyphKind::bitmap : GlyphKind::field;
    const float em = em_;
    const Glyph* previous = nullptr;
    float pen = 0;
    std::uint32_t letter = 0;
    for (const char byte : source.text) {
        const Glyph* glyph = byte >= ' ' && byte <= '~' ? font.find(static_cast<char32_t>(byte)) : nullptr;
        if (glyph == nullptr) return {};
        if (previous != nullptr && !font.kerns.empty()) pen += font.kerning(*previous, *glyph) * em;
        if (glyph->row != 0) glyphs_.push_back({{pen, 0}, glyph->row, letter, styles_[0].font, 0, kind});
        pen += glyph->advance * em;
        previous = glyph;
        ++letter;
    }
    if (source.wrap > 0 && !(pen * source.scale <= source.wrap)) return {};
    lines_.push_back({static_cast<std::uint32_t>(glyphs_.size()), pen, font.ascent * em, font.line_height * em});
    return result();
}

TextLayout LayoutBuilder::build(const LayoutSource& source) {
    begin(source);
    decode_cells(source.text, codes_, cells_);
    choice_.shaper.find_letters(codes_, cells_);
    if (source.wrap > 0) choice_.shaper.find_line_breaks(codes_, cells_, source.language);
    apply_marks();
    for (std::size_t start = 0, end = 0; start <= codes_.size(); start = ++end) {
        while (end < codes_.size() && !ends_paragraph(codes_[end])) ++end;
        right_to_left_ = choice_.shaper.find_levels(std::u32string_view(codes_).substr(start, end - start),
                                                    std::span(cells_).subspan(start, end - start), source.direction);
        choose_fonts(start, end);
        set_paragraph(start, end);
    }
    return result();
}

// Numbers the letters, and gives each its style.
void LayoutBuilder::apply_marks() {
    std::uint32_t until = source_.marks.empty() ? ~0U : 0;
    for (TextCell& cell : cells_) {
        if (cell.starts_letter) letters_.push_back({.offset = cell.offset});
        if (cell.starts_letter && cell.offset >= until) styles_.push_back(style_at(cell.offset, until));
        cell.letter = static_cast<std::uint32_t>(letters_.size() - 1);
        cell.style = static_cast<std::uint16_t>(styles_.size() - 1);
    }
    for (const TextMark& mark : source_.marks) {
        if (mark.kind != TextMark::Kind::isolate) continue;
        const auto first = std::ranges::lower_bound(cells_, mark.start, {}, &TextCell::offset);
        const auto last = std::ranges::lower_bound(cells_, mark.end, {}, &TextCell::offset);
        if (first == last) continue;
        ++first->isolates_opened;
        ++last[-1].isolates_closed;
    }
}

// `until` becomes the next offset at which a mark opens or closes.
GlyphStyle LayoutBuilder::style_at(std::uint32_t offset, std::uint32_t& until) const {
    using enum TextMark::Kind;
    GlyphStyle style = styles_[0];
    until = ~0U;
    for (const TextMark& mark : source_.marks) {
        if (mark.kind == isolate || mark.end <= offset) continue;
        until = std::min(until, mark.start > offset ? mark.start : mark.end);
        if (mark.start > offset) continue;
        if (mark.kind == color) style.color = mark.color, style.has_color = true;
        if (mark.kind == font) style.font = mark.font;
        if (mark.kind == size) style.scale = mark.amount;
        if (mark.kind == bold) style.bold = true;
        if (mark.kind == wave) style.wave = mark.amount;
        if (mark.kind == shake) style.shake = mark.amount;
        if (mark.kind != icon && mark.kind != control) continue;
        // Beside a bitmap font, a sprite keeps its pixels.
        const float height = choice_.fonts[source_.font].bitmap && mark.kind == icon ? mark.sprite_size.y : em_;
        const float ratio = mark.kind == icon ? mark.sprite_size.x / mark.sprite_size.y : mark.amount;
        style.box = Vec2{height * ratio, height} * style.scale;
        style.name = hash_name(mark.name);
        style.side = mark.side;
        style.picture = mark.kind == icon ? GlyphKind::icon : GlyphKind::control;
    }
    return style;
}

void LayoutBuilder::choose_fonts(std::size_t begin, std::size_t end) {
    for (std::size_t first = begin, last = begin; first < end; first = last) {
        do {
            ++last;
        } while (last < end && !cells_[last].starts_letter);
        const GlyphStyle& style = styles_[cells_[first].style];
        // What cannot be seen must not part the letters on either side of it.
        const bool follows = first > begin && is_invisible(codes_[first]);
        if (style.name != 0) continue;
        choice_.choose(std::span(codes_).subspan(first, last - first), std::span(cells_).subspan(first, last - first),
                       follows ? cells_[first - 1].font : style.font);
    }
}

// The whole is shaped first, which tells roughly where its lines end. Each line is then shaped by itself, since a break
// changes the kerning and the joins beside it, and is shortened if it has come out too wide.
void LayoutBuilder::set_paragraph(std::size_t begin, std::size_t end) {
    LineEnd line{end, end};
    if (try_line(begin, line)) return keep_line(begin, line);
    for (; begin < end; begin = line.next) {
        float limit = source_.wrap / source_.scale + em_ / 4;
        line = find_line_end(begin, end, limit);
        while (!try_line(begin, line)) {
            limit = std::min(limit, line.width) - em_ / 1024;
            const LineEnd shorter = find_line_end(begin, end, limit);
            if (shorter.next >= line.next) break;
            line = shorter;
        }
        keep_line(begin, line);
    }
}

// A word that is wider than the line is cut where it overflows, and a line has one letter at least.
LayoutBuilder::LineEnd LayoutBuilder::find_line_end(std::size_t begin, std::size_t end, float limit) const {
    LineEnd here{begin};
    LineEnd at_word;
    LineEnd cut;
    float x = 0;
    for (std::size_t i = begin; i < end && (here.width <= limit || cut.next == 0); ++i) {
        const TextCell& cell = cells_[i];
        if (cell.starts_letter && !is_blank(codes_[i]) && here.inked > begin) {
            here.next = i;
            if (cut.next == 0 || !parts_a_syllable(codes_[i - 1], codes_[i])) cut = here;
            if (cell.may_start_line) at_word = {here.inked, i, here.width, codes_[i - 1] == soft_hyphen};
        }
        x = codes_[i] == '\t' ? next_tab_stop(x) : x + cell.advance;
        if (is_blank(codes_[i])) continue;
        here.inked = i + 1;
        here.width = x;
    }
    if (here.width <= limit || cut.next == 0) return {end, end, here.width};
    return at_word.next != 0 ? at_word : cut;
}

// Shapes a line in the place of any other that has not been kept, and says whether it fits.
bool LayoutBuilder::try_line(std::size_t begin, const LineEnd& end) {
    glyphs_.erase(glyphs_.begin() + (lines_.empty() ? 0 : lines_.back().end), glyphs_.end());
    if (end.hyphen) codes_[end.inked - 1] = '-';
    shape_line(begin, end.inked);
    if (end.hyphen) codes_[end.inked - 1] = soft_hyphen, cells_[end.inked - 1].advance = 0;

    float inked = pen_;
    for (std::size_t i = end.inked; i > begin && is_blank(codes_[i - 1]); --i) inked -= cells_[i - 1].advance;
    return !(source_.wrap > 0) || inked * source_.scale <= source_.wrap;
}

// A font that only stands in does not change a line's height, so that a translation moves nothing up or down.
void LayoutBuilder::keep_line(std::size_t begin, const LineEnd& end) {
    TextLine line{static_cast<std::uint32_t>(glyphs_.size()), pen_, -1e9f, 0, right_to_left_};
    const auto make_room = [&line](float ascent, float height) {
        const float old = line.ascent;
        line.ascent = std::max(old, ascent);
        line.height =
            std::max(line.height > 0 ? line.height + (line.ascent - old) : 0, height + (line.ascent - ascent));
    };
    const std::size_t past_break = std::min(end.next + 1, cells_.size());
    const std::size_t first_style = begin < cells_.size() ? cells_[begin].style : 0;
    for (std::size_t index = first_style; index <= (end.inked > begin ? cells_[end.inked - 1].style : first_style);
         ++index) {
        const GlyphStyle& style = styles_[index];
        const Font& font = choice_.fonts[style.font];
        const float em = em_ * style.scale;
        make_room(font.ascent * em, font.line_height * em);
        if (style.box.y > em) make_room(icon_rise * em + style.box.y / 2, style.box.y);
    }
    // The spaces and the break that end it take no room. A letter of the next line will be given its own place.
    for (std::size_t i = begin; i < past_break; ++i) {
        LetterBox& box = letters_[cells_[i].letter];
        box.line = static_cast<std::uint32_t>(lines_.size());
        if (i >= end.inked) box.left = box.right = right_to_left_ ? 0 : pen_;
    }
    lines_.push_back(line);
}

}  // namespace rondo::detail
