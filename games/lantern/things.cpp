#include "lantern/things.hpp"

#include "lantern/look.hpp"

namespace lantern {
namespace {

constexpr float beetle_speed = 22;

void tumble(Tick& t, Body& body) {
    body.vel.y = approach(body.vel.y, 300, 600 * t.dt);
    body.move(t);
}

}  // namespace

void Beetle::update(Tick& t, Hero& hero) {
    if (flipped) return tumble(t, body);
    if (body.bounds().x <= beat.x) body.vel.x = beetle_speed;
    if (body.bounds().max().x >= beat.max().x) body.vel.x = -beetle_speed;
    body.move(t);

    if (!touching(body, hero.body)) return;
    if (hero.body.vel.y > 0 && !hero.footing.on_floor) {
        flipped = true;
        body.vel.y = -90;
        hero.bounce(220);
        t.play("sfx/stomp");
    } else {
        hero.hurt = true;
    }
}

void Beetle::draw(Canvas& c) const {
    c.sprite(look.frame(c), body.at(c) - Vec2{0, 2}, {.flip_x = body.vel.x < 0, .flip_y = flipped});
}

void Slab::update(Tick& t, const Hero& hero) {
    if (!holding && hero.footing.on_floor && hero.body.bounds().moved({0, 1}).overlaps(body.bounds())) {
        holding = t.after(450_ms);
        t.play("sfx/crack", {.pitch = t.rng.range(0.85f, 1.15f)});
    }
    if (holding && holding->done(t)) {
        body.sensor = true;
        tumble(t, body);
    }
}

void Slab::draw(Canvas& c) const {
    const float tremble = holding && !holding->done(c) ? math::sin(c.time().seconds() * 70) : 0;
    c.sprite("slab", body.bounds(c).min() + Vec2{tremble, 0}, {.origin = {0, 0}});
}

void Mushroom::update(Tick& t, Hero& hero) {
    if (hero.footing.on_floor || hero.body.vel.y <= 0 || !hero.body.bounds().overlaps(area)) return;
    hero.bounce(385);
    look.restart(t, "spring");
    t.play("sfx/spring");
}

void Mushroom::draw(Canvas& c) const { c.sprite(look.frame(c), area.at(feet), {.origin = feet}); }

Things Things::of(const TileMap& map) {
    Things things;
    for (const MapObject& object : map.objects("Beetle")) {
        Beetle& beetle = things.beetles.emplace_back(Beetle{.beat = object.bounds()});
        beetle.body.place(beetle.beat.max() - beetle.body.size / 2);
        beetle.body.vel.x = -beetle_speed;
    }
    for (const MapObject& object : map.objects("Slab")) {
        things.slabs.push_back({object.body(BodyKind::kinematic)});
        things.slabs.back().body.one_way = true;
    }
    for (const MapObject& object : map.objects("Mushroom")) things.mushrooms.push_back({object.bounds()});
    return things;
}

void Things::update(Tick& t, Hero& hero) {
    for (Beetle& beetle : beetles) beetle.update(t, hero);
    for (Slab& slab : slabs) slab.update(t, hero);
    for (Mushroom& mushroom : mushrooms) mushroom.update(t, hero);
}

void Things::draw(Canvas& c) const {
    for (const Beetle& beetle : beetles) beetle.draw(c);
    for (const Slab& slab : slabs) slab.draw(c);
    for (const Mushroom& mushroom : mushrooms) mushroom.draw(c);
}

}  // namespace lantern
