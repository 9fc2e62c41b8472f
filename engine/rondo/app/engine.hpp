#pragma once

#include <memory>
#include <optional>

#include <rondo/app/accumulator.hpp>
#include <rondo/app/asset_service.hpp>
#include <rondo/app/captures.hpp>
#include <rondo/app/inspection.hpp>
#include <rondo/app/notice_board.hpp>
#include <rondo/app/options.hpp>
#include <rondo/app/session.hpp>
#include <rondo/audio/output.hpp>
#include <rondo/platform/input_mapper.hpp>
#include <rondo/platform/platform.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/run/script.hpp>
#include <rondo/store/folder/store.hpp>

namespace rondo::detail {

/// The conductor: starts each layer, passes values between them once a frame, and does no work of its own.
class Engine {
public:
    Engine(std::unique_ptr<platform::Platform> platform, RunOptions options, Flags flags);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Starts the other layers, and loads the first scene. With no `pak` the game has no assets.
    [[nodiscard]] Expected<> start(SceneList scenes, const std::string& pak);
    /// Whether there is another frame to run.
    [[nodiscard]] bool running() const;
    /// Polls, runs the ticks that are due, and draws.
    [[nodiscard]] Expected<> frame();
    /// Writes what the flags ask for, destroys the scenes, and stores the player's data.
    [[nodiscard]] Expected<> finish();

    /// Lets a kind of `Inspection` into the loop. Call it after `start`.
    template <class Kind>
    void inspect_with() {
        inspection_ = std::make_unique<Kind>(Inspection::Surroundings{*platform_, *session_, switches_, renderer_.get(),
                                                                      speakers_ ? &*speakers_ : nullptr});
    }
    /// Stores now what `finish` would, and goes on: for a game that may be ended with no further word.
    void suspend();

    [[nodiscard]] const Simulation& game() const { return session_->game(); }
    [[nodiscard]] const DrawList& last_frame() const { return draw_list_; }
    [[nodiscard]] DebugSwitches& switches() { return switches_; }
    [[nodiscard]] Inspection& inspection() { return *inspection_; }
    [[nodiscard]] const Recording& recording() const { return session_->recording(); }

private:
    void open_store();
    void post_notices();
    [[nodiscard]] Expected<> start_input();
    [[nodiscard]] Expected<> start_renderer();
    void start_sound();
    [[nodiscard]] Expected<> start_game(SceneList scenes);

    void poll();
    void fit_window();
    [[nodiscard]] bool shows_touch() const;
    void label_keys();
    [[nodiscard]] Expected<> tick();
    void draw(float alpha);

    void carry_out_requests();
    void carry_out(const Request& request);
    void apply_preferences();

    RunOptions options_;
    Flags flags_;

    // In the order of start-up, so that they are destroyed in the reverse.
    std::unique_ptr<platform::Platform> platform_;
    std::optional<Store> store_;
    ActionMap actions_;
    std::vector<platform::InputMapper> mappers_;  // one latches for the ticks, and another for `on_frame`
    InputScript script_;
    AssetService asset_service_;
    Catalog assets_;  // as the renderer has them
    std::unique_ptr<render::Renderer> renderer_;
    DrawList draw_list_;  // it may hold memory of the renderer's
    std::optional<audio::Output> speakers_;
    Captures captures_{flags_};
    std::optional<Session> session_;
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
};

}  // namespace rondo::detail
