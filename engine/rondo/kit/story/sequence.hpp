#pragma once

#include <utility>
#include <variant>
#include <vector>

#include <rondo/kit/story/step_hooks.hpp>
#include <rondo/kit/story/steps.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {

namespace detail {
template <class T, class Variant>
inline constexpr bool is_alternative = false;
template <class T, class... Kinds>
inline constexpr bool is_alternative<T, std::variant<Kinds...>> = (0 + ... + std::is_same_v<T, Kinds>) == 1;
}  // namespace detail

/// A cutscene as a value: steps of the kinds in `steps` and of the game's own `Kinds`, played one after another.
///
/// A step is a plain struct. Its hooks are all optional, and each may leave out the world:
///   `void start(Tick&, World&)`, once;
///   `bool update(Tick&, World&)`, from the next tick until it returns true or a member `Duration length` has passed;
///   `void finish(Tick&, World&)`, once, to leave the world as the step should;
///   `int choose(Tick&, World&)` for `steps::branch`, or `std::optional<int>` if it waits for the player;
///   `void draw(Canvas&, const World&) const`, while it plays.
/// A skip calls `start` and `finish` alone, and starts no step that has `static constexpr bool cosmetic = true`.
template <class... Kinds>
class SequenceOf {
    using Plan = detail::SequencePlan;
    using AnyStep =
        std::variant<steps::Wait, steps::WaitForPress, steps::Play, steps::Fade, steps::Say, steps::Ask, Kinds...>;
    template <class Kind>
    static constexpr bool is_listed = detail::is_alternative<Kind, AnyStep>;

public:
    /// Is done.
    SequenceOf() = default;
    /// Starts at the next `update`. Each part is a step of a listed kind, or a group of them.
    template <class... Parts>
        requires(sizeof...(Parts) > 0 && ((is_listed<Parts> || detail::is_step_group<Parts>) && ...))
    SequenceOf(Parts... parts) {
        add(steps::in_order(std::move(parts)...));
    }

    /// Adds steps at the end, as a loop over data does. One that is done goes on with them.
    template <class... Parts>
    void append(Parts... parts) {
        assert_idle();
        if (done()) *this = {steps::in_order()};
        (add(std::move(parts)), ...);
        plan_.close(0);
    }

    /// Plays one tick. `world` is what the steps act on, such as the scene itself.
    template <class World>
    void update(Tick& t, World& world) {
        run(&Plan::update, t, world);
    }
    /// Ends it at once, with the world as if it had played. It stops at a question that only the player can answer.
    template <class World>
    void skip(Tick& t, World& world) {
        run(&Plan::skip, t, world);
    }
    /// Draws the steps that are playing.
    template <class World>
    void draw(Canvas& c, const World& world) const {
        for (const int index : plan_.playing()) {
            std::visit([&](const auto& step) { detail::step_hooks::call<detail::step_hooks::Draw>(step, c, world); },
                       steps_[index]);
        }
    }
    /// The same three, for steps that need no world.
    void update(Tick& t) { update(t, no_world); }
    void skip(Tick& t) { skip(t, no_world); }
    void draw(Canvas& c) const { draw(c, no_world); }

    /// Whether its last step has finished.
    [[nodiscard]] bool done() const { return !running_ && plan_.done(); }
    /// The first step of a kind that is playing, or null.
    template <class Kind>
    [[nodiscard]] const Kind* playing() const {
        for (const int index : plan_.playing()) {
            if (const auto* step = std::get_if<Kind>(&steps_[index])) return step;
        }
        return nullptr;
    }

    void reflect(auto& field) {
        field("steps", steps_);
        field("plan", plan_);
    }
    [[nodiscard]] bool well_formed() const { return plan_.fits(steps_.size()); }

private:
    static constexpr std::monostate no_world{};

    template <class Kind>
    void add(Kind step) {
        static_assert(is_listed<Kind>,
                      "Rondo: add this kind of step to the SequenceOf<...> list, once. Those in `steps` are in it.");
        plan_.close(plan_.open(Plan::Kind::step, static_cast<int>(steps_.size())));
        steps_.emplace_back(std::in_place_type<Kind>, std::move(step));
    }
    template <Plan::Kind Kind, class... Parts>
    void add(detail::StepGroup<Kind, Parts...> group) {
        const int place = plan_.open(Kind);
        std::apply([&](Parts&... parts) { (add(std::move(parts)), ...); }, group.parts);
        plan_.close(place);
    }

    void assert_idle() const {
        RONDO_ASSERT(!running_, "a step cannot update, skip or append to its own sequence; assign a new one instead");
    }

    // It plays outside this object, so that a step may assign another sequence to it. That clears `running_`.
    template <class World>
    void run(void (Plan::*pass)(const Step&, Plan::Caller), Tick& t, World& world) {
        assert_idle();
        SequenceOf current = std::exchange(*this, {});
        running_ = true;
        auto call = [&](int index, Plan::Hook hook) {
            if (!running_) return Plan::Report{.done = true, .answer = 0};
            return std::visit([&](auto& step) { return detail::step_hooks::run(hook, step, t, world); },
                              current.steps_[index]);
        };
        const auto erased = [](void* context, int index, Plan::Hook hook) {
            return (*static_cast<decltype(call)*>(context))(index, hook);
        };
        (current.plan_.*pass)(t, {erased, &call});
        if (running_) *this = current.done() ? SequenceOf() : std::move(current);
    }

    std::vector<AnyStep> steps_;
    Plan plan_;
    bool running_ = false;  // only during `run`, and so no part of the state
};

}  // namespace rondo
