#pragma once

#include <string_view>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace rondo::detail {

inline constexpr std::string_view save_magic = "RONDOSAV";
inline constexpr std::string_view recording_magic = "RONDOREC";

/// Reads the magic and the version that a save or a recording starts with.
[[nodiscard]] Expected<> read_file_start(ByteReader& in, std::string_view magic, std::uint32_t newest,
                                         std::string_view path);

}  // namespace rondo::detail
