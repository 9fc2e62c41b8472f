#include "fonts/font_file.hpp"

#include <algorithm>

#include <hb-ot.h>
#include <hb.h>

#include <rondo/text/shaping/harfbuzz_font.hpp>

namespace rondo::cook {
namespace {

constexpr const char* get_it_again = "export or download it again";

using FontBlob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;

FontBlob table_of(hb_face_t* face, std::string_view tag) {
    return {hb_face_reference_table(face, hb_tag_from_string(tag.data(), static_cast<int>(tag.size()))),
            hb_blob_destroy};
}

ByteView bytes_in(const FontBlob& blob) {
    unsigned size = 0;
    const char* data = hb_blob_get_data(blob.get(), &size);
    return bytes_of({data, size});
}

bool has_table(hb_face_t* face, std::string_view tag) { return !bytes_in(table_of(face, tag)).empty(); }

FontFile::Stated stated_in(hb_face_t* face, const hb_set_t* codes) {
    const FontBlob table = table_of(face, "hhea");
    detail::ByteReader reader(bytes_in(table));
    reader.get_bytes(4);
    const auto next = [&] { return std::byteswap(reader.get<std::int16_t>()); };
    return {static_cast<int>(hb_face_get_upem(face)),
            next(),
            next(),
            next(),
            hb_face_get_glyph_count(face),
            hb_set_get_population(codes)};
}

std::uint32_t table_checksum(ByteView table) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < table.size(); ++i) sum += std::to_integer<std::uint32_t>(table[i]) << (24 - i % 4 * 8);
    return sum;
}

// False if a table is cut short. HarfBuzz would take that for an empty one, and draw blank letters.
bool check_directory(ByteView file, int face, std::vector<std::string>& doubts) {
    const auto long_at = [file](std::uint64_t offset) -> std::uint64_t {
        return offset + 4 > file.size() ? 0
                                        : std::byteswap(detail::ByteReader(file.subspan(offset)).get<std::uint32_t>());
    };
    const std::uint64_t start =
        text_of(file).starts_with("ttcf") ? long_at(12 + 4 * std::uint64_t{static_cast<unsigned>(face)}) : 0;
    const std::uint64_t end = start + 12 + 16 * (long_at(start + 4) >> 16);
    if (end > file.size()) return false;
    std::uint64_t summed = 0;
    std::vector<std::string_view> mismatched;
    for (std::uint64_t at = start + 12; at < end; at += 16) {
        if (long_at(at + 8) + long_at(at + 12) > file.size()) return false;
        const std::string_view tag = text_of(file.subspan(at, 4));
        const ByteView table = file.subspan(long_at(at + 8), long_at(at + 12));
        if (!std::string_view("maxp glyf CFF  CFF2 GSUB GPOS cmap hmtx loca").contains(tag)) continue;
        summed += table.size();
        if (summed > file.size()) continue;
        if (long_at(at + 4) != table_checksum(table)) mismatched.push_back(tag);
    }
    // A stale checksum proves nothing. And a tool that gets even the tiny maxp wrong gets all wrong.
    if (!mismatched.empty() && !std::ranges::contains(mismatched, "maxp")) {
        doubts.push_back(format_text("its table '{}' does not match its checksum; if letters look wrong, {}",
                                     mismatched[0], get_it_again));
    }
    return true;
}

// HarfBuzz passes over a table that makes no sense, and the font would then set Arabic unjoined.
Expected<> check_tables(hb_face_t* face) {
    const bool pictures = hb_ot_color_has_png(face) != 0;
    if (!has_table(face, "glyf") && !has_table(face, "CFF ") && !has_table(face, "CFF2") && !pictures)
        return fail("has no outlines, only bitmaps; use a font with outlines");
    const std::pair<const char*, bool> tables[] = {{"GSUB", hb_ot_layout_has_substitution(face) != 0},
                                                   {"GPOS", hb_ot_layout_has_positioning(face) != 0}};
    for (const auto& [tag, sound] : tables) {
        if (has_table(face, tag) && !sound) return fail("its table '{}' is damaged; {}", tag, get_it_again);
    }
    return {};
}

// A glyph's points, control points too, which is quicker than following its curves and takes no less room.
struct GlyphExtent {
    std::vector<detail::OutlineSegment> hull;
    detail::Affine place;

    static void on_line(hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float x, float y, void*) {
        GlyphExtent& self = *static_cast<GlyphExtent*>(data);
        self.hull.push_back({self.place({state->current_x, state->current_y}), self.place({x, y})});
    }
    static void on_cubic(hb_draw_funcs_t* calls, void* data, hb_draw_state_t* state, float bx, float by, float cx,
                         float cy, float x, float y, void*) {
        for (const Vec2 point : {Vec2{bx, by}, Vec2{cx, cy}, Vec2{x, y}})
            on_line(calls, data, state, point.x, point.y, nullptr);
    }
};

std::string glyph_name(const FontFile& file, hb_font_t* font, std::uint32_t glyph) {
    for (const char32_t code : file.codes) {
        if (hb_codepoint_t own = 0; hb_font_get_nominal_glyph(font, code, &own) != 0 && own == glyph)
            return format_text("the glyph of U+{:04X}", static_cast<std::uint32_t>(code));
    }
    return format_text("glyph {}", glyph);
}

