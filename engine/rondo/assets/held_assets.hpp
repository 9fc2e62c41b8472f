#pragma once

#include <string>
#include <vector>

#include <rondo/pak/pak.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo {
class Catalog;
}

// An `AssetId` is stored as a hash. So a stored value carries the names of its assets, by which a build with other
// assets can say what has gone.
namespace rondo::detail {

/// What the `AssetId`s of one value named when it was stored. These names are the format of saves.
struct HeldAssets {
    struct Asset {
        std::string name{};
        std::uint32_t kind = 0;  ///< A `PakKind`. A name that several kinds have is listed for each.
        std::string field{};     ///< The first that holds it, such as `Level.doors[2].to`.
    };

    std::uint64_t pak = 0;  ///< Its identity; 0 in a save that carries no names.
    std::vector<Asset> assets{};
    Blob more{};  ///< Those of its long chunked lists, packed. They are sought in the background.
};

/// To store beside a value. It visits only the parts of the value that can hold an `AssetId`.
[[nodiscard]] HeldAssets held_assets(const Type& type, const void* value, const Pak& pak);

/// Gives each `AssetId` with a former name the present one, unless something else still has the old name.
void follow_renames(const Type& type, void* value, const Pak& pak);

/// Follows renames in a value that was stored with another pak, and gives a line for each asset that it names and that
/// has gone. If one is data or a map, which a game cannot do without, the error has those lines instead.
[[nodiscard]] Expected<std::vector<std::string>> adopt_assets(const Type& type, void* value, const HeldAssets& held,
                                                              const Catalog& assets);

/// The same lines or error for a value whose type is not known yet, by the fields that it was stored with.
[[nodiscard]] Expected<std::vector<std::string>> check_assets(const HeldAssets& held, const Pak& pak);

}  // namespace rondo::detail
