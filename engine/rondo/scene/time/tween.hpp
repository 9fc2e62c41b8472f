#pragma once

#include <vector>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>
#include <rondo/base/time/time.hpp>
#include <rondo/scene/time/ease.hpp>

namespace rondo {

/// For `TweenOptions::plays`.
inline constexpr int forever = -1;

/// The last argument of `t.tween`.
struct TweenOptions {
    Duration delay{};            ///< It shows its first value until then.
    int plays = 1;               ///< How many times it runs, or `forever`.
    bool yoyo = false;           ///< Each play goes there and then back, and so takes twice the length.
    Clock clock = Clock::scene;  ///< That it runs on.
};

namespace detail {

/// When a tween runs and in what shape: all of it that does not depend on its type.
struct TweenTiming {
    Instant start{};
    Duration length{};
    int plays = 1;
    Ease ease = Ease::linear;
    bool yoyo = false;

    [[nodiscard]] Instant end() const;
    [[nodiscard]] bool done(const Clocks& now) const { return plays != forever && now.since(end()) >= Duration{}; }
    /// How far from the first value to the second.
    [[nodiscard]] float amount(const Clocks& now) const;
};

}  // namespace detail

template <class T>
class TweenChain;

/// A variable that changes by itself: a `float`, `Vec2`, `Color`, `Angle`, or any type with `mix`. It holds where and
/// when it goes, and is worked out when read, so it has no target to outlive. Assign `t.tween(...)` to start it.
template <class T>
class Tween {
public:
    Tween() = default;
    /// Rests at a value.
    Tween(T value) : from_(value), to_(value) {}
    /// For `t.tween`.
    Tween(T from, T to, detail::TweenTiming timing) : from_(from), to_(to), timing_(timing) {}

    /// Its value at the time of `t`, or at the blended time of `c`.
    [[nodiscard]] T at(const Clocks& now) const { return mix(from_, to_, timing_.amount(now)); }
    /// Whether it has come to rest.
    [[nodiscard]] bool done(const Clocks& now) const { return timing_.done(now); }
    /// Where it comes to rest.
    [[nodiscard]] const T& target() const { return timing_.yoyo ? from_ : to_; }

    /// This tween, and then another from where it ends. Keep the result in a `TweenChain<T>`.
    [[nodiscard]] TweenChain<T> then(T to, Duration length, Ease ease = Ease::linear, Duration delay = {}) const {
        return TweenChain<T>(*this).then(to, length, ease, delay);
    }

    void reflect(auto& field) {
        field("from", from_);
        field("to", to_);
        field("timing", timing_);
    }

private:
    friend TweenChain<T>;

    T from_{};
    T to_{};
    detail::TweenTiming timing_{};
};

/// Tweens that follow one another, made by `then`. It is read as a `Tween` is.
template <class T>
class TweenChain {
public:
    TweenChain() = default;
    /// Rests at a value.
    TweenChain(T value) : first_(value) {}
    /// A chain of one.
    TweenChain(Tween<T> first) : first_(first) {}

    /// Its value at the time of `t`, or at the blended time of `c`.
    [[nodiscard]] T at(const Clocks& now) const {
        const Tween<T>* current = &first_;
        for (const Tween<T>& next : rest_) {
            if (current->done(now)) current = &next;
        }
        return current->at(now);
    }
    /// Whether the last tween has come to rest.
    [[nodiscard]] bool done(const Clocks& now) const { return last().done(now); }

    /// The same chain with one more tween at its end.
    [[nodiscard]] TweenChain then(T to, Duration length, Ease ease = Ease::linear, Duration delay = {}) const {
        const detail::TweenTiming& before = last().timing_;
        RONDO_ASSERT(before.start.is_set() && before.plays != forever,
                     "then() must follow a tween that ends; start the chain with t.tween(), and not forever");
        TweenChain longer = *this;
        longer.rest_.push_back({last().target(), to, {.start = before.end() + delay, .length = length, .ease = ease}});
        return longer;
    }

    void reflect(auto& field) {
        field("first", first_);
        field("rest", rest_);
    }

private:
    [[nodiscard]] const Tween<T>& last() const { return rest_.empty() ? first_ : rest_.back(); }

    Tween<T> first_;
    std::vector<Tween<T>> rest_;
};

}  // namespace rondo
