#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <rondo/base/tick_watch.hpp>
#include <rondo/world/stack_drawing.hpp>

namespace rondo::detail {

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
    std::string
        first_scene{};  ///< The name of the scene that starts, and its packed value; empty for a default first one.
    Blob first_value{};
};

/// The part of a game that is hashed, and is the same at every seat. A copy is a snapshot: it goes on exactly as the
/// original would. Errors give only the cause.
class World {
public:
    /// Has no scene until `start` or `restore`.
    World(SceneList scenes, GameSetup setup);
    /// Asserts that the game holds nothing `Unmanaged`.
    World(const World& other);
    World& operator=(const World& other);
    World(World&&) = default;
    World& operator=(World&&) = default;
    ~World() = default;

    /// How many ticks it has completed.
    [[nodiscard]] std::uint64_t ticks() const { return state_.record.tick; }
    /// The game's clock: how much time those cover, unless a slot has been loaded.
    [[nodiscard]] Duration time() const { return time_at(ticks()) + state_.record.clock_shift; }
    /// How much time the next tick covers.
    [[nodiscard]] Duration next_tick_length() const { return time_at(ticks() + 1) - time_at(ticks()); }
    /// Whether it has quit, or popped its last scene.
    [[nodiscard]] bool finished() const { return state_.record.quit || state_.stack.empty(); }
    /// The same on every machine. It reads every field.
    [[nodiscard]] std::uint64_t hash() const;
    /// Its scenes and shared values, by their types.
    [[nodiscard]] WorldView view() const { return WorldView(state_); }

    /// Loads the first scene: `first` if that is given, and else the one that `start` has.
    [[nodiscard]] Expected<> start(const GameStart& start, ErasedValue first = {});
    /// Runs one tick. The first also puts out the sounds and requests of the first `load`. Only a `Runner` calls it.
    void step(const InputFrame& input);
    /// Adds the scenes that can be seen to a list that has been begun, `alpha` of the way through the last tick.
    /// A `Playback` shows nothing without `screen`.
    void draw(DrawList& list, float alpha, const Screen* screen = nullptr) const {
        draw_scenes(state_, canvas_context(assets_, list, screen), moment(alpha));
    }
    [[nodiscard]] CanvasContext canvas_context(const Catalog& assets, DrawList& list, const Screen* screen) const {
        return {list, assets, actions_, state_.shared, screen, &state_};
    }
    [[nodiscard]] FrameMoment moment(float alpha) const { return {time(), time_at(ticks() > 0 ? 1 : 0), alpha}; }
    /// Destroys every scene, as the end of the program does.
    void close(const InputFrame& input);
    /// Ends the scenes that no slot keeps, as popping them would. Call it on a copy: their hooks run.
    void end_transient_scenes();

    /// The whole state as bytes. A large one is only copied here, and its blob is deferred.
    [[nodiscard]] Expected<Blob> store() const;
    /// Becomes what was stored, or else stays as it is. Gives the fields that were defaulted or dropped.
    [[nodiscard]] Expected<std::vector<std::string>> restore(ByteView stored);
    /// Likewise, for a save that another build may have made: its shared values are checked at once.
    [[nodiscard]] Expected<std::vector<std::string>> adopt(ByteView stored);
    /// As `adopt`, but its tick, its profile and its settings go on as they are.
    [[nodiscard]] Expected<std::vector<std::string>> resume(ByteView stored);
    /// Another game of this kind, with no scene.
    [[nodiscard]] World blank() const;
    /// Why it can be neither copied nor restored; empty if it can.
    [[nodiscard]] std::string why_unmanaged() const;
    /// The first thing that one of its ticks did which differs between runs or machines.
    [[nodiscard]] const Hazard& hazard() const { return hazard_; }

    [[nodiscard]] int tick_rate() const { return constants_->tick_rate; }
    [[nodiscard]] const SceneList& scenes() const { return constants_->scenes; }
    [[nodiscard]] const Catalog& assets() const { return assets_; }
    [[nodiscard]] ActionMap& actions() { return actions_; }
    [[nodiscard]] const ActionMap& actions() const { return actions_; }
    [[nodiscard]] GameState& state() { return state_; }
    [[nodiscard]] const GameState& state() const { return state_; }
    [[nodiscard]] const TickOutput& output() const { return output_; }

private:
    struct Constants {
        SceneList scenes;
        int tick_rate;
        std::string unmanaged;  // the first scene that can hold something Unmanaged
    };

    World(std::shared_ptr<const Constants> constants, ActionMap actions, Catalog assets);

    [[nodiscard]] Expected<std::vector<std::string>> restore_vetted(ByteView stored, const World& running,
                                                                    bool run_only);
    [[nodiscard]] Expected<ErasedValue> first_scene(const GameStart& start) const;
    [[nodiscard]] Duration time_at(std::uint64_t tick) const;
    [[nodiscard]] TickContext context(std::vector<SceneChange>& changes);

    std::shared_ptr<const Constants> constants_;
    ActionMap actions_;
    Catalog assets_;  // it follows `state_.seat.assets`
    GameState state_;
    TickOutput output_;
    Hazard hazard_;
};

}  // namespace rondo::detail
