#pragma once

#include <map>
#include <string>

#include <rondo/text/string_tables.hpp>

namespace rondo::cook {

/// The messages of one language, by the hashes of their keys.
using StringSheet = std::map<std::uint64_t, std::string>;

/// As an entry of `strings_kind`.
[[nodiscard]] Bytes strings_entry(const StringSheet& messages);

}  // namespace rondo::cook
