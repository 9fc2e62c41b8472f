// The game of docs/from-love.md.
#include <vector>

#include <rondo/rondo.hpp>
using namespace rondo;

struct Rain {
    Body ship{.pos = {320, 300}};
    std::vector<Body> drops;
    Timer spawn;

    void load(Tick& t) { spawn = t.every(250_ms); }

    void update(Tick& t) {
        ship.vel.x = t.input.axis("move").x * 200;
        ship.move(t);
        if (spawn.fired(t)) drops.push_back({.pos = {t.rng.range(0, 640), 0}, .vel = {0, 120}});
        for (Body& drop : drops) drop.move(t);
        std::erase_if(drops, [](const Body& drop) { return drop.pos.y > 360; });
    }

    void draw(Canvas& c) const {
        c.sprite("ship", ship.at(c));
        for (const Body& drop : drops) c.circle(drop.at(c), 4, {.color = colors::cyan});
    }
};

int main(int argc, char** argv) { return run<Rain>(argc, argv, {.title = "Rain", .size = {640, 360}}); }
