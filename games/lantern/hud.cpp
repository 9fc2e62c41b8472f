#include "lantern/hud.hpp"

#include <algorithm>
#include <cmath>

#include "lantern/controls.hpp"
#include "lantern/landmarks.hpp"
#include "lantern/look.hpp"

namespace lantern {
namespace {

constexpr Duration patience = 8_s;  // before help is offered; the lantern then still reaches back out of a pit

void draw_bar(Canvas& c, Rect area, float full, Color color) {
    c.rect(area.grown(1), {ink});
    c.rect(area, {mist.faded(0.25f)});
    c.rect({area.x, area.y, std::round(area.w * full), area.h}, {color});
}

}  // namespace

void draw_hud(Canvas& c, const Level& level) {
    const TileMap& map = c.assets.data<TileMap>(level.place);
    const Journey& journey = c.shared<Journey>();
    const Vec2 corner{std::ceil(c.view.x) + 6, std::ceil(c.view.y) + 4};
    const Vec2 top{std::round(c.view.center().x), corner.y};
    if (const MapObject* object = within_reach(map, level.hero)) {
        draw_beckon(c, *object);
    } else if (journey.flame == Flame::none) {
        write_at_foot(c, hint_text(c, "hint.controls"));
    } else if (level.gauges->stalled > patience && !level.hero.hurt && !level.gauges->rewinding) {
        write_at_foot(c, hint_text(c, "stuck.rewind"), 1);
        write_at_foot(c, hint_text(c, "stuck.lamp"));
    }
    c.hud();

    if (journey.flame != Flame::none) {
        c.sprite("lantern#1", corner + Vec2{4, 6});
        draw_bar(c, {corner.x + 12, corner.y + 5, 36, 3}, level.gauges->reserve,
                 level.gauges->rewinding ? cream : gold);
        const auto caught = std::ranges::count(journey.fireflies, level.place, &MapLink::map);
        c.sprite("firefly", corner + Vec2{61, 6});
        write(c, corner + Vec2{68, 0}, format_text("{}/{}", caught, map.objects("Firefly").size()), cream,
              TextAlign::left);
    }
    if (const float left = level.golden->time_left(); left > 0) {
        c.sprite("bell#1", top + Vec2{-32, 8});
        draw_bar(c, {top.x - 20, top.y + 6, 60, 3}, left, gold);
    }

    Vec2 notice = top + Vec2{0, 28};
    if (level.hero.hurt) {
        draw_notice(c, notice, hint_text(c, "hurt.rewind"), gold);
        write(c, notice + Vec2{0, 13}, hint_text(c, "hurt.lamp"));
        return;
    }
    if (level.gauges->age < 2500_ms) {
        draw_notice(c, notice, localized(c, map.properties.get<AssetId>("title")), gold);
        notice.y += 22;
    }
    if (const MapObject* hint = touched(map, "Hint", level.hero); hint != nullptr && !level.gauges->rewinding) {
        const bool stale = hint->properties.get("while_dark", false) && journey.flame != Flame::none;
        if (!stale) draw_notice(c, notice, hint_text(c, hint->name));
    }
}

}  // namespace lantern
