#include <algorithm>
#include <cmath>
#include <ranges>

#include <rondo/platform/touch_mapper.hpp>

namespace rondo::platform {
namespace {

constexpr float fingertip_points = 44;
// In radii of a stick.
constexpr float button_radius = 0.55f;
constexpr float button_inset = 0.6f;  // from the window's edge to its middle
constexpr float stick_inset = 1.6f;   // from its area's

// Where a thumb lies: low, and towards the nearer side of the window.
Vec2 resting_place(Rect area, Vec2 window, float inset) {
    const Vec2 slack{std::max(area.w / 2 - inset, 0.0f), std::max(area.h / 2 - inset, 0.0f)};
    const float side = clamped(4 * area.center().x / window.x - 2, -1, 1);
    return area.center() + slack * Vec2{side, 1};
}

}  // namespace

TouchMapper::TouchMapper(std::vector<TouchControl> controls, const detail::ActionMap& map)
    : controls_(std::move(controls)) {
    for (const TouchControl& control : controls_) {
        if (map.actions()[map.index_of(control.action)].axis >= 0) stick_areas_.push_back(control.area);
    }
}

void TouchMapper::watch(const Event& event) {
    if (const auto* screen = std::get_if<TouchFirst>(&event)) touch_first_ = screen->on;
    if (std::holds_alternative<FingerMoved>(event)) touched_last_ = true;
    if (const auto* moved = std::get_if<ControlMoved>(&event); moved != nullptr && moved->value > 0.5f)
        touched_last_ = false;
}

TouchMapper::Reach TouchMapper::move(const FingerMoved& event) {
    const auto known = std::ranges::find(fingers_, event.finger, &Finger::id);
    if (event.phase != FingerMoved::Phase::down) {
        if (known == fingers_.end()) return Reach::pointer;
        const Reach reach = known->reach;
        known->pixel = event.pixel;
        known->origin = event.pixel + (known->origin - event.pixel).limited(radius());
        if (event.phase == FingerMoved::Phase::up) fingers_.erase(known);
        return reach;
    }

    if (known != fingers_.end()) fingers_.erase(known);
    const std::vector<Disc> drawn = shown_ ? discs() : std::vector<Disc>();
    const Rect area = area_at(event.pixel, drawn);
    const bool seen = std::ranges::contains(drawn, area, [](const Disc& disc) { return disc.control->area; });
    const Reach reach = std::ranges::contains(stick_areas_, area) ? Reach::stick
                        : seen                                    ? Reach::button
                                                                  : Reach::pointer;
    fingers_.push_back({event.finger, area, event.pixel, event.pixel, reach});
    return reach;
}

// Rounded up to the sixteenths that the pointer is given in.
float TouchMapper::fingertip(float point) const { return in_use() ? std::ceil(fingertip_points * point * 16) / 16 : 0; }

Vec2 TouchMapper::stick(std::string_view action) const {
    const Finger* finger = finger_on(action);
    return finger != nullptr ? (finger->pixel - finger->origin) / radius() : Vec2{};
}

std::vector<TouchMapper::Disc> TouchMapper::discs() const {
    std::vector<Disc> found;
    for (const TouchControl& control : controls_) {
        const bool is_stick = std::ranges::contains(stick_areas_, control.area);
        const auto twin = std::ranges::find(found, control.area, [](const Disc& disc) { return disc.control->area; });
        if (twin != found.end()) {
            if (twin->control->label.empty()) twin->control = &control;
        } else if (is_stick || !control.label.empty()) {
            const Rect area = Rect::between(control.area.min() * window_, control.area.max() * window_);
            const Vec2 center = is_stick ? resting_place(area, window_, stick_inset * radius()) : area.center();
            found.push_back({&control, is_stick,
                             Rect::between({}, window_).grown(-button_inset * radius()).clamp(center),
                             is_stick ? radius() : button_radius * radius()});
        }
    }
    return found;
}

Rect TouchMapper::area_at(Vec2 pixel, std::span<const Disc> drawn) const {
    Rect smallest{};
    const auto consider = [&](Rect area) {
        if (smallest.empty() || area.w * area.h < smallest.w * smallest.h) smallest = area;
    };
    // From the last, which is drawn on top.
    for (const Disc& disc : drawn | std::views::reverse) {
        if (distance(disc.center, pixel) > disc.radius) continue;
        if (!disc.is_stick) return disc.control->area;
        consider(disc.control->area);
    }
    for (const TouchControl& control : controls_) {
        if (control.area.contains(pixel / window_)) consider(control.area);
    }
    return smallest;
}

const TouchMapper::Finger* TouchMapper::finger_on(std::string_view action) const {
    for (const Finger& finger : fingers_) {
        for (const TouchControl& control : controls_) {
            if (control.area == finger.area && control.action == action) return &finger;
        }
    }
    return nullptr;
}

}  // namespace rondo::platform
