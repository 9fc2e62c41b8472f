#pragma once

#include <memory>
#include <optional>

#include <rondo/app/accumulator.hpp>
#include <rondo/app/group_loader.hpp>
#include <rondo/app/inspection.hpp>
#include <rondo/app/keyframe_packer.hpp>
#include <rondo/app/notice_board.hpp>
#include <rondo/app/online_play.hpp>
#include <rondo/app/options.hpp>
#include <rondo/app/photographer.hpp>
#include <rondo/app/run.hpp>
#include <rondo/audio/output.hpp>
#include <rondo/pak/group_wait.hpp>
#include <rondo/platform/input_mapper.hpp>
#include <rondo/platform/platform.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/replay/timeline.hpp>
#include <rondo/run/nan_watch.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/seat/seat.hpp>
#include <rondo/store/folder/store.hpp>

namespace rondo::detail {

/// Starts each layer, passes values between them once a frame, and does no work of its own. It is all that a page
/// needs; `DesktopEngine` adds what only a command line can ask for.
class Engine : private Outside {
public:
    Engine(std::unique_ptr<platform::Platform> platform, RunOptions options, Flags flags);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Starts the other layers, and loads the first scene. With no `pak` the game has no assets; a split one
    /// needs `groups`. If it fails and `waits`, call it again when more has come.
    [[nodiscard]] Expected<> start(SceneList scenes, const std::string& pak, const FirstScene& first = {},
                                   GroupSource* groups = nullptr);
    /// Whether no tick can run until a download has come: a replay and a loaded game must have their groups at once.
    [[nodiscard]] bool waits() const { return waits_; }
    /// Whether there is another frame to run.
    [[nodiscard]] bool running() const;
    /// Polls, runs the ticks that are due, and draws.
    [[nodiscard]] Expected<> frame();
    /// Ends any match at once, so that the game is at its last confirmed tick. `finish` does it too.
    void stop_match();
    /// Writes what the flags ask for, destroys the scenes, and stores the player's data.
    [[nodiscard]] Expected<> finish();
    /// Stores now what `finish` would, and goes on: for a game that may be ended with no further word.
    void suspend();

