#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rondo::detail {

/// What the outside tells a tick of its assets. Timing decides when, so it is input.
struct AssetInput {
    std::vector<std::uint64_t> loaded{};  ///< The groups that have just become ready, by the hashes of their names.
    std::uint64_t reloaded = 0;           ///< The identity of a pak that now replaces the game's, or 0.
    std::string language{};               ///< The tags that the player prefers, best first, with commas between.
};

/// How often one scene has asked for a group, and not released it.
struct GroupHold {
    std::uint64_t group = 0;
    std::uint32_t count = 0;
};

/// What a game's `Catalog` shows of its pak. It is state, so it is right after any load or seek.
struct AssetState {
    std::vector<std::uint64_t> groups{};  ///< That are loaded, in order.
    std::string language{};               ///< One that the string tables have; empty if there are none.
    std::uint32_t reloads = 0;

    friend bool operator==(const AssetState&, const AssetState&) = default;
};

}  // namespace rondo::detail
