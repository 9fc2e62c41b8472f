#include <rondo/scene/time/tween.hpp>

namespace rondo::detail {

Instant TweenTiming::end() const { return start + length * (yoyo ? 2.0 * plays : plays); }

float TweenTiming::amount(const Clocks& now) const {
    const Duration elapsed = now.since(start);
    if (elapsed < Duration{}) return 0;
    if (length <= Duration{} || done(now)) return yoyo ? 0 : 1;
    const Duration into = elapsed % (yoyo ? length + length : length);
    return eased(ease, (into <= length ? into : length + length - into) / length);
}

}  // namespace rondo::detail
