#pragma once

#include <memory>
#include <vector>

#include <rondo/assets/art/sheet.hpp>
#include <rondo/frame/draw/drawing.hpp>
#include <rondo/pak/missing_names.hpp>
#include <rondo/pak/pak.hpp>
#include <rondo/text/layout/typesetter.hpp>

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
    std::vector<Page> glyph_pages;    ///< Of an older pak's fonts. They follow page 0, the built-in font's.
    std::vector<Font> fonts;          ///< The last is the built-in one.
    std::vector<ShaderCode> shaders;  ///< In order of their hashes.
    std::vector<LoadedSheet> sheets;  ///< In order of their hashes.
    MissingNames missing;
    const Shaper* shaper = nullptr;
    std::unique_ptr<Typesetter> typesetter;

    /// The row of a sprite. A missing one is logged once, and is the placeholder.
    [[nodiscard]] std::uint32_t sprite_row(HashedName name) const;
    /// A sheet, or null.
    [[nodiscard]] const LoadedSheet* sheet(HashedName name) const;
    /// A sheet's tag. A missing one is logged once, and is null.
    [[nodiscard]] const SheetTag* tag(const LoadedSheet& sheet, HashedName name) const;
    /// The program of a shader. A missing one is logged once, and changes nothing.
    [[nodiscard]] Program program(HashedName shader) const;
    /// A font's place among `fonts`. A missing one is logged once, and is the built-in one.
    [[nodiscard]] std::size_t font_index(HashedName name) const;
    /// Sets plain text. The result may borrow it.
    [[nodiscard]] TextLayout lay_out(std::string_view text, const TextOptions& options,
                                     bool with_letters = false) const;
};

// The parts of `Art::open`.

/// Adds the page that comes next. False if it makes no sense.
[[nodiscard]] bool read_page(ByteReader& reader, std::uint32_t max_side, std::vector<Page>& pages);
/// Nothing if it is empty, or is not within its page.
[[nodiscard]] std::optional<Cut> cut_of(SpriteRecord place, std::span<const Page> pages);
/// Adds the fonts and their typesetter to `art`, and the glyphs that lie on pages to `cuts`.
[[nodiscard]] Expected<> read_fonts(const Pak& pak, ArtContents& art, std::vector<Cut>& cuts);

}  // namespace rondo::detail
