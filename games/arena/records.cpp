#include "arena/records.hpp"

#include <algorithm>

#include "arena/look.hpp"

namespace arena {
namespace {

// As `expand`, about whichever of the two screens suits the window.
ViewFit fill(Vec2 window, Vec2 design, Vec2 anchor) {
    const Vec2 scale = window / screen_in(Rect::between({}, window)).size();
    const float fitting = std::min(scale.x, scale.y);
    return scale_modes::open_at({fitting, fitting}, window, design, anchor);
}

}  // namespace

int Records::enter(Tick& t, const Outcome& outcome, const Playback& film) {
    const auto better = [&](const HighScore& other) { return other.outcome.score >= outcome.score; };
    const auto place = static_cast<int>(std::ranges::count_if(table, better));
    if (place >= places || outcome.score == 0) return 0;

    // The recording takes the slot of the one that drops out, so the data folder never grows.
    if (std::ssize(table) >= places) table.resize(places - 1);
    int slot = 1;
    while (std::ranges::contains(table, slot, &HighScore::slot)) slot += 1;
    table.insert(table.begin() + place, {outcome, slot, film.saved(t, format_text("score-{}", slot)), name});
    return place + 1;
}

ScaleMode Comfort::scale_mode() const {
    if (scaling == Scaling::bars) return scale_modes::letterbox;
    if (scaling == Scaling::whole_pixels) return scale_modes::integer;
    if (scaling == Scaling::stretch) return scale_modes::stretch;
    return fill;
}

}  // namespace arena
