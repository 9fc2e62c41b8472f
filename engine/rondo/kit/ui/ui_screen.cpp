#include <algorithm>

#include <rondo/kit/ui/ui_screen.hpp>
#include <rondo/kit/ui/widgets/ui_painter.hpp>

namespace rondo {

void UiScreen::draw(Canvas& c, Vec2 offset) const {
    draw(c, [](const UiDrawing& /*unseen*/) {}, offset);
}

void UiScreen::draw(Canvas& c, detail::UiContent<const UiDrawing&> draw_own, Vec2 offset) const {
    detail::UiPainter(c, state_, detail::UiPainter::viewer_at(c)).draw(0, draw_own, offset);
}

bool UiScreen::editing() const { return std::ranges::contains(state_.hands, true, &detail::UiHands::editing); }

std::optional<int> UiScreen::focused_key(int player) const {
    const detail::Widgets& widgets = state_.widgets;
    int index = state_.focus_of(detail::checked_player(player)).widget;
    if (index >= std::ssize(widgets)) return std::nullopt;
    while (index >= 0 && widgets[index].key < 0) index = widgets[index].parent;
    return index >= 0 ? std::optional(widgets[index].key) : std::nullopt;
}

}  // namespace rondo
