#include <algorithm>

#include <rondo/world/scene_stack.hpp>

namespace rondo::detail {
namespace {

constexpr int max_changes = 1000;  // in one tick

bool is_transient(const StackEntry& slot) { return slot.type->transient; }

}  // namespace

std::size_t first_visible(std::span<const StackEntry> stack) {
    std::size_t place = stack.empty() ? 0 : stack.size() - 1;
    while (place > 0 && stack[place].type->overlay) --place;
    return place;
}

bool has_transient_scene(const GameState& state) {
    return std::ranges::any_of(state.stack, is_transient) || std::ranges::any_of(state.leaving, is_transient);
}

SceneStack::SceneStack(const SceneList& scenes, const TickContext& world, const InputFrame& input)
    : scenes_(scenes), world_(world), stack_(world.state.stack), input_(input), no_input_(input) {
    for (PlayerFrame& player : no_input_.players) player = {.has_gamepad = player.has_gamepad};
    no_input_.pointer = {.pos = input.pointer.pos};
    no_input_.text = {};
    no_input_.control.reset();
}

void SceneStack::start(ErasedValue first) {
    push(std::move(first));
    apply_changes();
}

void SceneStack::resize() {
    for (std::size_t place = 0; place < stack_.size(); ++place) call(stack_[place].type->resize, place);
}

void SceneStack::update(Duration length) {
    for (std::size_t place = 0; place < stack_.size(); ++place) {
        StackEntry& slot = stack_[place];
        SceneRecord& record = slot.record;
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

        slot.type->settle(slot.scene.get());  // what other hooks added since the last update takes part in this one
        Tick t(world_, record, allowance(place) == Beneath::controlled ? input_ : no_input_);
        slot.type->step(slot.scene.get(), t);
        slot.type->settle(slot.scene.get());
    }
}

void SceneStack::apply_changes() {
    std::vector<SceneChange>& changes = world_.changes;
    for (std::size_t next = 0; next < changes.size();) {
        // A transition leaves from the picture that was on show, whichever of the changes brings it.
        for (const SceneChange& change : std::span(changes).subspan(next)) {
            if (place_of(change.asker)) begin_transition(change.transition);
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
    std::vector<StackEntry>& leaving = world_.state.leaving;
    leaving.erase(std::ranges::find_if(leaving, is_transient), leaving.end());
    if (stack_.empty()) return;
    const auto lowest = std::find_if(stack_.begin() + 1, stack_.end(), is_transient);
    if (lowest == stack_.end()) return;
    world_.changes.push_back({SceneChange::Kind::pop, lowest->record.serial});
    apply_changes();
}

void SceneStack::apply(SceneChange& change) {
    using Kind = SceneChange::Kind;
    const auto asker = place_of(change.asker);
    const bool ends_asker =
        change.kind == Kind::pop || change.kind == Kind::replace || change.kind == Kind::replace_all;
    if (ends_asker && !asker) return;
    begin_transition(change.transition);

    switch (change.kind) {
        case Kind::push:
            return push(std::move(change.value));
        case Kind::pop:
            if (change.value.box) {
                const StackEntry& popped = stack_[*asker];
                RONDO_ASSERT(popped.type->result == change.value.tag,
                             "{0} popped with a {1}; give {0} `using Result = {1};`", popped.scene.type().name,
                             type_name_in(change.value.signature));
                if (*asker > 0) deliveries_.push_back({stack_[*asker - 1].record.serial, std::move(change.value)});
            }
            return destroy_down_to(*asker);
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
            return push(std::move(change.value));
    }
}

void SceneStack::begin_transition(const SceneTransition& transition) {
    GameState& state = world_.state;
    const bool playing = state.record.transition.kind != SceneTransition::Kind::cut;
    if (playing || transition.kind == SceneTransition::Kind::cut || transition.length <= Duration{}) return;
    state.record.transition = transition;
    state.record.transition_start = world_.clock;
    state.leaving.assign(stack_.begin() + static_cast<std::ptrdiff_t>(first_visible(stack_)), stack_.end());
    for (StackEntry& slot : state.leaving) slot = {slot.type, std::move(slot.scene), std::move(slot.record)};
}

void SceneStack::push(ErasedValue scene) {
    const auto found =
        std::ranges::find(scenes_.types, scene.tag, [](const SceneType* type) { return type->box->tag; });
    RONDO_ASSERT(found != scenes_.types.end(), "{} is not one of this game's scenes; add it to run<...> and Sim<...>",
                 type_name_in(scene.signature));
    const SceneType& type = **found;

    for (std::size_t place = stack_.size(); type.beneath == Beneath::paused && place-- > 0;) {
        if (std::exchange(stack_[place].record.running, false)) call(stack_[place].type->pause, place);
    }
    stack_.push_back({&type, Boxed(*type.box, scene.box.release()), {.serial = ++world_.state.record.scenes_made}});
    call(type.load, stack_.size() - 1);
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
    StackEntry& slot = stack_[*place];
    for (const SceneList::Route& route : scenes_.routes) {
        if (route.result != delivery.result.tag || !slot.scene.holds(route.scene)) continue;
        Tick t(world_, slot.record, no_input_);
        return route.deliver(slot.scene.get(), t, delivery.result.box.get());
    }
}

void SceneStack::call(SceneType::Hook hook, std::size_t place) {
    StackEntry& slot = stack_[place];
    Tick t(world_, slot.record, no_input_);
    hook(slot.scene.get(), t);
}

std::optional<std::size_t> SceneStack::place_of(std::uint32_t serial) const {
    const auto found = std::ranges::find(stack_, serial, [](const StackEntry& slot) { return slot.record.serial; });
    return found == stack_.end() ? std::nullopt : std::optional<std::size_t>(found - stack_.begin());
}

Beneath SceneStack::allowance(std::size_t place) const {
    Beneath least = Beneath::controlled;
    while (++place < stack_.size()) least = std::min(least, stack_[place].type->beneath);
    return least;
}

}  // namespace rondo::detail
