// Hold Backspace to turn back time. The balls go back; the count of rewinds does not.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Ball {
    Body body;
    Color color;

    void draw(Canvas& c) const { c.circle(body.at(c), body.radius, {color}); }
};

struct Pit {
    static constexpr int rewind_ticks = 600;

    Entities<Ball> balls;
    std::vector<Body> walls{Body::wall({0, 340, 640, 99}), Body::wall({-99, 0, 119, 360}),
                            Body::wall({620, 0, 99, 360})};
    Contacts contacts{{.gravity = {0, 500}}};
    Timer drop;
    Kept<int> rewinds;
    Kept<float> reserve;

    void update(Tick& t) {
        if (drop.done(t) && balls.size() < 60) {
            drop = t.after(150_ms);
            const Body body{.pos = t.rng.point_in({200, -20, 240, 10}), .radius = 12, .restitution = 0.6f};
            balls.add(Ball{body, mix(rgb(0x5CE8FF), rgb(0xFF4D8D), t.rng.unit())});
        }
        contacts.step(t, balls, walls);

        if (t.input.pressed("rewind")) *rewinds += 1;
        if (t.input.down("rewind")) t.rewind();
        *reserve = static_cast<float>(t.rewindable()) / rewind_ticks;
    }

    void draw(Canvas& c) const {
        for (const Body& wall : walls) c.rect(wall.bounds(), {rgb(0x2A3050)});
        c.text({28, 8}, "Hold {} to rewind. Rewinds: {}", c.control_label("rewind"), *rewinds);
        c.rect({28, 32, 200 * *reserve, 4}, {rgb(0xFFD866)});
    }
};

int main(int argc, char** argv) {
    return run<Pit>(argc, argv, {.title = "Rewind", .actions = {{"rewind", {Keyboard::backspace, Gamepad::west}}}});
}
