#pragma once

#include <rondo/kit/map/tile_map.hpp>

// A map's entry in a pak; docs/formats.md gives the layout. Errors give only the cause.
namespace rondo::detail {

/// The reverse of `decode_map`, which checks each number and index so that no use of a map need. It checks them too.
[[nodiscard]] Expected<Bytes> encode_map(const TileMap& map);

/// Sets a default `map`, whose table is `type`, from an entry of pak format 1. It checks only the entry's length.
[[nodiscard]] bool read_version_1_map(ByteView entry, const Type& type, TileMap& map);

}  // namespace rondo::detail
