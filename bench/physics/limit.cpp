#include <algorithm>
#include <cmath>
#include <cstdint>

#include "contender.hpp"

namespace bench {
namespace {

using rondo::Vec2;

// It keeps the circles themselves in cell order, which no engine that lets a game hold its bodies can do.
class BareGrid : public Stepper {
public:
    explicit BareGrid(const Scene& scene) : side_(scene.pieces.back().parts[0].size.x) {
        float largest = 0;
        for (const Piece& piece : scene.pieces) {
            if (piece.fixed) continue;
            circles_.push_back({piece.pos, piece.vel, piece.parts[0].radius, 1 / piece.mass});
            largest = std::max(largest, piece.parts[0].radius);
        }
        per_pixel_ = 1 / (2 * largest);
        columns_ = static_cast<std::uint32_t>(side_ * per_pixel_) + 3;
        sorted_.resize(circles_.size());
        starts_.resize(std::size_t{columns_} * columns_ + 2);
    }

    void step() override {
        std::ranges::fill(starts_, 0);
        for (Circle& c : circles_) {
            c.pos += c.vel * (1.0f / 60);
            keep_inside(c.pos.x, c.vel.x, c.radius);
            keep_inside(c.pos.y, c.vel.y, c.radius);
            c.cell = static_cast<std::uint32_t>(c.pos.y * per_pixel_) * columns_ +
                     static_cast<std::uint32_t>(c.pos.x * per_pixel_) + 1;
            ++starts_[c.cell + 2];
        }
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts_) start = total += start;
        for (const Circle& c : circles_) sorted_[starts_[c.cell + 1]++] = c;
        circles_.swap(sorted_);

        for (std::uint32_t i = 0; i < circles_.size(); ++i) {
            Circle& c = circles_[i];
            const std::uint32_t below = c.cell + columns_;
            for (std::uint32_t j = i + 1; j < starts_[c.cell + 2]; ++j) collide(c, circles_[j]);
            for (std::uint32_t j = starts_[below - 1]; j < starts_[below + 2]; ++j) collide(c, circles_[j]);
        }
    }

private:
    struct Circle {
        Vec2 pos;
        Vec2 vel;
        float radius;
        float inverse_mass;
        std::uint32_t cell = 0;
    };

    void keep_inside(float& pos, float& vel, float radius) const {
        if (pos < radius) pos = radius, vel = std::fabs(vel);
        if (pos > side_ - radius) pos = side_ - radius, vel = -std::fabs(vel);
    }

    static void collide(Circle& a, Circle& b) {
        const Vec2 offset = a.pos - b.pos;
        const float reach = a.radius + b.radius;
        if (offset.length_squared() >= reach * reach || offset == Vec2{}) return;
        const float distance = offset.length();
        const Vec2 normal = offset / distance;
        const float mass = 1 / (a.inverse_mass + b.inverse_mass);
        const Vec2 push = normal * ((reach - distance) * mass);
        const Vec2 impulse = normal * (2 * mass * std::max(0.0f, dot(b.vel - a.vel, normal)));
        a.pos += push * a.inverse_mass;
        b.pos -= push * b.inverse_mass;
        a.vel += impulse * a.inverse_mass;
        b.vel -= impulse * b.inverse_mass;
    }

    float side_;
    float per_pixel_ = 0;
    std::uint32_t columns_ = 0;
    std::vector<Circle> circles_;
    std::vector<Circle> sorted_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace

std::unique_ptr<Stepper> make_limit(const Scene& scene) { return std::make_unique<BareGrid>(scene); }

}  // namespace bench
