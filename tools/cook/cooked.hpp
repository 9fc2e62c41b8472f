#pragma once

#include <map>

#include <rondo/pak/pak_writer.hpp>

#include "cook/importer.hpp"

namespace rondo::cook {

/// How hard to compress; these are libdeflate's levels.
enum class Effort : std::uint8_t { none = 0, quick = 1, full = 6 };

/// Deflates contents, or keeps them as they are if that saves less than a sixteenth: those are then used in place.
[[nodiscard]] detail::PakBlob compressed(Bytes contents, Effort effort);
/// The reverse of `compressed`.
[[nodiscard]] Bytes contents_of(const detail::PakBlob& blob);

/// A source's products in the form that is kept between cooks: compressed, so that all of a game's fit in memory.
struct Cooked {
    struct Entry {
        detail::PakKind kind{};
        std::string name;
        detail::PakBlob blob;
    };
    struct Picture {
        std::string name;
        Vec2i size{};
        detail::PakBlob pixels;
    };

    Products about;  ///< All but the entries and the pictures.
    std::vector<Entry> entries{};
    std::vector<Picture> pictures{};
    std::uint64_t recipe = 0;  ///< A checksum of what the importer was told; 0 if it must be imported again.

    [[nodiscard]] static Cooked from(Products products, Effort effort);
};

/// Finished pages of the atlas, by a checksum of what is on them and where.
using CookedPages = std::map<std::uint64_t, detail::PakBlob>;

}  // namespace rondo::cook
