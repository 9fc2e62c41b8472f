#include <rondo/kit/story/next_sign.hpp>

namespace rondo::detail {

void draw_next_sign(Canvas& c, Vec2 tip, float em, Color color) {
    tip.y += math::sin((c.time(Clock::unscaled) % 1_s).seconds() * tau) * em / 10;
    for (const float side : {-1.0f, 1.0f}) c.line(tip, tip + Vec2{side, -1} * 0.3f * em, {color, em / 8});
}

}  // namespace rondo::detail
