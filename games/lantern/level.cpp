#include "lantern/level.hpp"

#include <algorithm>

#include "lantern/controls.hpp"
#include "lantern/ending.hpp"
#include "lantern/house.hpp"
#include "lantern/hud.hpp"
#include "lantern/landmarks.hpp"
#include "lantern/look.hpp"
#include "lantern/menus.hpp"

namespace lantern {
namespace {

void follow_hero(Tick& t, Level& level) {
    Vec2 ahead{level.hero.facing * 20, -22};
    if (const MapObject* vista = touched(t.data<TileMap>(level.place), "Vista", level.hero)) {
        ahead = {vista->properties.get("across", ahead.x), vista->properties.get("down", ahead.y)};
    }
    level.camera.follow(t, level.hero.body.pos + ahead);
}

// One tick of time going forwards.
void go_on(Tick& t, Level& level, const TileMap& map) {
    Hero& hero = level.hero;
    level.works.update(t, hero);
    hero.update(t, Intent::of(t.input),
                {map.grid, map.walls, level.things.slabs, level.works.lifts, level.works.gates, level.golden->lifts,
                 level.golden->gates});
    level.things.update(t, hero);
    visit_landmarks(t, level.place, hero, level.sparks);
    follow_hero(t, level);

    if (map.tile_at("thorns", hero.body.pos) != nullptr || hero.sole().y > map.bounds.max().y) hero.hurt = true;
    if (hero.hurt) {
        t.play("sfx/hurt");
        t.rumble(0.6f, 150_ms);
    }
}

// Doors, owls and the way out each lead to another scene.
void use_surroundings(Tick& t, Level& level, const TileMap& map) {
    const Hero& hero = level.hero;
    if (pushed_up(t, level.holding_up) && hero.footing.on_floor) {
        if (touched(map, "Door", hero) != nullptr) {
            t.play("sfx/door");
            t.push(House{}, transitions::fade(500_ms, ink));
        } else if (const MapObject* owl = touched(map, "Owl", hero)) {
            t.push(Dialogue::of(owl->name));
        }
    }
    if (const MapObject* way = touched(map, "Exit", hero)) {
        t.replace(Level{way->properties.get<AssetId>("to")}, transitions::fade(900_ms, ink));
    } else if (touched(map, "Beacon", hero) != nullptr) {
        t.play("sfx/flame");
        t.replace(Ending{}, transitions::fade(2400_ms, cream));
    }
}

// How a rewind sounds and looks, and what it adds to the journey.
void show_time(Tick& t, Level& level, const TileMap& map, bool rewinding) {
    Level::Gauges& gauges = *level.gauges;
    const bool out_of_time = rewinding || level.hero.hurt;
    gauges.reserve = static_cast<float>(t.rewindable()) / Level::rewind_ticks;
    gauges.haze = approach(gauges.haze, out_of_time ? 1 : 0, 7 * t.dt);
    gauges.rewinding = rewinding && t.rewindable() > 0;
    gauges.age += seconds(t.dt);
    gauges.stopped = level.hero.hurt ? gauges.stopped + seconds(t.dt) : Duration{};
    gauges.stalled = level.hero.body.pos.x > gauges.furthest ? Duration{} : gauges.stalled + seconds(t.dt);
    gauges.furthest = std::max(gauges.furthest, level.hero.body.pos.x);

    t.play_music(map.properties.get<AssetId>("music"), {.pitch = 1 - 0.25f * gauges.haze, .fade = 1_s});
    t.bus("music").low_pass = out_of_time ? 700 : 0;
    if (gauges.rewinding && t.tick % 7 == 0) t.play("sfx/rewind", {.pitch = 1.5f - gauges.reserve / 2});

    Journey& journey = t.shared<Journey>();
    journey.played += seconds(t.dt);
    if (gauges.rewinding) journey.turned_back += seconds(t.dt) * Level::rewind_speed;
}

}  // namespace

void Level::load(Tick& t) {
    const TileMap& map = t.data<TileMap>(place);
    const std::vector<MapLink>& lamps = t.shared<Journey>().lamps;
    hero.stand_at(!lamps.empty() && lamps.back().map == place ? map.object(lamps.back().id) : map.object("start"));
    things = Things::of(map);
    works = Works::of(map, "things");
    *golden = Works::of(map, "golden");
    camera.bounds = map.bounds;
    follow_hero(t, *this);
    t.bus("effects").reverb = map.properties.get("echo", 0.1f);
    t.save_game(journey_slot);
}

void Level::update(Tick& t) {
    const TileMap& map = t.data<TileMap>(place);
    const bool rewinding = t.input.down("rewind") && t.shared<Journey>().flame != Flame::none;
    if (rewinding) {
        t.rewind(rewind_speed);
    } else if (hero.hurt) {
        t.rewind(0);  // back to where this tick began: time stands still
    }

    golden->update(t, hero);
    if (!rewinding && !hero.hurt) {
        go_on(t, *this, map);
        use_surroundings(t, *this, map);
    } else if (hero.hurt && gauges->stopped > 400_ms && t.input.pressed("jump")) {
        t.replace(Level{place}, transitions::fade(500_ms, ink));
    }

    show_time(t, *this, map, rewinding);
    t.shared<Hands>().watch(t);
    if (asks_to_pause(t)) t.push(Pause{place});
}

// When the window or the tab is closed, the journey is saved as it stands.
void Level::destroy(Tick& t) const {
    if (!t.shared<Journey>().shelved) t.save_game(journey_slot);
}

void Level::draw(Canvas& c) const {
    const TileMap& map = c.assets.data<TileMap>(place);
    Camera eye = camera.at(c);
    eye.followed = hero.body.at(c);  // wherever it looks, and while time runs backwards too
    draw_world(c, map, eye, map.properties.get("ambient", colors::white));
    draw_landmarks(c, place);
    works.draw(c, false);
    golden->draw(c, true);
    things.draw(c);
    hero.draw(c);
    sparks.draw(c);
    if (const MapObject* beacon = touched(map, "Beacon", hero)) {
        c.sprite("fire", beacon->pos, {.layer = layers::golden, .origin = feet});
        draw_glow(c, beacon->pos - Vec2{0, 8}, 400);
    }
    if (gauges->haze > 0) c.post("haze", {gauges->haze, gauges->age.seconds()}, layers::haze);
    if (!gauges->hidden) draw_hud(c, *this);
}

bool is_on_foot(const Simulation& game) {
    return game.top<Level>() != nullptr || game.top<House>() != nullptr || game.top<Dialogue>() != nullptr;
}

}  // namespace lantern
