#pragma once

#include <span>

#include <rondo/text/marks.hpp>

#include "cook/cooked.hpp"
#include "cook/former_names.hpp"

namespace rondo::cook {

/// The marks of rich text in the branches of a string, or of a line of dialogue. The error is their first mistake.
[[nodiscard]] Expected<std::vector<detail::TextMark>> marks_in(const Products::Translation& string,
                                                               std::string_view language);

/// Notes each `[icon]` and `[font]` that names no asset, with the first row that has it.
void note_unknown_mark_names(std::span<const Cooked* const> sources, const Renames& renames, std::string_view stand_in,
                             std::vector<std::string>& notes);

}  // namespace rondo::cook
