#pragma once

#include <type_traits>
#include <variant>

namespace rondo::detail {

/// In this class a name of `Decoy` is ambiguous exactly if `T` has it too: as a template, an overload set or otherwise.
template <class T, class Decoy>
struct NameProbe : std::conditional_t<std::is_final_v<T>, std::monostate, T>, Decoy {};

}  // namespace rondo::detail

// Defines a struct that stands for a hook: `declared_by<T>` says whether T has a function of that name, whatever its
// signature, and `call` calls it. A macro, because C++ cannot pass the name of a member in any other way.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RONDO_DETAIL_HOOK(Hook, name)                                              \
    struct Hook {                                                                  \
        struct Decoy {                                                             \
            int name;                                                              \
        };                                                                         \
        template <class T> \
        static constexpr bool declared_by = \
            (requires { &T::name; } || !requires { &NameProbe<T, Decoy>::name; }) && \
            !requires { requires std::is_member_object_pointer_v<decltype(&T::name)>; };                                                       \
        template <class T, class... Args>                                          \
        static auto call(T& self, Args&... args) -> decltype(self.name(args...)) { \
            return self.name(args...);                                             \
        }                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
