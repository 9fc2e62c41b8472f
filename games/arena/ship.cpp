#include "arena/ship.hpp"

#include <algorithm>

#include "arena/bot.hpp"
#include "arena/playing.hpp"

namespace arena {
namespace {

constexpr float dash_speed = 1500;
constexpr Duration dash_length = 170_ms;
constexpr Duration dash_recharge = 1500_ms;

// The stick if it is pushed, or else the mouse. With neither, as on a keyboard alone, the nearest enemy.
Vec2 aim_of(const Tick& t, const Playing& game, const Ship& ship, const Helm& helm) {
    if (helm.aim != Vec2{}) return helm.aim;
    if (ship.mouse_aims) {
        const Rect screen = screen_in(t.view);  // it has the view's middle, but none of a window's rounding
        return framed(game.rig.at(t), screen).to_world(t.input.player(ship.player).pointer.pos, screen) - ship.body.pos;
    }
    const Enemy* enemy = helm.fire ? game.entities.find(game.enemy_near(ship.body.pos)) : nullptr;
    return enemy != nullptr ? enemy->body.pos - ship.body.pos : helm.move;
}

}  // namespace

Color Ship::color() const {
    return std::array{palette::ship, palette::second_ship, palette::third_ship, palette::fourth_ship}.at(player % most);
}

void Ship::place(Vec2 pos) {
    body.place(pos);
    wake.fill(pos);
}

void Ship::update(Tick& t, Playing& game) {
    mouse_aims = aims_by_mouse(mouse_aims, t.input.player(player));
    const Helm helm = game.mode == Mode::demo ? bot_helm(game, *this, t.assets) : read_helm(t.input.player(player));
    fly(t, game, helm);
    if (const Vec2 aim = aim_of(t, game, *this, helm); aim != Vec2{}) heading.set(t, {aim.angle()});
    if (helm.fire && reload.done(t)) shoot(t, game);
    if (helm.bomb) game.drop_bomb(t, *this);
}

void Ship::fly(Tick& t, Playing& game, const Helm& helm) {
    if (helm.dash && dash_rest.done(t)) {
        const Vec2 along = helm.move != Vec2{} ? helm.move.normalized() : direction(heading.get());
        body.vel = along * dash_speed;
        dashing = t.after(dash_length);
        dash_rest = t.after(dash_recharge / (1 + game.loadout.dash_rate));
        game.sparks.emit(t, body.pos, spray(color(), -along));
        game.sound(t, "dash", body.pos);
    }
    if (dashing.done(t)) {
        const float speed = top_speed * (1 + game.loadout.speed);
        body.vel = approach(body.vel.limited(speed * 1.3f), helm.move * speed, 4800 * t.dt);
    }
    body.mask = dashing.done(t) ? sides::wall | sides::enemy : sides::wall;

    if (t.dt == 0) return;  // the wake holds still through a hit-stop
    std::shift_right(wake.begin(), wake.end(), 1);
    wake[0] = body.pos;
}

void Ship::shoot(Tick& t, Playing& game) {
    const Weapon& gun = t.data<Weapons>("weapons").at(weapon);
    const Loadout& loadout = game.loadout;
    const int barrels = gun.barrels + loadout.barrels;
    for (int i = 0; i < barrels; ++i) {
        const float aside = (static_cast<float>(i) - static_cast<float>(barrels - 1) / 2) * gun.fan;
        const Vec2 along = direction(heading.get() + (aside + t.rng.range(-1, 1)) * degree);
        game.entities.add(Bullet{.body = {.pos = body.pos + along * 8,
                                          .vel = along * gun.speed,
                                          .radius = 8,
                                          .sensor = true,
                                          .layer = sides::bullet,
                                          .mask = sides::enemy | sides::wall},
                                 .sprite = gun.bullet,
                                 .color = mix(color(), colors::white, 0.35f),
                                 .damage = gun.damage * (1 + loadout.damage),
                                 .life = gun.range / gun.speed,
                                 .homing = gun.homing * degree,
                                 .pierce = gun.pierce + loadout.pierce,
                                 .weapon = weapon});
    }
    reload = t.after(gun.reload / (1 + loadout.fire_rate));
    game.sound(t, gun.sound, body.pos);
}

void Ship::draw(Canvas& c) const {
    const Vec2 pos = body.at(c);
    const Vec2 nose = direction(heading.at(c));
    c.light(pos, 760, {.color = mix(color(), colors::white, 0.6f), .softness = 14});
    draw_glow(c, pos, 110, color().faded(0.35f));

    float strength = dashing.done(c) ? 0.6f : 1;
    for (Vec2 from = pos; const Vec2 to : wake) {
        c.line(from, to, {color().faded(strength * 0.8f), 2 + 26 * strength, layers::glow, BlendMode::additive, false});
        from = to;
        strength *= 0.88f;
    }
    if (const float flash = 1 - 2 * reload.progress(c); flash > 0)
        draw_glow(c, pos + nose * 38, 50, color().faded(flash));
    constexpr std::array<AssetId, most> hulls{"ship", "second_ship", "third_ship", "fourth_ship"};
    c.sprite(hulls.at(player % most), pos, {.angle = heading.at(c)});

    if (!shield.done(c)) {
        const Color bubble = color().faded(1.2f - shield.progress(c));
        c.circle(pos, 48, {.color = bubble.faded(0.15f), .blend = BlendMode::additive});
        c.circle(pos, 48, {.color = bubble, .outline = 3.5f});
    }
    if (dash_rest.done(c)) return;
    const auto level = c.transform(pos, {.angle = turn_in(c.view)});
    draw_meter(c, Rect::around({0, 50}, {48, 6}), dash_rest.progress(c), color());
}

void Bullet::update(Tick& t, Playing& game, Id<Bullet> self) {
    life -= t.dt;
    if (life <= 0) game.entities.remove(self);
    if (homing == 0) return;

    if (game.entities.find(prey) == nullptr) prey = game.enemy_near(body.pos + body.vel * 0.3f);
    if (const Enemy* enemy = game.entities.find(prey)) {
        const float turn = cross(body.vel, enemy->body.pos - body.pos) > 0 ? homing : -homing;
        body.vel = body.vel.rotated(turn * t.dt);
    }
}

void Bullet::draw(Canvas& c) const {
    const Color shown = color.faded(clamped(life * 12, 0, 1));
    draw_glow(c, body.at(c), 40, shown.faded(0.25f));
    c.sprite(sprite, body.at(c),
             {.angle = body.vel.angle(), .tint = shown, .blend = BlendMode::additive, .origin = {0.7f, 0.5f}});
}

}  // namespace arena
