#pragma once

#include <span>
#include <string>

#include <rondo/assets/string_tables.hpp>
#include <rondo/kit/localized.hpp>

namespace rondo::detail {

struct FilledMessage {
    std::string text;
    std::string_view lacking;  ///< An argument that it needed and was not given. It is shown as `{name}`.
};

/// Fills in a message of ICU's MessageFormat: `{name}`, `{n, plural, ...}` and `{name, select, ...}`. It reads every
/// branch, so whether it fails does not depend on the arguments. The error gives the cause and the remedy.
[[nodiscard]] Expected<FilledMessage> fill_message(const Message& message, std::span<const MessageArgument> arguments);

}  // namespace rondo::detail
