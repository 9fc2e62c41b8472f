#pragma once

// Refuses an enum that has an enumerator which enum_search.hpp did not find, since a save could hold only its number,
// and that means something else once the enum is edited. Only the compiler knows every enumerator, and it tells of them
// in one way alone: by its warning for a `switch` that leaves one out, which is made an error here.

#ifndef __GNUC__

namespace rondo::detail::enum_search {

/// MSVC has no ranges of cases.
template <class E, E... Ends>
consteval void refuse_others(E /*any*/) {}

}  // namespace rondo::detail::enum_search

#else

#pragma GCC system_header
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wswitch-bool"
#pragma GCC diagnostic ignored "-Wswitch-default"
#pragma GCC diagnostic ignored "-Wswitch-enum"
#pragma GCC diagnostic error "-Wswitch"

// A line marker takes what follows out of the system headers, where an installed Rondo lies and warnings are dropped.
// Its name starts each error's line, so it is the remedy; in angle brackets, so that no tool looks for such a file.
// clang-format off
# 1 "<Rondo: cannot find this enumerator to save it by name. List it after its enum: constexpr auto enumerators(Item) { return std::array{Item::sword}; }>"
// clang-format on
namespace rondo::detail::enum_search {

/// Compiles only if the enum has no enumerator.
template <class E>
consteval void refuse_others(E any) {
    switch (any) {}
}

/// Compiles only if every enumerator lies from `First` to `Last`.
template <class E, E First, E Last>
consteval void refuse_others(E any) {
    switch (any) {
        case First ... Last:
            break;
    }
}

/// Likewise, and none between `Before` and `After`.
template <class E, E First, E Before, E After, E Last>
consteval void refuse_others(E any) {
    switch (any) {
        case First ... Before:
        case After ... Last:
            break;
    }
}

}  // namespace rondo::detail::enum_search

#pragma GCC diagnostic pop

#endif
