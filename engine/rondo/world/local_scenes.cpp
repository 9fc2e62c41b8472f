#include <algorithm>
#include <functional>

#include <rondo/text/string_tables.hpp>
#include <rondo/world/local_scenes.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

// Their serials and voices are counted from here, so that none is taken for one of the world's.
constexpr std::uint32_t first_local_id = 1U << 31;

bool same_bus(const DeclaredBus& a, const DeclaredBus& b) { return a.name == b.name; }

// The world follows a change of language only later in the tick.
Catalog in_language(const Catalog& assets, std::string_view wanted) {
    AssetState state = state_of(assets);
    state.language = strings_of(assets).choose(wanted);
    return wanted.empty() || state == state_of(assets) ? assets : with_state(assets, state).value_or(assets);
}

}  // namespace

void UnsentInput::move_to(InputFrame& input) {
    std::ranges::move(std::exchange(messages, {}), std::back_inserter(input.replies));
    input.settings = std::exchange(settings, {});
}

Beneath LocalScenes::allowance() const {
    return state_.record.in_transition() ? Beneath::paused : allowance_under(state_.stack);
}

// So that a local scene which sets one option of a bus leaves the others as the world has them.
void LocalScenes::borrow_mix(const GameSounds& world) {
    GameSounds& mix = state_.record.sounds;
    for (const DeclaredBus& bus : world.buses) {
        if (std::ranges::none_of(mix.buses, std::bind_front(same_bus, bus))) mix.buses.push_back(bus);
    }
    if (!own_reverb_) mix.reverb = world.reverb;
}

void LocalScenes::return_mix(const GameSounds& world) {
    GameSounds& mix = state_.record.sounds;
    for (const DeclaredBus& bus : world.buses)
        std::erase_if(mix.buses,
                      [&](const DeclaredBus& mine) { return same_bus(mine, bus) && mine.options == bus.options; });
    own_reverb_ = mix.reverb != world.reverb;
}

// The world has the seat's settings, so the hooks edit a copy, and what they change is input to its next tick.
// In a match that input takes time to arrive, so the seat's own are changed at once.
void LocalScenes::run_hooks(const World& world, Duration clock, const InputFrame& input, Callback<SceneStack&> hooks) {
    const GameState& beneath = world.state();
    state_.record.tick_shift = beneath.record.tick_shift;
    state_.record.loaded_at = beneath.record.loaded_at;
    const SharedState& settings = own ? own->settings : beneath.shared;
    state_.shared = settings.settings();
    state_.shared.change_settings(unsent_.settings);
    borrow_mix(beneath.record.sounds);

    const Catalog assets = in_language(assets_of(world), input.assets.language);
    std::vector<SceneChange> changes;
    SceneStack stack(
        world.scenes(),
        {state_, assets, world.actions(), pending_, changes, clock, world.tick_rate(), &beneath, 0, &match}, input);
    hooks(stack);

    return_mix(beneath.record.sounds);
    std::vector<SettingChange> changed = std::exchange(state_.shared, SharedState()).settings_changed_from(settings);
    if (own) {
        own->settings.change_settings(changed);
    } else {
        unsent_.settings.clear();
    }
    std::ranges::move(changed, std::back_inserter(unsent_.settings));
    std::erase_if(pending_.requests, [&](const Request& request) {
        const auto* sent = request.as<SendMessage>();
        if (sent != nullptr)
            unsent_.messages.emplace_back(sent->message).player = static_cast<std::int8_t>(request.player);
        return sent != nullptr;
    });
    state_.record.quit |= pending_.asks<requests::Quit>();
}

void LocalScenes::open(const World& world, const OpenLocalScene& request, int player, const InputFrame& input) {
    GameRecord& record = state_.record;
    if (empty()) {
        record = {.rng = Rng(world.ticks()),
                  .scenes_made = std::max(record.scenes_made, first_local_id),
                  .quit = record.quit,
                  .sounds = {.voices_started = std::max(record.sounds.voices_started, first_local_id)}};
        state_.seat = {.view = world.state().seat.view};
        own_reverb_ = false;
    }
    record.tick = world.ticks();
    pending_.sounds.tick = world.ticks() + 1;
    pending_.sounds.start = world.time();
    run_hooks(world, world.time(), input, [&](SceneStack& stack) { stack.open(request, player); });
    // Before the first tick they wait for it, as those of the world's first `load` do.
    if (world.ticks() > 0)
        std::ranges::move(std::exchange(pending_.requests, {}), std::back_inserter(output_.requests));
}

