#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <rondo/base/error.hpp>

#include "cook/source.hpp"

namespace rondo::cook {

/// What a reference turned out to mean.
struct Found {
    Source source;
    bool by_tail = false;  ///< Whether the path was absolute, and this is the asset whose own path ends as it does.
};

/// Follows a path that an editor wrote into `from`, a file under `root`. Adds all that the answer rests on to `seen`.
[[nodiscard]] Expected<Found> find_reference(const std::string& root, const Source& from, std::string_view reference,
                                             std::vector<Dependency>& seen);

}  // namespace rondo::cook
