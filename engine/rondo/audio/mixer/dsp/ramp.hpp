#pragma once

#include <rondo/base/math/math.hpp>
#include <rondo/base/time/duration.hpp>

namespace rondo::audio {

/// No change is quicker than this: long enough not to click, and too short to hear as a fade.
inline constexpr Duration shortest_ramp = 5_ms;

/// The frames of a ramp, from `shortest_ramp` to ten minutes.
[[nodiscard]] constexpr int ramp_frames(Duration length, int rate) {
    const Duration held = length < shortest_ramp ? shortest_ramp : length > 600_s ? 600_s : length;
    return static_cast<int>((held.flicks * rate + Duration::per_second - 1) / Duration::per_second);
}

/// A number that moves to each new target over some frames, from wherever it is.
class Ramp {
public:
    /// The path to the target.
    enum class Shape : bool {
        line,
        equal_power,  ///< A quarter of a sine: one sound rising and another falling keep their summed power.
    };

    explicit Ramp(float value = 0) : from_(value), to_(value), value_(value) {}

    /// Sets out for `target`, unless that is already its target. With no frames it is there at once.
    void aim(float target, int frames, Shape shape = Shape::line) {
        if (target != to_) restart(target, frames, shape);
    }
    /// Sets out for `target` afresh.
    void restart(float target, int frames, Shape shape = Shape::line) {
        if (frames == 0) value_ = target;
        from_ = value_;
        to_ = target;
        length_ = left_ = frames;
        shape_ = shape;
    }

    /// Moves on, and gives the new value.
    float advance(int frames) {
        if (left_ == 0) return value_;
        left_ = frames < left_ ? left_ - frames : 0;
        float done = static_cast<float>(length_ - left_) / static_cast<float>(length_);
        if (shape_ == Shape::equal_power && left_ > 0) {
            const SinCos turn = sin_cos(done * (pi / 2));
            done = to_ > from_ ? turn.sin : 1 - turn.cos;
        }
        value_ = mix(from_, to_, done);
        return value_;
    }

    [[nodiscard]] float value() const { return value_; }
    [[nodiscard]] float target() const { return to_; }
    [[nodiscard]] bool moving() const { return left_ > 0; }
    /// Whether it has come to rest at zero.
    [[nodiscard]] bool closed() const { return left_ == 0 && value_ == 0; }
    /// `frames`, or fewer if it arrives sooner.
    [[nodiscard]] int until_arrival(int frames) const { return left_ > 0 && left_ < frames ? left_ : frames; }

private:
    float from_;
    float to_;
    float value_;
    int length_ = 0;
    int left_ = 0;
    Shape shape_ = Shape::line;
};

}  // namespace rondo::audio
