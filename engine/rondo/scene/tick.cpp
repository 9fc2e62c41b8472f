#include <algorithm>

#include <rondo/scene/scene_type.hpp>
#include <rondo/scene/tick.hpp>
#include <rondo/shared/instants.hpp>

namespace rondo {

using namespace detail;

Tick::Tick(const TickContext& context, SceneRecord& scene, const InputFrame& frame)
    : Speaker(context.output.sounds, context.assets.sounds(), context.state.record.sounds, scene.sounds, scene.serial,
              context.state.seat.listeners),
      dt(1 / static_cast<float>(context.tick_rate) * scene.time_scale),
      tick(context.state.record.tick + context.state.record.tick_shift),
      input(frame, context.actions, context.player),
      view(context.state.seat.view),
      rng(context.state.record.rng),
      assets(context.assets),
      context_(context),
      scene_(scene),
      frame_(frame),
      step_{.dt = dt,
            .count = scene.updates,
            .time_scale = scene.time_scale,
            .clocks = {scene.scaled, scene.unscaled, context.clock, scene.serial}},
      marks_{context.output.sounds.shots.size(), context.output.requests.size(), context.changes.size()} {}

StackEntry& Tick::own_entry() const {
    return *std::ranges::find(context_.state.stack, &scene_, [](const StackEntry& entry) { return &entry.record; });
}

void Tick::check_in_world() const {
    RONDO_ASSERT(context_.world == nullptr,
                 "a local scene can change only the settings; read other shared values with t.world().shared<T>(), and "
                 "ask the world to change them with t.send()");
}

bool Tick::read_answer(const Reply& reply, const Type& type, void* answer) const {
    if (!read_reply(reply, type, answer)) return false;
    change_instants(type, answer, [&](Instant& instant) {
        if (instant.scene == any_scene)
            instant = rebased(instant, {.scene = any_scene}, step_.clocks.now(instant.clock));
    });
    return true;
}

std::vector<Clocks> Tick::scenes_clocks() const {
    std::vector<Clocks> all;
    for (const GameState* state : {&std::as_const(context_.state), context_.world}) {
        if (state == nullptr) continue;
        for (const StackEntry& entry : state->stack)
            all.push_back({entry.record.scaled, entry.record.unscaled, context_.clock, entry.record.serial});
    }
    return all;
}

void Tick::send(const Type& type, const void* tag, const void* message) {
    RONDO_ASSERT(context_.world != nullptr, "only a local scene can send a {}; in the world, use Events", type.name);
    const StackEntry& entry = own_entry();
    RONDO_ASSERT(entry.type->message == tag, "{0} sent a {1}; give {0} `using Message = {1};`", entry.scene.type().name,
                 type.name);
    emit(SendMessage{make_message(type, message)});
}

void Tick::rewind(int ticks) {
    StackEntry& entry = own_entry();
    RONDO_ASSERT(entry.type->rewind_ticks > 0,
                 "{} keeps no history to rewind; give it `static constexpr int rewind_ticks = 600;`",
                 entry.scene.type().name);
    RONDO_ASSERT(ticks >= 0, "cannot rewind by {} ticks; give 0 or more", ticks);
    entry.rewind = ticks;
    context_.output.sounds.shots.resize(marks_.shots);
    context_.output.requests.resize(marks_.requests);
    context_.changes.resize(marks_.changes);
}

int Tick::rewindable() const { return own_entry().history.depth(); }

void Tick::set_time_scale(float scale) {
    RONDO_ASSERT(scale >= 0 && scale <= 1000, "{} is no time scale; give one from 0 to 1000", scale);
    scene_.time_scale = scale;
    scene_.time_scale_ends.reset();
}

void Tick::set_time_scale(float scale, Duration length) {
    set_time_scale(scale);
    scene_.time_scale_ends = scene_.unscaled + length;
}

TweenTiming Tick::tween_timing(Duration length, Ease ease, const TweenOptions& options) const {
    RONDO_ASSERT(options.plays > 0 || options.plays == forever,
                 "a tween cannot play {} times; give 1 or more, or forever", options.plays);
    return {step_.clocks.now(options.clock) + options.delay, length, options.plays, ease, options.yoyo};
}

void Tick::change(Change kind, ErasedValue value, const SceneTransition& transition) {
    context_.changes.push_back({kind, scene_.serial, std::move(value), transition, player()});
}

void Tick::save_game(std::string slot, SlotOptions options) {
    emit(requests::SaveGame{std::move(slot), std::move(options)});
}
void Tick::load_game(std::string slot) { emit(requests::LoadGame{std::move(slot)}); }
void Tick::delete_slot(std::string slot) { emit(requests::DeleteSlot{std::move(slot)}); }
void Tick::list_slots() { emit(requests::ListSlots{}); }

void Tick::quit() { emit(requests::Quit{}); }

void Tick::set_local_players(int count) {
    RONDO_ASSERT(count >= 1 && count <= max_players, "a game cannot have {} local players; give from 1 to {}", count,
                 max_players);
    RONDO_ASSERT(context_.world == nullptr, "a local scene cannot set the number of players; ask with t.send()");
    std::vector<ScenePlayers>& said = context_.state.seat.players;
    std::erase_if(said, [&](const ScenePlayers& old) {
        return old.scene == scene_.serial || std::ranges::none_of(context_.state.stack, [&](const StackEntry& entry) {
                   return entry.record.serial == old.scene;
               });
    });
    said.push_back({scene_.serial, count});
}

void Tick::rumble(float strength, Duration length, int player) {
    emit(requests::Rumble{clamped(strength, 0, 1), length, player}, player);
}

void Tick::rebind(HashedName action, InputControl control, AxisSide side, int player) {
    const ActionMap& map = context_.actions;
    ControlBinding binding{map.actions()[map.index_of(action)].name, control, side, checked_player(player)};
    RONDO_ASSERT(map.accepts(binding), "cannot rebind '{}' so; give an axis action a side, and a button action none",
                 binding.action);
    emit(requests::Rebind{std::move(binding)}, player);
}

void Tick::reset_bindings() { emit(requests::ResetBindings{}); }
void Tick::set_volume(std::string_view bus, float level) {
    emit(requests::Volume{std::string(bus), clamped(level, 0, 1)});
}

float Tick::volume(std::string_view bus) const {
    const auto found = frame_.volumes.find(std::string(bus));
    return found == frame_.volumes.end() ? 1 : clamped(found->second, 0, 1);
}

void Tick::set_language(std::string_view tag) { emit(requests::Language{std::string(tag)}); }

void Tick::set_fullscreen(bool on) { emit(requests::Fullscreen{on}); }
void Tick::text_entry(Rect field) { emit(requests::TextEntry{field}); }
void Tick::copy_text(std::string text) { emit(requests::CopyText{std::move(text)}); }

void Tick::ask_for_secret(std::string_view secret, Rect field) {
    RONDO_ASSERT(!secret.empty(), "a secret needs a name; give it one, such as \"password\"");
    emit(requests::TextEntry{field, std::string(secret)});
}

int Tick::secret_length(std::string_view secret) const { return frame_.secret_length(secret, player()); }

void Tick::forget_secret(std::string_view secret) { emit(requests::ForgetSecret{std::string(secret)}); }

const MatchRoster& Tick::roster() const {
    return (context_.world != nullptr ? *context_.world : context_.state).seat.roster;
}

const MatchStatus& Tick::match() const {
    RONDO_ASSERT(context_.match != nullptr,
                 "the status of a match differs between seats, so the world cannot read it; use t.roster(), or read "
                 "it in draw or in a local scene");
    return *context_.match;
}

void Tick::host_match(HostOptions options) {
    RONDO_ASSERT(options.local_players >= 1 && options.local_players <= max_players,
                 "a host cannot have {} local players; give from 1 to {}", options.local_players, max_players);
    emit(requests::HostMatch{std::move(options)});
}

void Tick::join_match(std::string invitation, int local_players) {
    RONDO_ASSERT(local_players >= 1 && local_players < max_players,
                 "a guest cannot have {} local players; give from 1 to {}", local_players, max_players - 1);
    emit(requests::JoinMatch{std::move(invitation), local_players});
}

void Tick::watch_match(std::string invitation) { emit(requests::JoinMatch{std::move(invitation), 0}); }
void Tick::leave_match() { emit(requests::LeaveMatch{}); }
void Tick::remove_player(int whom) { emit(requests::RemovePlayer{checked_player(whom)}); }
void Tick::lock_match(bool on) { emit(requests::LockMatch{on}); }
void Tick::copy_invitation() { emit(requests::CopyInvitation{}); }

}  // namespace rondo
