#pragma once

#include "balloon.hpp"

namespace conkers {

/// One fight on one stage, from the countdown until one balloon is left.
struct Brawl {
    int stage = 0;
    float volume = 1;
    float age = -2.4f;                ///< Seconds since the countdown ended.
    float wasps_at = 20;              ///< The age at which the wasps begin to close in.
    std::vector<Balloon> balloons{};  ///< In the order of the stage's starts: left, right, left, right...
    std::vector<Conker> conkers{};    ///< One for each balloon.
    std::vector<Prop> props{};
    Joints joints{};
    Contacts contacts{};
    ParticleCloud bits{};
    Blended<Camera> camera{Camera{.center = field.center()}};
    Tween<float> shake{0};
    Vec2 last_pop{};

    /// Builds the stage, and gives each of these seats a start by lot.
    void start(Tick& t, std::vector<int> seats, Skill skill);
    /// Runs one tick. A balloon that is a `person` has its seat's input, and any other is a bot.
    void step(Tick& t);

    [[nodiscard]] int left() const;
    /// The radius about the middle, outside which the wasps sting.
    [[nodiscard]] float room() const { return std::max(560 - 35 * (age - wasps_at), 0.0f); }

private:
    void control(Tick& t, const Stage& place);
    void haunt(Tick& t, Balloon& ghost);
    void weather(Tick& t, const Stage& place, RigidBody& body) const;
    void collide(Tick& t, const ContactView& hits);
    void hurt(Tick& t, Balloon& balloon, Vec2 away, float speed);
    void frame(Tick& t);
    void sound(Tick& t, HashedName name, Vec2 pos, float gain = 1, float pitch = 1) const;
};

}  // namespace conkers
