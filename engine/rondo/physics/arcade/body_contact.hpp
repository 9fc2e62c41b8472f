#pragma once

#include <cstdint>

#include <rondo/physics/arcade/body_groups.hpp>

namespace rondo {

/// Where a pair is in its life.
enum class ContactPhase : std::uint32_t {
    begin,  ///< They touched in this tick, and not in the last.
    stay,   ///< They touched in both.
    end,    ///< They touched in the last tick only, or one of them is gone.
};

/// Two things that touched during a tick. An ended contact keeps the last tick's numbers.
struct BodyContact {
    BodyId a{};  ///< The earlier of the two.
    BodyId b{};
    ContactPhase phase = ContactPhase::begin;
    Vec2 normal{};      ///< From `b` towards `a`: the way `a` is pushed.
    Vec2 point{};       ///< Where they met, before they were pushed apart.
    float depth = 0;    ///< Pixels of overlap, before they were pushed apart.
    float time = 1;     ///< The fraction of the tick at which a fast body struck; 1 for slow ones.
    float impulse = 0;  ///< How hard: mass times the change of speed along the normal.
    Vec2 support{};     ///< The steady impulse along and across the normal, from which the next tick starts.

    /// The `support` of a contact that is crushing, which has no steady impulse.
    static constexpr Vec2 no_room{-1, 0};
    /// Whether the two are pressed into each other, and have no room to part.
    [[nodiscard]] constexpr bool crushing() const { return support == no_room && phase != ContactPhase::end; }
    /// The `support.x` of a contact that the rigid solver made. Its `support.y` is then its `speed`.
    static constexpr float rigid = -2;
    /// Pixels a second at which they closed, if a rigid body that is not fixed struck or was struck; otherwise 0.
    [[nodiscard]] constexpr float speed() const { return support.x == rigid ? support.y : 0; }
};

/// A contact as a visitor sees it: `a` and `b` are in the order that it asked for.
template <class A, class B>
struct ContactBetween {
    Id<A> a{};  ///< In a vector, `index` is the position; in a tile grid, the cell's number.
    Id<B> b{};
    ContactPhase phase = ContactPhase::begin;
    Vec2 normal{};      ///< From `b` towards `a`.
    Vec2 point{};       ///< As in `BodyContact`.
    float depth = 0;    ///< As in `BodyContact`.
    float time = 1;     ///< As in `BodyContact`.
    float impulse = 0;  ///< As in `BodyContact`.
    float speed = 0;    ///< As in `BodyContact`.
};

}  // namespace rondo
