#include "arena/bot.hpp"

#include <algorithm>

#include "arena/playing.hpp"
#include "arena/scores.hpp"

namespace arena {
namespace {

// A push out of the path of something that will pass within `clearance` in the next moment.
Vec2 sidestep(Vec2 pos, Vec2 from, Vec2 vel, float clearance) {
    constexpr float foresight = 0.7f;
    const float when = dot(pos - from, vel) / vel.length_squared();
    if (!(when > 0 && when < foresight)) return {};
    const Vec2 miss = pos - (from + vel * when);
    const float danger = std::max(1 - miss.length() / clearance, 0.0f) * (1 - when / foresight);
    return (miss + vel.perpendicular() * 0.001f).normalized() * (9 * danger);
}

// The sum of the pushes away from all that hurts.
Vec2 fear(const Playing& game, Vec2 pos, const Catalog& assets) {
    Vec2 push;
    for (const Enemy& enemy : game.entities.pool<Enemy>()) {
        const Vec2 away = pos - enemy.body.pos;
        const float gap = std::max(away.length() - enemy.body.radius, 20.0f);
        if (gap < 360) push += away.normalized() * (130 * 130 / (gap * gap));
        const float lunge =
            enemy.lunging > 0 ? enemy.body.vel.length() : enemy.lunge_ahead(stats_of(assets, enemy.breed));
        if (lunge > 0)
            push += sidestep(pos, enemy.body.pos, direction(enemy.heading.get()) * lunge, enemy.body.radius * 2 + 50);
    }
    for (const Portal& portal : game.entities.pool<Portal>()) {
        if (distance(pos, portal.pos) < 220) push += (pos - portal.pos).normalized();
    }
    for (const Shot& shot : game.entities.pool<Shot>()) push += sidestep(pos, shot.pos.get(), shot.vel, 60);
    for (const Body& wall : game.level.walls) {
        const Vec2 out = out_of(wall, pos);
        const float room = game.level.floor.contains(wall.pos) ? 50 : 170;  // a side is worse to be pinned on
        push += out.normalized() * (2 * std::max(1 - (out.length() - wall.radius) / room, 0.0f));
    }
    return push;
}

// Where it would go in peace: to a crate, a gem, or round its target.
Vec2 goal(const Playing& game, Vec2 pos, const Enemy* target, bool in_range) {
    if (target != nullptr && !in_range) return target->body.pos;
    for (const Crate& crate : game.entities.pool<Crate>()) {
        if (distance(crate.pos, pos) < 400) return crate.pos;
    }
    Vec2 best = target != nullptr ? pos + (target->body.pos - pos).perpendicular() : game.level.floor.center();
    float least = 260;
    for (const Gem& gem : game.entities.pool<Gem>()) {
        if (distance(gem.pos.get(), pos) >= least) continue;
        best = gem.pos.get();
        least = distance(best, pos);
    }
    return best;
}

// It takes the offer that comes first in the table, a step and a rest at a time as a player would.
void choose_as_bot(const Choosing& choosing, std::uint64_t tick, VirtualInput input) {
    const auto wanted = static_cast<int>(std::ranges::min_element(choosing.offers) - choosing.offers.begin());
    if (tick % 30 != 0) return;
    if (wanted == choosing.ui.focused_key()) return input.tap("confirm");
    input.axis("move",
               {0, wanted > choosing.ui.focused_key() ? 1.0f : -1.0f});  // down is onward in a row and in a column
}

// It goes on with a saved game, as it cannot agree to lose one.
void start_as_bot(const Title& title, std::uint64_t tick, VirtualInput input) {
    if (title.sure.is_open()) return input.tap("back");
    if (!title.can_continue || title.menu.rows().at(title.menu.focus()).label == "Continue")
        return input.tap("confirm");
    if (tick % 30 == 0) input.axis("move", {0, 1});
}

void take_helm(VirtualInput input, const Helm& helm) {
    input.axis("move", helm.move);
    input.axis("aim", helm.aim);
    input.hold("fire", helm.fire);
    if (helm.dash) input.tap("dash");
    if (helm.bomb) input.tap("bomb");
}

}  // namespace

Helm bot_helm(const Playing& game, const Ship& ship, const Catalog& assets) {
    const Vec2 pos = ship.body.pos;
    const Weapon& gun = assets.data<Weapons>("weapons").at(ship.weapon);
    const Enemy* target = game.entities.find(game.enemy_near(pos));
    Helm helm;
    bool in_range = false;
    if (target != nullptr) {
        const float gap = distance(target->body.pos, pos);
        helm.aim = (target->body.pos + target->body.vel * (gap / gun.speed) - pos).normalized();
        helm.fire = true;
        in_range = gap < std::min(gun.range * 0.7f, 650.0f);
        for (int step = 1; step < 10 && in_range; ++step) {
            in_range = game.level.is_open(mix(pos, target->body.pos, static_cast<float>(step) / 10));
        }
    }
    const Vec2 away = fear(game, pos, assets);
    const Vec2 place = goal(game, pos, target, in_range);
    const Vec2 wish = game.level.way(pos, 40, place) * std::min(distance(pos, place) / 60, 1.0f);
    helm.move = (away + wish).limited(1);
    helm.dash = away.length() > 5;

    int close = 0;
    for (const Enemy& enemy : game.entities.pool<Enemy>()) close += distance(enemy.body.pos, pos) < 190 ? 1 : 0;
    helm.bomb = close >= 4 && game.loadout.bombs > 0 && game.entities.pool<Shock>().empty();
    return helm;
}

void play_as_bot(const Simulation& game, VirtualInput input) {
    const Playing* playing = game.top<Playing>();
    std::array<Helm, max_players> helms{};
    if (playing != nullptr) {
        for (const Ship& ship : playing->entities.pool<Ship>()) {
            if (std::ranges::contains(input.players(), ship.player))
                helms.at(ship.player) = bot_helm(*playing, ship, game.assets());
        }
    }
    for (const int player : input.players()) take_helm(input.player(player), helms.at(player));

    if (input.index() != game.roster().host) return;  // the menus are the host's
    if (const Choosing* choosing = game.top<Choosing>()) choose_as_bot(*choosing, game.ticks(), input);
    if (const Title* title = game.top<Title>())
        game.roster().online() ? input.tap("confirm") : start_as_bot(*title, game.ticks(), input);
    if (game.top<GameOver>() != nullptr && game.ticks() % 120 == 0) input.tap("confirm");
}

}  // namespace arena
