// A quarter of a million tiles, which cost what the few in view do. Move to scroll; click to lay a stone.
#include <rondo/rondo.hpp>
using namespace rondo;

enum class Ground : std::uint8_t { none, water, sand, grass, stone };

struct Islands {
    static constexpr int side = 512;

    std::vector<Ground> ground;
    Body eye{.pos = {4000, 4000}};

    void load(Tick&) {
        for (int i = 0; i < side * side; ++i) {
            const Vec2 p = Vec2(Vec2i{i % side, i / side}) / 4;
            const float height = math::sin(p.x + math::sin(p.y * 0.7f)) + math::sin(p.y + math::cos(p.x * 0.4f) * 2);
            ground.push_back(height < -0.1f ? Ground::water : height < 0.4f ? Ground::sand : Ground::grass);
        }
    }

    void update(Tick& t) {
        eye.vel = t.input.axis("move") * 600;
        eye.move(t);
        const Vec2 cell = Camera{.center = eye.pos}.to_world(t.input.pointer.pos, t.view) / 16;
        if (t.input.down("fire") && Rect{0, 0, side, side}.contains(cell)) {
            ground[static_cast<int>(cell.y) * side + static_cast<int>(cell.x)] = Ground::stone;
        }
    }

    void draw(Canvas& c) const {
        c.camera({.center = eye.at(c), .snap = true});
        c.tiles("ground", {0, 0}, ground, side, {.size = {16, 16}, .sampling = Sampling::nearest});
    }
};

int main(int argc, char** argv) {
    return run<Islands>(argc, argv, {.title = "Tiles"});
}