Expected<> check_glyphs(const FontFile& file, hb_font_t* font) {
    constexpr std::size_t surely_few = detail::GlyphImage::max_segments / 32;
    const std::shared_ptr<hb_draw_funcs_t> calls(hb_draw_funcs_create(), hb_draw_funcs_destroy);
    hb_draw_funcs_set_line_to_func(calls.get(), GlyphExtent::on_line, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(calls.get(), GlyphExtent::on_cubic, nullptr, nullptr);
    GlyphExtent extent{{}, detail::to_field_texels(font)};
    const bool pictures = hb_ot_color_has_png(hb_font_get_face(font)) != 0;
    for (std::uint32_t glyph = 1; glyph < file.stated.glyphs; ++glyph) {
        extent.hull.clear();
        if (hb_font_draw_glyph_or_fail(font, glyph, calls.get(), &extent) == 0 && !pictures)
            return fail("{} is damaged; {}", glyph_name(file, font, glyph), get_it_again);
        if (extent.hull.size() <= surely_few && detail::field_bounds(extent.hull)) continue;
        if (!detail::field_bounds(detail::glyph_outline(font, glyph, extent.place)))
            return fail("{} is too large or too intricate; take it out of the font", glyph_name(file, font, glyph));
    }
    return {};
}

}  // namespace

Expected<FontFile> FontFile::open(ByteView file, const Choice& choice) {
    if (file.empty()) return fail("is empty; {}", get_it_again);
    if (choice.face < 0 || (choice.face > 0 && !text_of(file).starts_with("ttcf")) ||
        !(choice.weight >= 0 && choice.weight <= 1000))
        return fail(
            R"(has a wrong "face" or "weight" in rondo.json; count a collection's faces from 0, and give a weight up to 1000)");
    FontFile font;
    font.font_ = detail::open_font_file(file, static_cast<unsigned>(choice.face), choice.weight);
    font.varied_ = choice.weight > 0;
    hb_face_t* face = hb_font_get_face(font.font_.get());
    if (choice.face > 0 && hb_face_get_glyph_count(face) == 0)
        return fail(R"(has no "face" {}; count them from 0)", choice.face);
    if (hb_face_get_glyph_count(face) == 0 || !check_directory(file, choice.face, font.doubts))
        return fail("is not a whole TrueType or OpenType font; {}", get_it_again);
    if (Expected<> sound = check_tables(face); !sound) return fail(sound.error());
    if (font.varied_ && !has_table(face, "fvar"))
        return fail(R"(is not a variable font; take its "weight" out of rondo.json)");
    if (has_table(face, "SVG ") && !has_table(face, "COLR") && hb_ot_color_has_png(face) == 0)
        font.doubts.emplace_back("has its colours as SVG, so it is drawn without them; use its COLR or CBDT form");
    if (has_table(face, "morx") && !has_table(face, "GSUB"))
        font.doubts.emplace_back("has Apple's tables for shaping, which are not read; use an OpenType font");

    const auto units = static_cast<float>(hb_face_get_upem(face));
    hb_font_extents_t extents{};
    hb_font_get_extents_for_direction(font.font_.get(), HB_DIRECTION_LTR, &extents);
    const auto gap = static_cast<float>(std::max(extents.line_gap, 0));
    font.ascent = (static_cast<float>(extents.ascender) + gap / 2) / units;
    font.line_height = (static_cast<float>(extents.ascender - extents.descender) + gap) / units;
    if (font.line_height <= 0) font.line_height = font.ascent = 1;

    const std::shared_ptr<hb_set_t> all(hb_set_create(), hb_set_destroy);
    hb_face_collect_unicodes(face, all.get());
    font.stated = stated_in(face, all.get());
    for (hb_codepoint_t code = ' ' - 1; hb_set_next(all.get(), &code) != 0;) {
        if (hb_codepoint_t glyph = 0; hb_font_get_nominal_glyph(font.font_.get(), code, &glyph) != 0 && glyph != 0)
            font.codes += static_cast<char32_t>(code);
    }
    if (font.codes.empty()) return fail("has no Unicode characters; export it with a Unicode character map");
    return check_glyphs(font, font.font_.get()).transform([&] { return std::move(font); });
}

Bytes FontFile::needed_tables() const {
    // The `name` table has the font's copyright and licence. A CFF2 font cannot be read without its axes.
    constexpr std::string_view always = "CFF CFF2COLRCPALGDEFGPOSGSUBOS/2cmapfvarglyfheadhheahmtxkernlocamaxpname";
    constexpr std::string_view for_a_weight = "HVARMVARavargvar";
    hb_face_t* face = hb_font_get_face(font_.get());
    const std::shared_ptr<hb_face_t> kept(hb_face_builder_create(), hb_face_destroy);
    for (const std::string_view tags : {always, varied_ ? for_a_weight : ""}) {
        for (std::size_t at = 0; at < tags.size(); at += 4) {
            if (const FontBlob table = table_of(face, tags.substr(at)); !bytes_in(table).empty())
                hb_face_builder_add_table(kept.get(), hb_tag_from_string(&tags[at], 4), table.get());
        }
    }
    const FontBlob file(hb_face_reference_blob(kept.get()), hb_blob_destroy);
    const ByteView bytes = bytes_in(file);
    return {bytes.begin(), bytes.end()};
}

}  // namespace rondo::cook
