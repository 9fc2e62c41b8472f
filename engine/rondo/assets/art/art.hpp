#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include <rondo/assets/art/sprite_slice.hpp>
#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/frame/draw/draw_options.hpp>
#include <rondo/text/text_arguments.hpp>

namespace rondo {

class Art;

namespace detail {
class Pak;
struct ArtContents;

/// See assets/art/art_contents.hpp.
const ArtContents& contents_of(const Art& art);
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
    /// The width of a text's widest line and the height of all its lines. It takes what `text` does after the position.
    template <class A = TextOptions, class B = TextOptions, class C = TextOptions, class D = TextOptions,
              class E = TextOptions, class F = TextOptions, class G = TextOptions, class H = TextOptions, class... More>
    [[nodiscard]] Vec2 measure(detail::TextFor<A, B, C, D, E, F, G, H, More...> string,
                               const A& a = detail::no_text_options, const B& b = detail::no_text_options,
                               const C& c = detail::no_text_options, const D& d = detail::no_text_options,
                               const E& e = detail::no_text_options, const F& f = detail::no_text_options,
                               const G& g = detail::no_text_options, const H& h = detail::no_text_options,
                               const More&... more) const {
        return measure_text(string.text, string.values(a, b, c, d, e, f, g, h, more...),
                            detail::options_among(a, b, c, d, e, f, g, h, more...));
    }
    /// Likewise, with the options first.
    template <class... Values>
    [[nodiscard]] Vec2 measure(const TextOptions& options, detail::TextFor<Values...> string,
                               const Values&... values) const {
        return measure_text(string.text, string.values(values...), detail::options_among(options, values...));
    }

private:
    friend const detail::ArtContents& detail::contents_of(const Art& art);

    explicit Art(std::shared_ptr<const detail::ArtContents> contents) : contents_(std::move(contents)) {}
    [[nodiscard]] Vec2 measure_text(std::string_view format, fmt::format_args values, const TextOptions& options) const;

    std::shared_ptr<const detail::ArtContents> contents_;
};

}  // namespace rondo
