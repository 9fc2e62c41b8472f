#pragma once

#include <type_traits>
#include <utility>
#include <vector>

#include <rondo/assets/catalog.hpp>
#include <rondo/draw/running_hook.hpp>
#include <rondo/frame/input/input.hpp>
#include <rondo/frame/input/secrets.hpp>
#include <rondo/frame/online.hpp>
#include <rondo/frame/requests.hpp>
#include <rondo/scene/game_state.hpp>
#include <rondo/scene/reply.hpp>
#include <rondo/scene/slot_requests.hpp>
#include <rondo/scene/sound/speaker.hpp>
#include <rondo/scene/time/timer.hpp>
#include <rondo/scene/time/tween.hpp>
#include <rondo/scene/world_view.hpp>

namespace rondo {

namespace detail {

/// What a tick puts out.
struct TickOutput {
    SoundList sounds;
    std::vector<Request> requests;

    template <class Kind>
    [[nodiscard]] bool asks() const {
        for (const Request& request : requests) {
            if (request.as<Kind>() != nullptr) return true;
        }
        return false;
    }
};

/// All that a `Tick` borrows, but for its scene.
struct TickContext {
    GameState& state;
    const Catalog& assets;
    const ActionMap& actions;
    TickOutput& output;
    std::vector<SceneChange>& changes;
    Duration clock;  ///< The game's, at the end of this tick.
    int tick_rate;
    const GameState* world = nullptr;    ///< What lies beneath `state`, if that holds local scenes.
    int player = 0;                      ///< Whose the requests are, unless they say.
    const MatchStatus* match = nullptr;  ///< For local scenes.
};

/// The request of a local scene that the world be given a value.
struct SendMessage {
    Reply message{};
};

/// `t.tween(0, 1, ...)` means floats.
template <class T>
using Tweened = std::conditional_t<std::is_arithmetic_v<T>, float, T>;

}  // namespace detail

/// While it lives, what a `Tick` asks for is one player's. `Tick::for_player` makes one.
class [[nodiscard("keep it in a variable")]] PlayerScope {
public:
    PlayerScope(const PlayerScope&) = delete;
    PlayerScope& operator=(const PlayerScope&) = delete;
    ~PlayerScope() { player_ = before_; }

private:
    friend class Tick;
    PlayerScope(int& player, int chosen) : player_(player), before_(std::exchange(player, chosen)) {}

    int& player_;
    int before_;
};

/// All that a scene can see and do in one fixed step: input and assets in, sounds and requests out. Nothing else may
/// affect a game, or it will not replay. It lasts for one hook's call.
class Tick : public Speaker {
public:
    Tick(const detail::TickContext& context, detail::SceneRecord& scene, const detail::InputFrame& frame);
    Tick(const Tick&) = delete;
    Tick& operator=(const Tick&) = delete;

    const float dt;            ///< Seconds that this tick covers, times the scene's time scale.
    const std::uint64_t tick;  ///< Which tick of the game this is, from 1; 0 in the first scene's `load`.
    const Input input;         ///< Player 0's, or a local scene's own player's. See `Input::player`.
    const Rect view;           ///< The part of design space that the window shows.
    Rng& rng;                  ///< The game's random numbers.
    const Catalog& assets;     ///< Sizes, lengths and data, to read.

    /// It goes wherever a time is wanted: `body.move(t)`, `timer.done(t)`.
    operator const Step&() const { return step_; }
    operator const Clocks&() const { return step_.clocks; }

    /// The part of the view that no notch, round corner or bar of the system covers. In a match it is the whole view.
    [[nodiscard]] Rect safe_area() const { return detail::safe_part(view, frame_.insets); }

    /// A JSON or CSV asset as the game's own struct. See `Catalog::data`.
    template <class T>
    [[nodiscard]] const T& data(HashedName name) const {
        return assets.data<T>(name);
    }
    /// The game's one `T`, which outlives every scene. See `SharedFor` for keeping it between runs.
    template <class T>
    [[nodiscard]] T& shared() {
        if constexpr (detail::lifetime_of<T>() != SharedFor::settings) check_in_world();
        return context_.state.shared.get<T>();
    }
    /// One player's own `T`. Player 0's is the game's one.
    template <class T>
    [[nodiscard]] T& shared(int owner) {
        check_in_world();
        return context_.state.shared.get<T>(owner);
    }
    /// The world, for a local scene to read.
    [[nodiscard]] WorldView world() const {
        return WorldView(context_.world != nullptr ? *context_.world : context_.state);
    }
    /// Gives the world a value from a local scene. The topmost scene with an `on(Tick&, Message)` gets it in
    /// this same tick, even while it is paused. The local scene names the type: `using Message = Said;`.
    template <class Message>
    void send(const Message& message) {
        send(detail::type_of<Message>(), &detail::type_tag<Message>, &message);
    }

