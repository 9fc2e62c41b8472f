#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>

#include <rondo/base/text.hpp>

namespace rondo {

/// A named value for a message: `{"count", 3}` or `{"hero", name}`.
struct MessageArgument {
    enum class Kind : std::uint8_t {
        text,
        number,  ///< It is shown with the language's own signs and digits.
        marked,  ///< Another message, with marks of its own.
    };

    MessageArgument(std::string_view called, std::string_view words) : name(called), text(words) {}
    MessageArgument(std::string_view called, std::floating_point auto real)
        : name(called), text(format_text("{}", real)), kind(Kind::number) {}
    MessageArgument(std::string_view called, std::integral auto number)
        : name(called), text(format_text("{}", number)), whole(static_cast<std::int64_t>(number)), kind(Kind::number) {}

    std::string_view name;                ///< Borrowed.
    std::string text;                     ///< A number is as `{}` formats it.
    std::optional<std::int64_t> whole{};  ///< If it is an integer.
    Kind kind = Kind::text;
};

}  // namespace rondo
