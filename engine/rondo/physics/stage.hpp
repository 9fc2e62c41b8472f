#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/body_contact.hpp>
#include <rondo/physics/broad_phase.hpp>
#include <rondo/physics/shape.hpp>

namespace rondo::detail {

/// Bodies this close, in pixels, are solved together, so that a pile keeps its contacts as it settles.
inline constexpr float resting_margin = 0.25f;

/// A body or a tile during one sub-step.
struct Actor {
    const Body* body;  ///< For a tile, one that stands for its whole grid.
    Shape shape;       ///< Where it now is.
    Vec2 start;        ///< Where the sub-step found it.
    bool one_way;
};

/// Two actors that touch or nearly do, by their numbers on the stage.
struct Meeting {
    PairKey pair = 0;
    Vec2 normal{};
    Vec2 point{};
    float gap = 0;
    float time = 1;
    bool corner = false;
    bool solid = false;  ///< Whether they push each other.
    bool swept = false;  ///< Whether a sweep found it, and has already cut their paths short.
};

/// The order of `Contacts::all`.
[[nodiscard]] constexpr bool comes_before(const BodyContact& x, const BodyContact& y) {
    return x.a != y.a ? x.a < y.a : x.b < y.b;
}
[[nodiscard]] constexpr bool same_pair(const BodyContact& x, const BodyContact& y) { return x.a == y.a && x.b == y.b; }
/// The same contact with `a` and `b` exchanged.
[[nodiscard]] constexpr BodyContact reversed(const BodyContact& c) {
    return {c.b, c.a, c.phase, -c.normal, c.point, c.depth, c.time, c.impulse, c.support};
}

/// Whether two bodies push each other.
[[nodiscard]] constexpr bool solid_pair(const Body& a, const Body& b) {
    return !a.sensor && !b.sensor && (a.kind == BodyKind::dynamic || b.kind == BodyKind::dynamic);
}
/// Whether a one-way actor among the two, if there is one, lets the other through when they meet along `normal`.
[[nodiscard]] bool passes_through(const Actor& a, const Actor& b, Vec2 normal);

/// The bodies and tiles of one step, numbered in the order of their ids: bodies first.
class Stage {
public:
    /// Lists the groups' bodies. It borrows them until the next call.
    void open(const BodyGroups& groups);
    /// Moves each body through sub-step `part` of `parts`, heedless of the others, and makes its proxy.
    void move(const Step& time, int part, int parts, Vec2 gravity);
    /// Adds the pairs of a body and a tile that may touch.
    void pair_tiles(std::vector<PairKey>& pairs) const;
    /// Renames last tick's contacts whose bodies have shifted in their vectors; a body that is gone gets generation 0.
    /// Says whether any had.
    bool follow_shifts(std::span<BodyContact> contacts);

    [[nodiscard]] std::uint32_t body_count() const { return static_cast<std::uint32_t>(entries_.size()); }
    [[nodiscard]] Body& body(std::uint32_t number) const { return *entries_[number].body; }
    [[nodiscard]] std::span<const Proxy> proxies() const { return proxies_; }
    [[nodiscard]] std::span<const BodyId> invalid() const { return invalid_; }
    [[nodiscard]] bool any_fast() const { return any_fast_; }
    /// Whether it goes so far in this sub-step that it could pass through something.
    [[nodiscard]] bool is_fast(std::uint32_t number) const { return number < body_count() && fast_[number] != 0; }

    [[nodiscard]] Actor actor(std::uint32_t number) const {
        if (number >= body_count()) return tile(number);
        const Body& own = body(number);
        return {&own, Shape::of(own), starts_[number], own.one_way};
    }
    [[nodiscard]] BodyId id(std::uint32_t number) const {
        const std::uint32_t group = group_of(number);
        if (number >= body_count()) return {group, number - firsts_[group], 1};
        return {group, entries_[number].index, entries_[number].generation};
    }
    /// Starts to fetch what `actor` will read.
    void expect(std::uint32_t number) const;

private:
    struct Shift {
        std::uint32_t number;
        std::uint32_t old_place;
    };
    struct Guided {
        std::uint32_t number;
        Vec2 travel;  // in each sub-step
    };

    [[nodiscard]] std::uint32_t group_of(std::uint32_t number) const {
        std::uint32_t group = 0;
        while (number >= firsts_[group + 1]) ++group;
        return group;
    }
    [[nodiscard]] Actor tile(std::uint32_t number) const;

    std::span<const BodyGroup> groups_;
    std::vector<std::uint32_t> firsts_;  // each group's first number, and then the end
    std::vector<Body> grid_bodies_;      // by group
    std::vector<BodyEntry> entries_;
    std::vector<Vec2> starts_;
    std::vector<Proxy> proxies_;
    std::vector<std::uint8_t> fast_;
    bool any_fast_ = false;
    std::vector<Guided> guided_;  // the bodies that the game has moved itself
    std::vector<Shift> shifts_;
    std::vector<BodyId> invalid_;
    std::vector<std::uint32_t> new_places_;
};

}  // namespace rondo::detail
