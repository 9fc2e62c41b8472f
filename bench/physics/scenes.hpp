#pragma once

#include <memory>
#include <vector>

#include <rondo/physics/arcade/body.hpp>

namespace bench {

/// Elastic bodies that do not overlap, in a walled square with its corner at the origin.
struct PhysicsScene {
    float side = 0;
    std::vector<rondo::Body> bodies;
    std::vector<rondo::Body> walls;
};

/// What a scene is made of. Circles have a radius of 4 to 8, and bodies a speed of up to 120 px/s.
struct Recipe {
    int bodies = 100'000;
    int boxes = 0;     ///< So many of the bodies are boxes of 64 to 256 px.
    int giants = 0;    ///< So many are circles of radius 500; the rest then have radius 1, and speeds are a quarter.
    int clusters = 0;  ///< The bodies start in so many squares at 30% cover, far apart.
    float side = 0;    ///< The world's width; 0 for 30% cover.
};

/// The same scene on every run. Bodies come in no spatial order, as a game's do.
[[nodiscard]] PhysicsScene make_scene(const Recipe& recipe);

/// One way to simulate a scene.
class Contender {
public:
    virtual ~Contender() = default;
    /// Advances by a sixtieth of a second, and says how many contacts began.
    virtual int step() = 0;
};

/// Box2D, without rotation, friction or sleep.
[[nodiscard]] std::unique_ptr<Contender> make_box2d(const PhysicsScene& scene);
/// The least that bounces circles of like size: no layers, boxes, sweeps, piles, or contacts to read.
[[nodiscard]] std::unique_ptr<Contender> make_limit(const PhysicsScene& scene);

}  // namespace bench
