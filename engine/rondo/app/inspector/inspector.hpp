#pragma once

#include <rondo/app/engine.hpp>
#include <rondo/app/inspector/event_router.hpp>
#include <rondo/devtools/inspector/collision_shapes.hpp>
#include <rondo/devtools/inspector/panels.hpp>

namespace rondo::detail {

/// Opens the panels at F1, tells them how the game and the engine stand, and does what they ask.
class Inspector final : public Inspection {
public:
    explicit Inspector(const Surroundings& surroundings) : around_(surroundings) {}

    void begin_frame() override;
    void take_events(std::vector<platform::Event>& events) override;
    int ticks_to_run(int due) override;
    void update() override;
    void draw(DrawList& list, float alpha) override;

    [[nodiscard]] bool paused() const override { return switches_.paused; }
    [[nodiscard]] bool keeps_window() const override { return open_ && !around_.engine.timeline().live(); }
    [[nodiscard]] ViewFit fitted(const ViewFit& fit) const override;
    [[nodiscard]] std::optional<Rect> text_field() const override { return output_.text_field; }
    void close() override;

private:
    void open();
    [[nodiscard]] bool take_key(const platform::Event& event);
    void describe_game();
    [[nodiscard]] std::uint64_t last_tick() const;
    void step(int direction);
    void seek(std::uint64_t tick);
    void hold_sounds();
    void lap(inspect::Stage stage);

    Surroundings around_;
    std::optional<Art> built_in_font_;
    std::unique_ptr<inspect::Panels> panels_;
    bool open_ = false;

    EventRouter router_;
    inspect::PanelInput input_;
    inspect::PanelSwitches switches_;
    inspect::PanelOutput output_;
    inspect::CollisionShapes shapes_;

    bool step_due_ = false;
    bool future_cut_ = false;  // by an edit, which the recording takes in only at the next tick or seek
    std::string seek_error_;
    std::optional<SoundList> held_sounds_;

    Duration last_lap_{};
    Duration last_update_{};
    inspect::FrameCost cost_{};
    int own_draw_calls_ = 0;
};

}  // namespace rondo::detail
