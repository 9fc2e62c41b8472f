#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <rondo/hunt/reach/state_values.hpp>

namespace rondo::detail::hunt {

/// A way into a game's state, such as `Cave.enemies[].health`. It leads to any number of values.
class FieldPath {
public:
    /// Begins at a scene or a shared value. The error has the nearest names, as do those of the others.
    [[nodiscard]] static Expected<FieldPath> at(std::string_view root, std::span<const Type* const> roots);

    /// Goes on to a field, to an alternative, or to a container's `size`.
    [[nodiscard]] Expected<> add_name(std::string_view name);
    /// Goes on to one element, or to each.
    [[nodiscard]] Expected<> add_element(std::optional<std::uint64_t> index);
    /// Goes on to what a map has under a text, an enumerator or a number.
    [[nodiscard]] Expected<> add_key(std::string_view key);
    /// Goes on into an optional, so that the path leads nowhere if that is empty.
    void open_optionals();
    /// Goes on to the size of a container, if it has come to one.
    void count_elements();

    [[nodiscard]] const Type& type() const { return *type_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    /// A few of the paths that go on from it, for a message.
    [[nodiscard]] std::string some_parts() const;
    /// Visits the values that it leads to.
    void visit(std::span<const StateValue> state, Callback<const void*> each) const;

private:
    struct Step {
        enum class Kind : std::uint8_t { field, alternative, element, key, size };

        Kind kind = Kind::field;
        const Type* owner = nullptr;
        std::optional<std::uint64_t> index{};
        std::string key{};
    };

    void follow(std::size_t step, const std::byte* value, Callback<const void*> each) const;
    void follow_elements(std::size_t step, const std::byte* value, Callback<const void*> each) const;

    const Type* root_ = nullptr;
    const Type* type_ = nullptr;
    std::vector<Step> steps_;
    std::string text_;
};

/// The few of `names` that are nearest to a misspelt one, as a list for a message. Only their last parts are compared.
[[nodiscard]] std::string nearest_names(std::string_view wrong, std::span<const std::string> names);

}  // namespace rondo::detail::hunt
