#pragma once

#include "cook/atlas.hpp"

namespace rondo::cook {

/// A `.yarn` file that has parsed, on its way to `add_dialogue`. No pak holds one.
inline constexpr detail::PakKind yarn_source_kind = detail::pak_kind("YSRC");

/// `.yarn` files. It finds the mistakes of one file alone, and offers its lines as translations with no language.
extern const Importer dialogue;

/// Compiles all the `.yarn` files among these as one story, and adds that and its lines' string table to a pak. Gives
/// the mistakes that it finds.
[[nodiscard]] std::vector<Error> add_dialogue(std::span<const Cooked* const> sources, const LinkOptions& options,
                                              detail::PakWriter& pak);

}  // namespace rondo::cook
