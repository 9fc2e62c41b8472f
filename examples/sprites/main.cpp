// Sprites: a sheet's frames, flipping, origins, y-sorting, blend modes, a textured mesh and a nine-slice panel.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Grove {
    Body walker{.pos = {150, 100}};
    bool faces_left = false;

    void update(Tick& t) {
        walker.vel = t.input.axis("move") * 60;
        walker.move(t);
        if (walker.vel.x != 0) faces_left = walker.vel.x < 0;
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x4F8F4A));
        c.sampling(Sampling::nearest);
        c.camera({.center = walker.at(c), .zoom = 2, .snap = true});

        const Vec2 feet{0.5f, 1};
        Rng places(3);
        for (int i = 0; i < 60; ++i) {
            const Vec2 pos = places.point_in({-50, -20, 400, 260});
            c.circle(pos, 7, {.color = rgb(0xB0B8D0), .layer = -1, .blend = BlendMode::multiply});
            c.sprite("tree", pos, {.y_sort = true, .origin = feet});
        }
        const bool striding = walker.vel != Vec2{} && math::sin(c.time().seconds() * 20) > 0;
        const Rect frame{striding ? 12.0f : 0.0f, 0, 12, 16};
        c.sprite("walker", walker.at(c), {.y_sort = true, .flip_x = faces_left, .origin = feet, .source = frame});

        c.hud();
        c.nine_slice("panel", {170, 306, 300, 44}, {.border = 4, .scale = 2});
        const float sway = math::sin(c.time().seconds() * 3) * 6;
        const MeshVertex tree[] = {
            {{184 + sway, 312}, {0, 0}}, {{208 + sway, 312}, {1, 0}}, {{208, 344}, {1, 1}}, {{184, 344}, {0, 1}}};
        const std::uint16_t triangles[] = {0, 1, 2, 0, 2, 3};
        c.mesh(tree, triangles, {.sprite = "tree"});
        c.text({320, 328}, "Walk behind a tree", {.align = TextAlign::center, .anchor = TextAnchor::middle});
    }
};

int main(int argc, char** argv) {
    return run<Grove>(argc, argv, {.title = "Sprites"});
}
