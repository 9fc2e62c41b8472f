#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <rondo/base/formatters.hpp>
#include <rondo/base/name.hpp>
#include <rondo/frame/draw/draw_options.hpp>

// The arguments of `text` and `measure`: a string, the values that it formats, and options anywhere among them.
//
// A braced `{.size = 32}` has no type, so it cannot go in a parameter pack. It can go to a parameter whose type is a
// template argument that defaults to `TextOptions`. So those calls have a row of such parameters, each of which takes a
// value, takes the options, or is left as `no_text_options`. One overload then serves every order, and a mistake is
// told by an assertion here, and not by a list of candidates.
namespace rondo::detail {

/// Stands in each place that a call has left out.
inline constexpr TextOptions no_text_options{};

/// Whichever of the two is not `no_text_options`.
[[nodiscard]] const TextOptions* given_options(const TextOptions* so_far, const TextOptions& argument);
[[nodiscard]] const TextOptions* given_options(const TextOptions* so_far, const auto& /*value*/) { return so_far; }

/// The options among a call's arguments, or else the defaults.
[[nodiscard]] const TextOptions& options_among(const auto&... arguments) {
    const TextOptions* options = &no_text_options;
    ((options = given_options(options, arguments)), ...);
    return *options;
}

/// Adds `text` to `out`: as it is if there are no values, and otherwise as their format.
void append_text(std::string& out, std::string_view text, fmt::format_args values);

/// How many `{}` and `{:spec}` a format has. {fmt} would find too many as well, and say so in twenty lines.
consteval std::size_t count_fields(std::string_view format) {
    std::size_t count = 0;
    for (std::size_t at = 0; at + 1 < format.size(); ++at) {
        if (format[at] != '{') continue;
        ++at;
        if (format[at] == '}' || format[at] == ':') ++count;
    }
    return count;
}
/// Never defined: its name is the compiler's message.
void the_format_has_more_fields_than_values();

/// The format for these values, checked at compile time.
template <class... Values>
class TextFormat {
    static constexpr bool formattable = (fmt::formattable<const Values> && ...);

public:
    std::string_view text;

    /// From a literal, or another constant.
    template <text_like Constant>
    consteval TextFormat(const Constant& format) : text(as_view(format)) {
        if (count_fields(text) > sizeof...(Values)) the_format_has_more_fields_than_values();
        if constexpr (formattable) static_cast<void>(fmt::format_string<Values...>(text));
    }
    /// From `fmt::runtime`, or from a format that a game's own template has checked.
    TextFormat(fmt::runtime_format_string<> format) : text(format.str.data(), format.str.size()) {}
    template <class Checked>
        requires requires(const Checked& format) { fmt::string_view(format.get()); }
    TextFormat(const Checked& format) : text(format.get().data(), format.get().size()) {}

    template <class Char>
    TextFormat(const std::basic_string<Char>& /*format*/) {
        static_assert(false, "Rondo: values need a literal format. Write \"{} {}\", string, value.");
    }

    /// The values among a call's arguments, borrowed, as {fmt} takes them.
    template <class... Arguments>
    static auto values(const Arguments&... arguments) {
        static_assert(formattable,
                      "Rondo: one of these values cannot be formatted. Pass its fields, cast an enum, or "
                      "specialise fmt::formatter for it.");
        const void* places[sizeof...(Values)]{};
        std::size_t count = 0;
        ((std::is_same_v<Arguments, TextOptions> ? nullptr : places[count++] = std::addressof(arguments)), ...);
        return stored(places, std::make_index_sequence<sizeof...(Values)>());
    }

private:
    template <std::size_t... I>
    static auto stored(const void* const* places, std::index_sequence<I...> /*each*/) {
        if constexpr (formattable) {
            // Nothing is changed, but {fmt} does not know a named argument that is const.
            return fmt::make_format_args(*static_cast<Values*>(const_cast<void*>(places[I]))...);
        } else {
            return fmt::format_args();
        }
    }
};

/// With no values, any string, which is shown as it is.
template <>
class TextFormat<> {
public:
    std::string_view text;

    TextFormat(const char* start, std::size_t size) : text(start, size) {}
    template <class String>
        requires(!std::same_as<String, TextOptions>)
    TextFormat(const String& string) {
        if constexpr (text_like<String>) {
            text = string;
        } else if constexpr (requires { fmt::string_view(string.get()); }) {
            text = {string.get().data(), string.get().size()};
        } else {
            static_assert(false, "Rondo: this is not a string. To show a value, put a format first: \"{}\", value.");
        }
    }

    static fmt::format_args values(const auto&... /*options*/) { return {}; }
};

/// Gathers the types that are not `TextOptions`.
template <class... Values>
struct ValueTypes {
    using Format = TextFormat<Values...>;

    ValueTypes operator+(std::type_identity<TextOptions>) const;
    template <class Value>
    ValueTypes<Values..., Value> operator+(std::type_identity<Value>) const;
};

/// The type of the string in a call that has these other arguments.
template <class... Arguments>
using TextFor = decltype((ValueTypes<>() + ... + std::type_identity<Arguments>()))::Format;

}  // namespace rondo::detail
