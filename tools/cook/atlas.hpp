#pragma once

#include <span>

#include "cook/cooked.hpp"

namespace rondo::cook {

/// The most pixels that a game's pictures may have: 1 GiB of texture.
inline constexpr std::int64_t max_atlas_pixels = std::int64_t{1} << 28;

/// A picture that is to be a sprite.
struct AtlasSprite {
    const Source* source = nullptr;
    const Cooked::Picture* picture = nullptr;
    std::string_view group{};
    bool nearest = false;
};

/// How to finish a pak.
struct LinkOptions {
    Effort effort = Effort::none;
    int jobs = 0;                  ///< See `in_parallel`.
    CookedPages* pages = nullptr;  ///< If given, it spares the pages that it has, and is left with those in use.
    std::string language{};        ///< The one that stands in for the others, if the manifest names it.
    std::vector<std::string>* notes = nullptr;  ///< If given, it gets those that only all the files together show.
    bool pseudo_language = false;
};

/// Lays out each group's sprites on premultiplied, padded pages of its own, and adds both to the pak.
[[nodiscard]] Expected<> add_atlas(std::span<const AtlasSprite> sprites, const LinkOptions& options,
                                   detail::PakWriter& pak);

/// The error for a source whose pictures pass the limits.
[[nodiscard]] Error too_many_pictures(const Source& source);

}  // namespace rondo::cook
