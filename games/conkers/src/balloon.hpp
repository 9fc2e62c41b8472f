#pragma once

#include "stage.hpp"

namespace conkers {

constexpr float balloon_radius = 21;
constexpr float conker_radius = 11;
constexpr int full_lives = 3;
constexpr float wind_up = 0.6f;     ///< Seconds of whirling that give the hardest throw.
constexpr float longest_whirl = 3;  ///< Seconds after which it is dizzy.
constexpr float longest_throw = 250;

/// All that a person or a bot can do.
struct Controls {
    Vec2 stick{};
    bool hold = false;
};

enum class Skill : std::uint8_t { gentle, fair, fierce };

struct Conker {
    RigidBody body{};
    bool hot = false;  ///< Whether it is fast enough to hurt. It glows while it is.
};

/// A player. Once popped, a person's balloon flies on as a ghost.
struct Balloon {
    RigidBody body{};
    int seat = 0;  ///< The player's number, which also chooses the animal.
    bool person = false;
    Skill skill = Skill::fair;  ///< Of the bot that flies it when no person does.
    int lives = full_lives;
    Controls controls{};
    JointId string{};
    float whirled = 0;  ///< Seconds since the button went down.
    Vec2 facing{};      ///< Where the stick last pointed.
    Vec2 aim{};         ///< The point that a throw would go for.
    Timer flying{};     ///< Its conker is on the way out.
    Timer resting{};    ///< It cannot whirl, or as a ghost blow.
    Timer dazed{};      ///< It does not answer the controls.
    Timer safe{};       ///< It cannot be hurt. After its last life, it is deflating.

    [[nodiscard]] bool alive() const { return lives > 0; }
    /// How far it has wound up, from 0 to 1.
    [[nodiscard]] float power() const { return std::min(whirled / wind_up, 1.0f); }

    /// Steers, and keeps upright.
    void fly(Tick& t, const Stage& stage);
    /// Aims where it faces, or at a rival who is near that line, since keys have only eight directions.
    void take_aim(const std::vector<Balloon>& all);
    /// Whirls, throws or reels in its conker, and says whether it threw.
    bool swing(Tick& t, const Stage& stage, RigidBody& conker, JointLimits& length);
};

}  // namespace conkers
