#include <rondo/base/math/math.hpp>
#include <rondo/scene/time/ease.hpp>

namespace rondo {
namespace {

// In the order of `Ease`.
enum class Family : std::uint8_t { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };

// Four parabolas, each half as wide as the one before.
float bounce_out(float x) {
    const auto arc = [at = x * 2.75f](float middle, float low) { return (at - middle) * (at - middle) + low; };
    if (x < 1 / 2.75f) return arc(0, 0);
    if (x < 2 / 2.75f) return arc(1.5f, 0.75f);
    if (x < 2.5f / 2.75f) return arc(2.25f, 0.9375f);
    return arc(2.625f, 0.984375f);
}

// The `in` curve of a family. By tradition, the halves of an `in_out` overshoot further and swing more slowly.
float ease_in(Family family, float x, bool half) {
    switch (family) {
        case Family::sine:
            return 1 - math::cos(x * pi / 2);
        case Family::quad:
            return x * x;
        case Family::cubic:
            return x * x * x;
        case Family::quart:
            return x * x * x * x;
        case Family::quint:
            return x * x * x * x * x;
        case Family::expo:
            return math::pow(2, 10 * x - 10);
        case Family::circ:
            return 1 - std::sqrt(1 - x * x);
        case Family::back: {
            const float overshoot = half ? 1.70158f * 1.525f : 1.70158f;
            return x * x * ((overshoot + 1) * x - overshoot);
        }
        case Family::elastic:
            return math::pow(2, 10 * x - 10) * math::cos((x - 1) * tau / (half ? 0.45f : 0.3f));
        case Family::bounce:
            break;
    }
    return 1 - bounce_out(1 - x);
}

}  // namespace

float eased(Ease ease, float progress) {
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    if (ease == Ease::linear) return progress;

    const int index = static_cast<int>(ease) - 1;
    const auto family = static_cast<Family>(index / 3);
    if (index % 3 == 0) return ease_in(family, progress, false);
    if (index % 3 == 1) return 1 - ease_in(family, 1 - progress, false);
    return progress < 0.5f ? ease_in(family, 2 * progress, true) / 2 : 1 - ease_in(family, 2 - 2 * progress, true) / 2;
}

}  // namespace rondo
