#include <algorithm>

#include <hb-ot.h>
#include <hb.h>

#include <rondo/text/shaping/color_glyph.hpp>
#include <rondo/text/shaping/distance_field.hpp>
#include <rondo/text/shaping/harfbuzz_font.hpp>

// See cmake/harfbuzz_options.h.
extern "C" float rondo_text_sin(float radians) { return rondo::math::sin(radians); }
extern "C" float rondo_text_cos(float radians) { return rondo::math::cos(radians); }
extern "C" float rondo_text_tan(float radians) { return rondo::math::tan(radians); }

namespace rondo::detail {
namespace {

bool is_sound(const GlyphPicture& picture, std::size_t data_size) {
    return std::uint64_t{picture.start} + picture.size <= data_size && picture.colors <= 256 &&
           std::min(picture.width, picture.height) > 0 &&
           std::max(picture.width, picture.height) <= GlyphPicture::max_side &&
           std::abs(picture.left) + std::abs(picture.top) < 100 && picture.ems_across > 1e-3f &&
           picture.ems_across < 100;
}

}  // namespace

std::shared_ptr<hb_font_t> open_font_file(ByteView file, unsigned face, float weight) {
    hb_blob_t* blob = hb_blob_create(reinterpret_cast<const char*>(file.data()), static_cast<unsigned>(file.size()),
                                     HB_MEMORY_MODE_READONLY, nullptr, nullptr);
    hb_face_t* opened = hb_face_create(blob, face);
    std::shared_ptr<hb_font_t> font(hb_font_create(opened), hb_font_destroy);
    hb_face_destroy(opened);
    hb_blob_destroy(blob);
    if (weight > 0) hb_font_set_variation(font.get(), HB_OT_TAG_VAR_AXIS_WEIGHT, weight);
    hb_font_make_immutable(font.get());
    return font;
}

std::optional<Rect> field_bounds(std::span<const OutlineSegment> outline) {
    if (outline.empty()) return Rect{};
    const Rect box = whole_bounds(outline).grown(glyph_reach - 1);
    const bool fits = box.w <= GlyphImage::max_side && box.h <= GlyphImage::max_side;
    return fits && outline.size() <= GlyphImage::max_segments ? std::optional(box) : std::nullopt;
}

Affine to_field_texels(hb_font_t* font) {
    const float scale = outline_texels_per_em / static_cast<float>(hb_face_get_upem(hb_font_get_face(font)));
    return {{scale, 0}, {0, -scale}};
}

std::shared_ptr<HarfBuzzFont> HarfBuzzFont::open(const Pak& pak, const PakEntry& entry) {
    ByteReader reader(entry.bytes);
    reader.get_bytes(sizeof(FontRecord));
    const auto record = reader.get<OutlineRecord>();
    reader.get_bytes(std::uint64_t{record.ranges} * sizeof(CodeRange));
    const ByteView pictures = reader.get_bytes(std::uint64_t{record.pictures} * sizeof(GlyphPicture));
    const ByteView file = reader.get_bytes(record.file_size);
    reader.get_bytes(record.languages_size);
    if (!reader.ok()) return nullptr;

    auto font = std::make_shared<HarfBuzzFont>();
    font->pak_ = pak.only(font_kind);
    font->pictures_ = {reinterpret_cast<const GlyphPicture*>(pictures.data()), record.pictures};
    font->picture_data_ = reader.get_bytes(reader.remaining());
    font->font_ = open_font_file(file, 0, record.weight);
    font->buffer_.reset(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_set_flags(font->buffer_.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);

    hb_face_t* face = hb_font_get_face(font->font_.get());
    font->identity = entry.checksum;
    font->glyph_count = hb_face_get_glyph_count(face);
    font->units_per_em = static_cast<float>(hb_face_get_upem(face));
    font->colored = record.pictures > 0 || hb_ot_color_has_layers(face) != 0 || hb_ot_color_has_paint(face) != 0;
    const auto sound = [&](const GlyphPicture& picture) { return is_sound(picture, font->picture_data_.size()); };
    const bool whole = font->glyph_count > 0 && std::ranges::all_of(font->pictures_, sound) &&
                       std::ranges::is_sorted(font->pictures_, {}, &GlyphPicture::glyph);
    return whole ? font : nullptr;
}

bool HarfBuzzFont::has(char32_t code) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), code, &glyph) != 0 && glyph != 0;
}

