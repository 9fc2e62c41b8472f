// Cameras: two players on a split screen, each with a camera that follows, keeps to the level, shakes and zooms.
#include <rondo/rondo.hpp>
using namespace rondo;

constexpr Rect level{0, 0, 480, 320};

struct Walker {
    Body body;
    Color color;
    CameraRig rig{};
};

struct Park {
    std::array<Walker, 2> walkers{{{{.pos = {200, 150}}, rgb(0x5CC8FF)}, {{.pos = {240, 170}}, rgb(0xFF7B54)}}};
    std::vector<Vec2> trees;

    void load(Tick& t) {
        // The art is in pixels, so both snap: sprites keep to one grid, while the camera glides over it.
        walkers[0].rig = {.zoom = 2, .viewport = split_screen(0, 2), .snap = true, .bounds = level};
        walkers[1].rig = {.zoom = 4, .viewport = split_screen(1, 2), .snap = true, .dead_zone = {24, 24}};
        for (int i = 0; i < 90; ++i) trees.push_back(t.rng.point_in(level.grown(-8)));
        for (Walker& walker : walkers) walker.rig.follow(t, walker.body.pos);
    }
    void update(Tick& t) {
        for (int player = 0; player < 2; ++player) {
            auto& [body, color, rig] = walkers[player];
            const Input input = t.input.player(player);
            body.move_to(t, level.clamp(body.pos + input.axis("move") * 70 * t.dt));
            if (input.pressed("confirm")) rig.shake(t, 10, 400_ms);
            if (rig.has_pointer(t)) {
                rig.zoom = clamped(rig.zoom + t.input.pointer.wheel.y, 1, 8);
                if (t.input.pointer.pressed && trees.size() < 500) trees.push_back(rig.pointer(t));
            }
            rig.follow(t, body.pos);
        }
    }
    void draw(Canvas& c) const {
        c.sampling(Sampling::nearest);
        for (const Walker& owner : walkers) {
            c.camera(owner.rig.at(c));
            c.rect(level, {rgb(0x2F5D3F)});
            for (const Vec2 tree : trees) c.sprite("tree", tree, {.y_sort = true, .origin = {0.5f, 1}});
            for (const Walker& walker : walkers) {
                c.sprite("walker", walker.body.at(c), {.tint = walker.color, .y_sort = true, .origin = {0.5f, 1}});
            }
        }
        c.hud();
        c.line(c.view.at({0.5f, 0}), c.view.at({0.5f, 1}), {.color = colors::black, .width = 3});
        c.text({320, 332}, "WASD, arrows: walk    Enter: shake    Wheel: zoom    Click: plant",
               {.align = TextAlign::center, .outline = 2});
    }
};

int main(int argc, char** argv) {
    const std::vector<ActionSpec> actions{
        {.name = "move", .axis = {axes::wasd, axes::left_stick}, .player = 0},
        {.name = "move", .axis = {axes::arrows, axes::left_stick}, .player = 1},
    };
    return run<Park>(argc, argv, {.title = "Cameras", .actions = actions});
}
