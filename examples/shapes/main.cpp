// Shapes, a mesh, nested transforms and a clip. None of it needs an asset.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Shapes {
    void draw(Canvas& c) const {
        const float time = c.time().seconds();

        c.rect({30, 30, 110, 70}, {.color = rgb(0x4CC9F0), .corner = 12});
        c.rect({170, 40, 90, 50}, {.color = rgb(0xF72585), .outline = 3, .angle = time});
        c.circle({330, 65}, 35, {.color = rgb(0xFFD166)});
        c.line({390, 95}, {460, 35}, {.width = 6});
        const Vec2 arrow[] = {{500, 30}, {600, 65}, {500, 100}, {525, 65}};
        c.polygon(arrow, {.color = rgb(0x06D6A0)});

        const MeshVertex corners[] = {{.pos = {30, 320}, .color = colors::red},
                                      {.pos = {110, 160}, .color = colors::green},
                                      {.pos = {190, 320}, .color = colors::blue}};
        c.mesh(corners);

        {
            const auto sun = c.transform({320, 240}, {.angle = time});
            c.circle({}, 22, {.color = colors::orange});
            c.circle({}, 70, {.color = colors::gray, .outline = 1});
            const auto planet = c.transform({70, 0}, {.angle = time * 4});
            c.circle({}, 9, {.color = colors::cyan});
            c.circle({18, 0}, 4);
        }

        const Rect window{460, 170, 150, 140};
        c.rect(window.grown(3), {.outline = 1});
        const auto inside = c.clip(window);
        for (const float radius : {20.0f, 40.0f, 60.0f, 80.0f, 100.0f, 120.0f}) {
            c.circle(window.center() + direction(time) * 40, radius, {.color = rgb(0xB5179E), .outline = 8});
        }
    }
};

int main(int argc, char** argv) {
    return run<Shapes>(argc, argv, {.title = "Shapes"});
}
