#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>

#include <rondo/assets/catalog.hpp>

namespace rondo {

/// A named value for a message: `{"count", 3}` or `{"hero", name}`.
struct MessageArgument {
    MessageArgument(std::string_view called, std::string_view words) : name(called), text(words) {}
    MessageArgument(std::string_view called, std::floating_point auto real)
        : name(called), text(format_text("{}", real)) {}
    MessageArgument(std::string_view called, std::integral auto number)
        : name(called), text(format_text("{}", number)), whole(static_cast<std::int64_t>(number)) {}

    std::string_view name;                ///< Borrowed.
    std::string text;                     ///< As it is shown.
    std::optional<std::int64_t> whole{};  ///< If it is an integer. Only those choose a plural form but `other`.
};

/// A string table's message in the language in use, with its arguments filled in. A missing key is logged once, and
/// stands for itself.
[[nodiscard]] std::string localized(const Catalog& assets, HashedName key,
                                    std::initializer_list<MessageArgument> arguments = {});

/// Likewise, from a `Tick` or a `Canvas`: `localized(c, "coins", {{"count", coins}})`.
template <class Context>
    requires requires(const Context& context) { context.assets.language(); }
[[nodiscard]] std::string localized(const Context& context, HashedName key,
                                    std::initializer_list<MessageArgument> arguments = {}) {
    return localized(context.assets, key, arguments);
}

}  // namespace rondo
