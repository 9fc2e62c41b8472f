#include <algorithm>
#include <cmath>

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/camera/camera_rig.hpp>
#include <rondo/scene/tick.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

namespace rondo {
namespace {

constexpr float ln_2 = 0.693147181f;
constexpr float least_view = 64;  // a jump that no larger view would cut at is not remembered
constexpr std::size_t most_cuts = 8;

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

// The size of the view in which a jump is `cut_beyond` viewports long.
Vec2 reach_of(const CameraRig& rig, Vec2 jump) {
    const Vec2 seen = jump.rotated(-rig.angle) * rig.zoom;
    const auto along = [&](float length, float share) {
        return length == 0 ? 0 : std::abs(length) / std::max(share * rig.cut_beyond, 1e-6f);
    };
    return {along(seen.x, rig.viewport.w), along(seen.y, rig.viewport.h)};
}

// An earlier jump matters only if some view would cut at it and not at this one.
void add_cut(std::vector<detail::CameraCut>& cuts, const detail::CameraCut& cut) {
    std::erase_if(cuts, [&](const auto& old) { return old.reach.x <= cut.reach.x && old.reach.y <= cut.reach.y; });
    if (cuts.size() >= most_cuts) {
        cuts.erase(std::ranges::min_element(cuts, {}, [](const auto& old) { return old.reach.length_squared(); }));
    }
    cuts.push_back(cut);
}

const detail::CameraCut* last_cut(const detail::CameraRigState& trail, Rect view) {
    const auto found = std::find_if(trail.cuts.rbegin(), trail.cuts.rend(),
                                    [&](const auto& cut) { return cut.reach.x > view.w || cut.reach.y > view.h; });
    return found != trail.cuts.rend() ? &*found : nullptr;
}

// How much of a shake's strength is left, from 1 to 0.
float shake_left(const detail::CameraRigState& trail, const Clocks& now) {
    const Duration age = now.since(trail.shake_start);
    if (age < Duration{} || age >= trail.shake_length) return 0;
    const float rest = 1 - age / trail.shake_length;
    return rest * rest;
}

// A smooth curve within [-1, 1] that starts at 0, and changes side at each whole `x`, so that no jolt is a dud.
float shake_noise(float x, std::uint64_t seed) {
    const auto peak = [seed](std::uint64_t index) {
        if (index == 0) return 0.0f;
        const bool odd = ((index + Rng(seed).bits()) & 1) != 0;
        return Rng(seed + (index << 32)).range(0.3f, 1) * (odd ? 1.0f : -1.0f);
    };
    const auto index = static_cast<std::uint64_t>(x);
    return mix(peak(index), peak(index + 1), eased(Ease::in_out_sine, x - static_cast<float>(index)));
}

Camera fitted(const CameraRig& rig, const detail::CameraRigState& state, Rect view) {
    const detail::CameraCut* cut = last_cut(state, view);
    return bounded(looking_at(rig, cut != nullptr ? cut->to : state.to.center), rig.bounds, view);
}

}  // namespace

void detail::CameraRigState::migrate(const SavedFields& old) {
    cuts = old.get("cuts", cuts);
    old.mark_approximate({"from", "to", "goal"});  // they were fitted to the view
}

void CameraRig::follow(const Tick& t, Vec2 target) {
    detail::CameraRigState& state = trail.value_;
    RONDO_ASSERT(zoom > 0, "{} is no zoom for a camera; give one above 0", zoom);
    const auto allowed = [&](Vec2 center) { return bounds ? bounds->clamp(center) : center; };
    const Vec2 jump = state.target ? target - *state.target : Vec2{};
    if (!state.placed || !std::isfinite(jump.x + jump.y)) place(allowed(target));

    const Step& step = t;
    const float dt = step.count == 0 ? 0 : t.dt;  // no time passes in `load`
    const Vec2 reach = reach_of(*this, jump);
    const bool may_cut = std::max(reach.x, reach.y) > least_view;
    const bool recenters = may_cut && !Rect::around({}, dead_zone * 2).contains(jump);
    const Vec2 goal = allowed(recenters ? target : Rect::around(target, dead_zone).clamp(state.goal));
    const auto chased = [&](Vec2 center) {
        if (half_life <= Duration{}) return goal;
        return allowed(chase(allowed(center), state.target ? state.goal : goal, goal, dt / half_life.seconds()));
    };

    if (std::exchange(state.tick, step.count) != step.count) {
        state.from = state.to;
        state.target_from = state.target;
        for (detail::CameraCut& cut : state.cuts) cut.from = cut.to;
        std::erase_if(state.cuts, [&](const auto& cut) { return distance(cut.to, state.to.center) * zoom < 0.01f; });
    }
    if (step.count == 0 || !state.target || !state.target_from) state.target_from = target;
    state.to = looking_at(*this, chased(state.to.center));
    if (step.count == 0) state.from = state.to;
    for (detail::CameraCut& cut : state.cuts) cut.to = chased(cut.to);
    if (may_cut) add_cut(state.cuts, {reach, goal, goal, step.count});
    state.goal = goal;
    state.target = target;
}

void CameraRig::place(Vec2 center) {
    detail::CameraRigState& state = trail.value_;
    state.from = state.to = looking_at(*this, center);
    state.goal = center;
    state.target.reset();
    state.cuts.clear();
    state.placed = true;
}

void CameraRig::shake(const Tick& t, float strength, Duration length, const ShakeOptions& options) {
    detail::CameraRigState& state = trail.value_;
    RONDO_ASSERT(options.frequency > 0 && options.frequency <= 1000,
                 "a camera cannot shake {} times a second; give a frequency above 0 and up to 1000", options.frequency);
    const Clocks& now = t;
    const float left = state.shake_strength * shake_left(state, now);
    if (strength < left) return;
    state.shake_start = now.now(Clock::unscaled);
    state.shake_length = length;
    state.shake_strength = strength;
    state.shake = options;
}

Camera CameraRig::at(const Tick& t) const { return fitted(*this, trail.value_, t.view); }

Camera CameraRig::at(const Canvas& c, float shake_scale) const {
    const detail::CameraRigState& state = trail.value_;
    const Blend& blend = c;
    const detail::CameraCut* cut = last_cut(state, c.view);
    const bool just_cut = cut != nullptr && cut->tick == state.tick;
    const bool moving = state.placed && blend.shows(state.tick) && !just_cut;
    Camera camera = moving ? mix(state.from, state.to, blend.along(state.tick)) : looking_at(*this, state.to.center);
    if (cut != nullptr) camera.center = moving ? mix(cut->from, cut->to, blend.along(state.tick)) : cut->to;
    camera = bounded(camera, bounds, c.view);
    if (state.target) {
        // After a load or a rewind, the best guess is that the target moved as the camera did.
        const Vec2 moved = cut != nullptr ? cut->to - cut->from : state.to.center - state.from.center;
        const Vec2 from = state.target_from.value_or(*state.target - moved);
        camera.followed = moving ? mix(from, *state.target, blend.along(state.tick)) : *state.target;
        camera.followed_rests = from == *state.target && half_life > Duration{};
    }

    const float left = shake_left(state, blend) * shake_scale;
    if (left <= 0) return camera;
    // The curves run on the clock itself, so that a shake which is renewed on every tick still moves.
    const float x = (blend.clocks.unscaled % 600_s).seconds() * state.shake.frequency;
    const Vec2 offset = Vec2{shake_noise(x, 1), shake_noise(x * 0.83f, 2)}.limited(1) * state.shake_strength * left;
    camera.center += offset.rotated(camera.angle) / camera.zoom;
    camera.angle += shake_noise(x * 0.61f, 3) * state.shake.roll * left;
    if (bounds)
        camera.center = shaken_within(camera, *bounds, c.view, state.shake_strength * shake_scale / camera.zoom);
    return camera;
}

Vec2 CameraRig::pointer(const Tick& t, int player) const {
    const Input input = t.input.player(player);
    const Rect view = input.own_view(t.view);
    return fitted(*this, trail.value_, view).to_world(input.pointer.pos, view);
}

bool CameraRig::has_pointer(const Tick& t, int player) const {
    const Input input = t.input.player(player);
    const Rect view = input.own_view(t.view);
    return fitted(*this, trail.value_, view).area(view).contains(input.pointer.pos);
}

Rect split_screen(int player, int players) {
    RONDO_ASSERT(player >= 0 && player < players && players <= max_players,
                 "a screen cannot be split for player {} of {}; count up to {} players, from 0", player, players,
                 max_players);
    const int rows = players > 2 ? 2 : 1;
    const int columns = (players + rows - 1) / rows;
    const Vec2 cell = Vec2i{player % columns, player / columns};
    const Vec2 grid = Vec2i{columns, rows};
    return Rect::between(cell / grid, (cell + Vec2{1, 1}) / grid);
}

}  // namespace rondo
