#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rondo {

/// A name that older saves still use: `static constexpr Renamed renamed[] = {{"hp", "health"}};`. A struct's list
/// covers its own name, and each field, enumerator, alternative and kind of entity inside it, at any depth.
struct Renamed {
    std::string_view from;
    std::string_view to;
};

namespace detail {

/// The names of an enum's values, today's or a save's. A value is the 64 bits that `integer_at` gives.
struct Enumerators {
    std::vector<std::int64_t> values{};     ///< Ascending.
    std::vector<std::string_view> names{};  ///< One for each value.

    /// What a text stands for.
    struct Parsed {
        std::int64_t value = 0;
        std::vector<std::string_view> unknown{};  ///< The flags in it that the enum lacks, which `value` leaves out.
    };

    [[nodiscard]] bool empty() const { return values.empty(); }
    /// A value's name; empty if it has none.
    [[nodiscard]] std::string_view name_of(std::int64_t value) const;
    /// A value's name, or else its flags as `burning|frozen`; empty if it is only a number. `width` is in bytes.
    [[nodiscard]] std::string text_of(std::int64_t value, std::size_t width) const;
    /// The reverse; nothing if no name in it is known. Of two renames of one name, the later counts.
    [[nodiscard]] std::optional<Parsed> parse(std::string_view text, std::size_t width,
                                              std::span<const Renamed> renames) const;

    friend bool operator==(const Enumerators&, const Enumerators&) = default;
};

}  // namespace detail

}  // namespace rondo
