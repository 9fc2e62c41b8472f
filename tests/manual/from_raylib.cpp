// The game of docs/from-raylib.md.
#include <vector>

#include <rondo/rondo.hpp>
using namespace rondo;

struct Shooter {
    Body ship{.pos = {320, 300}};
    std::vector<Body> shots;

    void update(Tick& t) {
        ship.vel.x = t.input.axis("move").x * 200;
        ship.move(t);
        if (t.input.pressed("fire")) {
            shots.push_back({.pos = ship.pos, .vel = {0, -400}});
            t.play("zap");
        }
        for (Body& shot : shots) shot.move(t);
        std::erase_if(shots, [](const Body& shot) { return shot.pos.y < 0; });
    }

    void draw(Canvas& c) const {
        c.sprite("ship", ship.at(c));
        for (const Body& shot : shots) c.circle(shot.at(c), 3, {.color = colors::yellow});
        c.text({8, 8}, "Shots: {}", shots.size());
    }
};

int main(int argc, char** argv) { return run<Shooter>(argc, argv, {.title = "Shooter", .size = {640, 360}}); }
