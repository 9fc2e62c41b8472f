#pragma once

#include <string>
#include <string_view>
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

/// Not a `std::string_view`, whose name GCC would explain at the end of the text.
struct ValuesSignature {
    const char* text = nullptr;
    std::size_t size = 0;
};

template <auto... Values>
constexpr ValuesSignature values_signature() {
    return {RONDO_SIGNATURE, sizeof(RONDO_SIGNATURE) - 1};
}

template <class T>
constexpr std::size_t type_signature_size() {
    return sizeof(RONDO_SIGNATURE);
}

/// The type in a `type_signature`, without namespaces, enclosing classes or spaces, as all compilers spell it. A `long`
/// among its arguments is named as an integer of `long_size` bytes.
[[nodiscard]] std::string type_name_in(std::string_view signature, std::size_t long_size = 8);

/// The `count` enumerators in a `values_signature`; a value that has no name gets an empty one.
[[nodiscard]] std::vector<std::string_view> enumerators_in(std::string_view signature, int count);

template <class T>
[[nodiscard]] std::string type_name() {
    return type_name_in(type_signature<T>());
}

}  // namespace rondo::detail

#undef RONDO_SIGNATURE
