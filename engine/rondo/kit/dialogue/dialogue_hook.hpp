#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <rondo/base/error.hpp>
#include <rondo/kit/dialogue/dialogue_value.hpp>

namespace rondo {

/// A command or a function of the game's own, as a name and a lambda: `{"pay", [&](int coins) { purse -= coins; }}`.
/// Its parameters are `bool`, numbers, `std::string`, `AssetId` or `DialogueValue`, or one
/// `std::span<const DialogueValue>` for any number of them. A function returns its value. A command that returns a
/// `bool` is called on each tick until that is true.
class DialogueHook {
public:
    template <class Lambda>
    DialogueHook(std::string_view name, Lambda lambda) : name_(name) {
        bind(std::move(lambda), &Lambda::operator());
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Converts the arguments, and gives what the lambda returns, if anything. The error says which did not fit.
    [[nodiscard]] Expected<std::optional<DialogueValue>> call(std::vector<DialogueValue> arguments) const;

private:
    using Arguments = std::span<const DialogueValue>;
    enum class Takes : std::uint8_t { boolean, natural, integer, real, string, value, all };

    template <class T>
    static constexpr Takes takes = std::same_as<T, bool>            ? Takes::boolean
                                   : std::unsigned_integral<T>      ? Takes::natural
                                   : std::integral<T>               ? Takes::integer
                                   : std::floating_point<T>         ? Takes::real
                                   : std::same_as<T, DialogueValue> ? Takes::value
                                   : std::same_as<T, Arguments>     ? Takes::all
                                                                    : Takes::string;

    template <class T>
    static auto argument(Arguments arguments, std::size_t index) {
        if constexpr (takes<T> == Takes::all) {
            return arguments;
        } else if constexpr (takes<T> == Takes::value) {
            return arguments[index];
        } else if constexpr (takes<T> == Takes::string) {
            static_assert(std::convertible_to<std::string, T>,
                          "Rondo: a dialogue's hook takes bools, numbers, std::strings, AssetIds or DialogueValues.");
            return arguments[index].text();
        } else {
            static_assert(!std::integral<T> || std::same_as<T, bool> || sizeof(T) >= sizeof(int),
                          "Rondo: take a dialogue's whole number as an int.");
            return static_cast<T>(arguments[index].number());
        }
    }

    template <class Lambda, class Result, class... Parameters>
    void bind(Lambda lambda, Result (Lambda::* /*signature*/)(Parameters...) const) {
        parameters_ = {takes<std::remove_cvref_t<Parameters>>...};
        call_ = [lambda = std::move(lambda)](Arguments arguments) {
            return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> std::optional<DialogueValue> {
                if constexpr (std::is_void_v<Result>) {
                    lambda(argument<std::remove_cvref_t<Parameters>>(arguments, Index)...);
                    return {};
                } else {
                    return DialogueValue(lambda(argument<std::remove_cvref_t<Parameters>>(arguments, Index)...));
                }
            }(std::index_sequence_for<Parameters...>());
        };
    }

    std::string name_;
    std::vector<Takes> parameters_;
    std::function<std::optional<DialogueValue>(Arguments)> call_;
};

/// All that a game offers its dialogue. List them afresh on each tick: they are code, and no part of the state.
using DialogueHooks = std::vector<DialogueHook>;

}  // namespace rondo
