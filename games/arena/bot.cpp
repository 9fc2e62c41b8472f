#include "arena/bot.hpp"

#include "arena/playing.hpp"
#include "arena/screens.hpp"

namespace arena {
namespace {

// A push away from a danger, which grows as that comes near.
Vec2 away_from(Vec2 danger, Vec2 pos, float reach) {
    const float gap = distance(danger, pos) + 1;
    return (pos - danger).normalized() * (reach * reach / (gap * gap));
}

// Keeps clear of enemies, and otherwise circles the middle, where there is most room to run.
Vec2 escape(const Playing& playing, const Level& level) {
    const Vec2 pos = playing.ship.body.pos;
    const Vec2 inwards = (level.floor.center() - pos) / (level.floor.size() / 2);
    Vec2 push = inwards * (2 * inwards.length_squared()) + inwards.perpendicular().normalized() * 0.4f;
    for (const Enemy& enemy : playing.entities.pool<Enemy>())
        push += away_from(enemy.body.pos + enemy.body.vel * 0.15f, pos, 55);
    for (const Level::Pillar& pillar : level.pillars) push += away_from(pillar.at, pos, pillar.radius * 1.3f);
    return push;
}

// Towards where the nearest enemy will be when a bullet gets there; zero if there is none.
Vec2 aim(const Playing& playing) {
    const Vec2 pos = playing.ship.body.pos;
    const Body* nearest = nullptr;
    for (const Enemy& enemy : playing.entities.pool<Enemy>()) {
        if (nearest == nullptr || distance(enemy.body.pos, pos) < distance(nearest->pos, pos)) nearest = &enemy.body;
    }
    if (nearest == nullptr) return {};
    return (nearest->pos + nearest->vel * (distance(nearest->pos, pos) / Bullet::speed) - pos).normalized();
}

}  // namespace

void play_as_bot(const Simulation& game, VirtualInput input) {
    const Playing* playing = game.top<Playing>();
    const Vec2 target = playing != nullptr ? aim(*playing) : Vec2{};
    input.axis("move", playing != nullptr ? escape(*playing, game.assets().data<Level>("level")) : Vec2{});
    input.axis("aim", target);
    input.hold("fire", target != Vec2{});

    const GameOver* over = game.top<GameOver>();
    if (game.top<Title>() != nullptr || (over != nullptr && game.ticks() % 120 == 0)) input.tap("confirm");
}

}  // namespace arena
