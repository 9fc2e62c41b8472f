#pragma once

#include <variant>

#include <rondo/hunt/reach/field_path.hpp>

namespace rondo::detail::hunt {

/// What `--reach` looks for: `Level.won == true && Level.hero.lives > 1`. docs/hunting.md gives the language.
struct Condition {
    static constexpr std::size_t max_size = 4096;
    static constexpr int max_depth = 32;

    enum class Kind : std::uint8_t { all, any, none, truth, equal, unequal, less, at_most, more, at_least };
    /// A `long double` holds any field's number exactly.
    using Operand = std::variant<long double, std::string, FieldPath>;

    Kind kind = Kind::all;
    std::vector<Condition> parts{};  ///< Of the first three kinds.
    Operand left{};                  ///< Of the others.
    Operand right{};

    /// Checks each path against the types of a game's scenes and shared values. The error gives only the cause.
    [[nodiscard]] static Expected<Condition> parse(std::string_view text, std::span<const Type* const> roots);

    /// 0 if it holds, and otherwise the larger the further its numbers are from that.
    [[nodiscard]] double distance(std::span<const StateValue> state) const;
};

/// Whether a comparison reads this type as a number, as it does an enum, a `Duration` and an `AssetId`.
[[nodiscard]] bool is_number(const Type& type);

}  // namespace rondo::detail::hunt
