#pragma once

#include <optional>
#include <string>
#include <tuple>

#include <rondo/kit/story/sequence_plan.hpp>
#include <rondo/kit/ui/menu.hpp>

namespace rondo {

namespace detail {
/// Steps and groups on their way into a sequence.
template <SequencePlan::Kind Kind, class... Parts>
struct StepGroup {
    std::tuple<Parts...> parts;
};

template <class T>
inline constexpr bool is_step_group = false;
template <SequencePlan::Kind Kind, class... Parts>
inline constexpr bool is_step_group<StepGroup<Kind, Parts...>> = true;
}  // namespace detail

/// The steps that every `SequenceOf` can hold, and the ways to group steps.
namespace steps {

/// Lets time pass.
struct Wait {
    Duration length{};
};

/// Waits until any player presses an action. On a touch screen, a tap counts as `confirm`.
struct WaitForPress {
    static constexpr bool cosmetic = true;
    std::string action = "confirm";

    [[nodiscard]] bool update(const Tick& t) const;
};

/// Starts a sound, and goes straight on.
struct Play {
    static constexpr bool cosmetic = true;
    AssetId sound{};

    void start(Tick& t) const;
};

/// Covers the view with a colour that changes into another, and is gone when it ends.
struct Fade {
    static constexpr bool cosmetic = true;
    Color from = colors::clear;
    Color to = colors::black;
    Duration length = 400_ms;
    Timer timer{};  ///< Its own.

    void start(const Tick& t);
    void draw(Canvas& c) const;
};

/// Types a line into a dialogue box. Confirm or a click completes the line, and then closes the box.
struct Say {
    static constexpr bool cosmetic = true;
    Phrase speaker{};
    Phrase text{};
    /// 0 shows it all at once. A phrase takes as long in every language as in the one that stands in for the others.
    float letters_per_second = 40;
    MenuColors colors{};
    AssetId font{};       ///< In place of the built-in one.
    float text_size = 0;  ///< In view units; the box follows. 0 takes it from the view's size.
    Timer typing{};       ///< Its own.

    void start(const Tick& t);
    [[nodiscard]] bool update(const Tick& t);
    void draw(Canvas& c) const;
};

/// Puts a question to the player in a menu, for `branch`.
struct Ask {
    Phrase question{};
    Phrases answers{};
    MenuOptions options{.anchor = {0.5f, 1}};
    MenuPanel menu{};  ///< Its own.

    void start(Tick& t);
    [[nodiscard]] std::optional<int> choose(Tick& t);
    void draw(Canvas& c) const { menu.draw(c); }
};

/// One after another, as in the sequence itself: for a track of `together`, or a way of `branch`.
template <class... Parts>
[[nodiscard]] auto in_order(Parts... parts) {
    return detail::StepGroup<detail::SequencePlan::Kind::in_order, Parts...>{{std::move(parts)...}};
}

/// All at once, until the last is done.
template <class... Parts>
[[nodiscard]] auto together(Parts... parts) {
    return detail::StepGroup<detail::SequencePlan::Kind::together, Parts...>{{std::move(parts)...}};
}

/// Plays a step that has `choose`, and then the way that it chose, counted from 0. `in_order()` is an empty way.
template <class Question, class... Ways>
[[nodiscard]] auto branch(Question question, Ways... ways) {
    static_assert(sizeof...(Ways) > 0, "Rondo: give branch() a question, and then a way for each answer.");
    return detail::StepGroup<detail::SequencePlan::Kind::branch, Question, Ways...>{
        {std::move(question), std::move(ways)...}};
}

}  // namespace steps

}  // namespace rondo
