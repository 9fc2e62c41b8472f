#include <algorithm>

#include <rondo/world/local_scenes.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

// Their serials and voices are counted from here, so that none is taken for one of the world's.
constexpr std::uint32_t first_local_id = 1U << 31;

}  // namespace

Beneath LocalScenes::allowance() const {
    Beneath least = state_.record.transition.kind == SceneTransition::Kind::cut ? Beneath::controlled : Beneath::paused;
    for (const StackEntry& entry : state_.stack) least = std::min(least, entry.type->beneath);
    return least;
}

// The world has the seat's settings, so the hooks edit a copy, and what they change is input to its next tick.
void LocalScenes::run_hooks(const World& world, Duration clock, const InputFrame& input, Callback<SceneStack&> hooks) {
    const GameState& beneath = world.state();
    state_.record.tick_shift = beneath.record.tick_shift;
    state_.record.loaded_at = beneath.record.loaded_at;
    state_.shared = beneath.shared.settings();
    state_.shared.change_settings(settings_);

    std::vector<SceneChange> changes;
    SceneStack stack(
        world.scenes(),
        {state_, world.assets(), world.actions(), pending_, changes, clock, world.tick_rate(), &beneath, player_},
        input);
    hooks(stack);
    settings_ = std::exchange(state_.shared, SharedState()).settings_changed_from(beneath.shared);
}

void LocalScenes::open(const World& world, const OpenLocalScene& request, int player, const InputFrame& input) {
    GameRecord& record = state_.record;
    if (empty()) {
        record = {.rng = Rng(world.ticks()),
                  .scenes_made = std::max(record.scenes_made, first_local_id),
                  .quit = record.quit,
                  .sounds = {.voices_started = std::max(record.sounds.voices_started, first_local_id)}};
        state_.seat = {.view = world.state().seat.view};
        player_ = player;
    }
    record.tick = world.ticks();
    pending_.sounds.tick = world.ticks() + 1;
    pending_.sounds.start = world.time();
    run_hooks(world, world.time(), input, [&](SceneStack& stack) { stack.open(request); });
}

void LocalScenes::step(const World& world, InputFrame& input) {
    end_transition_by(world.time(), state_);
    if (empty() && pending_.requests.empty() && settings_.empty()) {
        if (output_.sounds.tick != 0) output_ = {};
        return;
    }
    const Beneath before = allowance();
    const Duration length = world.next_tick_length();
    state_.record.tick = pending_.sounds.tick = world.ticks() + 1;
    pending_.sounds.start = world.time();
    run_hooks(world, world.time() + length, input, [&](SceneStack& stack) { stack.tick(length); });
    output_ = std::exchange(pending_, {});
    state_.record.quit = output_.asks<requests::Quit>();

    // The press that closes the last of them is theirs too.
    if (std::min(before, allowance()) != Beneath::controlled) input = input.without_controls();
    if (before == Beneath::paused)
        std::erase_if(input.replies, [](const Reply& reply) { return reply.type != restored_reply().type; });
    input.paused = allowance() == Beneath::paused;
    input.settings = std::exchange(settings_, {});
    for (const Request& request : output_.requests) {
        if (const auto* sent = request.as<SendMessage>())
            input.replies.emplace_back(sent->message).player = static_cast<std::int8_t>(request.player);
    }
}

void LocalScenes::close(World& world, const InputFrame& input) {
    if (!state_.stack.empty()) run_hooks(world, world.time(), input, [](SceneStack& stack) { stack.clear(); });
    output_ = std::exchange(pending_, {});
    world.state().shared.change_settings(std::exchange(settings_, {}));
}

void LocalScenes::draw(const World& world, DrawList& list, float alpha, const Screen* screen) const {
    draw_scenes(state_, world.canvas_context(world.assets(), list, screen), world.moment(alpha));
}

void LocalScenes::add_sounds(SoundList& heard) const {
    if (output_.sounds.tick == 0) return;
    SoundList own = output_.sounds;
    pan_sounds(own, state_.seat.listeners, state_.seat.view);
    for (DeclaredVoice& voice : heard.voices) voice.held |= voice.music && own.music();
    for (const DeclaredBus& bus : own.buses) {
        std::erase_if(heard.buses, [&](const DeclaredBus& other) { return other.name == bus.name; });
        heard.buses.push_back(bus);
    }
    heard.shots.insert(heard.shots.end(), own.shots.begin(), own.shots.end());
    heard.voices.insert(heard.voices.begin(), own.voices.begin(), own.voices.end());
    heard.stops.insert(heard.stops.end(), own.stops.begin(), own.stops.end());
}

Expected<Blob> LocalScenes::store(const World& world) const {
    return empty() ? Blob() : store_game(state_, world.time(), 0, pak_of(world.assets()));
}

Expected<LocalScenes> LocalScenes::restore(const World& world, ByteView stored, Losses& losses) {
    LocalScenes restored;
    if (stored.empty()) return restored;
    auto game = restore_game(stored, world.scenes(), world.assets());
    if (!game) return fail(game.error());
    drop_misplaced_scenes(*game, true);
    losses.insert(losses.end(), game->losses.begin(), game->losses.end());
    restored.state_ = std::move(game->state);
    restored.state_.record.quit = false;
    return restored;
}

}  // namespace rondo::detail
