#include <algorithm>

#include <rondo/kit/ui/widgets/ui_state.hpp>

namespace rondo::detail {

UiScroll UiState::scroll_of(const Widget& area) const {
    const auto found = std::ranges::find(scrolls, area.place, &UiScroll::place);
    if (found != scrolls.end()) return *found;
    return {.place = area.place, .pin = area.from_end ? UiScroll::Pin::end : UiScroll::Pin::start};
}

void UiState::set_scroll(const UiScroll& scroll) {
    const auto found = std::ranges::find(scrolls, scroll.place, &UiScroll::place);
    (found != scrolls.end() ? *found : scrolls.emplace_back()) = scroll;
}

bool UiHands::well_formed() const {
    const auto is_step = [](Vec2i step) { return step.x >= -1 && step.x <= 1 && step.y >= -1 && step.y <= 1; };
    const Vec2 point = pending.point.value_or(Vec2());
    return is_step(pending.step) && is_step(repeat.held) && Rect{0, 0, 1, 1}.clamp(point) == point &&
           std::isfinite(grab.pos.x + grab.pos.y);
}

bool UiState::well_formed() const {
    const auto in_tree = [](const UiFocus& focus) { return focus.widget >= -1; };  // it may wait for rows to come
    if (!std::isfinite(options.anchor.x + options.anchor.y + options.text_size + options.portrait_scale)) return false;
    const auto in_range = [](const UiScroll& scroll) { return scroll.at >= 0 && scroll.at <= INT32_MAX; };
    return (hands.size() == 1 || hands.size() == max_players) && (foci.size() == 1 || foci.size() == hands.size()) &&
           options.player >= 0 && options.player < max_players && std::ranges::all_of(foci, in_tree) &&
           std::ranges::all_of(scrolls, in_range) && is_widget_tree(widgets);
}

}  // namespace rondo::detail
