#pragma once

#include <memory>
#include <vector>

#include <rondo/assets/art/sheet.hpp>
#include <rondo/frame/draw/drawing.hpp>
#include <rondo/pak/missing_names.hpp>
#include <rondo/pak/pak.hpp>
#include <rondo/text/font.hpp>
#include <rondo/text/text_layout.hpp>

namespace rondo::detail {

/// A page of a texture array: rows of RGBA from the top, borrowed.
struct Page {
    Vec2i size;
    ByteView pixels;
};

/// A game's own fragment shader, for both back ends, borrowed.
struct ShaderCode {
    std::uint64_t hash;
    std::string_view name;
    std::string_view source;  ///< As its author wrote it.
    std::span<const std::uint32_t> spirv;
    std::uint64_t interface_id;  ///< See `ShaderRecord`.
};

/// What an `Art` holds, for the painter and the renderer.
struct ArtContents {
    Pak pak;  ///< Keeps the borrowed bytes alive.
    std::shared_ptr<const SpriteTable> sprites;
    std::vector<Page> pages;          ///< Of the atlas.
    std::vector<Page> glyph_pages;    ///< Of the cooked fonts. They follow page 0, the built-in font's.
    std::vector<Font> fonts;          ///< The last is the built-in one.
    std::vector<ShaderCode> shaders;  ///< In order of their hashes.
    std::vector<LoadedSheet> sheets;  ///< In order of their hashes.
    MissingNames missing;

    /// The row of a sprite. A missing one is logged once, and is the placeholder.
    [[nodiscard]] std::uint32_t sprite_row(HashedName name) const;
    /// A sheet, or null.
    [[nodiscard]] const LoadedSheet* sheet(HashedName name) const;
    /// A sheet's tag. A missing one is logged once, and is null.
    [[nodiscard]] const SheetTag* tag(const LoadedSheet& sheet, HashedName name) const;
    /// The program of a shader. A missing one is logged once, and changes nothing.
    [[nodiscard]] Program program(HashedName shader) const;
    /// What sets text with these options. A missing font is logged once, and is the built-in one.
    [[nodiscard]] TextLayout layout(const TextOptions& options) const;
};

}  // namespace rondo::detail
