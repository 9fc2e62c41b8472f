#pragma once

#include <utility>

#include <rondo/seat/virtual_input.hpp>
#include <rondo/world/simulation.hpp>

namespace rondo {

/// How a `Sim` starts. The names are those of `run`'s options.
struct SimOptions {
    Vec2i size{640, 360};               ///< The design size, and the view.
    int tick_rate = 60;                 ///< Ticks a second.
    std::vector<ActionSpec> actions{};  ///< The game's own.
    Catalog assets{};                   ///< See `open_assets`.
    std::uint64_t seed = 0;             ///< For `t.rng`.
};

namespace detail {

/// All of `Sim` that does not depend on the list of scenes.
class SimBase : public Simulation {
public:
    SimBase(SceneList scenes, SimOptions options, ErasedValue first);
    SimBase(const SimBase& other);
    SimBase(SimBase&& other) noexcept;
    SimBase& operator=(const SimBase& other);
    SimBase& operator=(SimBase&& other) noexcept;
    ~SimBase();

    /// Player 0's hands: `sim.input().press("fire")`.
    [[nodiscard]] VirtualInput input() { return {latch_, SimulationParts::world(*this).actions()}; }
    /// The secrets that a handler would have been given with a player's requests of the last tick.
    [[nodiscard]] const Secrets& secrets(int player = 0) const;
    /// Changes the view, as resizing the window can.
    void resize(Rect view) { latch_.set_view(view); }
    /// Says how far a notch or the system's bars reach into the view, from its left, top, right and bottom.
    void cover_edges(float left, float top, float right, float bottom) {
        latch_.set_insets({left, top, right, bottom});
    }
    /// A group arrives on the tick after it is asked for. While this is on none does, as on a slow disk.
    void stall_loading(bool on);
    /// From the next tick on, these players are in an online match, and the scenes are told who has come or gone.
    /// There is no network, so nothing is delayed or rolled back.
    void set_roster(const MatchRoster& roster);

    /// Runs this many ticks, or until the game is finished. Of the requests, only those for preferences and slots are
    /// carried out, in memory.
    void tick(int count = 1);
    /// Runs ticks until `done()` is true, and says whether that came about within `most` of them.
    [[nodiscard]] bool tick_until(auto&& done, int most = 36'000) {
        for (int i = 0; i < most && !finished() && !done(); ++i) tick();
        return done();
    }

    /// Clicks the widget that has this label or key, as a player would: it scrolls there, clicks, and runs a tick.
    /// If there is none, or it is disabled, it asserts with the labels that there are.
    void press(std::string_view label, int player = 0);

    /// The topmost scene of a type, which must be on the stack: to assert on, or to set up a situation in.
    template <class Scene>
    [[nodiscard]] Scene& scene() {
        const Scene* found = find<Scene>();
        RONDO_ASSERT(found != nullptr, "there is no {} on the stack; check with find() first", type_name<Scene>());
        return const_cast<Scene&>(*found);
    }
    using Simulation::shared;
    /// The game's one `T`, to change.
    template <class T>
    [[nodiscard]] T& edit_shared() {
        return SimulationParts::world(*this).state().shared.get<T>();
    }
    /// One player's own `T`, to change.
    template <class T>
    [[nodiscard]] T& edit_shared(int player) {
        return SimulationParts::world(*this).state().shared.get<T>(player);
    }

    /// The whole game, as the file that `--save-state` writes.
    [[nodiscard]] Bytes save() const;
    /// Becomes what such a file holds, and gives the fields that were defaulted or dropped. An error changes nothing.
    [[nodiscard]] Expected<std::vector<std::string>> load(ByteView file);
    /// Plays the file that `--record` writes, and becomes the game at its end. It fails as `--replay` does.
    [[nodiscard]] Expected<> replay(ByteView file);

    /// What the game draws, `alpha` of the way through the last tick, with a pixel for each view unit.
    [[nodiscard]] DrawList draw(float alpha = 1) const;

private:
    struct Memory;

    InputLatch latch_;
    std::unique_ptr<Memory> memory_;
};

}  // namespace detail

/// A game for a test: no window, GPU or sound card, and as fast as it can tick. It lists its scenes as `run` does, and
/// a copy of it is a snapshot.
template <class... Scenes>
class Sim : public detail::SimBase {
public:
    /// Starts in a default scene of the first type.
    explicit Sim(SimOptions options = {}) : SimBase(detail::list_scenes<Scenes...>(), std::move(options), {}) {}

    /// Starts in this scene.
    template <class First>
        requires(std::is_same_v<First, Scenes> || ...)
    explicit Sim(First first, SimOptions options = {})
        : SimBase(detail::list_scenes<Scenes...>(), std::move(options), detail::ErasedValue::of(std::move(first))) {}
};

}  // namespace rondo