    [[nodiscard]] const Simulation& game() const { return *game_; }
    [[nodiscard]] const World& world() const { return SimulationParts::world(*game_); }
    [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
    [[nodiscard]] const Recording& recording() const override { return timeline_->recording(); }
    [[nodiscard]] const DrawList& last_frame() const { return draw_list_; }
    [[nodiscard]] DebugSwitches& switches() { return switches_; }

    /// Lets a kind of `Inspection` into the loop. Call it after `start`.
    template <class Kind>
    void inspect_with() {
        inspection_ = std::make_unique<Kind>(
            Inspection::Surroundings{*platform_, *this, switches_, renderer_.get(), speakers_ ? &*speakers_ : nullptr});
    }
    /// Lets online play into the loop. Call it after `start`.
    void play_online_with(std::unique_ptr<OnlinePlay> online) { online_ = std::move(online); }
    /// Whether the world is a match's, or waits to be.
    [[nodiscard]] bool in_match() const { return online_ && online_->has_world(); }
    /// The game's assets in the language that this seat reads.
    [[nodiscard]] Catalog own_assets() const { return SimulationParts::local(game()).assets_of(world()); }
    [[nodiscard]] Inspection& inspection() { return *inspection_; }
    /// Whether there is a tick to run.
    [[nodiscard]] bool has_tick() const;
    /// As `Timeline::seek`.
    [[nodiscard]] Expected<> seek(std::uint64_t tick);
    /// The state of a live game, to change. The recording takes the change in.
    [[nodiscard]] GameState& edit();

protected:
    /// How a game began: what its recording starts from, and whether its world is other than that leaves it.
    struct Beginning {
        GameStart start;
        bool jump = false;
    };

    /// Starts the world: from the recording that the flags name, or else afresh.
    [[nodiscard]] virtual Expected<Beginning> begin_game(const std::string& pak, const FirstScene& first);
    /// Starts the recorder, and adds to the runner's watchers.
    [[nodiscard]] virtual Expected<> begin_watching(const Beginning& beginning, std::vector<Watcher*>& watchers);
    /// Does what a program does with the players' controls before a tick.
    virtual void drive(std::uint64_t tick, VirtualInput input);
    /// Records from the world as it is now, which has come from a match or has come back after one.
    virtual void restart_recording();
    void complete(InputFrame& input, const World& game) override;
    /// Writes what is asked for of the last tick and the last frame.
    [[nodiscard]] virtual Expected<> write_outputs(render::Renderer* /*renderer*/, DrawList& /*last_frame*/) {
        return {};
    }

    void start_recorder(const Beginning& beginning, std::uint64_t build);
    void choose_language(InputFrame& input) const;
    /// Tells the watchers of any `edit`.
    void record_edits();
    /// How the game lies on a window of these pixels.
    [[nodiscard]] ViewFit fit_on(Vec2 pixels) const;
    [[nodiscard]] InputLatch& latch() { return mappers_.front().latch(); }

    RunOptions options_;
    Flags flags_;
    // In the order of start-up, so that they are destroyed in the reverse.
    std::unique_ptr<platform::Platform> platform_;
    std::optional<Store> store_;
    bool stores_shared_ = true;   // false if the profile in the world is not this player's
    bool scripted_view_ = false;  // whether ticks see a script's window in the place of this one
    std::optional<Simulation> game_;
    std::optional<Timeline> timeline_;
    std::optional<Seat> seat_;

private:
    friend class MatchPlay;

    // Plays the sounds of the world on show.
    struct SoundWatch final : Watcher {
        explicit SoundWatch(Engine& owner) : engine(owner) {}
        void on_shown(const World& game) override;

        Engine& engine;
    };

    void open_store();
    void start_input();
    [[nodiscard]] Expected<> start_renderer();
    [[nodiscard]] Expected<> start_game(SceneList scenes, const std::string& pak, const FirstScene& first);
    [[nodiscard]] Expected<Beginning> begin_replay();

    void poll();
    void fit_window();
    [[nodiscard]] bool shows_touch() const;
    void label_keys();
    void fetch_groups();
    [[nodiscard]] Expected<> tick();
    void note_shared(const World& game);
    void note_shared() { note_shared(timeline_->present()); }
    void follow_ticks();
    void follow_players();
    void post_notices();
    void draw(float alpha);

    void carry_out(std::span<const Request> requests, bool preferences_changed) override;
    std::vector<SlotJob> exchange(std::vector<SlotJob> jobs, bool wait) override;
    void before_jump(const World& confirmed) override;
    CalendarTime date(const World& game) override;
    Thumbnail thumbnail(const World& game, const std::string& slot) override;
    void carry_out(const Request& request);
    void follow_preferences();

    ActionMap actions_;
    std::vector<platform::InputMapper> mappers_;  // one latches for the ticks, and another for `on_frame`
    std::string languages_;                       // the system's
    GroupLoader groups_;
    std::vector<SlotJob> undelivered_;  // done, but a game among them lacks its groups
    GroupWait slot_groups_;
    std::vector<std::string> loading_slots_;  // whose games have been asked for, and not yet delivered
    std::vector<SlotJob> put_off_;            // later jobs on those slots
    Catalog assets_;                          // as the renderer has them
    std::unique_ptr<render::Renderer> renderer_;
    DrawList draw_list_;  // it may hold memory of the renderer's
    std::optional<audio::Output> speakers_;
    Projector projector_;
    Photographer photographer_;
    SoundWatch sound_watch_{*this};
    SizeWatch size_watch_;
    KeyframePacker packer_;
    NanWatch nan_watch_{flags_.check_determinism};
    std::vector<Watcher*> watchers_;
    std::optional<Runner> runner_;
    std::unique_ptr<OnlinePlay> online_;
    std::unique_ptr<Inspection> inspection_ = std::make_unique<Inspection>();

    DebugSwitches switches_;
    NoticeBoard notices_;
    FramePacer pacer_;
    std::vector<platform::Event> events_;
    Duration last_frame_{};
    Duration last_spike_{};
    Vec2i pixels_{};
    ViewFit fit_{};
    bool visible_ = true;
    bool closed_ = false;
    bool waits_ = false;
    bool edited_ = false;  // since the watchers were last told
};

/// Has a run start with the scene that `first` makes, if there is such a function.
[[nodiscard]] Expected<> choose_first_scene(const FirstScene& first, GameStart& start);

}  // namespace rondo::detail
