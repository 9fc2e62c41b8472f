#include <algorithm>
#include <ranges>

#include <rondo/shared/instants.hpp>
#include <rondo/world/scene_stack.hpp>

namespace rondo::detail {
namespace {

constexpr int max_changes = 1000;  // in one tick

bool is_transient(const StackEntry& entry) { return entry.type->transient; }

}  // namespace

std::size_t first_visible(std::span<const StackEntry> stack) {
    std::size_t place = stack.empty() ? 0 : stack.size() - 1;
    while (place > 0 && stack[place].type->overlay) --place;
    return place;
}

Beneath allowance_under(std::span<const StackEntry> scenes) {
    Beneath least = Beneath::controlled;
    for (const StackEntry& entry : scenes) least = std::min(least, entry.type->beneath);
    return least;
}

bool has_transient_scene(const GameState& state) {
    return std::ranges::any_of(state.stack, is_transient) || std::ranges::any_of(state.leaving, is_transient);
}

void end_transition_by(Duration now, GameState& state) {
    if (now < state.record.transition_start + state.record.transition.length) return;
    state.record.transition = {};
    state.leaving.clear();
}

Reply restored_reply() { return {hash_name("a restored game")}; }

SceneStack::SceneStack(const SceneList& scenes, const TickContext& context, InputFrame input)
    : scenes_(scenes),
      context_(context),
      stack_(context.state.stack),
      input_(std::move(input)),
      no_input_(input_.without_controls()) {}

void SceneStack::start(ErasedValue first) {
    push(std::move(first), 0);
    apply_changes();
}

void SceneStack::open(const OpenLocalScene& request, int player) {
    begin_transition(request.transition);
    push(*request.type, request.scene, player);
    apply_changes();
}

void SceneStack::tick(Duration length) {
    GameState& state = context_.state;
    std::erase_if(state.seat.listeners, [&](const SceneListener& listener) { return !place_of(listener.scene); });
    for (auto* scenes : {&stack_, &state.leaving}) {
        for (StackEntry& entry : *scenes) entry.record.moving = false;
    }
    const bool still = state.record.in_transition();
    const bool restored =
        std::erase_if(input_.replies, [](const Reply& reply) { return reply.type == restored_reply().type; }) > 0;
    const std::vector<Reply> messages = take_messages();
    take_replies(still || input_.paused);

    const bool resized = std::exchange(state.seat.view, input_.view) != input_.view;
    for (std::size_t place = 0; place < stack_.size(); ++place) {
        if (restored && stack_[place].type->restored != nullptr) call(stack_[place].type->restored, place);
        if (resized) call(stack_[place].type->resize, place);
    }
    input_.paused ? pause_all() : resume_uncovered();
    for (const Reply& message : messages) deliver_message(message);
    if (!still) update(length);
    apply_changes();

    declare_sounds(context_.output.sounds, state.record.sounds);
    for (const StackEntry& entry : stack_) {
        declare_sounds(context_.output.sounds, entry.record.sounds, entry.record.serial,
                       entry.record.running && !still);
    }
}

void SceneStack::take_replies(bool held) {
    std::vector<Reply>& waiting = context_.state.record.held_replies;
    std::ranges::move(input_.replies, std::back_inserter(waiting));
    input_.replies.clear();
    if (!held) input_.replies.swap(waiting);
    no_input_.replies = input_.replies;
}

std::vector<Reply> SceneStack::take_messages() {
    std::vector<Reply> messages;
    std::erase_if(input_.replies, [&](const Reply& reply) {
        const bool is_message = std::ranges::any_of(scenes_.routes, [&](const SceneList::Route& route) {
            return route.from_local != nullptr && is_message_of(reply, route.from_local->type());
        });
        if (is_message) messages.push_back(reply);
        return is_message;
    });
    return messages;
}

// To the topmost scene that takes its type.
void SceneStack::deliver_message(const Reply& message) {
    for (StackEntry& entry : stack_ | std::views::reverse) {
        for (const SceneList::Route& route : scenes_.routes) {
            if (route.from_local == nullptr || !entry.scene.holds(route.scene)) continue;
            Boxed value(*route.from_local);
            if (!read_message(message, value.type(), value.get())) continue;
            return run_hook(entry, no_input_, [&](Tick& t) {
                const PlayerScope scope = t.for_player(std::clamp<int>(message.player, 0, max_players - 1));
                route.deliver(entry.scene.get(), t, value.get());
            });
        }
    }
}

void SceneStack::clear() {
    for (const Reply& message : take_messages()) deliver_message(message);
    destroy_down_to(0);
}

void SceneStack::update(Duration length) {
    for (std::size_t place = 0; place < stack_.size(); ++place) {
        StackEntry& entry = stack_[place];
        SceneRecord& record = entry.record;
        if (!record.running) continue;
        if (record.time_scale_ends && record.unscaled >= *record.time_scale_ends) {
            record.time_scale = 1;
            record.time_scale_ends.reset();
        }
        record.updates += 1;
        record.moving = true;
        record.last_stride = length * record.time_scale;
        record.scaled += record.last_stride;
        record.unscaled += length;

        entry.type->settle(entry.scene.get());  // what other hooks added since the last update takes part in this one
        run_hook(entry, allowance(place) == Beneath::controlled ? input_ : no_input_,
                 [&](Tick& t) { entry.type->step(entry.scene.get(), t); });
        entry.type->settle(entry.scene.get());
    }
}

void SceneStack::apply_changes() {
    std::vector<SceneChange>& changes = context_.changes;
    for (std::size_t next = 0; next < changes.size();) {
        // A transition leaves from the picture that was on show, whichever of the changes brings it.
        for (const SceneChange& change : std::span(changes).subspan(next)) {
            if (place_of(change.asker) && !opens_local_scene(change)) begin_transition(change.transition);
        }
        // Hooks add to the list while it is read, so each change is moved out before it runs.
        while (next < changes.size()) {
            RONDO_ASSERT(next < max_changes,
                         "scenes changed {} times in one tick; look for a load() that always pushes", max_changes);
            SceneChange change = std::move(changes[next++]);
            apply(change);
        }
        // Only now, so that a scene which is uncovered and covered again in one tick hears nothing of it.
        resume_uncovered();
        for (Delivery& delivery : std::exchange(deliveries_, {})) deliver(delivery);
    }
    changes.clear();
}

void SceneStack::end_transient() {
    std::vector<StackEntry>& leaving = context_.state.leaving;
    leaving.erase(std::ranges::find_if(leaving, is_transient), leaving.end());
    if (stack_.empty()) return;
    const auto lowest = std::find_if(stack_.begin() + 1, stack_.end(), is_transient);
    if (lowest == stack_.end()) return;
    context_.changes.push_back({SceneChange::Kind::pop, lowest->record.serial});
    apply_changes();
}

void SceneStack::apply(SceneChange& change) {
    using Kind = SceneChange::Kind;
    const auto asker = place_of(change.asker);
    const bool ends_asker =
        change.kind == Kind::pop || change.kind == Kind::replace || change.kind == Kind::replace_all;
    if (ends_asker && !asker) return;
    if (opens_local_scene(change)) {
        const SceneType& type = type_of_scene(change.value);
        // At once, as for any other scene. No seat may pause a match.
        input_.paused |= type.beneath == Beneath::paused && !input_.roster.online();
        if (input_.paused) pause_all();
        OpenLocalScene request{&type, Boxed(*type.box, change.value.box.release()), change.transition};
        return context_.output.requests.push_back({context_.state.record.tick, std::move(request), change.player});
    }
    begin_transition(change.transition);

    switch (change.kind) {
        case Kind::push:
            return push(std::move(change.value), change.player);
        case Kind::pop:
            return pop(*asker, change);
        case Kind::pop_to: {
            std::size_t size = stack_.size();
            while (size > 0 && !stack_[size - 1].scene.holds(change.value.tag)) --size;
            RONDO_ASSERT(size > 0, "there is no {} on the stack to pop to; use replace_all()",
                         type_name_in(change.value.signature));
            return destroy_down_to(size);
        }
        case Kind::replace:
        case Kind::replace_all:
            destroy_down_to(change.kind == Kind::replace ? *asker : 0);
            return push(std::move(change.value), change.player);
    }
}

bool SceneStack::opens_local_scene(const SceneChange& change) const {
    return context_.world == nullptr && change.kind == SceneChange::Kind::push && type_of_scene(change.value).local;
}

void SceneStack::begin_transition(const SceneTransition& transition) {
    GameState& state = context_.state;
    if (state.record.in_transition() || transition.kind == SceneTransition::Kind::cut ||
        transition.length <= Duration{})
        return;
    state.record.transition = transition;
    state.record.transition_start = context_.clock;
    state.leaving.assign(stack_.begin() + static_cast<std::ptrdiff_t>(first_visible(stack_)), stack_.end());
    for (StackEntry& entry : state.leaving) entry = {entry.type, std::move(entry.scene), std::move(entry.record)};
}

const SceneType& SceneStack::type_of_scene(const ErasedValue& scene) const {
    const auto found =
        std::ranges::find(scenes_.types, scene.tag, [](const SceneType* type) { return type->box->tag; });
    RONDO_ASSERT(found != scenes_.types.end(), "{} is not one of this game's scenes; add it to run<...> and Sim<...>",
                 type_name_in(scene.signature));
    return **found;
}

void SceneStack::push(ErasedValue scene, int player) {
    const SceneType& type = type_of_scene(scene);
    push(type, Boxed(*type.box, scene.box.release()), player);
}

void SceneStack::push(const SceneType& type, Boxed scene, int player) {
    RONDO_ASSERT(
        type.local || context_.world == nullptr,
        "a local scene cannot start {}, which is of the world; make that local too, or ask the world with t.send()",
        scene.type().name);
    RONDO_ASSERT(!type.local || context_.world != nullptr,
                 "{} is local, so it cannot be the first scene or replace one of the world; push it",
                 scene.type().name);
    if (type.beneath == Beneath::paused) pause_all();
    stack_.push_back({&type, std::move(scene), {.serial = ++context_.state.record.scenes_made}});
    if (type.local) stack_.back().player = player;
    call(type.load, stack_.size() - 1);
}

void SceneStack::pop(std::size_t place, SceneChange& change) {
    if (ErasedValue& result = change.value; result.box) {
        const StackEntry& popped = stack_[place];
        RONDO_ASSERT(popped.type->result == result.tag, "{0} popped with a {1}; give {0} `using Result = {1};`",
                     popped.scene.type().name, type_name_in(result.signature));
        if (place > 0) {
            deliveries_.push_back({stack_[place - 1].record.serial, std::move(result)});
        } else if (popped.type->local) {
            const SendMessage request{make_message(popped.type->result_type(), result.box.get())};
            context_.output.requests.push_back({context_.state.record.tick, request, change.player});
        }
    }
    destroy_down_to(place);
}

void SceneStack::pause_all() {
    for (std::size_t place = stack_.size(); place-- > 0;) {
        if (std::exchange(stack_[place].record.running, false)) call(stack_[place].type->pause, place);
    }
}

void SceneStack::destroy_down_to(std::size_t size) {
    while (stack_.size() > size) {
        call(stack_.back().type->destroy, stack_.size() - 1);
        stack_.pop_back();
    }
}

void SceneStack::resume_uncovered() {
    for (std::size_t place = 0; place < stack_.size(); ++place) {
        if (allowance(place) != Beneath::paused && !std::exchange(stack_[place].record.running, true)) {
            call(stack_[place].type->resume, place);
        }
    }
}

void SceneStack::deliver(Delivery& delivery) {
    const auto place = place_of(delivery.receiver);
    if (!place) return;
    StackEntry& entry = stack_[*place];
    for (const SceneList::Route& route : scenes_.routes) {
        if (route.result != delivery.result.tag || !entry.scene.holds(route.scene)) continue;
        return run_hook(entry, no_input_,
                        [&](Tick& t) { route.deliver(entry.scene.get(), t, delivery.result.box.get()); });
    }
}

void SceneStack::call(SceneType::Hook hook, std::size_t place) {
    StackEntry& entry = stack_[place];
    run_hook(entry, no_input_, [&](Tick& t) { hook(entry.scene.get(), t); });
}

void SceneStack::run_hook(StackEntry& entry, const InputFrame& input, Callback<Tick&> hook) {
    context_.player = entry.player;
    Tick t(context_, entry.record, input);
    hook(t);

    // The profile and the settings outlast every scene's clock.
    context_.state.shared.change_stored_instants([&](Instant& instant) {
        if (instant.clock == Clock::game) return;
        const std::optional<std::size_t> place = place_of(instant.scene);
        const SceneRecord& owner = place ? stack_[*place].record : entry.record;
        instant = rebased(instant, {owner.scaled, owner.unscaled, {}, owner.serial}, {context_.clock, 0, Clock::game});
    });
}

std::optional<std::size_t> SceneStack::place_of(std::uint32_t serial) const {
    const auto found = std::ranges::find(stack_, serial, [](const StackEntry& entry) { return entry.record.serial; });
    return found == stack_.end() ? std::nullopt : std::optional<std::size_t>(found - stack_.begin());
}

Beneath SceneStack::allowance(std::size_t place) const {
    return input_.paused ? Beneath::paused : allowance_under(std::span(stack_).subspan(place + 1));
}

}  // namespace rondo::detail
