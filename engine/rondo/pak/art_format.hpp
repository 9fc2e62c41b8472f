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
inline constexpr PakKind font_kind = pak_kind("FONT");
/// A `ShaderRecord`, then SPIR-V, then the GLSL that the author wrote.
inline constexpr PakKind shader_kind = pak_kind("SHDR");

/// Every Vulkan device has texture arrays this large.
inline constexpr int max_page_side = 4096;
inline constexpr int max_pages = 256;
/// The most sprites in a pak.
inline constexpr int max_sprites = 1'000'000;
/// The most pages that all of a pak's fonts take. The built-in font has one more.
inline constexpr int max_font_pages = 128;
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

struct ShaderRecord {
    std::uint64_t interface_id = 0;  ///< The `render::shader_interface` that it was compiled for.
    std::uint64_t spirv_words = 0;
};

}  // namespace rondo::detail
