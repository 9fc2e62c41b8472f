#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <rondo/base/sealed.hpp>
#include <rondo/base/time/time.hpp>
#include <rondo/frame/draw/camera.hpp>

namespace rondo {

class Canvas;
class SavedFields;
class Tick;

/// The last argument of `CameraRig::shake`.
struct ShakeOptions {
    float frequency = 30;  ///< Jolts a second.
    float roll = 0;        ///< The most that it also turns, in radians.
};

namespace detail {

/// Where a rig would be if it had cut at a jump of its target. Whether it did depends on the size of the view.
struct CameraCut {
    Vec2 reach{};  ///< It is a cut in a view that is narrower or lower than this.
    Vec2 from{};
    Vec2 to{};
    std::uint32_t tick = 0;  ///< `Step::count` of the jump.
};

/// What a `CameraRig` remembers from one tick to the next. It is the same in any view.
struct CameraRigState {
    static constexpr int saved_version = 1;

    Camera from{};                  ///< Where its last move began.
    Camera to{};                    ///< Where that ended.
    std::uint32_t tick = 0;         ///< `Step::count` of that move.
    bool placed = false;            ///< Whether it has been anywhere yet.
    std::optional<Vec2> target{};   ///< What it followed, unless it has been placed since.
    Vec2 goal{};                    ///< The middle of the dead zone, which the target drags along.
    std::vector<CameraCut> cuts{};  ///< The jumps that it has yet to catch up with, the latest last.

    Instant shake_start{};
    Duration shake_length{};
    float shake_strength = 0;
    ShakeOptions shake{};

    /// Where the target was when the last move began. Only drawing reads it, so it is no part of the state.
    std::optional<Vec2> target_from{};

    void migrate(const SavedFields& old);
    void reflect(auto& field) {
        field("from", from);
        field("to", to);
        field("tick", tick);
        field("placed", placed);
        field("target", target);
        field("goal", goal);
        field("cuts", cuts);
        field("shake_start", shake_start);
        field("shake_length", shake_length);
        field("shake_strength", shake_strength);
        field("shake", shake);
    }
};

}  // namespace detail

/// A camera that follows something. Call `follow` on each tick, once the target has moved, and draw with
/// `c.camera(rig.at(c))`. Any setting may be changed before a `follow`.
struct CameraRig {
    float zoom = 1;                ///< View units for each world unit; above 0.
    float angle = 0;               ///< Radians that the camera is turned clockwise.
    Rect viewport{0, 0, 1, 1};     ///< The part of the view that it draws in, as fractions. See `split_screen`.
    bool snap = false;             ///< For pixel art; see `Camera::snap`.
    std::optional<Rect> bounds{};  ///< It shows nothing outside this. Where that is too small, it is centred.
    Vec2 dead_zone{};              ///< The size of a box, in world units, in which the target moves without it.
    Duration half_life = 100_ms;   ///< It covers half of the way left in this time, at any tick rate. Zero is rigid.
    float cut_beyond = 1;          ///< If the target jumps this many viewports in one tick, it cuts and does not pan.

    detail::Sealed<CameraRig, detail::CameraRigState> trail{};

    /// Moves towards `target` for one tick. The first call starts right on it, so make one in `load` as well.
    void follow(const Tick& t, Vec2 target);
    /// Jumps to a point of the world, and is never drawn on the way.
    void place(Vec2 center);
    /// Shakes the picture by up to `strength` view units, dying away. It goes on through a hit-stop, takes nothing
    /// from `t.rng`, and does not cut a stronger shake short.
    void shake(const Tick& t, float strength, Duration length = 300_ms, const ShakeOptions& options = {});

    /// The camera to draw with: blended between ticks, fitted to the view, shaken, and told what it follows.
    /// `shake_scale` multiplies the shake: hand it the player's setting.
    [[nodiscard]] Camera at(const Canvas& c, float shake_scale = 1) const;
    /// The camera as of this tick, without the shake. It depends on the view, as does any field that keeps it.
    [[nodiscard]] Camera at(const Tick& t) const;
    /// The point of the world under a player's pointer. A shake does not move it, so it spoils nobody's aim.
    [[nodiscard]] Vec2 pointer(const Tick& t, int player = 0) const;
    /// Whether that pointer is in its viewport.
    [[nodiscard]] bool has_pointer(const Tick& t, int player = 0) const;
};

/// The viewport of one of 1 to 8 players: the whole, two halves side by side, or two rows of two, three or four.
[[nodiscard]] Rect split_screen(int player, int players);

}  // namespace rondo
