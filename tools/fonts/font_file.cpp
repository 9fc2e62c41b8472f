#include "fonts/font_file.hpp"

#include <algorithm>
#include <utility>

#include <hb-ot.h>
#include <hb.h>

namespace rondo::cook {
namespace {

constexpr std::size_t max_kerned_characters = 2000;  // the work grows with the square

// Turns HarfBuzz's drawing calls into segments.
struct Tracer {
    float scale;
    std::vector<Segment> segments{};

    [[nodiscard]] Vec2 at(float x, float y) const { return {x * scale, -y * scale}; }

    void curve(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
        // Enough pieces to stay within a fiftieth of a unit, and to turn so little that no joint looks like a corner.
        const float bend = std::max((a - b * 2 + c).length(), (b - c * 2 + d).length());
        const int pieces = static_cast<int>(clamped(std::ceil(std::sqrt(bend * 37.5f)), 6, 32));
        Vec2 pen = a;
        for (int i = 1; i <= pieces; ++i) {
            const float t = static_cast<float>(i) / static_cast<float>(pieces);
            const Vec2 middle = mix(b, c, t);
            const Vec2 next = mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t);
            segments.push_back({std::exchange(pen, next), next});
        }
    }
    static void on_line(hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float x, float y, void*) {
        Tracer& self = *static_cast<Tracer*>(data);
        self.segments.push_back({self.at(state->current_x, state->current_y), self.at(x, y)});
    }
    // HarfBuzz raises quadratic curves to cubic ones when it is given no function for them.
    static void on_cubic(hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float bx, float by, float cx, float cy,
                         float x, float y, void*) {
        Tracer& self = *static_cast<Tracer*>(data);
        self.curve(self.at(state->current_x, state->current_y), self.at(bx, by), self.at(cx, cy), self.at(x, y));
    }
};

// The script to shape a character in, or none if its script needs more than kerning to be set properly.
hb_script_t kerning_script(char32_t code) {
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    const hb_unicode_general_category_t category = hb_unicode_general_category(unicode, code);
    if (category <= HB_UNICODE_GENERAL_CATEGORY_SURROGATE ||
        (category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
         category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK)) {
        return HB_SCRIPT_INVALID;
    }
    const hb_script_t script = hb_unicode_script(unicode, code);
    if (script == HB_SCRIPT_COMMON) return code < 0x2130 ? HB_SCRIPT_LATIN : HB_SCRIPT_INVALID;
    const hb_script_t simple[] = {HB_SCRIPT_LATIN, HB_SCRIPT_GREEK, HB_SCRIPT_CYRILLIC, HB_SCRIPT_HIRAGANA,
                                  HB_SCRIPT_KATAKANA};
    return std::ranges::contains(simple, script) ? script : HB_SCRIPT_INVALID;
}

bool has_table(hb_face_t* face, hb_tag_t tag) {
    const std::shared_ptr<hb_blob_t> table(hb_face_reference_table(face, tag), hb_blob_destroy);
    return hb_blob_get_length(table.get()) > 0;
}

FontFile::Stated stated_in(hb_face_t* face, const hb_set_t* codes) {
    const std::shared_ptr<hb_blob_t> table(hb_face_reference_table(face, HB_TAG('h', 'h', 'e', 'a')), hb_blob_destroy);
    unsigned size = 0;
    const char* data = hb_blob_get_data(table.get(), &size);
    detail::ByteReader reader(bytes_of({data, size}));
    reader.get_bytes(4);
    const auto next = [&] { return std::byteswap(reader.get<std::int16_t>()); };
    return {static_cast<int>(hb_face_get_upem(face)),
            next(),
            next(),
            next(),
            hb_face_get_glyph_count(face),
            hb_set_get_population(codes)};
}

// HarfBuzz takes a table that is cut short for an empty one, which would cook into blank letters.
bool is_cut_short(ByteView file) {
    detail::ByteReader reader(file);
    if (text_of(reader.get_bytes(4)) == "ttcf") return false;
    const int tables = std::byteswap(reader.get<std::uint16_t>());
    reader.get_bytes(6);
    for (int i = 0; i < tables; ++i) {
        reader.get_bytes(8);
        const std::uint64_t offset = std::byteswap(reader.get<std::uint32_t>());
        if (offset + std::byteswap(reader.get<std::uint32_t>()) > file.size()) return true;
    }
    return !reader.ok();
}

}  // namespace