    /// How long a clock has run.
    [[nodiscard]] Duration time(Clock clock = Clock::scene) const { return step_.clocks.now(clock).time; }
    /// A timer that runs out once.
    [[nodiscard]] Timer after(Duration length, Clock clock = Clock::scene) const {
        return {step_.clocks.now(clock), length, false};
    }
    /// A timer that runs out again and again.
    [[nodiscard]] Timer every(Duration period, Clock clock = Clock::scene) const {
        return {step_.clocks.now(clock), period, true};
    }
    /// A value that goes from one thing to another, starting now.
    template <class T>
    [[nodiscard]] Tween<detail::Tweened<T>> tween(T from, detail::Tweened<T> to, Duration length,
                                                  Ease ease = Ease::linear, const TweenOptions& options = {}) const {
        return {static_cast<detail::Tweened<T>>(from), to, tween_timing(length, ease, options)};
    }

    /// How fast this scene's clock runs: 0 freezes it, 0.5 is slow motion.
    [[nodiscard]] float time_scale() const { return scene_.time_scale; }
    /// Sets that, from 0 to 1000, for the next tick on.
    void set_time_scale(float scale);
    /// Sets it for a while of unscaled time, and then to 1: `t.set_time_scale(0, 80_ms)` is a hit-stop.
    void set_time_scale(float scale, Duration length);

    /// At the end of this tick, turns this scene back to how it was `ticks` before the tick began, or as far as it can.
    /// The scene needs `static constexpr int rewind_ticks`. The sounds and requests of its update so far are dropped.
    void rewind(int ticks = 1);
    /// How many ticks `rewind` can go back.
    [[nodiscard]] int rewindable() const;

    /// Puts a scene on top. Like every change of scene, it happens at the end of the tick, in the order asked.
    template <class Scene>
    void push(Scene scene, const SceneTransition& transition = {}) {
        change(Change::push, detail::ErasedValue::of(std::move(scene)), transition);
    }
    /// Ends this scene, and any above it. A scene ends once, however often it asks; ending the last quits.
    void pop(const SceneTransition& transition = {}) { change(Change::pop, {}, transition); }
    /// Likewise, and hands the scene beneath this scene's `Result`, through its `on(Tick&, Result)`.
    template <class Result>
        requires(!std::is_same_v<Result, SceneTransition>)
    void pop(Result result, const SceneTransition& transition = {}) {
        change(Change::pop, detail::ErasedValue::of(std::move(result)), transition);
    }
    /// Ends every scene above the topmost `Scene`, which must be on the stack.
    template <class Scene>
    void pop_to(const SceneTransition& transition = {}) {
        change(Change::pop_to, {&detail::type_tag<Scene>, detail::type_signature<Scene>()}, transition);
    }
    /// Ends this scene, and any above it, and starts another in its place.
    template <class Scene>
    void replace(Scene scene, const SceneTransition& transition = {}) {
        change(Change::replace, detail::ErasedValue::of(std::move(scene)), transition);
    }
    /// Ends every scene, and starts this one.
    template <class Scene>
    void replace_all(Scene scene, const SceneTransition& transition = {}) {
        change(Change::replace_all, detail::ErasedValue::of(std::move(scene)), transition);
    }

    /// Asks something of the outside: one of `requests`, or a value of the game's own that its `main` handles.
    template <class Request>
    void emit(Request request) {
        emit(std::move(request), player());
    }
    /// Likewise for one player, at whose seat it is carried out.
    template <class Request>
    void emit(Request request, int for_whom) {
        context_.output.requests.push_back(
            {context_.state.record.tick, std::move(request), detail::checked_player(for_whom)});
    }
    /// Makes the requests and the local scenes that are asked for one player's, while the result lives.
    PlayerScope for_player(int chosen) { return {context_.player, detail::checked_player(chosen)}; }
    /// Whose they are: player 0's, or in a local scene those of the player that it was opened for.
    [[nodiscard]] int player() const { return context_.player; }
    /// The answers of this type that `main` gave since the last update, to anyone or to one player. Only running scenes
    /// see them.
    template <class Answer>
    [[nodiscard]] std::vector<Answer> replies(std::optional<int> to_whom = {}) const {
        std::vector<Answer> found;
        for (const detail::Reply& reply : frame_.replies) {
            if (to_whom && *to_whom != reply.player) continue;
            if (Answer answer{}; read_answer(reply, detail::type_of<Answer>(), &answer)) {
                found.push_back(std::move(answer));
            }
        }
        return found;
    }

    /// Asks for a group of assets, and holds it until this scene ends. It arrives on a later tick, whichever the disk
    /// allows: poll `t.assets.loaded(group)`. Returns the group's id, to keep.
    AssetId load_group(HashedName group);
    /// Undoes one `load_group` of this scene. A group goes on the first tick that no scene holds it.
    void release_group(HashedName group);
    /// Chooses one of `t.assets.languages()` from the next tick on, and keeps that in the settings.
    void set_language(std::string_view tag);

