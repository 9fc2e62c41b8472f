#include "lantern/house.hpp"

#include <cmath>

#include "lantern/controls.hpp"
#include "lantern/landmarks.hpp"
#include "lantern/look.hpp"
#include "lantern/menus.hpp"

namespace lantern {
namespace {

constexpr AssetId house_map = "maps/house";

float fire_left(Flame taken) { return taken == Flame::none ? 1 : taken == Flame::half ? 0.5f : 0; }

// A cutscene is a value, so a save holds it, with the way that it took and how far it has got.
decltype(House::cutscene) the_last_fire() {
    using namespace steps;
    return {
        WalkTo{"rug"},
        Line{"gran", "house.1"},
        Line{"pim", "house.2"},
        Line{"gran", "house.3"},
        WalkTo{"fireside"},
        branch(Choice{"house.ask", {"house.take_half", "house.take_all"}},
               in_order(Line{"pim", "house.half.1"}, TakeFlame{Flame::half}, Line{"gran", "house.half.2"}),
               in_order(Line{"pim", "house.whole.1"}, TakeFlame{Flame::whole}, Line{"gran", "house.whole.2"})),
        Line{"gran", "house.4"},
    };
}

}  // namespace

bool WalkTo::update(Tick& t, Parlour& parlour) const {
    const float way = t.data<TileMap>(house_map).object(object).pos.x - parlour.hero.body.pos.x;
    parlour.intent = {.run = way < 0 ? -0.6f : 0.6f};
    return std::abs(way) < 2;
}

void WalkTo::finish(Tick& t, Parlour& parlour) const {
    parlour.hero.stand_at(t.data<TileMap>(house_map).object(object));
    parlour.intent = {};
}

void TakeFlame::start(Tick& t, Parlour& parlour) const {
    parlour.fire = t.tween(1, fire_left(share), length, Ease::in_out_sine);
    parlour.embers.emit(t, t.data<TileMap>(house_map).object("hearth").pos,
                        {.sprite = "dot",
                         .count = 40,
                         .life = length,
                         .speed = 26,
                         .variety = 0.7f,
                         .angle = 195_deg,
                         .spread = 50_deg,
                         .radius = 5,
                         .size = 1,
                         .color = gold,
                         .layer = layers::golden});
    t.play("sfx/flame");
}

void TakeFlame::finish(Tick& t, Parlour& parlour) const {
    parlour.fire = fire_left(share);
    t.shared<Journey>().flame = share;
    t.save_game(journey_slot);
}

void House::load(Tick& t) {
    const Flame flame = t.shared<Journey>().flame;
    parlour.hero.stand_at(t.data<TileMap>(house_map).object("Door"));
    parlour.fire = fire_left(flame);
    if (flame == Flame::none) cutscene = the_last_fire();
    t.play_music("music/hearth", {.fade = 1_s});
}

void House::update(Tick& t) {
    const TileMap& map = t.data<TileMap>(house_map);
    Hero& hero = parlour.hero;
    const bool free = cutscene.done();
    hero.update(t, free ? Intent::of(t.input) : parlour.intent, {map.grid});
    cutscene.update(t, parlour);
    t.shared<Hands>().watch(t);

    if (asks_to_pause(t)) return t.push(Pause{});
    if (pushed_up(t, holding_up) && free) {
        if (touched(map, "Door", hero) != nullptr) {
            t.play("sfx/door");
            t.pop(transitions::fade(500_ms, ink));
        } else if (touched(map, "Gran", hero) != nullptr) {
            t.push(Dialogue::about("gran", "house.again", 1));
        }
    }
}

void House::draw(Canvas& c) const {
    const TileMap& map = c.assets.data<TileMap>(house_map);
    draw_world(c, map, {.center = map.object("camera").pos, .snap = true}, map.properties.get("ambient", mist));
    draw_landmarks(c, house_map);

    const Rect hearth = map.object("hearth").bounds();
    if (const float fire = parlour.fire.at(c); fire > 0.1f) {
        const Animator flames("fire", fire > 0.7f ? AssetId("high") : AssetId("low"));
        c.sprite(flames.frame(c), hearth.at(feet), {.layer = layers::golden, .origin = feet});
        draw_glow(c, hearth.center(), 60 + 150 * fire);
    }
    const MapObject& gran = map.object("Gran");
    c.sprite(Animator("gran").frame(c), gran.bounds().at(feet),
             {.flip_x = parlour.hero.body.pos.x < gran.pos.x, .origin = feet});
    parlour.hero.draw(c);
    parlour.embers.draw(c);

    if (const MapObject* object = within_reach(map, parlour.hero); object != nullptr && cutscene.done()) {
        draw_beckon(c, *object);
    }
    cutscene.draw(c, parlour);
}

}  // namespace lantern
