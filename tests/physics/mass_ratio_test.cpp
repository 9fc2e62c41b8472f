#include <vector>

#include <rondo/base/math/rng.hpp>

#include "physics/stepper.hpp"

namespace {

using namespace rondo;
using test::Stepper;

// Drops the last body on the others, which must hold it at `height` and not be reported as crushed.
void expect_held(std::vector<Body> bodies, float height) {
    Body floor = Body::wall({-500, 0, 1000, 50});
    Stepper world{.contacts{{.gravity = {0, 900}}}};
    for (int tick = 0; tick < 90; ++tick) {
        world.step(bodies, floor).crushed<Body>([&](Body&) { ADD_FAILURE() << "crushed in tick " << tick; });
        ASSERT_LT(bodies.back().bounds().max().y, 0.1f - height) << "in tick " << tick;
    }
    EXPECT_NEAR(bodies.back().bounds().max().y, -height, 0.1f);
}

TEST(MassRatio, AStackHoldsABoxOfAnyWeight) {
    for (const int count : {1, 5, 20}) {
        for (const float mass : {100.0f, 1e4f, 1e6f}) {
            SCOPED_TRACE(format_text("{} on {} boxes", mass, count));
            std::vector<Body> stack;
            for (int i = 0; i <= count; ++i)
                stack.push_back({.pos = Vec2i{0, -8 - 16 * i}, .size = {16, 16}, .friction = 0.5f});
            stack.back().mass = mass;
            stack.back().pos.y -= 100;
            expect_held(stack, static_cast<float>(16 * count));
        }
    }
}

TEST(MassRatio, SixStacksShareAHeavySlab) {
    Rng rng(1);
    std::vector<Body> pile;
    for (int i = 0; i < 60; ++i) {
        const Vec2 place = Vec2i{11 * (i % 6), -5 - 10 * (i / 6)};
        pile.push_back({.pos = place + Vec2{rng.range(-0.4f, 0.4f), 0}, .size = {10, 10}, .friction = 0.3f});
    }
    pile.push_back({.pos = {27, -150}, .size = {66, 40}, .mass = 20'000});
    expect_held(pile, 100);
}

}  // namespace
