#pragma once

#include <rondo/devtools/inspector/panels.hpp>
#include <rondo/platform/event.hpp>

namespace rondo::detail {

/// Decides which events are the panels' and which the game's. A drag stays with the side on which it began, and the
/// game gets every release, so that nothing sticks.
class EventRouter {
public:
    /// Adds the panels' part of an event to `out`, and says whether to keep it from the game.
    [[nodiscard]] bool route(const platform::Event& event, const inspect::PanelOutput& panels,
                             std::vector<inspect::UiEvent>& out);

private:
    [[nodiscard]] bool move(Vec2 pixel, const inspect::PanelOutput& panels, std::vector<inspect::UiEvent>& out);
    [[nodiscard]] bool press(MouseButton button, bool down, const inspect::PanelOutput& panels,
                             std::vector<inspect::UiEvent>& out);
    [[nodiscard]] bool panels_have_pointer(const inspect::PanelOutput& panels) const;

    std::optional<Vec2> pointer_;
    unsigned buttons_ = 0;  // a bit for each that is down
    bool panels_drag_ = false;
};

}  // namespace rondo::detail