Expected<FontFile> FontFile::open(ByteView file, const std::string& path) {
    if (file.empty()) return fail("{}: is empty; export or download it again", path);
    const std::shared_ptr<hb_blob_t> blob(
        hb_blob_create(reinterpret_cast<const char*>(file.data()), static_cast<unsigned>(file.size()),
                       HB_MEMORY_MODE_READONLY, nullptr, nullptr),
        hb_blob_destroy);
    const std::shared_ptr<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);
    if (hb_face_get_glyph_count(face.get()) == 0 || is_cut_short(file)) {
        return fail("{}: is not a whole TrueType or OpenType font; export or download it again", path);
    }
    if (!has_table(face.get(), HB_TAG('g', 'l', 'y', 'f')) && !has_table(face.get(), HB_TAG('C', 'F', 'F', ' ')) &&
        !has_table(face.get(), HB_TAG('C', 'F', 'F', '2'))) {
        return fail("{}: has no outlines, only bitmaps; use a font with outlines", path);
    }

    FontFile font;
    font.font_.reset(hb_font_create(face.get()), hb_font_destroy);
    font.units_per_em_ = static_cast<float>(hb_face_get_upem(face.get()));
    hb_font_extents_t extents{};
    hb_font_get_extents_for_direction(font.font_.get(), HB_DIRECTION_LTR, &extents);
    const auto gap = static_cast<float>(std::max(extents.line_gap, 0));
    font.ascent = (static_cast<float>(extents.ascender) + gap / 2) / font.units_per_em_;
    font.line_height = (static_cast<float>(extents.ascender - extents.descender) + gap) / font.units_per_em_;
    if (font.line_height <= 0) font.line_height = font.ascent = 1;

    const std::shared_ptr<hb_set_t> all(hb_set_create(), hb_set_destroy);
    hb_face_collect_unicodes(face.get(), all.get());
    font.stated = stated_in(face.get(), all.get());
    for (hb_codepoint_t code = ' ' - 1; hb_set_next(all.get(), &code) != 0;) {
        if (font.glyph(code) != 0) font.codes.push_back(code);
    }
    if (font.codes.empty()) return fail("{}: has no Unicode characters; export it with a Unicode character map", path);
    return font;
}

std::uint32_t FontFile::glyph(char32_t code) const {
    hb_codepoint_t index = 0;
    hb_font_get_nominal_glyph(font_.get(), code, &index);
    return index;
}

float FontFile::advance(char32_t code) const {
    return static_cast<float>(hb_font_get_glyph_h_advance(font_.get(), glyph(code))) / units_per_em_;
}

std::vector<Segment> FontFile::outline(char32_t code, float scale) const {
    const std::shared_ptr<hb_draw_funcs_t> calls(hb_draw_funcs_create(), hb_draw_funcs_destroy);
    hb_draw_funcs_set_line_to_func(calls.get(), Tracer::on_line, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(calls.get(), Tracer::on_cubic, nullptr, nullptr);
    Tracer tracer{scale / units_per_em_};
    hb_font_draw_glyph(font_.get(), glyph(code), calls.get(), &tracer);
    return std::move(tracer.segments);
}

// Shapes each character in turn before every other, as "AA" "AB" "AC" in one text, and sees what moved.
std::vector<detail::KernRecord> FontFile::kerning() const {
    std::vector<std::uint16_t> kerned;
    for (std::size_t i = 0; i < codes.size() && kerned.size() < max_kerned_characters; ++i) {
        if (kerning_script(codes[i]) != HB_SCRIPT_INVALID) kerned.push_back(static_cast<std::uint16_t>(i));
    }
    std::vector<hb_feature_t> features;
    for (const char* tag : {"liga", "clig", "calt", "ccmp", "rlig", "rclt", "locl", "frac", "numr", "dnom"}) {
        features.push_back({hb_tag_from_string(tag, 4), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    }

    std::vector<detail::KernRecord> pairs;
    const std::shared_ptr<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
    std::vector<hb_codepoint_t> text;
    for (const std::uint16_t left : kerned) {
        text.clear();
        for (const std::uint16_t right : kerned) text.insert(text.end(), {codes[left], codes[right]});
        hb_buffer_clear_contents(buffer.get());
        hb_buffer_add_codepoints(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
        hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), kerning_script(codes[left]));
        hb_shape(font_.get(), buffer.get(), features.data(), static_cast<unsigned>(features.size()));

        unsigned count = 0;
        const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), &count);
        const int plain = hb_font_get_glyph_h_advance(font_.get(), glyph(codes[left]));
        for (unsigned i = 0; i + 1 < count; ++i) {
            if (glyphs[i].cluster % 2 != 0 || glyphs[i + 1].cluster != glyphs[i].cluster + 1) continue;
            const int moved = places[i].x_advance - places[i].x_offset + places[i + 1].x_offset - plain;
            if (moved != 0)
                pairs.push_back({left, kerned[glyphs[i].cluster / 2], static_cast<float>(moved) / units_per_em_});
        }
    }
    return pairs;
}

}  // namespace rondo::cook
