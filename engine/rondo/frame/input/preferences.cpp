#include <rondo/frame/input/preferences.hpp>

namespace rondo::detail {

bool Preferences::apply(const Request& request) {
    if (const auto* rebind = request.as<requests::Rebind>()) {
        std::erase_if(bindings, [&](const ControlBinding& old) { return old.rivals(rebind->binding); });
        bindings.push_back(rebind->binding);
    } else if (request.as<requests::ResetBindings>() != nullptr) {
        bindings.clear();
    } else if (const auto* volume = request.as<requests::Volume>()) {
        volumes[volume->bus] = volume->level;
    } else if (const auto* screen = request.as<requests::Fullscreen>()) {
        fullscreen = screen->on;
    } else if (const auto* chosen = request.as<requests::Language>()) {
        language = chosen->tag;
    } else {
        return false;
    }
    return true;
}

void Preferences::bind(ActionMap& map) const {
    map.reset();
    for (const ControlBinding& binding : bindings) {
        if (map.accepts(binding)) map.rebind(binding);
    }
}

}  // namespace rondo::detail
