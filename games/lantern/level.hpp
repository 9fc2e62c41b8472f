#pragma once

#include "lantern/things.hpp"
#include "lantern/works.hpp"

namespace lantern {

/// The scene that is played: one map, from its start or from the last lamp that was lit in it.
struct Level {
    static constexpr int rewind_ticks = 15 * 60;  ///< How far the lantern reaches back.
    static constexpr int rewind_speed = 2;        ///< Going back is twice as fast as going on.

    /// What the HUD shows of time itself.
    struct Gauges {
        float reserve = 0;  ///< How much of `rewind_ticks` there is to go back through, from 0 to 1.
        float haze = 0;     ///< 1 while time goes back or stands still.
        bool rewinding = false;
        bool hidden = false;  ///< While a menu or a dialogue is open.
        Duration age;         ///< Since the level began.
        Duration stopped;    ///< Since she was hurt. A jump pressed at once is a late jump, and no wish to start again.
        float furthest = 0;  ///< To the right, which is where every level leads.
        Duration stalled;    ///< Since she last got further.
    };

    AssetId place = levels.front();

    // All of this goes back in time...
    Hero hero;
    Things things;
    Works works;
    ParticleCloud sparks;
    CameraRig camera{.snap = true, .dead_zone = {16, 24}, .half_life = 160_ms};
    bool holding_up = true;

    // ...and this does not.
    Kept<Works> golden;
    Kept<Gauges> gauges;

    void load(Tick& t);
    void update(Tick& t);
    void destroy(Tick& t) const;
    void pause(Tick&) { gauges->hidden = true; }
    void resume(Tick&) { gauges->hidden = false; }
    void draw(Canvas& c) const;
};

/// Whether Pim is on the screen with no menu over her, so that a touch screen should show its controls.
[[nodiscard]] bool is_on_foot(const Simulation& game);

}  // namespace lantern
