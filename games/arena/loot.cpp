#include "arena/loot.hpp"

#include "arena/playing.hpp"

namespace arena {

void Gem::update(Tick& t, Playing& game, Id<Gem> self) {
    const Vec2 to_ship = game.ship_near(pos.get()) - pos.get();
    const float reach = 130 * (1 + game.loadout.magnet);
    const bool drawn = !game.over && (game.waves.cleared || to_ship.length_squared() < reach * reach);
    vel = drawn ? approach(vel, to_ship.normalized() * 1500, 7000 * t.dt) : vel * (1 - 3 * t.dt);
    pos.set(t, game.level.floor.clamp(pos.get() + vel * t.dt));
    life -= t.dt;

    const bool taken = drawn && to_ship.length() < 40;
    if (taken) game.take_gem(t, pos.get());
    if (taken || life <= 0) game.entities.remove(self);
}

void Gem::draw(Canvas& c) const {
    const float turning = 0.75f + 0.25f * sin(life * 7);
    c.sprite("gem", pos.at(c), {.scale = Vec2{turning, 1} * clamped(life / 2, 0, 1), .blend = BlendMode::additive});
}

void Crate::update(Tick& t, Playing& game, Id<Crate> self) const {
    if (life.done(t)) game.entities.remove(self);
    for (Ship& ship : game.entities.pool<Ship>()) {
        if (distance(ship.body.pos, pos) > 56 || !game.entities.remove(self)) continue;
        ship.weapon = weapon;
        game.entities.add(Flash{pos, 120, ship.color(), t.after(400_ms)});
        game.sound(t, "weapon", pos);
    }
}

void Crate::draw(Canvas& c) const {
    const Weapon& gun = c.assets.data<Weapons>("weapons").at(weapon);
    const float beat = sin(c.time().seconds() * 5);
    const Color color = palette::ship.faded(clamped(life.remaining(c) / 2_s, 0, 1));
    draw_glow(c, pos, 110 + 12 * beat, color.faded(0.45f));
    c.rect(Rect::around(pos, {68, 68}), {.color = mix(color, colors::clear, 0.6f), .corner = 14});
    c.rect(Rect::around(pos, {68, 68}).grown(2 * beat), {.color = color, .outline = 3.5f, .corner = 14});
    const auto level = c.transform(pos, {.angle = turn_in(c.view)});
    c.sprite(gun.icon, {}, {.scale = 0.5f, .tint = colors::white.faded(static_cast<float>(color.a) / 255)});
    draw_words(c, {0, 58}, 27, color, gun.name);
}

}  // namespace arena
