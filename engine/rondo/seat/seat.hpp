#pragma once

#include <span>

#include <rondo/run/seams.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/store/slot_jobs.hpp>
#include <rondo/world/simulation.hpp>

namespace rondo::detail {

/// What lies beyond a seat: the machine, or a test's memory.
class Outside : public SlotSource {
public:
    /// Adds the news of the assets to the input of the world's next tick.
    virtual void complete(InputFrame& input, const World& world) = 0;
    /// Is shown the requests of one tick, once the seat has taken those for preferences.
    virtual void carry_out(std::span<const Request> requests, bool preferences_changed) = 0;
    /// Takes jobs for slots, and gives those that are done. With `wait`, that is all of them.
    [[nodiscard]] virtual std::vector<SlotJob> exchange(std::vector<SlotJob> jobs, bool wait) = 0;
    /// Another state is about to take the place of the confirmed world's.
    virtual void before_jump(const World& /*confirmed*/) {}
};

/// One machine's side of a game, the same under `run` and in a `Sim`. As a runner's source, it passes its players'
/// input through the local scenes. As its sink, it carries out their requests. As a watcher, it pans the sounds.
class Seat final : public InputSource, public RequestSink, public Watcher {
public:
    /// What it borrows. It keeps nothing of its own.
    struct Parts {
        Simulation& game;
        InputLatch& input;
        Preferences& preferences;
        Projector& projector;
        Outside& outside;
    };

    explicit Seat(const Parts& parts)
        : parts_(parts), world_(SimulationParts::world(parts.game)), local_(SimulationParts::local(parts.game)) {}

    /// Opens the local scenes that the first `load` has pushed. Call it once the world has started.
    void start();

    [[nodiscard]] bool has_input(const World& /*confirmed*/) const override { return !local_.quit(); }
    Expected<InputFrame> next_input(const World& confirmed) override;
    bool carry_out(World& confirmed) override;
    void on_shown(const World& world) override;

    /// Carries out these requests, whoever has made them. True if that loads another game.
    [[nodiscard]] bool carry_out(std::span<const Request> requests, World& confirmed, bool just_recorded = false);
    [[nodiscard]] const Parts& parts() const { return parts_; }

    /// Hands out the slots that have been read, with those that playbacks wait for. True if that loads another game.
    [[nodiscard]] bool serve_slots(bool wait) { return serve(slot_jobs_for(parts_.projector), world_, wait); }
    /// Adds the picture, `alpha` of the way through the last tick, to a list that has been begun.
    void draw(DrawList& list, float alpha) const;

    /// The world, the local scenes, what is held and the preferences, as a save file.
    [[nodiscard]] Expected<Bytes> save(std::optional<GameStart> start = {}) const;
    /// Makes the game what a save holds, and gives the fields that were defaulted or dropped. An error changes nothing.
    /// What a script or a bot held is let go, unless it is `still_held`.
    [[nodiscard]] Expected<Losses> load(SaveFile& save, std::string_view path, bool still_held);
    /// Saves the whole game, and loads that again. What is held stays so.
    [[nodiscard]] Expected<> reload();
    /// Binds the controls, and tells the next tick, as the preferences say.
    void follow_preferences();

    /// Destroys the scenes, carries out what they ask, and waits for the slots that they write.
    void close();
    /// Begins to write the slots that `close` would, but lets the game go on. Gives the world as `close` would leave
    /// it.
    [[nodiscard]] World rehearse_close();

private:
    void open_local_scenes(const World& world, std::uint64_t asked_in);
    void carry_out(std::span<const Request> requests);
    [[nodiscard]] bool serve(std::vector<SlotJob> jobs, World& world, bool wait);

    Parts parts_;
    World& world_;
    LocalScenes& local_;
};

}  // namespace rondo::detail
