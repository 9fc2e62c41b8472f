#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <rondo/frame/view.hpp>
#include <rondo/scene/scene_type.hpp>

namespace rondo {

namespace detail {

/// What a game is started with.
struct GameSetup {
    std::uint64_t seed = 0;
    int tick_rate = 60;
    InputFrame input{};  ///< What the first `load` sees: the view and the preferences.
    std::vector<ActionSpec> actions{};
    Catalog assets{};
    std::shared_ptr<const StoredValues> stored{};
};

}  // namespace detail

/// A running game, whatever its scenes. A copy is a snapshot: it goes on exactly as the original would.
/// `Sim` makes one for a test, and `run` shows its own to the hooks in its options.
class Simulation {
public:
    /// Loads the first scene, which is `first` or else a default one of the list's first type.
    Simulation(detail::SceneList scenes, detail::GameSetup setup, detail::Parcel first = {});
    /// Asserts that the game holds nothing `Unmanaged`.
    Simulation(const Simulation& other);
    Simulation& operator=(const Simulation& other);
    Simulation(Simulation&&) = default;
    Simulation& operator=(Simulation&&) = default;
    ~Simulation() = default;

    /// How many ticks it has completed.
    [[nodiscard]] std::uint64_t ticks() const { return state_.record.tick; }
    /// How much time those cover.
    [[nodiscard]] Duration time() const { return time_at(ticks()); }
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

    /// Runs one tick. The first also puts out the sounds and requests of the first `load`.
    void step(const detail::InputFrame& input);
    /// Adds the scenes that can be seen to a list that has been begun, `alpha` of the way through the last tick.
    void draw(DrawList& list, float alpha) const;
    /// Destroys every scene, as the end of the program does.
    void close(const detail::InputFrame& input);

    /// For the engine.
    [[nodiscard]] detail::ActionMap& actions() { return actions_; }
    [[nodiscard]] const detail::GameState& state() const { return state_; }
    [[nodiscard]] const detail::TickOutput& output() const { return output_; }

protected:
    [[nodiscard]] detail::GameState& mutable_state() { return state_; }

private:
    struct Constants {
        detail::SceneList scenes;
        int tick_rate;
        std::string unmanaged;  // the first scene that can hold something Unmanaged
    };

    [[nodiscard]] const void* find(const void* tag) const;
    [[nodiscard]] Duration time_at(std::uint64_t tick) const;
    [[nodiscard]] detail::TickWorld world(std::vector<detail::SceneChange>& changes);
    void draw_stack(const std::vector<detail::SceneSlot>& stack, DrawList& list, float alpha, Vec2 offset) const;

    std::shared_ptr<const Constants> constants_;
    detail::ActionMap actions_;
    Catalog assets_;  // it follows `state_.record.assets`
    detail::GameState state_;
    detail::TickOutput output_;
};

}  // namespace rondo
