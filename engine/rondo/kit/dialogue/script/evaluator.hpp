#pragma once

#include <rondo/base/math/rng.hpp>
#include <rondo/kit/dialogue/dialogue_hook.hpp>
#include <rondo/kit/dialogue/dialogue_state.hpp>
#include <rondo/kit/dialogue/script/story.hpp>

namespace rondo::detail {

/// Works out a story's expressions. It keeps the first mistake, and after one its answers mean nothing.
class StoryEvaluator {
public:
    /// How much it will do before it takes the story to be in an endless loop: about one for each operator or step.
    static constexpr std::size_t max_work = 1'000'000;
    static constexpr std::size_t max_string_size = 1 << 16;

    StoryEvaluator(const Story& read, const DialogueMemory& remembered, Rng& random, const DialogueHooks& offered)
        : story(read), memory(remembered), rng(random), hooks(offered) {}

    const Story& story;
    const DialogueMemory& memory;
    Rng& rng;
    const DialogueHooks& hooks;
    StorySite site{};  ///< What a mistake is blamed on.

    [[nodiscard]] DialogueValue value_of(std::uint32_t expression);
    /// Likewise, and it is a mistake for it to be of another kind, as a game's function may make it.
    [[nodiscard]] DialogueValue value_of(std::uint32_t expression, DialogueValue::Kind kind);
    /// For an enum, the raw value.
    [[nodiscard]] DialogueValue value_of(const StoryVariable& variable);
    /// Calls a function that need not return anything.
    void perform(std::uint32_t expression);
    [[nodiscard]] bool holds(const StoryGuard& guard);
    [[nodiscard]] int views_of(const StoryGuard& guard) const;
    [[nodiscard]] int visits_of(const std::string& node) const;
    /// Whether there is such a node, and if it is a group whether any member could run.
    [[nodiscard]] bool has_content(std::string_view node);
    /// The game's command or function, or null.
    [[nodiscard]] const DialogueHook* hook(std::string_view name) const;

    /// Counts work, and says whether to go on.
    bool spend(std::size_t work);
    DialogueValue refuse(std::string_view cause);
    /// Where `site` is, as a message begins.
    [[nodiscard]] std::string place() const;
    /// Empty while all is well.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    [[nodiscard]] DialogueValue work_out(const StoryExpression& expression);
    [[nodiscard]] DialogueValue calculate(StoryExpression::Op op, float left, float right);
    [[nodiscard]] std::optional<DialogueValue> call(const StoryExpression& expression);
    [[nodiscard]] DialogueValue checked(DialogueValue value);

    std::size_t work_ = 0;
    int depth_ = 0;
    std::string error_;
};

/// What the error ends with when a story calls a function that has no hook.
[[nodiscard]] std::string missing_function(std::string_view name);
/// A value as `DialogueMemory` keeps it, or nothing if the variable cannot hold it.
[[nodiscard]] std::optional<DialogueValue> stored_form(const StoryVariable& variable, const DialogueValue& value);

}  // namespace rondo::detail
