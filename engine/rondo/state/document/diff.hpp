#pragma once

#include <string>
#include <vector>

#include <rondo/state/document/document.hpp>
#include <rondo/state/reflect/type.hpp>

// Finds the fields that matter when a run goes wrong. Paths read as C++ does: `Cave.enemies[3].body.vel.x`.
namespace rondo::detail {

/// Where two documents differ.
struct Differences {
    std::vector<std::string> lines;  ///< The first few, as `Cave.score: 12 != 13`.
    std::size_t count = 0;           ///< Of them all.
};

/// Adds the differences between two documents, and keeps at most `most` lines. `name` starts each path.
void diff(const Document& a, const Document& b, std::string_view name, std::size_t most, Differences& found);
/// Likewise, where null stands for a side that has nothing at that path.
void diff(const Document* a, const Document* b, std::string_view name, std::size_t most, Differences& found);

/// What a path gains at a field or an alternative. A pool's values are shown as the pool's own: `enemies[3]`.
[[nodiscard]] std::string path_step(const Type& owner, std::string_view field);

}  // namespace rondo::detail