    /// Stores the whole game in a slot, as it is at the end of this tick. See slot_requests.hpp for the answers.
    void save_game(std::string slot, SlotOptions options = {});
    /// Goes on from a stored game. The profile and the settings stay as they are.
    void load_game(std::string slot);
    /// Stores one value in a slot. It has a thumbnail only if options are given.
    template <class T>
    void save_value(std::string slot, T value, SlotOptions options = {.thumbnail = false}) {
        emit(requests::SaveValue{
            std::move(slot), {detail::box_type<T>, detail::move_to_box(value)}, scenes_clocks(), std::move(options)});
    }
    /// Reads a slot's value, which arrives in `t.replies<replies::SlotValue<T>>()`.
    template <class T>
    void load_value(std::string slot) {
        emit(requests::LoadValue{std::move(slot), &detail::box_type<rondo::replies::SlotValue<T>>});
    }
    /// Empties a slot.
    void delete_slot(std::string slot);
    /// Asks which slots hold something, and for the date, the play time and the caption of each. It loads none.
    void list_slots();

    /// Ends the game after this tick.
    void quit();
    /// Says how many play on this machine while this scene lasts. Player 0 has the keyboard, so where there are too few
    /// gamepads the others get them first.
    void set_local_players(int count);
    /// Shakes a player's gamepad, with a strength from 0 to 1.
    void rumble(float strength, Duration length, int player = 0);
    /// Puts `control` in the place of the action's first on that kind of device, and keeps that in the settings.
    void rebind(HashedName action, InputControl control, AxisSide side = AxisSide::none, int player = 0);
    /// Goes back to the game's default controls.
    void reset_bindings();
    /// Sets the player's volume for a bus, from 0 to 1, and keeps it in the settings.
    void set_volume(std::string_view bus, float level);
    /// The player's volume for a bus, as of the start of this tick.
    [[nodiscard]] float volume(std::string_view bus) const;
    /// Whether the player has chosen fullscreen, as of the start of this tick.
    [[nodiscard]] bool fullscreen() const { return frame_.fullscreen; }
    /// Enters or leaves fullscreen, and keeps that in the settings.
    void set_fullscreen(bool on);
    /// Keeps text entry on for the next tick, in a field at this place of the view. `player()` gets the text.
    void text_entry(Rect field);
    /// Puts text on the clipboard of `player()`. What a player pastes comes as typed text.
    void copy_text(std::string text);
    /// As `text_entry`, for a password. The text stays outside the game, under this name, and only a handler can read
    /// it.
    template <class Used = void>
    void secret_entry(std::string_view secret, Rect field) {
        static_cast<void>(detail::secrets_in_use<Used>);
        ask_for_secret(secret, field);
    }
    /// How many characters a secret has, as of the start of this tick.
    [[nodiscard]] int secret_length(std::string_view secret) const;
    /// Empties a secret, once the handlers have had this tick's requests.
    void forget_secret(std::string_view secret);

    /// Who is in the online match. Offline it is empty.
    [[nodiscard]] const MatchRoster& roster() const;
    /// For a local scene: what this seat knows of its match, such as the invitation and the pings.
    [[nodiscard]] const MatchStatus& match() const;
    /// Opens this game to others, as it is. If that fails, the answer is a `replies::MatchEnded`.
    void host_match(HostOptions options = {});
    /// Puts this game aside, and plays in the match of an invitation or a link. This game goes on when that is over.
    void join_match(std::string invitation, int local_players = 1);
    /// Likewise, to watch.
    void watch_match(std::string invitation);
    /// Takes the seat of `player()` out of the match. Whoever opened it keeps the game as it is.
    void leave_match();
    /// For the host: puts a player's seat out of the match.
    void remove_player(int whom);
    /// For the host: turns newcomers away, or lets them in again.
    void lock_match(bool on);
    /// Puts the invitation on the clipboard of `player()`.
    void copy_invitation();

private:
    friend class UiBuilder;
    friend class MenuQuestion;
    friend class Playback;
    using Change = detail::SceneChange::Kind;

    // How much had been put out before this hook.
    struct Marks {
        std::size_t shots;
        std::size_t requests;
        std::size_t changes;
    };

    [[nodiscard]] detail::StackEntry& own_entry() const;
    void check_in_world() const;
    [[nodiscard]] bool read_answer(const detail::Reply& reply, const detail::Type& type, void* answer) const;
    [[nodiscard]] std::vector<Clocks> scenes_clocks() const;
    void ask_for_secret(std::string_view secret, Rect field);
    void send(const detail::Type& type, const void* tag, const void* message);

    void change(Change kind, detail::ErasedValue value, const SceneTransition& transition);
    [[nodiscard]] detail::TweenTiming tween_timing(Duration length, Ease ease, const TweenOptions& options) const;

    detail::TickContext context_;
    detail::SceneRecord& scene_;
    const detail::InputFrame& frame_;
    Step step_;
    Marks marks_;
    detail::RunningHook running_{*this};
    int scene_player_ = context_.player;  // whatever `for_player` says later
};

}  // namespace rondo
