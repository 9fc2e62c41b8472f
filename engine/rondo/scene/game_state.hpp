#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <rondo/base/math/rng.hpp>
#include <rondo/base/time/time.hpp>
#include <rondo/frame/input/input.hpp>
#include <rondo/scene/rewind/scene_history.hpp>
#include <rondo/scene/sound/listeners.hpp>
#include <rondo/scene/sound/sound_state.hpp>
#include <rondo/scene/transition.hpp>
#include <rondo/shared/shared_state.hpp>

// The one value that a game is.
namespace rondo::detail {

struct SceneType;

/// What the engine keeps for each scene on the stack.
struct SceneRecord {
    std::uint32_t serial = 0;
    std::uint32_t updates = 0;
    Duration scaled{};
    Duration unscaled{};
    Duration last_stride{};  ///< How far the last update moved `scaled`.
    float time_scale = 1;
    std::optional<Duration> time_scale_ends{};  ///< On the unscaled clock.
    bool running = true;                        ///< False from its `pause` to its `resume`.
    bool moving = false;                        ///< Whether the last tick updated it, so that there is a blend.
    SceneSounds sounds{};
    std::vector<GroupHold> groups{};

    [[nodiscard]] bool well_formed() const { return time_scale >= 0 && time_scale <= 1000; }
};

struct StackEntry {
    const SceneType* type = nullptr;
    Boxed scene{};
    SceneRecord record{};
    SceneHistory history{};
    int player = 0;  ///< For whom a local scene was opened.

    // Neither hashed nor stored.
    std::optional<int> rewind{};                 ///< What this tick has asked for.
    std::shared_ptr<const StackEntry> undone{};  ///< The moment after this one, if it has just been turned back.
};

/// What the engine keeps for the whole game.
struct GameRecord {
    std::uint64_t tick = 0;
    // Loading a slot brings back the game's own count and clock, while the run's go on.
    std::uint64_t loaded_at = 0;   ///< The run's tick at the last such load.
    std::uint64_t tick_shift = 0;  ///< `Tick::tick` less `tick`, modulo 2^64.
    Duration clock_shift{};        ///< The game's clock less the time of the run's ticks.
    Rng rng{};
    std::uint32_t scenes_made = 0;
    bool quit = false;
    SceneTransition transition{};
    Duration transition_start{};
    std::vector<Reply> held_replies{};  ///< That came during a transition or a pause, when no scene could hear them.
    GameSounds sounds{};

    /// Whether a transition is playing.
    [[nodiscard]] bool in_transition() const { return transition.kind != SceneTransition::Kind::cut; }
};

/// How many a scene has said to play at the seat.
struct ScenePlayers {
    std::uint32_t scene = 0;  ///< Its serial.
    int count = 1;
};

/// What the ticks so far have heard from a seat, or told it. It is stored, so that a save or a keyframe looks and
/// sounds as it did. It is not hashed, since no two seats need agree on it.
struct SeatRecord {
    Rect view{};
    AssetState assets{};
    std::vector<SceneListener> listeners{};
    std::vector<ScenePlayers> players{};
    std::array<InputDevice, max_players> devices{};  ///< That each player used last.
    MatchRoster roster{};
    SeatScreen screen{};  ///< Offline. In a match, each seat draws with its own.
};

struct GameState {
    GameRecord record{};
    std::vector<StackEntry> stack{};
    std::vector<StackEntry> leaving{};  ///< Copies of what was on show before a transition, only ever drawn.
    SharedState shared;
    SeatRecord seat{};
};

/// How many play at the seat: what the topmost scene to say has said, or 1.
[[nodiscard]] int local_players(const GameState& state);

/// A scene or a result on its way from one tick's hook to the stack. Making one compiles none of its type's tables.
struct ErasedValue {
    const void* tag = nullptr;
    const char* signature = nullptr;
    std::unique_ptr<void, void (*)(void*)> box{nullptr, nullptr};

    template <class T>
    [[nodiscard]] static ErasedValue of(T value) {
        return {&type_tag<T>, type_signature<T>(), {move_to_box(value), destroy_boxed<T>}};
    }
};

/// A change to the stack, carried out at the end of the tick.
struct SceneChange {
    enum class Kind : std::uint8_t { push, pop, pop_to, replace, replace_all };

    Kind kind = Kind::push;
    std::uint32_t asker = 0;  ///< The serial of the scene that asked.
    ErasedValue value{};
    SceneTransition transition{};
    int player = 0;  ///< At whose seat a local scene opens.
};

}  // namespace rondo::detail
