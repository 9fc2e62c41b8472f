#pragma once

#include <vector>

#include <rondo/platform/event.hpp>

union SDL_Event;

namespace rondo::platform {

/// What is needed of the window to read an event.
struct EventContext {
    Vec2 pixels{};
    float density = 1;  ///< Pixels for each of the points in which SDL gives the mouse.
    bool text_entry = false;
};

/// Appends what one of SDL's events means to a game, if anything.
void translate(const SDL_Event& event, const EventContext& context, std::vector<Event>& events);

}  // namespace rondo::platform
