#include "lantern/ending.hpp"

#include <cmath>

#include "lantern/controls.hpp"
#include "lantern/landmarks.hpp"
#include "lantern/look.hpp"
#include "lantern/menus.hpp"

namespace lantern {
namespace {

constexpr AssetId hilltop_map = "maps/hilltop";

std::string as_clock(Duration time) {
    const auto total = static_cast<int>(time.seconds());
    return format_text("{}:{:02}", total / 60, total % 60);
}

void draw_tally(Canvas& c) {
    const Journey& journey = c.shared<Journey>();
    std::size_t all = 0;
    for (const AssetId level : levels) all += c.assets.data<TileMap>(level).objects("Firefly").size();

    c.hud();
    const Vec2 top{std::round(c.view.center().x), std::ceil(c.view.y) + 6};
    const Rect box{top.x - 96, top.y, 192, 62};
    draw_box(c, box);
    write(c, top + Vec2{0, 6}, localized(c, "end.title"), gold);
    write(c, top + Vec2{0, 21}, localized(c, "end.fireflies", {{"count", journey.fireflies.size()}, {"all", all}}));
    write(c, top + Vec2{0, 33}, localized(c, "end.played", {{"time", as_clock(journey.played)}}));
    write(c, top + Vec2{0, 45}, localized(c, "end.turned_back", {{"time", as_clock(journey.turned_back)}}));
    draw_prompt(c, box, c.shared<Hands>());
}

}  // namespace

void draw_hilltop(Canvas& c, float day) {
    const TileMap& map = c.assets.data<TileMap>(hilltop_map);
    const Color ambient = mix(map.properties.get("ambient", mist), rgb(0xFFF0E0), day);
    draw_world(c, map, {.center = map.bounds.center(), .snap = true}, ambient);
    {
        // The morning is a few hidden layers of the map, which fade in over the night's.
        const auto scope = c.scope();
        const Color fade = colors::white.faded(day);
        c.layer(-1);
        draw_map(c, map, {.only = "morning sky", .backdrop = false, .tint = fade});
        c.sprite("sun", map.object("sun").pos + Vec2{0, 40 * (1 - day)}, {.tint = fade.faded(math::pow(day, 4))});
        draw_map(c, map, {.only = "morning hills", .backdrop = false, .tint = fade});
    }
    draw_landmarks(c, hilltop_map);

    const Vec2 pim = map.object("pim").bounds().at(feet);
    c.sprite(Animator("hero", "idle").frame(c), pim, {.origin = feet});
    c.sprite("lantern#1", pim + Vec2{8, -6}, {.layer = layers::golden});
    draw_glow(c, pim + Vec2{8, -6}, 110 * (1 - day));
    if (day > 0) c.sprite(Animator("gran").frame(c), pim - Vec2{18, 0}, {.origin = feet});
}

void Ending::load(Tick& t) {
    day = t.tween(0.1f, 1, 6_s, Ease::in_out_sine);
    farewell.talk.start("Dawn");
    t.play_music("music/dawn", {.fade = 2_s});
    t.save_game(journey_slot);
}

void Ending::update(Tick& t) {
    if (farewell.talk.running()) {
        farewell.update(t, {{"took_half", [&] { return t.shared<Journey>().flame == Flame::half; }}});
    } else if (reads_on(t)) {
        t.delete_slot(journey_slot);  // only now has all of it been seen
        t.replace(Title{}, transitions::fade(1500_ms, ink));
    }
}

void Ending::draw(Canvas& c) const {
    draw_hilltop(c, day.at(c));
    if (!farewell.talk.running()) draw_tally(c);
    farewell.draw(c);
}

}  // namespace lantern
