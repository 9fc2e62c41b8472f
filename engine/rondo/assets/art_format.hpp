#pragma once

#include <cstdint>

#include <rondo/assets/pak.hpp>

// The pak entries that hold art, as the cooker writes them and `Art` reads them. docs/drawing.md describes them.
namespace rondo::detail {

/// An atlas page, named by its number from 0: a `PageRecord`, then rows of premultiplied RGBA from the top.
inline constexpr PakKind page_kind = pak_kind("PAGE");
/// A `SpriteRecord`.
inline constexpr PakKind sprite_kind = pak_kind("SPRT");
/// A `ShaderRecord`, then SPIR-V, then the GLSL that the author wrote.
inline constexpr PakKind shader_kind = pak_kind("SHDR");

/// Every Vulkan device has texture arrays this large.
inline constexpr int max_page_side = 4096;
inline constexpr int max_pages = 256;
/// The most sprites in a pak.
inline constexpr int max_sprites = 1'000'000;
inline constexpr int max_shaders = 1024;

struct PageRecord {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

struct SpriteRecord {
    std::uint16_t page = 0;
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
};

struct ShaderRecord {
    std::uint64_t wrapping = 0;  ///< The checksum of the engine's GLSL that it was compiled with.
    std::uint64_t spirv_words = 0;
};

}  // namespace rondo::detail
