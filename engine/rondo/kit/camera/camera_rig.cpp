#include <rondo/draw/canvas.hpp>
#include <rondo/kit/camera/camera_rig.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo {
namespace {

constexpr float ln_2 = 0.693147181f;

Camera looking_at(const CameraRig& rig, Vec2 center) { return {center, rig.zoom, rig.angle, rig.viewport, rig.snap}; }

Camera bounded(Camera camera, const std::optional<Rect>& bounds, Rect view) {
    if (!bounds) return camera;
    const Vec2 spare = bounds->size() - camera.visible(view).size();
    const Rect room = Rect::around(bounds->center(), {spare.x > 0 ? spare.x : 0, spare.y > 0 ? spare.y : 0});
    camera.center = room.clamp(camera.center);
    return camera;
}

// Turns a shake inwards where it would show what lies outside the bounds. If they leave no room either way, it shakes
// past them rather than not at all.
Vec2 shaken_within(const Camera& shaken, Rect bounds, Rect view, float strength) {
    const Vec2 spare = bounds.size() - shaken.visible(view).size();
    if (std::max(spare.x, spare.y) < strength) return shaken.center;
    Camera mirrored = shaken;
    mirrored.center = bounded(shaken, bounds, view).center * 2 - shaken.center;
    return bounded(mirrored, bounds, view).center;
}

// The exact answer for a goal that moves steadily during the tick. The usual mix towards where the goal ends up trails
// a moving target by a distance that depends on the tick rate.
Vec2 chase(Vec2 center, Vec2 goal_before, Vec2 goal, float half_lives) {
    const float decay = half_lives * ln_2;
    const float kept = math::exp(-decay);
    const float mean_kept = decay < 0.01f ? 1 - decay / 2 : (1 - kept) / decay;
    return goal + (center - goal_before) * kept - (goal - goal_before) * mean_kept;
}

// How much of a shake's strength is left, from 1 to 0.
float shake_left(const detail::CameraTrail& trail, const Clocks& now) {
    const Duration age = now.since(trail.shake_start);
    if (age < Duration{} || age >= trail.shake_length) return 0;
    const float rest = 1 - age / trail.shake_length;
    return rest * rest;
}

// A smooth curve within [-1, 1] that starts at 0, and changes side at each whole `x`, so that no jolt is a dud.
float jolts(float x, std::uint64_t seed) {
    const auto peak = [seed](std::uint64_t index) {
        if (index == 0) return 0.0f;
        const bool odd = ((index + Rng(seed).bits()) & 1) != 0;
        return Rng(seed + (index << 32)).range(0.3f, 1) * (odd ? 1.0f : -1.0f);
    };
    const auto index = static_cast<std::uint64_t>(x);
    return mix(peak(index), peak(index + 1), eased(Ease::in_out_sine, x - static_cast<float>(index)));
}

}  // namespace

void CameraRig::follow(const Tick& t, Vec2 target) {
    RONDO_ASSERT(zoom > 0, "{} is no zoom for a camera; give one above 0", zoom);
    const auto allowed = [&](Vec2 center) { return bounded(looking_at(*this, center), bounds, t.view).center; };

    const Vec2 jump = trail.target ? target - *trail.target : Vec2{};
    const Vec2 reach = looking_at(*this, {}).visible(t.view).size() * cut_beyond;
    const bool in_reach = std::abs(jump.x) <= reach.x && std::abs(jump.y) <= reach.y;  // false after a NaN too
    if (!trail.placed || !in_reach) place(allowed(target));

    const Step& step = t;
    const float dt = step.count == 0 ? 0 : t.dt;  // no time passes in `load`
    const Vec2 goal = allowed(Rect::around(target, dead_zone).clamp(trail.goal));
    const Vec2 center = half_life > Duration{} ? chase(allowed(trail.to.center), trail.target ? trail.goal : goal, goal,
                                                       dt / half_life.seconds())
                                               : goal;
    if (std::exchange(trail.tick, step.count) != step.count) {
        trail.from = trail.to;
        trail.target_from = trail.target;
    }
    if (step.count == 0 || !trail.target || !trail.target_from) trail.target_from = target;
    trail.to = looking_at(*this, allowed(center));
    if (step.count == 0) trail.from = trail.to;
    trail.goal = goal;
    trail.target = target;
}

void CameraRig::place(Vec2 center) {
    trail.from = trail.to = looking_at(*this, center);
    trail.goal = center;
    trail.target.reset();
    trail.placed = true;
}

void CameraRig::shake(const Tick& t, float strength, Duration length, const ShakeOptions& options) {
    RONDO_ASSERT(options.frequency > 0 && options.frequency <= 1000,
                 "a camera cannot shake {} times a second; give a frequency above 0 and up to 1000", options.frequency);
    const Clocks& now = t;
    const float left = trail.shake_strength * shake_left(trail, now);
    if (strength < left) return;
    trail.shake_start = now.now(Clock::unscaled);
    trail.shake_length = length;
    trail.shake_strength = strength;
    trail.shake = options;
}

Camera CameraRig::at(const Tick& t) const { return bounded(looking_at(*this, trail.to.center), bounds, t.view); }

Camera CameraRig::at(const Canvas& c) const {
    const Blend& blend = c;
    const bool moving = trail.placed && blend.shows(trail.tick);
    // Bounded afresh, since the window can change shape while the scene is paused.
    Camera camera =
        bounded(moving ? mix(trail.from, trail.to, blend.along(trail.tick)) : looking_at(*this, trail.to.center),
                bounds, c.view);
    if (trail.target) {
        // After a load or a rewind, the best guess is that the target moved as the camera did.
        const Vec2 from = trail.target_from.value_or(*trail.target - (trail.to.center - trail.from.center));
        camera.followed = moving ? mix(from, *trail.target, blend.along(trail.tick)) : *trail.target;
        camera.followed_rests = from == *trail.target && half_life > Duration{};
    }

    const float left = shake_left(trail, blend);
    if (left == 0) return camera;
    // The curves run on the clock itself, so that a shake which is renewed on every tick still moves.
    const float x = (blend.clocks.unscaled % 600_s).seconds() * trail.shake.frequency;
    const Vec2 offset = Vec2{jolts(x, 1), jolts(x * 0.83f, 2)}.limited(1) * trail.shake_strength * left;
    camera.center += offset.rotated(camera.angle) / camera.zoom;
    camera.angle += jolts(x * 0.61f, 3) * trail.shake.roll * left;
    if (bounds) camera.center = shaken_within(camera, *bounds, c.view, trail.shake_strength / camera.zoom);
    return camera;
}

Vec2 CameraRig::pointer(const Tick& t) const { return at(t).to_world(t.input.pointer.pos, t.view); }

bool CameraRig::has_pointer(const Tick& t) const { return at(t).area(t.view).contains(t.input.pointer.pos); }

Rect split_screen(int player, int players) {
    RONDO_ASSERT(player >= 0 && player < players && players <= max_players,
                 "a screen cannot be split for player {} of {}; count up to {} players, from 0", player, players,
                 max_players);
    const Vec2 size{players > 1 ? 0.5f : 1, players > 2 ? 0.5f : 1};
    const Vec2 corner = Vec2i{player % 2, player / 2} * size;
    return Rect::between(corner, corner + size);
}

}  // namespace rondo
