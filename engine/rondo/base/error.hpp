#pragma once

#include <expected>
#include <string>

#include <rondo/base/text.hpp>

namespace rondo {

/// What went wrong outside the program, as one line that names the file, the cause and the remedy.
struct Error {
    std::string message;
};

/// A value, or the reason why there is none.
template <class T = void>
using Expected = std::expected<T, Error>;

/// The failed `Expected` with this message: `return fail("{}: is empty", path);`.
template <class... Args>
[[nodiscard]] std::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return std::unexpected(Error{detail::vformat_text(format.get(), fmt::make_format_args(args...))});
}

/// Passes on the error of another `Expected`: `if (!file) return fail(file.error());`.
[[nodiscard]] inline std::unexpected<Error> fail(Error error) { return std::unexpected(std::move(error)); }

/// Prints the error and ends the process with status 1: for a bad file met where no caller can take an error.
[[noreturn]] void exit_with(const Error& error);

namespace detail {
[[noreturn]] void assertion_failed(const char* file, int line, fmt::string_view format, fmt::format_args args);

// The arguments are copies, so that a passing assertion in a hot loop forces none of them into memory.
template <class... Args>
[[noreturn]] void assertion_failed(const char* file, int line, fmt::format_string<Args&...> format, Args... args) {
    assertion_failed(file, line, format.get(), fmt::format_args(fmt::make_format_args(args...)));
}

}  // namespace detail

}  // namespace rondo

/// Stops at a programmer's mistake, in every build. The message is a format and its arguments, and gives the remedy.
#define RONDO_ASSERT(condition, ...) \
    ((condition) ? static_cast<void>(0) : ::rondo::detail::assertion_failed(__FILE__, __LINE__, __VA_ARGS__))
