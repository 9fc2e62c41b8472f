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

// The story's <<walk>>: the hero goes to an object of the map.
bool walk_to(Parlour& parlour, const MapObject& goal) {
    const float way = goal.pos.x - parlour.hero.body.pos.x;
    const bool there = std::abs(way) < 2;
    parlour.intent = {.run = there ? 0 : std::copysign(0.6f, way)};
    if (there) parlour.hero.stand_at(goal);
    return there;
}

// Its <<take>>: the hearth's fire passes into the lantern.
bool take_flame(Tick& t, Parlour& parlour, Flame share, Duration elapsed) {
    constexpr Duration length = 1500_ms;
    if (elapsed == Duration{}) {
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
    if (elapsed < length) return false;
    t.shared<Journey>().flame = share;
    t.save_game(journey_slot);
    return true;
}

}  // namespace

void House::load(Tick& t) {
    const Flame flame = t.shared<Journey>().flame;
    parlour.hero.stand_at(t.data<TileMap>(house_map).object("Door"));
    parlour.fire = fire_left(flame);
    if (flame == Flame::none) cutscene.talk.start("Hearth");
    t.play_music("music/hearth", {.fade = 1_s});
}

void House::update(Tick& t) {
    const TileMap& map = t.data<TileMap>(house_map);
    Hero& hero = parlour.hero;
    const bool free = !cutscene.talk.running();
    hero.update(t, free ? Intent::of(t.input) : parlour.intent, {map.grid});
    const auto walk = [&](const std::string& object) { return walk_to(parlour, map.object(object)); };
    const auto take = [&](const std::string& share) {
        return take_flame(t, parlour, share == "half" ? Flame::half : Flame::whole, cutscene.talk.command()->elapsed);
    };
    cutscene.update(t, {{"walk", walk}, {"take", take}});
    t.shared<Hands>().watch(t);

    if (asks_to_pause(t)) return t.push(Pause{});
    if (pushed_up(t, holding_up) && free) {
        if (touched(map, "Door", hero) != nullptr) {
            t.play("sfx/door");
            t.pop(transitions::fade(500_ms, ink));
        } else if (touched(map, "Gran", hero) != nullptr) {
            t.push(Dialogue::of("GranAgain"));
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

    if (const MapObject* object = within_reach(map, parlour.hero); object != nullptr && !cutscene.talk.running()) {
        draw_beckon(c, *object);
    }
    cutscene.draw(c);
}

}  // namespace lantern
