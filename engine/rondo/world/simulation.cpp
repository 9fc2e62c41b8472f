#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/scene/asset_groups.hpp>
#include <rondo/scene/rewind/rewind.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/world/scene_stack.hpp>
#include <rondo/world/simulation.hpp>

namespace rondo {

using namespace detail;

namespace {

constexpr int max_tick_rate = 1000;

// Gives the first that is Unmanaged. No two may have one name, which is what they are hashed and stored by.
std::string check_scenes(const SceneList& scenes) {
    std::vector<std::string_view> names;
    std::string found;
    for (const SceneType* scene : scenes.types) {
        const Type& type = scene->box->type();
        RONDO_ASSERT(!std::ranges::contains(names, type.name),
                     "two scenes are called {}; list each once, or rename one", type.name);
        names.push_back(type.name);
        if (scene->rewind_ticks > 0) check_rewindable(type);
        if (found.empty() && type.holds_unmanaged()) found = type.name;
    }
    return found;
}

std::uint64_t hash_scenes(const std::vector<StackEntry>& scenes, std::uint64_t hash) {
    for (const StackEntry& slot : scenes) {
        hash = checksum(bytes_of(slot.scene.type().name), hash);
        hash = hash_value(type_of<SceneRecord>(), &slot.record, hash);
        hash = hash_value(slot.scene.type(), slot.scene.get(), hash);
        if (!slot.history.empty()) hash = slot.history.hash(hash);
    }
    return hash;
}

}  // namespace

Simulation::Simulation(SceneList scenes, GameSetup setup) : actions_(setup.actions), assets_(std::move(setup.assets)) {
    RONDO_ASSERT(setup.tick_rate >= 1 && setup.tick_rate <= max_tick_rate, "{} is no tick rate; give one from 1 to {}",
                 setup.tick_rate, max_tick_rate);
    std::string unmanaged = check_scenes(scenes);
    constants_ = std::make_shared<const Constants>(std::move(scenes), setup.tick_rate, std::move(unmanaged));
}

Simulation::Simulation(std::shared_ptr<const Constants> constants, ActionMap actions, Catalog assets)
    : constants_(std::move(constants)), actions_(std::move(actions)), assets_(std::move(assets)) {}

Simulation::Simulation(const Simulation& other) : actions_(other.actions_), assets_(other.assets_) { *this = other; }

Simulation& Simulation::operator=(const Simulation& other) {
    if (this == &other) return *this;
    RONDO_ASSERT(other.why_unmanaged().empty(), "{}; run it again from the start with the same input instead",
                 other.why_unmanaged());
    constants_ = other.constants_;
    actions_ = other.actions_;
    assets_ = other.assets_;
    state_ = other.state_;
    output_ = other.output_;
    return *this;
}

Simulation Simulation::blank() const { return {constants_, actions_, assets_}; }

std::string Simulation::why_unmanaged() const {
    const std::string& scene = constants_->unmanaged;
    if (scene.empty() && !state_.shared.holds_unmanaged()) return {};
    return format_text("{} holds something Unmanaged, so this game cannot be copied, rewound or saved whole",
                       scene.empty() ? "a shared value" : scene);
}

Expected<> Simulation::start(const GameStart& start, ErasedValue first) {
    auto shared = SharedState::restore(start.shared, assets_.pak());
    if (!shared) return fail(shared.error());
    state_ = {.record = {.rng = Rng(start.seed), .view = start.input.view}, .shared = *std::move(shared)};
    output_ = {};
    output_.sounds.begin(1, {});
    follow_assets(state_, start.input.assets, assets_);
    const TickWatch watch(hazard_);
    if (!first.box) {
        const BoxType& box = *constants_->scenes.types.front()->box;
        first = {.tag = box.tag, .box = {box.create(), box.destroy}};
    }

    std::vector<SceneChange> changes;
    SceneStack(constants_->scenes, world(changes), start.input).start(std::move(first));
    for (StackEntry& slot : state_.stack) keep_history(slot, state_.record.rng);
    return {};
}

void Simulation::step(const InputFrame& input) {
    if (finished()) return;
    GameRecord& game = state_.record;
    const Duration start = time();
    if (++game.tick > 1) {
        output_.sounds.begin(game.tick, start);
        output_.requests.clear();
    }

    for (auto* scenes : {&state_.stack, &state_.leaving}) {
        for (StackEntry& slot : *scenes) slot.record.moving = false;
    }
    if (start >= game.transition_start + game.transition.length) {
        game.transition = {};
        state_.leaving.clear();
    }
    follow_assets(state_, input.assets, assets_);
    const bool still = game.transition.kind != SceneTransition::Kind::cut;

    InputFrame frame = input;
    game.held_replies.insert(game.held_replies.end(), input.replies.begin(), input.replies.end());
    frame.replies.clear();
    if (!still) frame.replies.swap(game.held_replies);

    const TickWatch watch(hazard_);
    std::vector<SceneChange> changes;
    SceneStack stack(constants_->scenes, world(changes), frame);
    if (std::exchange(game.view, input.view) != input.view) stack.resize();
    if (!still) stack.update(time() - start);
    stack.apply_changes();
    for (StackEntry& slot : state_.stack) keep_history(slot, game.rng);
    game.quit = !requests<requests::Quit>().empty();

    declare_sounds(output_.sounds, game.sounds);
    for (const StackEntry& slot : state_.stack) {
        declare_sounds(output_.sounds, slot.record.sounds, slot.record.running && !still);
    }
}

void Simulation::close(const InputFrame& input) {
    output_.requests.clear();

    std::vector<SceneChange> ignored;
    SceneStack(constants_->scenes, world(ignored), input).clear();
}

void Simulation::end_transient_scenes() {
    std::vector<SceneChange> changes;
    const InputFrame input{.view = state_.record.view};
    SceneStack(constants_->scenes, world(changes), input).end_transient();
}

std::uint64_t Simulation::hash() const {
    return state_.shared.hash(hash_scenes(state_.leaving, hash_scenes(state_.stack, hash_of(state_.record))));
}

const void* Simulation::find(const void* tag) const {
    for (std::size_t place = state_.stack.size(); place-- > 0;) {
        if (state_.stack[place].scene.holds(tag)) return state_.stack[place].scene.get();
    }
    return nullptr;
}

// Worked out from the count, so that a rate which does not divide a second's flicks still never drifts.
Duration Simulation::time_at(std::uint64_t tick) const {
    const auto count = static_cast<std::int64_t>(tick);
    const int rate = constants_->tick_rate;
    return {count / rate * Duration::per_second + count % rate * Duration::per_second / rate};
}

TickContext Simulation::world(std::vector<SceneChange>& changes) {
    return {state_, assets_, actions_, output_, changes, time(), constants_->tick_rate};
}

}  // namespace rondo
