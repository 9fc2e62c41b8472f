#pragma once

#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include <rondo/base/containers/stable_vector.hpp>
#include <rondo/state/reflect/struct_fields.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo {
template <class T>
class Unmanaged;
}

// Makes the table of any type that can be game state, and refuses the others with a word on what to use instead.
namespace rondo::detail {

class Blob;

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_a<Template<Args...>, Template> = true;

/// The argument of `static Type table(OwnTable)`, by which a class of the engine's makes its table itself.
struct OwnTable {};

template <class T>
void list_fields(void* sample, FieldLister& field) {
    T& value = *static_cast<T*>(sample);
    if constexpr (lists_its_fields<T>) {
        value.reflect(field);
    } else if constexpr (is_a<T, std::pair>) {
        field("first", value.first);
        field("second", value.second);
    } else if constexpr (is_a<T, std::tuple>) {
        [[maybe_unused]] int index = 0;
        std::apply([&](auto&... items) { (field(format_text("{}", index++), items), ...); }, value);
    } else {
        static_assert(false,
                      "Rondo: game state cannot have a base class. Make the base a field, and use a "
                      "std::variant where you would use virtual functions.");
    }
}

template <class T>
Expected<> set_from_text(void* value, std::string_view text) {
    auto parsed = T::from_text(text);
    if (!parsed) return fail(parsed.error());
    *static_cast<T*>(value) = *parsed;
    return {};
}

template <class T>
consteval RecordParts record_parts() {
    static_assert(std::is_default_constructible_v<T> && std::is_copy_assignable_v<T>,
                  "Rondo: game state must have a default value and be copyable. It cannot hold a reference, a "
                  "std::unique_ptr or a const field: keep the value itself, or an Id.");
    RecordParts parts{type_signature<T>(), sizeof(T), alignof(T), nullptr};
    if constexpr (requires { requires plain_struct<T> && !has_base<T>; }) {
        parts.list = list_struct<T>;
    } else {
        parts.list = list_fields<T>;
    }
    if constexpr (requires { T::from_text(std::string_view()); }) parts.from_text = set_from_text<T>;
    if constexpr (requires { requires !std::is_member_pointer_v<decltype(&T::renamed)>; }) parts.renamed = T::renamed;
    if constexpr (requires { requires !std::is_member_pointer_v<decltype(&T::saved_version)>; }) {
        static_assert(T::saved_version > 0, "Rondo: a saved_version counts from 1. A struct without one has 0.");
        static_assert(
            requires(T& value, const SavedFields& old) { value.migrate(old); },
            "Rondo: a struct with a saved_version needs `void migrate(const SavedFields& old)`.");
        parts.version = T::saved_version;
        parts.migrate = [](void* value, const SavedFields& old) { static_cast<T*>(value)->migrate(old); };
    } else {
        static_assert(
            !requires { static_cast<void (T::*)(const SavedFields&)>(&T::migrate); },
            "Rondo: migrate() runs for saves from before the struct's version. "
            "Add `static constexpr int saved_version = 1;`.");
    }
    if constexpr (requires(const T& value) { requires std::is_same_v<decltype(value.well_formed()), bool>; }) {
        parts.well_formed = [](const void* value) { return static_cast<const T*>(value)->well_formed(); };
    }
    return parts;
}

template <class T>
std::size_t count_elements(const void* value) {
    if constexpr (is_a<T, std::optional>) {
        return static_cast<const T*>(value)->has_value() ? 1 : 0;
    } else {
        return static_cast<const T*>(value)->size();
    }
}

template <class T>
void walk_elements(const void* value, RunVisitor visit) {
    const T& items = *static_cast<const T*>(value);
    if constexpr (is_a<T, std::optional>) {
        if (items) visit(&*items, 1);
    } else if constexpr (is_a<T, StableVector>) {
        for (std::size_t i = 0, size = items.size(); i < size; i += T::chunk_size)
            visit(&items[i], size - i < T::chunk_size ? size - i : T::chunk_size);
    } else if constexpr (requires { items.data(); }) {
        visit(items.data(), items.size());
    } else {
        for (const typename T::value_type& item : items) visit(&item, 1);
    }
}

template <class T, class Element>
void fill_elements(void* value, std::size_t count, ElementFiller set) {
    T& items = *static_cast<T*>(value);
    if constexpr (is_std_array<T>) {
        for (std::size_t i = 0; i < count; ++i) set(&items[i]);
    } else if constexpr (is_a<T, std::optional>) {
        if (count > 0) set(&items.emplace());
        if (count == 0 || set.drops()) items.reset();
    } else {
        items.clear();
        for (std::size_t i = 0; i < count; ++i) {
            Element item{};
            set(&item);
            if (set.drops()) continue;
            if constexpr (requires { typename T::key_type; }) {
                items.insert(std::move(item));
            } else {
                items.push_back(std::move(item));
            }
        }
    }
}

template <class T, class Element>
constexpr decltype(Type::resize) resizer() {
    if constexpr (is_a<T, std::vector> && std::is_trivially_copyable_v<Element> && sizeof(Element) <= 8 &&
                  !std::is_same_v<Element, bool>) {
        return [](void* value, std::size_t count) -> void* {
            static_cast<T*>(value)->resize(count);
            return static_cast<T*>(value)->data();
        };
    }
    return nullptr;
}

template <class T, Type::Kind Kind, class Element = T::value_type>
Type describe_container() {
    static constexpr ContainerParts parts{.kind = Kind,
                                          .size = sizeof(T),
                                          .element = type_of<Element>,
                                          .writable = Kind != Type::Kind::list ||
                                                      requires(T& items) {
                                                          requires std::is_same_v<decltype(items.front()), Element&>;
                                                      } || is_a<T, StableVector>,
                                          .count = count_elements<T>,
                                          .walk = walk_elements<T>,
                                          .fill = fill_elements<T, Element>,
                                          .resize = resizer<T, Element>()};
    return container_type(parts);
}

template <class T, std::size_t... I>
Type describe_variant(std::index_sequence<I...> /*alternatives*/) {
    Type type{.kind = Type::Kind::variant, .name = "variant", .size = sizeof(T)};
    (add_alternative(type, type_of<std::variant_alternative_t<I, T>>()), ...);
    type.count = [](const void* value) { return static_cast<const T*>(value)->index(); };
    type.walk = [](const void* value, RunVisitor visit) {
        const T* either = static_cast<const T*>(value);
        ((either->index() == I ? visit(std::get_if<I>(either), 1) : void()), ...);
    };
    type.fill = [](void* value, std::size_t index, ElementFiller set) {
        ((index == I ? set(&static_cast<T*>(value)->template emplace<I>()) : void()), ...);
    };
    return type;
}

template <class T>
Type describe() {
    using Kind = Type::Kind;
    if constexpr (std::is_same_v<T, bool>) {
        return number_type(Kind::boolean, 1, 1);
    } else if constexpr (std::is_integral_v<T>) {
        // Machines disagree on the signs and the widths of these, and each is stored alike on all.
        const bool is_wide_char = std::is_same_v<T, wchar_t>;
        const bool is_long = std::is_same_v<T, long> || std::is_same_v<T, unsigned long>;
        const bool is_signed = std::is_signed_v<T> && !std::is_same_v<T, char> && !is_wide_char;
        const std::size_t stored_size = is_long ? 8 : is_wide_char ? 4 : sizeof(T);
        return number_type(is_signed ? Kind::signed_integer : Kind::unsigned_integer, sizeof(T), stored_size);
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return number_type(Kind::real, sizeof(T), sizeof(T));
    } else if constexpr (std::is_enum_v<T>) {
        static constexpr auto runs = enumerator_runs<T>();
        return enum_type(type_signature<T>(), type_of<std::underlying_type_t<T>>(), runs.data(), runs.size());
    } else if constexpr (std::is_same_v<T, std::string>) {
        return {.kind = Kind::text, .name = "text", .size = sizeof(T)};
    } else if constexpr (std::is_same_v<T, Blob>) {
        return {.kind = Kind::blob, .name = "bytes", .size = sizeof(T)};
    } else if constexpr (requires { T::table(OwnTable()); }) {
        return T::table(OwnTable());
    } else if constexpr (is_a<T, Kept>) {
        static_assert(false,
                      "Rondo: Kept<T> is for a field of a struct. Keep the whole container: Kept<std::vector<T>>.");
    } else if constexpr (lists_its_fields<T> || plain_struct<T> || is_a<T, std::pair> || is_a<T, std::tuple>) {
        static constexpr RecordParts parts = record_parts<T>();
        return record_type(parts);
    } else if constexpr (is_a<T, ChunkedList>) {
        return chunked_list_type(type_of<typename T::value_type>);
    } else if constexpr (is_a<T, Unmanaged>) {
        return {.kind = Kind::unmanaged, .name = "Unmanaged", .size = sizeof(T)};
    } else if constexpr (is_a<T, std::variant>) {
        return describe_variant<T>(std::make_index_sequence<std::variant_size_v<T>>());
    } else if constexpr (is_a<T, std::optional>) {
        return describe_container<T, Kind::optional>();
    } else if constexpr (is_std_array<T>) {
        return array_type(describe_container<T, Kind::array>(), std::tuple_size_v<T>);
    } else if constexpr (requires { typename T::hasher; }) {
        static_assert(false,
                      "Rondo: game state cannot hold an unordered container, whose order differs between "
                      "machines. Use std::map or std::set.");
    } else if constexpr (requires { typename T::mapped_type; }) {
        return describe_container<T, Kind::map, std::pair<typename T::key_type, typename T::mapped_type>>();
    } else if constexpr (requires(T& items) { items.clear(), items.size(), sizeof(typename T::value_type); }) {
        return describe_container<T, Kind::list>();
    } else if constexpr (std::is_array_v<T>) {
        static_assert(false, "Rondo: game state cannot hold a C array. Use std::array.");
    } else if constexpr (std::is_pointer_v<T> || requires { typename T::element_type; }) {
        static_assert(false,
                      "Rondo: game state cannot hold a pointer, which means nothing in a copy or a save. Keep "
                      "an Id, an index, an AssetId or a std::string; or wrap the object in Unmanaged<T>.");
    } else if constexpr (requires(T& generator) { generator.discard(1); }) {
        static_assert(false,
                      "Rondo: game state cannot hold a generator of <random>, whose distributions differ between "
                      "libraries. Use t.rng, or keep an Rng.");
    } else if constexpr (requires { &T::operator(); }) {
        static_assert(false,
                      "Rondo: game state cannot hold a function. Keep what should happen as data: an enum, or "
                      "a struct sent through Events.");
    } else {
        static_assert(false,
                      "Rondo: cannot find this type's fields. Use a plain struct or a standard container; give "
                      "a class `void reflect(auto& field)`; or wrap it in Unmanaged<T>.");
    }
}

/// The table of `T`, made at the first call and constant ever after.
template <class T>
const Type& type_of() {
    static const Type type = describe<T>();
    return type;
}

}  // namespace rondo::detail
