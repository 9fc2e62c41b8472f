#pragma once

#include <cstdint>

#include <rondo/base/math/math.hpp>
#include <rondo/base/time/time.hpp>

namespace rondo {

/// A field of a scene that is drawn smoothly between ticks: a `float`, `Vec2`, `Color`, or any type with `mix`.
template <class T>
class Blended {
public:
    Blended() = default;
    /// Starts at rest, so a spawn leaves no streak.
    Blended(T value) : value_(value), previous_(value) {}

    /// Moves to `value` over this tick.
    void set(const Step& step, T value) {
        if (changed_ != step.count) previous_ = value_;
        changed_ = step.count;
        value_ = value;
    }
    /// Jumps to `value`, and is never drawn on the way.
    void place(T value) { value_ = previous_ = value; }

    /// The value as of the last tick.
    [[nodiscard]] const T& get() const { return value_; }
    /// The value to draw.
    [[nodiscard]] T at(const Blend& blend) const {
        return blend.shows(changed_) ? mix(previous_, value_, blend.along(changed_)) : value_;
    }

    void reflect(auto& field) {
        field("value", value_);
        field("previous", previous_);
        field("changed", changed_);
    }

private:
    T value_{};
    T previous_{};
    std::uint32_t changed_ = 0;
};

}  // namespace rondo
