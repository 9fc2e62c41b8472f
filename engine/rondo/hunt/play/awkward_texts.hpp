#pragma once

#include <array>
#include <string_view>

namespace rondo::detail::hunt {

/// What the hunt types besides letters and the game's own words, since games often mishandle these.
inline constexpr std::array<std::string_view, 8> awkward_texts{"Zoë", "日本語",      "😀",  "a b",
                                                               "-1",  "99999999999", "{0}", "%s"};

}  // namespace rondo::detail::hunt
