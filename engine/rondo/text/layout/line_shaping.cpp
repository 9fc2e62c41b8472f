#include <algorithm>
#include <limits>

#include <rondo/text/font_strokes.hpp>
#include <rondo/text/layout/layout_builder.hpp>

// The half of the builder that turns one line's code points into glyphs.
namespace rondo::detail {
namespace {

constexpr float accent_rise = 0.169f;  // in ems: from over a small letter to over a capital, or over another accent

bool is_short_letter(char32_t code) {
    return std::u32string_view(U"acegijmnopqrsuvwxyzæøıœȷəʒ").contains(code) || (code >= 0x03B1 && code <= 0x03C9) ||
           (code >= 0x0430 && code <= 0x045F);
}

// The letters of a ligature take equal parts of it, so that a caret can stand between them.
void share_ligatures(std::u32string_view codes, std::span<TextCell> cells) {
    const auto shares = [&](std::size_t i) { return cells[i].starts_letter && !is_invisible(codes[i]); };
    for (std::size_t first = 0, last = 0; first < cells.size(); first = last) {
        float parts = 1;
        for (++last; last < cells.size() && !cells[last].has_glyph; ++last) parts += shares(last) ? 1.0f : 0.0f;
        cells[first].advance /= parts;
        for (std::size_t i = first + 1; i < last; ++i) cells[i].advance = shares(i) ? cells[first].advance : 0;
    }
}

}  // namespace

void order_visually(std::span<LevelRun> runs) {
    int highest = 0;
    for (const LevelRun& run : runs) highest = std::max(highest, run.level);
    for (int level = highest; level > 0; --level) {
        for (auto first = runs.begin(), last = first; first != runs.end(); first = last) {
            while (last != runs.end() && last->level >= level) ++last;
            std::reverse(first, last);
            if (last != runs.end()) ++last;
        }
    }
}

void LayoutBuilder::shape_line(std::size_t begin, std::size_t end) {
    const auto stands_alone = [&](std::size_t i) { return codes_[i] == '\t' || styles_[cells_[i].style].name != 0; };
    runs_.clear();
    for (std::size_t i = begin; i < end; ++i) {
        TextCell& cell = cells_[i];
        cell.advance = 0;
        cell.has_glyph = false;
        letters_[cell.letter].left = std::numeric_limits<float>::max();
        letters_[cell.letter].right = std::numeric_limits<float>::lowest();
        // A change of colour does not part a run, so Arabic stays joined across it.
        const TextCell& before = cells_[i > begin ? i - 1 : i];
        const bool parts = i == begin || cell.font != before.font || cell.level != before.level ||
                           cell.script != before.script || styles_[cell.style].scale != styles_[before.style].scale ||
                           (cell.starts_letter && (stands_alone(i) || stands_alone(i - 1)));
        if (parts) runs_.push_back({i, i, cell.level});
        ++runs_.back().end;
    }
    order_visually(runs_);

    pen_ = 0;
    accent_place_ = {};
    for (const LevelRun& run : runs_) {
        const bool backwards = run.level % 2 != 0;
        float x = pen_;
        shape_run(run, begin, end);
        for (std::size_t step = 0; step < run.end - run.begin; ++step) {
            const TextCell& cell = cells_[backwards ? run.end - 1 - step : run.begin + step];
            LetterBox& box = letters_[cell.letter];
            box.left = std::min(box.left, x);
            x += cell.advance;
            box.right = std::max(box.right, x);
            box.right_to_left = backwards;
        }
    }
}

void LayoutBuilder::shape_run(const LevelRun& run, std::size_t line_begin, std::size_t line_end) {
    TextCell& first = cells_[run.begin];
    const GlyphStyle& style = styles_[first.style];
    const float em = em_ * style.scale;
    if (style.name != 0) {
        add_glyph(first, style.picture, 0, {pen_ + style.box.x / 2, -icon_rise * em});
        pen_ += first.advance = style.box.x;
    } else if (codes_[run.begin] == '\t') {
        first.advance = next_tab_stop(pen_) - pen_;
        pen_ = next_tab_stop(pen_);
    } else if (choice_.fonts[first.font].outlines) {
        shape_outlines(run, line_begin, line_end, em);
    } else {
        shape_characters(run, em);
    }
}

void LayoutBuilder::shape_outlines(const LevelRun& run, std::size_t line_begin, std::size_t line_end, float em) {
    OutlineFont& font = *choice_.fonts[cells_[run.begin].font].outlines;
    const std::u32string_view line = std::u32string_view(codes_).substr(line_begin, line_end - line_begin);
    const float unit = em / font.units_per_em;
    for (const ShapedGlyph& glyph : font.shape({line, run.begin - line_begin, run.end - line_begin,
                                                cells_[run.begin].script, run.level % 2 != 0, source_.language})) {
        TextCell& cell = cells_[line_begin + glyph.cluster];
        const char32_t code = line[glyph.cluster];
        const float advance = glyph.advance * unit;
        if (!is_blank(code) || advance == 0) {
            add_glyph(cell, glyph.colored ? GlyphKind::colored : GlyphKind::outline, glyph.id,
                      Vec2{pen_, 0} + glyph.offset * unit);
        }
        if (advance != 0) accent_place_ = {pen_ + advance / 2, is_short_letter(code) ? 0 : -accent_rise * em};
        pen_ += advance;
        cell.advance += advance;
        cell.has_glyph = true;
    }
    share_ligatures(line.substr(run.begin - line_begin), std::span(cells_).subspan(run.begin, run.end - run.begin));
}

// For a font that has a glyph for each character: a bitmap font, the built-in one, or one of an older pak.
void LayoutBuilder::shape_characters(const LevelRun& run, float em) {
    const Font& font = choice_.fonts[cells_[run.begin].font];
    const bool backwards = run.level % 2 != 0;
    const Glyph* previous = nullptr;
    for (std::size_t step = 0; step < run.end - run.begin; ++step) {
        const std::size_t i = backwards ? run.end - 1 - step : run.begin + step;
        TextCell& cell = cells_[i];
        const Glyph* glyph = backwards ? font.find(choice_.shaper.mirrored(codes_[i])) : nullptr;
        if (glyph == nullptr) glyph = font.find(codes_[i]);
        if (glyph == nullptr || is_invisible(codes_[i])) continue;
        if (is_combining_accent(glyph->code) && &font == &choice_.fonts.back()) {
            add_accent(cell, *glyph, em);
            continue;
        }
        const float start = pen_;
        if (previous != nullptr && !font.kerns.empty()) pen_ += font.kerning(*previous, *glyph) * em;
        if (glyph->row != 0) add_glyph(cell, font.bitmap ? GlyphKind::bitmap : GlyphKind::field, glyph->row, {pen_, 0});
        const bool low = is_short_letter(glyph->base != 0 ? char32_t{glyph->base} : glyph->code);
        accent_place_ = {pen_ + glyph->advance * em / 2, low ? 0 : -accent_rise * em};
        if (glyph->accent != 0) add_accent(cell, *font.find(glyph->accent), em);
        pen_ += glyph->advance * em;
        cell.advance = pen_ - start;
        previous = glyph;
    }
}

void LayoutBuilder::add_glyph(const TextCell& cell, GlyphKind kind, std::uint32_t shape, Vec2 pos) {
    glyphs_.push_back({pos, shape, cell.letter, cell.font, cell.style, kind});
}

void LayoutBuilder::add_accent(const TextCell& cell, const Glyph& accent, float em) {
    const bool above = is_accent_above(accent.code);
    add_glyph(cell, GlyphKind::field, accent.row, {accent_place_.x, above ? accent_place_.y : 0});
    if (above) accent_place_.y -= accent_rise * em;
}

}  // namespace rondo::detail
