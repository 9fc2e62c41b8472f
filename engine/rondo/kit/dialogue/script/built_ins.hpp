#pragma once

#include <span>

#include <rondo/base/error.hpp>
#include <rondo/kit/dialogue/dialogue_value.hpp>

namespace rondo::detail {

class StoryEvaluator;

/// A function that every story may call. A type is a letter: `b` for a bool, `n` for a number, `s` for a string, and
/// `?` for any.
struct BuiltIn {
    std::string_view name;
    std::string_view parameters;
    char result;
    DialogueValue (*call)(StoryEvaluator& evaluator, std::span<const DialogueValue> arguments);

    [[nodiscard]] bool takes(std::span<const DialogueValue> arguments) const;
};

/// By its name, or null.
[[nodiscard]] const BuiltIn* find_built_in(std::string_view name);

/// Yarn's `format`, whose patterns are .NET's: `{0}`, `{0,6}`, `{0:F2}`, and likewise N, D, P and a picture such as
/// `#,##0.0#`. The error does not depend on the number.
[[nodiscard]] Expected<std::string> format_value(std::string_view pattern, const DialogueValue& value);

}  // namespace rondo::detail
