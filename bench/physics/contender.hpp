#pragma once

#include <memory>
#include <vector>

#include "scenes.hpp"

namespace bench {

/// Where a piece is, and how it moves.
struct Pose {
    rondo::Vec2 pos{};
    rondo::Vec2 axis{1, 0};  ///< Where its own x axis points.
    rondo::Vec2 vel{};
};

/// Something to time.
class Stepper {
public:
    virtual ~Stepper() = default;
    /// Advances by a sixtieth of a second.
    virtual void step() = 0;
};

/// One engine's world, built from a scene.
class Contender : public Stepper {
public:
    /// One for each of the scene's pieces.
    [[nodiscard]] virtual std::vector<Pose> poses() const = 0;
    /// Does what the scene's game does before each step. It is not timed.
    virtual void steer() {}
    /// Keeps all that it needs to go on from this moment.
    virtual void save() = 0;
    /// Goes back to that moment.
    virtual void restore() = 0;
};

/// Rondo's `Body`.
[[nodiscard]] std::unique_ptr<Contender> make_arcade(const Scene& scene);
/// Rondo's rigid bodies, with 4 sub-steps, to which it may add for an island that sags.
[[nodiscard]] std::unique_ptr<Contender> make_rigid(const Scene& scene);
/// Box2D 3, with 4 sub-steps on one thread. Null if CMake did not find it.
[[nodiscard]] std::unique_ptr<Contender> make_box2d(const Scene& scene);
/// The least that bounces circles of like size: no layers, boxes, sweeps, piles, or contacts to read.
[[nodiscard]] std::unique_ptr<Stepper> make_limit(const Scene& scene);

}  // namespace bench