void LocalScenes::step(const World& world, InputFrame& input) {
    // A seek can take the world's clock back to before a transition began.
    const GameRecord& record = state_.record;
    const bool sought = world.time() < record.transition_start;
    end_transition_by(sought ? record.transition_start + record.transition.length : world.time(), state_);
    if (empty() && pending_.requests.empty() && unsent_.empty()) {
        output_ = {};
        return;
    }
    const Beneath before = allowance();
    const bool alone = !own && !input.roster.online();
    const bool takes_replies = alone && allowance_under(state_.stack) == Beneath::paused;
    const Duration length = world.next_tick_length();
    state_.record.tick = pending_.sounds.tick = world.ticks() + 1;
    pending_.sounds.start = world.time();
    run_hooks(world, world.time() + length, input, [&](SceneStack& stack) { stack.tick(length); });
    output_ = std::exchange(pending_, {});

    // The press that closes the last of them is theirs too.
    if (std::min(before, allowance()) != Beneath::controlled) input = input.without_controls();
    if (takes_replies)
        std::erase_if(input.replies, [](const Reply& reply) { return reply.type != restored_reply().type; });
    input.paused = alone && allowance() == Beneath::paused;
    unsent_.move_to(input);
}

void LocalScenes::close(const World& world, InputFrame& input) {
    if (!state_.stack.empty()) run_hooks(world, world.time(), input, [](SceneStack& stack) { stack.clear(); });
    output_ = std::exchange(pending_, {});
    unsent_.move_to(input);
}

void LocalScenes::forget() {
    LocalScenes none;
    none.match = std::move(match);
    none.own = std::move(own);
    none.unsent_ = std::move(unsent_);
    none.state_.record.quit = quit();
    *this = std::move(none);
}

void LocalScenes::take_events(TickOutput& events) {
    SoundList& sounds = output_.sounds;
    SoundList shots{.shots = std::exchange(sounds.shots, {})};
    pan_sounds(shots, state_.seat.listeners, state_.seat.view);
    std::ranges::move(shots.shots, std::back_inserter(events.sounds.shots));
    std::erase_if(output_.requests, [&](const Request& request) {
        if (request.as<requests::TextEntry>() != nullptr) return false;
        events.requests.push_back(request);
        return true;
    });
}

Catalog LocalScenes::assets_of(const World& world) const {
    if (!own) return world.assets();
    AssetState state = state_of(world.assets());
    state.language = strings_of(world.assets()).choose(own->language);
    return with_state(world.assets(), state).value_or(world.assets());
}

void LocalScenes::draw(const World& world, DrawList& list, float alpha, const Screen* screen) const {
    const Catalog assets = assets_of(world);
    CanvasContext context = world.canvas_context(assets, list, screen);
    context.match = &match;
    if (own) context.own_settings = &own->settings;
    if (own) context.own_screen = &own->screen;
    draw_scenes(state_, context, world.moment(alpha));
}

void LocalScenes::add_sounds(SoundList& heard) const {
    if (output_.sounds.tick == 0) return;
    SoundList local = output_.sounds;
    pan_sounds(local, state_.seat.listeners, state_.seat.view);
    for (DeclaredVoice& voice : heard.voices) voice.held |= voice.music && local.music();
    const GameSounds& mix = state_.record.sounds;
    for (const DeclaredBus& bus : mix.buses) {
        std::erase_if(heard.buses, std::bind_front(same_bus, bus));
        heard.buses.push_back(bus);
    }
    if (own_reverb_) heard.reverb = mix.reverb;
    heard.shots.insert(heard.shots.end(), local.shots.begin(), local.shots.end());
    heard.voices.insert(heard.voices.begin(), local.voices.begin(), local.voices.end());
    heard.stops.insert(heard.stops.end(), local.stops.begin(), local.stops.end());
}

Expected<Blob> LocalScenes::store(const World& world) const {
    if (empty()) return Blob();
    GameState stored = state_;
    if (!own_reverb_) stored.record.sounds.reverb = world.state().record.sounds.reverb;
    return store_game(stored, world.time(), 0, pak_of(world.assets()));
}

Expected<LocalScenes> LocalScenes::restore(const World& world, ByteView stored, UnsentInput unsent, Losses& losses) {
    LocalScenes restored;
    restored.unsent_ = std::move(unsent);
    if (stored.empty()) return restored;
    auto game = restore_game(stored, world.scenes(), world.assets());
    if (!game) return fail(game.error());
    drop_misplaced_scenes(*game, true);
    losses.insert(losses.end(), game->losses.begin(), game->losses.end());
    restored.state_ = std::move(game->state);
    restored.state_.record.quit = false;
    restored.own_reverb_ = true;  // until it is seen to be the world's
    return restored;
}

}  // namespace rondo::detail
