#include <algorithm>

#include <rondo/scene/asset_groups.hpp>
#include <rondo/scene/rewind/rewind.hpp>
#include <rondo/world/scene_stack.hpp>
#include <rondo/world/stored_game.hpp>
#include <rondo/world/world.hpp>
#include <rondo/world/world_hash.hpp>

namespace rondo::detail {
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
        RONDO_ASSERT(!scene->local || !type.holds_unmanaged(),
                     "{} is local, so it cannot hold anything Unmanaged; keep that in a handler", type.name);
        if (found.empty() && type.holds_unmanaged()) found = type.name;
    }
    return found;
}

void follow_players(GameState& state, const InputFrame& input) {
    state.seat.roster = input.roster;
    for (int player = 0; player < max_players; ++player) state.seat.devices[player] = input.player(player).device;
    state.seat.screen = {.insets = input.insets, .fingertip = input.fingertip};
}

}  // namespace

World::World(SceneList scenes, GameSetup setup) : actions_(setup.actions), assets_(std::move(setup.assets)) {
    RONDO_ASSERT(setup.tick_rate >= 1 && setup.tick_rate <= max_tick_rate, "{} is no tick rate; give one from 1 to {}",
                 setup.tick_rate, max_tick_rate);
    std::string unmanaged = check_scenes(scenes);
    constants_ = std::make_shared<const Constants>(std::move(scenes), setup.tick_rate, std::move(unmanaged));
}

World::World(std::shared_ptr<const Constants> constants, ActionMap actions, Catalog assets)
    : constants_(std::move(constants)), actions_(std::move(actions)), assets_(std::move(assets)) {}

World::World(const World& other) : actions_(other.actions_), assets_(other.assets_) { *this = other; }

World& World::operator=(const World& other) {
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

World World::blank() const { return {constants_, actions_, assets_}; }

std::string World::why_unmanaged() const {
    const std::string& scene = constants_->unmanaged;
    if (scene.empty() && !state_.shared.holds_unmanaged()) return {};
    return format_text("{} holds something Unmanaged, so this game cannot be copied, rewound or saved whole",
                       scene.empty() ? "a shared value" : scene);
}

Expected<ErasedValue> World::first_scene(const GameStart& start) const {
    const SceneType* type =
        start.first_scene.empty() ? scenes().types.front() : scene_named(scenes(), start.first_scene);
    if (type == nullptr) return fail("it starts with a scene called {}, and this game has none", start.first_scene);
    const BoxType& box = *type->box;
    ErasedValue first{.tag = box.tag, .box = {box.create(), box.destroy}};
    if (start.first_scene.empty()) return first;
    return unpack(start.first_value.bytes(), box.type(), first.box.get(), box.type().name)
        .transform([&](const Losses&) { return std::move(first); });
}

Expected<> World::start(const GameStart& start, ErasedValue first) {
    auto shared = SharedState::restore(start.shared, pak_of(assets_));
    if (!shared) return fail(shared.error());
    state_ = {.record = {.rng = Rng(start.seed)}, .shared = *std::move(shared), .seat = {.view = start.input.view}};
    output_ = {};
    output_.sounds.begin(1, {});
    follow_assets(state_, start.input.assets, assets_);
    follow_players(state_, start.input);
    const TickWatch watch(hazard_);
    Expected<ErasedValue> scene = first.box ? std::move(first) : first_scene(start);
    if (!scene) return fail(scene.error());

    std::vector<SceneChange> changes;
    SceneStack(scenes(), context(changes), start.input).start(*std::move(scene));
    for (StackEntry& entry : state_.stack) keep_history(entry, state_.record.rng);
    return {};
}

void World::step(const InputFrame& input) {
    if (finished()) return;
    GameRecord& game = state_.record;
    const Duration start = time();
    if (++game.tick > 1) {
        output_.sounds.begin(game.tick, start);
        output_.requests.clear();
    }
    end_transition_by(start, state_);
    follow_assets(state_, input.assets, assets_);
    follow_players(state_, input);
    state_.shared.change_settings(input.settings);
    state_.shared.bring_profiles(input.profiles, start);

    const TickWatch watch(hazard_);
    std::vector<SceneChange> changes;
    SceneStack(scenes(), context(changes), input).tick(time() - start);
    for (StackEntry& entry : state_.stack) keep_history(entry, game.rng);
    // A guest's only takes their own seat out of the match.
    game.quit = std::ranges::any_of(output_.requests, [&roster = input.roster](const Request& request) {
        return request.as<requests::Quit>() != nullptr &&
               (!roster.online() || roster.acting_for(request.player) == roster.host);
    });
}

void World::close(const InputFrame& input) {
    output_.requests.clear();
    state_.shared.change_settings(input.settings);

    std::vector<SceneChange> ignored;
    SceneStack(scenes(), context(ignored), input).clear();
}

void World::end_transient_scenes() {
    std::vector<SceneChange> changes;
    SceneStack(scenes(), context(changes), {.view = state_.seat.view}).end_transient();
}

std::uint64_t World::hash() const { return world_hash(state_); }

// Worked out from the count, so that a rate which does not divide a second's flicks still never drifts.
Duration World::time_at(std::uint64_t tick) const {
    const auto count = static_cast<std::int64_t>(tick);
    const int rate = constants_->tick_rate;
    return {count / rate * Duration::per_second + count % rate * Duration::per_second / rate};
}

TickContext World::context(std::vector<SceneChange>& changes) {
    return {state_, assets_, actions_, output_, changes, time(), constants_->tick_rate};
}

}  // namespace rondo::detail
