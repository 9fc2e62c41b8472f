#pragma once

#include <cstdint>
#include <string>

namespace rondo {

class Catalog;

namespace detail {

struct Companions;

/// What two programs must share to play one match. It is the same for every target that a game is built for.
struct GameIdentity {
    std::string engine{};       ///< Rondo's version.
    std::uint64_t sources = 0;  ///< Of the project's code, by `rondo checksum`; 0 unless `rondo_add_game` built it.
    std::uint64_t assets = 0;   ///< Of the pak, as it is now.

    bool operator==(const GameIdentity&) const = default;
};

[[nodiscard]] GameIdentity identity_of(const Companions& companions, const Catalog& assets);

}  // namespace detail

}  // namespace rondo
