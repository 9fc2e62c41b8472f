#pragma once

#include <cstdint>

#include <rondo/base/error.hpp>
#include <rondo/base/time/duration.hpp>

namespace rondo {

/// Which clock a timer, tween or event runs on.
enum class Clock : std::uint8_t {
    scene,     ///< Runs while its scene is updated, at the scene's time scale.
    unscaled,  ///< Runs while its scene is updated, whatever the time scale: for menus, and for ending a hit-stop.
    game,      ///< Runs on every tick, in every scene: for shared state.
};

/// A moment on one clock. The default is on no clock, and long past on all of them.
struct Instant {
    Duration time{};
    std::uint32_t scene = 0;  ///< Whose clock it is, unless it is the game's.
    Clock clock = Clock::scene;

    /// Whether it came from a clock.
    [[nodiscard]] constexpr bool is_set() const { return scene != 0 || clock == Clock::game; }

    friend constexpr Instant operator+(Instant a, Duration later) { return {a.time + later, a.scene, a.clock}; }
    friend constexpr bool operator==(Instant, Instant) = default;
};

/// What the three clocks read, as one scene sees them.
struct Clocks {
    Duration scaled{};
    Duration unscaled{};
    Duration game{};
    std::uint32_t scene = 1;  ///< The scene's serial number in this game, from 1.

    /// This moment.
    [[nodiscard]] constexpr Instant now(Clock clock = Clock::scene) const {
        if (clock == Clock::game) return {game, 0, clock};
        return {clock == Clock::scene ? scaled : unscaled, scene, clock};
    }

    /// How long ago `then` was on its own clock; negative if it is yet to come.
    [[nodiscard]] Duration since(Instant then) const {
        if (!then.is_set()) return Duration::nearest(0x1p61);
        RONDO_ASSERT(then.clock == Clock::game || then.scene == scene,
                     "a timer or tween from one scene was read in another; start it in this scene's load(), or on "
                     "Clock::game if it is shared");
        return now(then.clock).time - then.time;
    }
};

/// The time of a tick. `Tick` converts to it, so pass `t`; make one yourself to step physics without a scene.
struct Step {
    float dt = 1.0f / 60;     ///< Seconds that this tick covers, times the time scale.
    std::uint32_t count = 1;  ///< Counts this scene's updates: 0 in `load`, then from 1. No rewind takes it back.
    float time_scale = 1;     ///< The scale that `dt` already includes.
    Clocks clocks{};          ///< At the end of this tick.

    constexpr operator const Clocks&() const { return clocks; }  ///< Timers and tweens read either time.
};

/// The time of a picture, between the last two ticks. `Canvas` converts to it, so pass `c`.
struct Blend {
    float alpha = 1;          ///< 0 shows the tick before the last, 1 the last. It stays 1 in a paused scene.
    std::uint32_t count = 1;  ///< `Step::count` of the scene's last update.
    Clocks clocks{};          ///< At the moment shown.
    /// The same two for `Kept` fields, which go forwards through a tick in which the rest of their scene went back.
    float kept_alpha = 1;
    std::uint32_t kept_count = 0;

    /// Whether this picture is part of the way through the update with this `Step::count`.
    [[nodiscard]] constexpr bool shows(std::uint32_t update) const {
        return update == count || (update == kept_count && update != 0);
    }
    /// How far through it, if so.
    [[nodiscard]] constexpr float along(std::uint32_t update) const { return update == count ? alpha : kept_alpha; }

    constexpr operator const Clocks&() const { return clocks; }  ///< Timers and tweens read either time.
};

}  // namespace rondo
