#pragma once

#include <concepts>
#include <type_traits>

#include <rondo/kit/story/sequence_plan.hpp>
#include <rondo/scene/hook_name.hpp>

// Finds the hooks of a sequence's steps, and calls them. One that is there but cannot be called fails to compile.
namespace rondo::detail::step_hooks {

RONDO_DETAIL_HOOK(Start, start);
RONDO_DETAIL_HOOK(Update, update);
RONDO_DETAIL_HOOK(Choose, choose);
RONDO_DETAIL_HOOK(Finish, finish);
RONDO_DETAIL_HOOK(Draw, draw);

/// What `call` gives for a hook that the step does not have.
struct Absent {};

/// Calls a hook, with the world if it takes that.
template <class Hook, class T, class Context, class World>
auto call(T& step, Context& context, World& world) {
    if constexpr (requires { Hook::call(step, context, world); }) {
        return Hook::call(step, context, world);
    } else if constexpr (requires { Hook::call(step, context); }) {
        return Hook::call(step, context);
    } else {
        static_assert(!Hook::template declared_by<std::remove_const_t<T>>,
                      "Rondo: a step's start, update, choose and finish take (Tick&, World&), and its const draw takes "
                      "(Canvas&, const World&). World is what the sequence is given, and may be left out.");
        return Absent{};
    }
}

/// What a hook returns, or `Absent`.
template <class Hook, class T, class Context, class World>
using Result = decltype(call<Hook>(std::declval<T&>(), std::declval<Context&>(), std::declval<World&>()));

/// Does what the plan asks of one step.
template <class T, class Context, class World>
SequencePlan::Report run(SequencePlan::Hook hook, T& step, Context& t, World& world) {
    using Hook = SequencePlan::Hook;
    using Updated = Result<Update, T, Context, World>;
    using Chosen = Result<Choose, T, Context, World>;
    constexpr bool cosmetic = requires { requires T::cosmetic; };
    constexpr bool timed = requires { requires std::same_as<decltype(step.length), Duration>; };
    constexpr bool updates = !std::is_same_v<Updated, Absent>;
    constexpr bool chooses = !std::is_same_v<Chosen, Absent>;
    constexpr bool asks = std::is_same_v<Chosen, std::optional<int>>;
    static_assert(!updates || std::is_same_v<Updated, bool> || (timed && std::is_void_v<Updated>),
                  "Rondo: a step's update returns true when it is done; or nothing, if it has a `Duration length`.");
    static_assert(!updates || cosmetic || !std::is_same_v<Result<Finish, T, Context, World>, Absent>,
                  "Rondo: a skip calls no update, so this step needs a `finish` that leaves the world as playing it "
                  "does. If it changes nothing that lasts, give it `static constexpr bool cosmetic = true;`.");
    static_assert(!chooses || ((asks || std::is_same_v<Chosen, int>) && !updates && !timed && !cosmetic),
                  "Rondo: a step's choose returns an int, or a std::optional<int> if it waits for the player. Such a "
                  "step has no update and no length, and is not cosmetic.");

    SequencePlan::Report report;
    if (hook == Hook::finish) {
        call<Finish>(step, t, world);
    } else if (hook == Hook::update) {
        if constexpr (asks) {
            report.answer = call<Choose>(step, t, world);
            report.done = report.answer.has_value();
        } else if constexpr (std::is_same_v<Updated, bool>) {
            report.done = call<Update>(step, t, world);
        } else {
            call<Update>(step, t, world);
        }
    } else {
        report.passed = cosmetic && hook == Hook::start_in_skip;
        if (!report.passed) call<Start>(step, t, world);
        if constexpr (timed) report.length = step.length;
        if constexpr (chooses && !asks) report.answer = call<Choose>(step, t, world);
        report.asks = asks;
        report.done = !timed && !updates && !asks;
    }
    return report;
}

}  // namespace rondo::detail::step_hooks
