#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#ifdef _MSC_VER
#define RONDO_SIGNATURE __FUNCSIG__
#else
#define RONDO_SIGNATURE __PRETTY_FUNCTION__
#endif

// The names of types and enumerators come from the compiler's text for a function's signature. It is taken apart at
// run time, once, because doing so at compile time is most of what makes reflection slow to build.
namespace rondo::detail {

template <class T>
constexpr const char* type_signature() {
    return RONDO_SIGNATURE;
}

template <auto... Values>
constexpr const char* values_signature() {
    return RONDO_SIGNATURE;
}

/// The type in a `type_signature`, without namespaces, enclosing classes or spaces, as all compilers spell it.
[[nodiscard]] std::string type_name_in(std::string_view signature);

/// The `count` enumerators in a `values_signature`; a value that has no name gets an empty one.
[[nodiscard]] std::vector<std::string_view> enumerators_in(std::string_view signature, int count);

template <class T>
[[nodiscard]] std::string type_name() {
    return type_name_in(type_signature<T>());
}

// GCC takes any number for an enum without a fixed type, but warns of those that its enumerators cannot make.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#endif

/// Whether an enum can hold a number. One with no fixed underlying type holds only what its enumerators' bits can.
template <class E, int Number>
concept enum_holds = Number >= static_cast<long long>(std::numeric_limits<std::underlying_type_t<E>>::min()) &&
                     (Number <= 127 || sizeof(E) > 1 || std::is_unsigned_v<std::underlying_type_t<E>>) &&
                     requires { typename std::integral_constant<E, static_cast<E>(Number)>; };

/// The first of `Number`, its half, its quarter... that the enum holds.
template <class E, int Number>
consteval int widest_held() {
    if constexpr (Number == 0 || enum_holds<E, Number>) {
        return Number;
    } else {
        return widest_held<E, Number / 2>();
    }
}

/// The names of the values from `first` on. Names are found from -16 to 255; other values are stored as numbers.
struct Enumerators {
    int first = 0;
    std::vector<std::string_view> names;
};

template <class E, int First, int... I>
constexpr const char* range_signature(std::integer_sequence<int, I...> /*places*/) {
    return values_signature<static_cast<E>(First + I)...>();
}

#if defined(__OPTIMIZE_SIZE__) && defined(__clang__)
/// How many values at the end of a `values_signature` have no name. Each is written `(Type)number`, and they are most
/// of its kilobytes, so a build for size takes the time to leave them out.
consteval int unnamed_at_end(std::string_view signature) {
    const char* text = signature.data();
    int count = 0;
    for (std::size_t end = signature.size() - 2;; ++count) {
        std::size_t at = end - 1;
        while (text[at] >= '0' && text[at] <= '9') --at;
        if (text[at] != ')' || at == end - 1) return count;
        for (int depth = 1; depth > 0; depth += text[at] == ')' ? 1 : text[at] == '(' ? -1 : 0) --at;
        if (text[at - 2] != ',') return count;  // the first is always kept
        end = at - 2;
    }
}
#else
consteval int unnamed_at_end(const char* /*signature*/) { return 0; }
#endif

template <class E>
[[nodiscard]] Enumerators enumerators_of() {
    constexpr int first = widest_held<E, -16>();
    constexpr int count = widest_held<E, 255>() - first + 1;
    constexpr int kept = count - unnamed_at_end(range_signature<E, first>(std::make_integer_sequence<int, count>()));
    constexpr const char* signature = range_signature<E, first>(std::make_integer_sequence<int, kept>());
    Enumerators found{first, enumerators_in(signature, kept)};
    found.names.resize(count);
    return found;
}

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

}  // namespace rondo::detail

#undef RONDO_SIGNATURE
