#pragma once

#include <string>

#include <rondo/base/error.hpp>

namespace test {

/// Writes, replaces, lists, reads and deletes files in FOLDER/Zoë/игра/日本, and leaves `сейв.save` there.
[[nodiscard]] rondo::Expected<> try_foreign_names(const std::string& folder);

}  // namespace test
