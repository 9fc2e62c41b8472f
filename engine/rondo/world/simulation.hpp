#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <rondo/base/tick_watch.hpp>
#include <rondo/scene/scene_type.hpp>

namespace rondo {

namespace detail {

/// What a game is, apart from its scenes and its state.
struct GameSetup {
    int tick_rate = 60;
    std::vector<ActionSpec> actions{};
    Catalog assets{};
};

/// All that the first `load` sees. With the input of each tick, it fixes a whole run.
struct GameStart {
    std::uint64_t seed = 0;
    InputFrame input{};  ///< The view and the preferences.
    StoredShared shared{};
};

}  // namespace detail

/// A running game, whatever its scenes. A copy is a snapshot: it goes on exactly as the original would.
/// `Sim` makes one for a test, and `run` shows its own to the hooks in its options.
class Simulation {
public:
    /// Has no scene until `start` or `restore`.
    Simulation(detail::SceneList scenes, detail::GameSetup setup);
    /// Asserts that the game holds nothing `Unmanaged`.
    Simulation(const Simulation& other);
    Simulation& operator=(const Simulation& other);
    Simulation(Simulation&&) = default;
    Simulation& operator=(Simulation&&) = default;
    ~Simulation() = default;

    /// How many ticks it has completed.
    [[nodiscard]] std::uint64_t ticks() const { return state_.record.tick; }
    /// The game's clock: how much time those cover, unless a slot has been loaded.
    [[nodiscard]] Duration time() const { return time_at(ticks()) + state_.record.clock_shift; }
    /// Whether it has quit, or popped its last scene.
    [[nodiscard]] bool finished() const { return state_.record.quit || state_.stack.empty(); }
    /// A hash of the whole state, the same on every machine. It reads every field.
    [[nodiscard]] std::uint64_t hash() const;

    /// How many scenes are on the stack.
    [[nodiscard]] int depth() const { return static_cast<int>(state_.stack.size()); }
    /// The topmost scene of a type, or null.
    template <class Scene>
    [[nodiscard]] const Scene* find() const {
        return static_cast<const Scene*>(find(&detail::type_tag<Scene>));
    }
    /// The top scene if it has this type, or null.
    template <class Scene>
    [[nodiscard]] const Scene* top() const {
        return depth() > 0 && state_.stack.back().scene.holds(&detail::type_tag<Scene>) ? find<Scene>() : nullptr;
    }
    /// The game's one `T`; see `Tick::shared`.
    template <class T>
    [[nodiscard]] const T& shared() const {
        return state_.shared.get<T>();
    }
    /// Its assets.
    [[nodiscard]] const Catalog& assets() const { return assets_; }

    /// The sounds of the last tick.
    [[nodiscard]] const SoundList& sounds() const { return output_.sounds; }
    /// The last tick's requests of one type: one of `requests`, or a game's own.
    template <class Request>
    [[nodiscard]] std::vector<Request> requests() const {
        std::vector<Request> found;
        for (const detail::Request& request : output_.requests) {
            if (const auto* value = request.as<Request>()) found.push_back(*value);
        }
        return found;
    }

    // The rest is for the engine. Errors give only the cause.

    /// Loads the first scene, which is `first` or else a default one of the list's first type.
    [[nodiscard]] Expected<> start(const detail::GameStart& start, detail::ErasedValue first = {});
    /// Runs one tick. The first also puts out the sounds and requests of the first `load`.
    void step(const detail::InputFrame& input);
    /// Adds the scenes that can be seen to a list that has been begun, `alpha` of the way through the last tick.
    /// A `Playback` shows nothing without `screen`.
    void draw(DrawList& list, float alpha, const detail::Screen* screen = nullptr) const {
        draw_with(assets_, list, alpha, screen);
    }
    /// Likewise, with the assets of another game whose list it is.
    void draw_with(const Catalog& assets, DrawList& list, float alpha, const detail::Screen* screen = nullptr) const;
    /// Destroys every scene, as the end of the program does.
    void close(const detail::InputFrame& input);
    /// Ends the scenes that no slot keeps, as popping them would. Call it on a copy: their hooks run.
    void end_transient_scenes();

    /// The whole state as bytes. A caller that has just taken `hash()` can spare it doing so again.
    [[nodiscard]] Expected<detail::Blob> store(std::optional<std::uint64_t> known_hash = {}) const;
    /// Becomes what was stored, or else stays as it is. Gives the fields that were defaulted or dropped.
    [[nodiscard]] Expected<std::vector<std::string>> restore(ByteView stored);
    /// Likewise, for a save that another build may have made: its shared values are checked at once.
    [[nodiscard]] Expected<std::vector<std::string>> adopt(ByteView stored);
    /// As `adopt`, but its tick, its profile and its settings go on as they are.
    [[nodiscard]] Expected<std::vector<std::string>> resume(ByteView stored);
    /// Another game of this kind, with no scene.
    [[nodiscard]] Simulation blank() const;
    /// Why it can be neither copied nor restored; empty if it can.
    [[nodiscard]] std::string why_unmanaged() const;
    /// The first thing that one of its ticks did which differs between runs or machines.
    [[nodiscard]] const detail::Hazard& hazard() const { return hazard_; }

    [[nodiscard]] int tick_rate() const { return constants_->tick_rate; }
    [[nodiscard]] detail::ActionMap& actions() { return actions_; }
    [[nodiscard]] const detail::ActionMap& actions() const { return actions_; }
    [[nodiscard]] detail::GameState& mutable_state() { return state_; }
    [[nodiscard]] const detail::GameState& state() const { return state_; }
    [[nodiscard]] const detail::TickOutput& output() const { return output_; }

private:
    struct Constants {
        detail::SceneList scenes;
        int tick_rate;
        std::string unmanaged;  // the first scene that can hold something Unmanaged
    };

    Simulation(std::shared_ptr<const Constants> constants, detail::ActionMap actions, Catalog assets);

    [[nodiscard]] Expected<std::vector<std::string>> restore_vetted(ByteView stored, const Simulation& running,
                                                                    bool run_only);
    [[nodiscard]] const void* find(const void* tag) const;
    [[nodiscard]] Duration time_at(std::uint64_t tick) const;
    [[nodiscard]] detail::TickContext world(std::vector<detail::SceneChange>& changes);
    void draw_stack(const std::vector<detail::StackEntry>& stack, const detail::CanvasContext& world, float alpha,
                    Vec2 offset) const;

    std::shared_ptr<const Constants> constants_;
    detail::ActionMap actions_;
    Catalog assets_;  // it follows `state_.record.assets`
    detail::GameState state_;
    detail::TickOutput output_;
    detail::Hazard hazard_;
};

}  // namespace rondo
