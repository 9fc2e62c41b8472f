// Coloured lights with soft shadows. Move to carry the lantern.
#include <rondo/rondo.hpp>
using namespace rondo;

constexpr Rect crates[] = {{150, 80, 40, 40}, {420, 70, 30, 70}, {250, 240, 70, 30}, {470, 230, 40, 40}};

struct Cellar {
    Body lantern{.pos = {310, 160}};

    void update(Tick& t) {
        lantern.vel = t.input.axis("move") * 150;
        lantern.move(t);
    }

    void draw(Canvas& c) const {
        c.background(rgb(0xD8D0C8));

        c.lighting(rgb(0x181C30));
        c.light(lantern.at(c), 320, {.color = rgb(0xFFD8A0), .softness = 6});
        c.light(Vec2{110, 250} + direction(c.time().seconds()) * 50, 220, {.color = rgb(0x3060FF)});
        for (const Rect crate : crates) {
            c.rect(crate, {.color = rgb(0xA06830)});
            c.shadow(crate);
        }

        c.circle(lantern.at(c), 6);
    }
};

int main(int argc, char** argv) {
    return run<Cellar>(argc, argv, {.title = "Lights"});
}
