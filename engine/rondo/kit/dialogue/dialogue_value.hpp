#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace rondo {

/// What a dialogue's variable holds: a bool, a number or a string.
class DialogueValue {
public:
    enum class Kind : std::uint8_t { boolean, number, string };

    /// Is false.
    DialogueValue() = default;
    DialogueValue(std::same_as<bool> auto truth) : number_(truth ? 1.0f : 0.0f) {}
    template <class Number>
        requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
    DialogueValue(Number number) : kind_(Kind::number), number_(static_cast<float>(number)) {}
    template <std::convertible_to<std::string_view> Text>
    DialogueValue(const Text& text) : kind_(Kind::string), text_(std::string_view(text)) {}

    [[nodiscard]] Kind kind() const { return kind_; }
    /// Whether it is true, or a number other than 0.
    [[nodiscard]] bool truth() const { return number_ != 0; }
    /// The number; 1 or 0 for a bool, and 0 for a string.
    [[nodiscard]] float number() const { return number_; }
    /// As a line shows it: the string itself, "2.5" or "True".
    [[nodiscard]] std::string text() const;
    /// As Yarn's `bool`, `number` and `string` convert it. Nothing for a string that does not spell one.
    [[nodiscard]] std::optional<DialogueValue> to(Kind wanted) const;

    friend bool operator==(const DialogueValue&, const DialogueValue&) = default;
    [[nodiscard]] bool well_formed() const;
    void reflect(auto& field) {
        field("kind", kind_);
        field("number", number_);
        field("text", text_);
    }

private:
    Kind kind_ = Kind::boolean;
    float number_ = 0;
    std::string text_;
};

namespace detail {
/// "a bool", "a number" or "a string", for a message.
[[nodiscard]] std::string_view name_of(DialogueValue::Kind kind);
}  // namespace detail

}  // namespace rondo
