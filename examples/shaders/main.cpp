// An offscreen picture, a shader on a sprite, bloom, and a shader over the whole world.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Neon {
    void draw(Canvas& c) const {
        const float time = c.time().seconds();

        const RenderTarget sign = c.render({480, 140}, [&] {
            c.rect({4, 4, 472, 132}, {.color = colors::cyan, .outline = 4, .corner = 24});
            c.text({240, 4}, "OPEN", {.size = 104, .color = rgb(0xFF50A0), .align = TextAlign::center});
        });
        c.sprite(sign, {320, 110});
        {
            const auto water = c.shader("ripple", {time, 0.01f});
            c.sprite(sign, {320, 270}, {.tint = colors::white.faded(0.4f), .flip_y = true});
        }

        c.bloom({.threshold = 0.5f, .radius = 24});
        c.post("vignette");

        c.hud();
        c.text({8, 336}, "The HUD is drawn after both");
    }
};

int main(int argc, char** argv) {
    return run<Neon>(argc, argv, {.title = "Shaders"});
}
