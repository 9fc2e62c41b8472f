#pragma once

#include <cstdint>

namespace rondo::detail {

/// What a player must be told about their data.
enum class Notice : std::uint8_t {
    in_use,      ///< Another window has the data folder.
    not_stored,  ///< A write has failed.
    restored,    ///< A damaged file has been replaced by its last good copy.
    damaged,     ///< Something stored cannot be read, and has no good copy.
    too_new,     ///< Something stored is for a later build.
};

}  // namespace rondo::detail
