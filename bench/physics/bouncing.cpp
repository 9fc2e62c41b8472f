#include <cmath>
#include <cstdint>
#include <unordered_map>

#include <rondo/base/math/rng.hpp>

#include "scenes.hpp"

namespace bench {
namespace {

using namespace rondo;

// Remembers where bodies have been put.
class Occupancy {
public:
    bool try_to_put(const Body& body) {
        bool free = true;
        each_cell(body, [&](auto& cell) {
            for (const Body* other : cell) free = free && !touching(body, *other);
        });
        if (free) each_cell(body, [&](auto& cell) { cell.push_back(&body); });
        return free;
    }

private:
    void each_cell(const Body& body, auto&& visit) {
        const Rect bounds = body.bounds();
        const auto cell = [](float pixels) { return static_cast<std::int64_t>(pixels / 32); };
        for (auto y = cell(bounds.y); y <= cell(bounds.max().y); ++y) {
            for (auto x = cell(bounds.x); x <= cell(bounds.max().x); ++x) visit(cells_[y * 100'003 + x]);
        }
    }

    std::unordered_map<std::int64_t, std::vector<const Body*>> cells_;
};

}  // namespace

Scene bouncing_scene(const Recipe& recipe) {
    Rng rng(1);
    std::vector<Body> bodies;
    double area = 0;
    for (int i = 0; i < recipe.bodies; ++i) {
        Body body;
        if (i < recipe.boxes) {
            body.size = Vec2{rng.range(64, 256), rng.range(64, 256)};
        } else {
            body.radius = recipe.giants == 0 ? rng.range(4, 8) : i < recipe.giants ? 500 : 1;
        }
        body.mass = body.size.x * body.size.y + pi * body.radius * body.radius;
        body.vel = rng.in_disc(recipe.giants == 0 ? 120 : 30);
        area += body.mass;
        bodies.push_back(body);
    }
    const auto covered_side = static_cast<float>(std::sqrt(area / 0.3));
    const float side = recipe.side > 0 ? recipe.side : covered_side;

    std::vector<Rect> homes;
    for (int i = 0; i < recipe.clusters; ++i) {
        const float width = covered_side / std::sqrt(static_cast<float>(recipe.clusters));
        homes.push_back(Rect::around(rng.point_in(Rect{0, 0, side, side}.grown(-width)), {width, width}));
    }
    if (homes.empty()) homes.push_back({0, 0, side, side});

    Occupancy occupancy;
    for (Body& body : bodies) {
        const Rect room = rng.pick(homes).grown(-std::fmax(body.bounds().w, body.bounds().h) / 2);
        do {
            body.pos = rng.point_in(room);
        } while (!occupancy.try_to_put(body));
    }
    rng.shuffle(bodies);

    Scene scene{.restitution = 1};
    for (const Body& body : bodies) {
        scene.pieces.push_back(
            {.pos = body.pos, .parts = {{body.size, body.radius}}, .mass = body.mass, .vel = body.vel});
    }
    constexpr float thick = 32;
    for (const Rect box : {Rect{-thick, 0, thick, side}, Rect{side, 0, thick, side}, Rect{0, -thick, side, thick},
                           Rect{0, side, side, thick}}) {
        scene.pieces.push_back(wall(box));
    }
    return scene;
}

}  // namespace bench
