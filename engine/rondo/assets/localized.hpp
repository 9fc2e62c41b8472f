#pragma once

#include <initializer_list>
#include <string>

#include <rondo/assets/catalog.hpp>
#include <rondo/assets/phrase.hpp>
#include <rondo/text/message_argument.hpp>

namespace rondo {

/// A string table's message in the language in use, with its arguments filled in. A missing key is logged once, and
/// stands for itself. For words that the state keeps, see `phrase`.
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
