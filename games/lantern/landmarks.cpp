#include "lantern/landmarks.hpp"

#include <algorithm>

#include "lantern/controls.hpp"
#include "lantern/look.hpp"

namespace lantern {
namespace {

constexpr ParticleStyle sparkle{.sprite = "dot",
                                .count = 18,
                                .life = 800_ms,
                                .speed = 70,
                                .drag = 3,
                                .size = 1,
                                .color = gold,
                                .layer = layers::golden};

bool listed(const std::vector<MapLink>& links, MapLink link) { return std::ranges::find(links, link) != links.end(); }

}  // namespace

const MapObject* touched(const TileMap& map, std::string_view type, const Hero& hero) {
    for (const MapObject& object : map.objects(type)) {
        if (object.bounds().overlaps(hero.body.bounds())) return &object;
    }
    return nullptr;
}

const MapObject* within_reach(const TileMap& map, const Hero& hero) {
    for (const char* type : {"Door", "Owl", "Gran"}) {
        if (const MapObject* object = touched(map, type, hero)) return object;
    }
    return nullptr;
}

void visit_landmarks(Tick& t, AssetId place, const Hero& hero, ParticleCloud& sparks) {
    const TileMap& map = t.data<TileMap>(place);
    Journey& journey = t.shared<Journey>();

    const MapObject* lamp = touched(map, "Lamp", hero);
    if (lamp != nullptr && !listed(journey.lamps, {place, lamp->id})) {
        journey.lamps.push_back({place, lamp->id});
        sparks.emit(t, lamp->bounds().at(feet) - Vec2{0, 30}, sparkle);
        t.play("sfx/lamp");
        t.save_game(journey_slot);
    }

    const MapObject* firefly = touched(map, "Firefly", hero);
    if (firefly != nullptr && !listed(journey.fireflies, {place, firefly->id})) {
        journey.fireflies.push_back({place, firefly->id});
        sparks.emit(t, firefly->pos, sparkle);
        t.play("sfx/firefly");
        t.save_game(journey_slot);
    }
}

void draw_landmarks(Canvas& c, AssetId place) {
    const TileMap& map = c.assets.data<TileMap>(place);
    const Journey& journey = c.shared<Journey>();

    for (const MapObject& lamp : map.objects("Lamp")) {
        const bool lit = listed(journey.lamps, {place, lamp.id});
        c.sprite(c.assets.frame("lamp", lit ? 1 : 0), lamp.bounds().at(feet), {.origin = feet});
        if (lit) draw_glow(c, lamp.bounds().at(feet) - Vec2{0, 30}, 120);
    }
    for (const MapObject& firefly : map.objects("Firefly")) {
        if (listed(journey.fireflies, {place, firefly.id})) continue;
        const float turn = c.time().seconds() * 2 + firefly.pos.x;
        const Vec2 pos = firefly.pos + Vec2{3 * math::sin(turn), 2 * math::sin(turn * 2)};
        c.sprite(Animator("firefly").frame(c), pos, {.layer = layers::golden});
        draw_glow(c, pos, 44);
    }
    for (const MapObject& owl : map.objects("Owl")) {
        c.sprite(Animator("owl").frame(c), owl.bounds().at(feet), {.origin = feet});
    }
    for (const MapObject& light : map.objects("Light")) {
        c.light(light.pos, light.size.x / 2, {.color = light.properties.get("color", gold), .shadows = false});
    }
}

void draw_beckon(Canvas& c, const MapObject& object) {
    const float bob = 1.5f * math::sin(c.time().seconds() * 6);
    c.sprite("arrow", object.bounds().at({0.5f, 0}) + Vec2{0, bob - 8}, {.layer = layers::golden});
    write_at_foot(c, hint_text(c, object.type == "Door" ? AssetId("use.door") : AssetId("use.talk")));
}

}  // namespace lantern
