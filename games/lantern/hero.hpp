#pragma once

#include "lantern/journey.hpp"

namespace lantern {

/// What the hero is asked to do in one tick, by the player or by a cutscene.
struct Intent {
    float run = 0;         ///< From -1, left, to 1.
    bool jump = false;     ///< The button went down.
    bool rise = false;     ///< It is still down, for a higher jump.
    bool descend = false;  ///< A jump then drops through a plank.

    /// The player's.
    [[nodiscard]] static Intent of(const Input& input);
};

/// Pim, the lamplighter's grandchild.
struct Hero {
    static constexpr float run_speed = 90;  ///< Pixels a second.

    Body body{.size = {8, 16}, .kind = BodyKind::kinematic};
    SlideResult footing;
    Timer coyote;          ///< She can still jump this long after running off an edge.
    Timer wish;            ///< A jump asked for just before she lands still counts.
    bool jumping = false;  ///< Rising by her own legs, so letting go cuts it short.
    bool hurt = false;     ///< Time then stands still, until it is turned back.
    float facing = 1;      ///< -1 for left.
    Animator look{"hero", "idle"};
    ParticleCloud dust;

    /// Puts her on the ground at the foot of a map's object.
    void stand_at(const MapObject& object);
    /// Runs, jumps and falls for one tick.
    void update(Tick& t, Intent intent, const Colliders& solids);
    /// Throws her upwards, as a mushroom does.
    void bounce(float speed);
    /// Draws her, her lantern and its light.
    void draw(Canvas& c) const;

    /// The point under her feet.
    [[nodiscard]] Vec2 sole() const { return body.bounds().at({0.5f, 1}); }
};

}  // namespace lantern