std::span<const ShapedGlyph> HarfBuzzFont::shape(const TextRun& run) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(run.context.data()),
                             static_cast<int>(run.context.size()), static_cast<unsigned>(run.begin),
                             static_cast<int>(run.end - run.begin));
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, static_cast<hb_script_t>(run.script));
    hb_buffer_set_language(buffer, hb_language_from_string(run.language.data(), static_cast<int>(run.language.size())));
    hb_shape(font_.get(), buffer, nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, &count);
    shaped_.clear();
    for (unsigned i = 0; i < count; ++i) {
        const std::uint32_t id = glyphs[i].codepoint < glyph_count ? glyphs[i].codepoint : 0;
        shaped_.push_back({id,
                           glyphs[i].cluster,
                           static_cast<float>(places[i].x_advance),
                           {static_cast<float>(places[i].x_offset), -static_cast<float>(places[i].y_offset)},
                           colored && (picture_of(id) != nullptr || is_painted(id))});
    }
    return shaped_;
}

Rect HarfBuzzFont::bounds(std::uint32_t glyph) const {
    if (const GlyphPicture* picture = picture_of(glyph)) {
        const float height =
            picture->ems_across * static_cast<float>(picture->height) / static_cast<float>(picture->width);
        return {picture->left, picture->top, picture->ems_across, height};
    }
    hb_glyph_extents_t extents{};
    hb_font_get_glyph_extents(font_.get(), glyph, &extents);
    const auto in_ems = [this](hb_position_t length) { return static_cast<float>(length) / units_per_em; };
    return {in_ems(extents.x_bearing), -in_ems(extents.y_bearing), in_ems(extents.width), -in_ems(extents.height)};
}

GlyphImage HarfBuzzFont::draw(std::uint32_t glyph) const {
    if (const GlyphPicture* picture = picture_of(glyph)) return unpack(*picture);
    if (colored && is_painted(glyph)) return paint_color_glyph(font_.get(), glyph, bounds(glyph), units_per_em);

    std::vector<OutlineSegment> outline = glyph_outline(font_.get(), glyph, to_field_texels(font_.get()));
    const Rect box = field_bounds(outline).value_or(Rect{});  // the cooker has refused a font with such a glyph
    if (box.empty()) return {};
    for (OutlineSegment& segment : outline) segment = {segment.from - box.min(), segment.to - box.min()};
    const Vec2i size{static_cast<int>(box.w), static_cast<int>(box.h)};
    return {size, -box.min(), outline_texels_per_em, distance_field(outline, size)};
}

const GlyphPicture* HarfBuzzFont::picture_of(std::uint32_t glyph) const {
    const auto found = std::ranges::lower_bound(pictures_, glyph, {}, &GlyphPicture::glyph);
    return found != pictures_.end() && found->glyph == glyph ? &*found : nullptr;
}

bool HarfBuzzFont::is_painted(std::uint32_t glyph) const {
    hb_face_t* face = hb_font_get_face(font_.get());
    return hb_ot_color_glyph_has_paint(face, glyph) != 0 ||
           hb_ot_color_glyph_get_layers(face, glyph, 0, nullptr, nullptr) > 0;
}

// With a clear texel all round.
GlyphImage HarfBuzzFont::unpack(const GlyphPicture& picture) const {
    const std::size_t count = std::size_t{picture.width} * picture.height;
    const std::size_t palette = picture.colors * sizeof(Color);
    Bytes data(palette > 0 ? palette + count : count * sizeof(Color));
    if (!pak_.inflate(picture_data_.subspan(picture.start, picture.size), data)) return {};

    const float density = static_cast<float>(picture.width) / picture.ems_across;
    GlyphImage image{
        {picture.width + 2, picture.height + 2}, Vec2{1, 1} - Vec2{picture.left, picture.top} * density, density};
    image.texels.assign(static_cast<std::size_t>(image.size.x) * image.size.y, colors::clear);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t color = palette > 0 ? std::to_integer<std::size_t>(data[palette + i]) % picture.colors : i;
        std::memcpy(&image.texels[(i / picture.width + 1) * image.size.x + i % picture.width + 1],
                    &data[color * sizeof(Color)], sizeof(Color));
    }
    return image;
}

}  // namespace rondo::detail
