#pragma once

#include <span>
#include <string>
#include <vector>

#include <rondo/text/message_argument.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo::detail {

struct FilledMessage {
    std::string text;
    std::string_view lacking;  ///< An argument that it needed and was not given. It is shown as `{name}`.
};

struct FillOptions {
    bool for_marks = false;  ///< Whether to set the arguments apart, so that `read_marks` finds no marks in them.
    int branch = -1;         ///< If not negative, each choice takes this branch, or else its last.
};

/// Fills in a message of ICU's MessageFormat: `{name}`, `{n, number}`, `{n, plural, ...}` and `{name, select, ...}`. It
/// reads every branch, so whether it fails does not depend on the arguments. The error gives the cause and the remedy.
[[nodiscard]] Expected<FilledMessage> fill_message(const Message& message, std::span<const MessageArgument> arguments,
                                                   const FillOptions& options = {});

/// How a message uses an argument.
struct ArgumentUse {
    std::string_view name;
    bool shown = false;  ///< Whether it is printed, as `{name}` or `#`, and does not only choose a branch.
};

/// The arguments of a message in all of its branches, each once.
[[nodiscard]] std::vector<ArgumentUse> arguments_of(const Message& message);

}  // namespace rondo::detail
