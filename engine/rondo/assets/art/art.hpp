#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include <rondo/assets/art/sprite_slice.hpp>
#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/frame/draw/draw_options.hpp>

namespace rondo {

namespace detail {
class Pak;
struct ArtContents;
}  // namespace detail

/// The pictures and fonts of a pak, read-only. Copies share them. Its answers are the same on every machine, so a tick
/// may use them.
class Art {
public:
    /// The built-in font, shapes and the placeholder alone.
    Art();

    /// Reads and checks a pak's art.
    [[nodiscard]] static Expected<Art> open(const detail::Pak& pak);

    /// Whether there is such a picture.
    [[nodiscard]] bool has_sprite(HashedName name) const;
    /// A picture's size in pixels. A missing one is logged once, and has the placeholder's 16 by 16.
    [[nodiscard]] Vec2i sprite_size(HashedName name) const;
    /// How many frames a sheet has; 1 for any other name.
    [[nodiscard]] int frame_count(HashedName sheet) const;
    /// The sprite of a sheet's frame, counted from 0 and round again past the last. Any other name gives itself.
    [[nodiscard]] AssetId frame(HashedName sheet, int number) const;
    /// A sheet's slice in a frame, counted likewise; nothing if it is hidden or missing. A wrong name is logged once.
    [[nodiscard]] std::optional<SpriteSlice> slice(HashedName sheet, HashedName name, int frame = 0) const;
    /// The width of a text's widest line and the height of all its lines, as `text` would draw it.
    [[nodiscard]] Vec2 measure(std::string_view text, const TextOptions& options = {}) const;

    /// For the engine; see assets/art/art_contents.hpp.
    [[nodiscard]] const detail::ArtContents& contents() const { return *contents_; }

private:
    explicit Art(std::shared_ptr<const detail::ArtContents> contents) : contents_(std::move(contents)) {}

    std::shared_ptr<const detail::ArtContents> contents_;
};

}  // namespace rondo
