#include <algorithm>

#include <rondo/platform/touch_mapper.hpp>

namespace rondo::platform {

TouchMapper::TouchMapper(std::vector<TouchControl> controls, const detail::ActionMap& map)
    : controls_(std::move(controls)) {
    for (const TouchControl& control : controls_) {
        if (map.actions()[map.index_of(control.action)].axis >= 0) stick_areas_.push_back(control.area);
    }
}

void TouchMapper::move(const FingerMoved& event, Vec2 window) {
    radius_ = std::min(window.x, window.y) / 8;
    if (event.phase == FingerMoved::Phase::moved) {
        const auto finger = std::ranges::find(fingers_, event.finger, &Finger::id);
        if (finger == fingers_.end()) return;
        finger->pixel = event.pixel;
        finger->origin = event.pixel + (finger->origin - event.pixel).limited(radius_);
        return;
    }

    std::erase_if(fingers_, [&](const Finger& finger) { return finger.id == event.finger; });
    if (event.phase == FingerMoved::Phase::up) return;
    Rect area{};
    for (const TouchControl& control : controls_) {
        const bool smaller = area.empty() || control.area.w * control.area.h < area.w * area.h;
        if (smaller && control.area.contains(event.pixel / window)) area = control.area;
    }
    fingers_.push_back({event.finger, area, event.pixel, event.pixel, std::ranges::contains(stick_areas_, area)});
}

Vec2 TouchMapper::stick(std::string_view action) const {
    const Finger* finger = finger_on(action);
    return finger != nullptr ? (finger->pixel - finger->origin) / radius_ : Vec2{};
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
