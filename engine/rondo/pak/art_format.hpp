#pragma once

#include <cstdint>

#include <rondo/pak/pak.hpp>

// The pak entries that hold art, as the cooker writes them and `Art` reads them. docs/formats.md describes them.
namespace rondo::detail {

/// An atlas page, named by its number from 0: a `PageRecord`, then rows of premultiplied RGBA from the top.
inline constexpr PakKind page_kind = pak_kind("PAGE");
/// A `SpriteRecord`.
inline constexpr PakKind sprite_kind = pak_kind("SPRT");
/// A `FontRecord`, then its pages as above, its `GlyphRecord`s by code, and its `KernRecord`s by left and right.
/// Or a `FontRecord` with no `texels_per_em`, then an `OutlineRecord` and what that counts.
inline constexpr PakKind font_kind = pak_kind("FONT");
/// Empty, and in no group. It says that some font of the pak needs the whole shaper, which then sets all of its text.
inline constexpr PakKind shaper_kind = pak_kind("SHAP");
inline constexpr std::string_view shaper_name = "shaper";
/// A `ShaderRecord`, then SPIR-V, then the GLSL that the author wrote.
inline constexpr PakKind shader_kind = pak_kind("SHDR");

/// Every Vulkan device has texture arrays this large.
inline constexpr int max_page_side = 4096;
inline constexpr int max_pages = 256;
/// The most sprites in a pak.
inline constexpr int max_sprites = 1'000'000;
/// The most pages of glyphs that a pak may hold.
inline constexpr int max_font_pages = 128;
inline constexpr int max_fonts = 1024;
inline constexpr int max_shaders = 1024;

struct PageRecord {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

struct SpriteRecord {
    /// Set in the `page` of a sprite that is always sampled nearest.
    static constexpr std::uint16_t nearest = 0x8000;

    std::uint16_t page = 0;
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
};

/// Measures are in ems.
struct FontRecord {
    float ascent = 0;
    float line_height = 0;
    float texels_per_em = 0;
    std::uint32_t pages = 0;
    std::uint32_t glyphs = 0;
    std::uint32_t kerns = 0;
    std::uint32_t sprites = 0;  ///< A bitmap font has no pages, but this many sprites, named by `part_name`.
};

struct GlyphRecord {
    std::uint32_t code = 0;
    float advance = 0;
    SpriteRecord place{};    ///< On the font's own pages; all 0 if it leaves no mark.
    std::int16_t pen_x = 0;  ///< Texels from the corner of `place` to the pen.
    std::int16_t pen_y = 0;
    std::uint16_t unused = 0;
};

struct KernRecord {
    std::uint16_t left = 0;  ///< An index among the font's glyphs.
    std::uint16_t right = 0;
    float shift = 0;
};

/// Characters from the first to the last.
struct CodeRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// After it come the `CodeRange`s, the `GlyphPicture`s by glyph, the font file, the languages, and the pictures' data.
struct OutlineRecord {
    std::uint32_t ranges = 0;
    std::uint32_t pictures = 0;
    std::uint32_t file_size = 0;
    std::uint32_t languages_size = 0;
    float weight = 0;  ///< On a variable font's `wght` axis; 0 for its default.
};

/// A glyph that the font had as a PNG. Its data is a raw deflate stream: `colors` of premultiplied RGBA and then an
/// index for each pixel, or with no `colors` the pixels themselves.
struct GlyphPicture {
    static constexpr int max_side = 512;

    std::uint32_t glyph = 0;
    std::uint32_t start = 0;  ///< Among the pictures' data.
    std::uint32_t size = 0;
    std::uint32_t colors = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    float left = 0;  ///< This and the next two are in ems, from the pen and downwards.
    float top = 0;
    float ems_across = 0;
};

struct ShaderRecord {
    std::uint64_t interface_id = 0;  ///< The `render::shader_interface` that it was compiled for.
    std::uint64_t spirv_words = 0;
};

}  // namespace rondo::detail
