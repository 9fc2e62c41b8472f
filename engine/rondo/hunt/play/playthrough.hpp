#pragma once

#include <span>

#include <rondo/hunt/play/hunted_game.hpp>
#include <rondo/hunt/play/symptom.hpp>
#include <rondo/run/seams.hpp>
#include <rondo/store/slot_jobs.hpp>

namespace rondo::detail::hunt {

/// A game at its seat, which follows a script just as `--headless --script` does, but runs no handler and keeps no
/// recording. A copy is a snapshot, of its slots too.
class Playthrough {
public:
    /// Runs the first `load`, or loads `save` if that is not empty. It borrows the game and the witness.
    Playthrough(const HuntedGame& game, Witness& witness, const Start& start, ByteView save);

    [[nodiscard]] const Simulation& game() const { return simulation_; }
    [[nodiscard]] const World& world() const { return SimulationParts::world(simulation_); }
    [[nodiscard]] std::uint64_t ticks() const { return simulation_.ticks(); }
    [[nodiscard]] bool finished() const { return simulation_.finished(); }
    [[nodiscard]] bool can_be_copied() const { return world().why_unmanaged().empty(); }
    [[nodiscard]] const Held& held() const { return held_; }
    /// The player whom the game asks for text, if any.
    [[nodiscard]] std::optional<int> typist() const;
    /// Of the world and the local scenes.
    [[nodiscard]] std::uint64_t hash() const;

    /// Takes the next tick's lines off the front of `lines`, and runs it. It fails if a reload or the watcher does.
    [[nodiscard]] Expected<> tick(std::span<const ScriptLine>& lines, Watcher* watcher = nullptr);
    /// Runs ticks up to this one, or until the game is over. It passes over the lines of earlier ticks.
    void run_to(std::uint64_t last, std::span<const ScriptLine> lines = {});
    /// Draws the last tick. Playbacks show nothing.
    void draw(DrawList& list) const;
    /// Runs the scenes' `destroy` hooks, as the end of the program does. It cannot go on after that.
    void close();
    /// Stores the world and takes it back, with no hook to hear of it.
    [[nodiscard]] Expected<> store_and_restore();

private:
    class Memory;

    const HuntedGame* game_;
    Witness* witness_;
    Simulation simulation_;
    InputLatch latch_;
    Preferences preferences_;
    MemorySlots slots_;
    Held held_;
    Vec2 window_;
};

/// Those of the lines that come after a tick.
[[nodiscard]] std::span<const ScriptLine> lines_after(std::uint64_t tick, std::span<const ScriptLine> lines);

}  // namespace rondo::detail::hunt
