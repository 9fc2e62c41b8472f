#pragma once

#include <array>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include <rondo/state/reflect/type.hpp>

// Clang has C++26's packs in structured bindings, which take a struct apart in a tenth of the time that Boost.PFR does.
#if defined(__clang__) && __clang_major__ >= 22
#define RONDO_BINDING_PACKS
#else
#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>
#endif

// Finds the fields of a plain struct, and their names.
namespace rondo::detail {

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t N>
inline constexpr bool is_std_array<std::array<T, N>> = true;

template <class T>
concept lists_its_fields = requires(T& value, FieldLister& field) { value.reflect(field); };

/// A struct whose fields the compiler finds.
template <class T>
concept plain_struct = std::is_aggregate_v<T> && std::is_class_v<T> && !is_std_array<T> && !lists_its_fields<T>;

template <class T>
struct AnyBaseOf {
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    operator Base() const;
};

// A first field that can be made from anything at all would take an `AnyBaseOf` too.
template <class T>
concept has_base = requires { T{AnyBaseOf<T>{}}; } && !requires { T{AnyBaseOf<void>{}}; };

#ifdef RONDO_BINDING_PACKS

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
#pragma clang diagnostic ignored "-Wundefined-internal"
#pragma clang diagnostic ignored "-Wundefined-var-template"

/// It has linkage even where `T`, being local to a function, has none.
template <class T>
struct Unborn {
    T value;
};
/// Never defined. The compiler's text for the address of one of its fields ends in that field's name.
template <class T>
extern const Unborn<T> unborn;

template <class T>
consteval ValuesSignature field_names() {
    auto& [... fields] = unborn<T>.value;
    return values_signature<&fields...>();
}

/// Calls `visit(&field)` for each field.
template <class T>
void each_field(T& value, auto& visit) {
    auto& [... fields] = value;
    (visit(&fields), ...);
}

/// Tells `field` of each, with its name. `sample` is a `T`.
template <class T>
void list_struct(void* sample, FieldLister& field) {
    auto& [... fields] = *static_cast<T*>(sample);
    static_assert(sizeof...(fields) <= 200,
                  "Rondo: a struct may have 200 fields. Group some in a struct of their own.");
    static constexpr ValuesSignature names = field_names<T>();
    static constexpr FieldKind kinds[] = {field_kind<decltype(fields)>..., {}};
    const void* const places[] = {&fields..., nullptr};
    field.add_all(names, kinds, places, sizeof...(fields));
}

#pragma clang diagnostic pop

#else

template <std::size_t>
struct AnyField {
    // Never called, but Clang wants a body once a constexpr constructor, such as an optional's, has taken it.
    template <class Field>
    operator Field&() const&& {
        std::unreachable();
    }
};

// Braces spread a list of values over the elements of a C array, and parentheses do not.
template <class T, std::size_t... I>
consteval bool has_c_array(std::index_sequence<I...> /*fields*/) {
    return requires { T{AnyField<I>{}...}; } && !requires { T(AnyField<I>{}...); };
}

template <class T>
using FieldPlaces = std::make_index_sequence<boost::pfr::tuple_size_v<T>>;

template <class T>
void each_field(T& value, auto& visit) {
    if constexpr (!has_c_array<T>(FieldPlaces<T>())) {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            (visit(&boost::pfr::get<I>(value)), ...);
        }(FieldPlaces<T>());
    }
}

/// As `FieldLister::expect` takes them. An address for each name would be several kilobytes of a site's download.
template <std::size_t Size>
consteval std::array<char, Size> joined_names(std::initializer_list<std::string_view> names) {
    std::array<char, Size> text{};
    char* out = text.data();
    for (const std::string_view name : names) out += name.copy(out, name.size()) + 1;
    return text;
}

template <class T>
void list_struct(void* sample, FieldLister& field) {
    [[maybe_unused]] T& value = *static_cast<T*>(sample);
    if constexpr (has_c_array<T>(FieldPlaces<T>())) {
        static_assert(false, "Rondo: game state cannot hold a C array. Use std::array.");
    } else {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            constexpr std::size_t size = (1 + ... + (boost::pfr::get_name<I, T>().size() + 1));
            static constexpr auto names = joined_names<size>({boost::pfr::get_name<I, T>()...});
            field.expect(names.data());
            (field.next(boost::pfr::get<I>(value)), ...);
        }(FieldPlaces<T>());
    }
}

#endif

}  // namespace rondo::detail

#undef RONDO_BINDING_PACKS
