#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/fixed_pieces.hpp>
#include <rondo/physics/collision/proxy.hpp>
#include <rondo/physics/collision/simd.hpp>

namespace rondo::detail {

/// Bodies this close, in pixels, are solved together, so that a pile keeps its contacts as it settles.
inline constexpr float resting_margin = 0.25f;

/// Under gravity, an elastic body this close to a wall is solved with it. Otherwise its neighbours push it into the
/// floor, which then lifts it for nothing.
inline constexpr float elastic_margin = 4;

/// A body or a tile during one sub-step.
struct CollisionObject {
    const Body* body;  ///< For a tile, one that stands for its whole grid.
    Shape shape;       ///< Where it now is.
    Vec2 start;        ///< Where the sub-step found it.
    bool one_way;
};

/// Where two objects touch or nearly do, by their numbers in the table.
struct Manifold {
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

/// How far a body can move and still overlap, on its near side, whatever it met on the way.
[[nodiscard]] constexpr float thickness(const Body& body) { return body.radius + lesser(body.size.x, body.size.y) / 2; }
/// How far the solver may take a body back, and so into another. Bodies within this of touching are solved together
/// too.
[[nodiscard]] inline float speculative_margin(const Body& body, Vec2 travel) {
    if (body.kind != BodyKind::dynamic || body.sensor) return 0;
    return lesser(travel.length(), thickness(body));
}
/// Whether bodies need that margin. Without it a heap sinks into itself, and gains energy as it is lifted out again.
[[nodiscard]] constexpr bool can_pile_up(float restitution, bool under_gravity) {
    return restitution < 1 || under_gravity;
}
/// Whether two bodies push each other.
[[nodiscard]] constexpr bool solid_pair(const Body& a, const Body& b) {
    return !a.sensor && !b.sensor && (a.kind == BodyKind::dynamic || b.kind == BodyKind::dynamic);
}
/// Whether a one-way object among the two, if there is one, lets the other through when they meet along `normal`.
[[nodiscard]] bool passes_through(const CollisionObject& a, const CollisionObject& b, Vec2 normal);

/// The bodies and tiles of one step, numbered in the order of their ids: bodies first.
class BodyTable {
public:
    /// Lists the groups' bodies. It borrows them, and any `solids`, until the next call. Those count as tiles.
    void gather(const BodyGroups& groups, FixedPieces* solids);
    /// Moves each body through sub-step `part` of `parts`, heedless of the others, and makes its proxy.
    void move(const Step& time, int part, int parts, Vec2 gravity);
    /// Adds the pairs of a body and a tile that may touch.
    void pair_tiles(std::vector<PairKey>& pairs) const;
    /// The same for one body.
    void pair_tiles_of(std::uint32_t number, std::vector<PairKey>& pairs) const;
    /// Renames last tick's contacts whose bodies have shifted in their vectors; a body that is gone gets generation 0.
    /// Says whether any had.
    bool follow_index_changes(std::span<BodyContact> contacts);
    /// Remakes a body's proxy to hold it all the way from `from` to where it now is.
    void widen(std::uint32_t number, Vec2 from);

    [[nodiscard]] std::uint32_t body_count() const { return body_count_; }
    [[nodiscard]] Body& body(std::uint32_t number) const {
        const GroupRange& range = range_of(number);
        return range.row.first ? range.row[number - range.first]
                               : *entries_[number - range.first + range.first_entry].body;
    }
    [[nodiscard]] std::span<const Proxy> proxies() const { return proxies_; }
    [[nodiscard]] const SizeHistogram& sizes() const { return sizes_; }
    [[nodiscard]] std::span<const BodyId> invalid() const { return invalid_; }
    /// `elastic_margin`, or 0 without gravity.
    [[nodiscard]] float wall_margin() const { return under_gravity_ ? elastic_margin : 0; }
    [[nodiscard]] bool any_fast() const { return any_fast_; }
    /// Whether it goes so far in this sub-step that it could pass through something.
    [[nodiscard]] bool is_fast(std::uint32_t number) const {
        return any_fast_ && number < body_count_ && fast_[number];
    }

    /// The energy, for each unit of mass, that a body gained when its path was cut short or turned.
    [[nodiscard]] float gain(std::uint32_t number) const { return is_fast(number) ? gains_[number] : 0; }
    void set_gain(std::uint32_t number, float gain) { gains_[number] = gain; }

    [[nodiscard]] CollisionObject object(std::uint32_t number) const {
        if (number >= body_count_) return tile(number);
        const Body& own = body(number);
        return {&own, Shape::of(own), starts_.empty() ? unsealed(own.trail).from : starts_[number], own.one_way};
    }
    [[nodiscard]] BodyId id(std::uint32_t number) const {
        const GroupRange& range = range_of(number);
        if (range.row.first || range.tiles) return {range.group, number - range.first, 1};
        if (number >= body_count_) return solids_->pieces[number - body_count_].id;
        const BodyEntry& entry = entries_[number - range.first + range.first_entry];
        return {range.group, entry.index, entry.generation};
    }
    /// Starts to fetch what `object` will read.
    void prefetch_body(std::uint32_t number) const {
        if (number >= body_count_) return;
        const Body& own = body(number);
        prefetch(&own.pos);
        prefetch(&unsealed(own.trail).tick);
    }

private:
    // One group's numbers.
    struct GroupRange {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::uint32_t group = 0;
        std::uint32_t first_entry = 0;
        BodyRow row{};
        const TileGrid* tiles = nullptr;
        Body tile_body{};
    };
    struct IndexChange {
        std::uint32_t number;
        std::uint32_t old_place;
    };
    struct ManualMove {
        std::uint32_t number;
        Vec2 travel;  // in each sub-step
    };
    struct SubStep {
        float dt;
        Vec2 fall;
        std::uint32_t tick;
        int part;
        int parts;
    };

    [[nodiscard]] const GroupRange& range_of(std::uint32_t number) const {
        const GroupRange* range = ranges_.data();
        while (number >= range->end) ++range;
        return *range;
    }
    [[nodiscard]] CollisionObject tile(std::uint32_t number) const;
    BodyRow copy_of_const(BodyRow row, std::uint32_t group);
    template <bool InRow>
    void move_range(const GroupRange& range, SubStep sub_step);
    Vec2 move_specially(Body& body, std::uint32_t number, Vec2 travel, const SubStep& sub_step);
    Proxy fast_proxy(std::uint32_t number, Proxy proxy, Vec2 travel);

    std::vector<GroupRange> ranges_;
    std::uint32_t body_count_ = 0;
    FixedPieces* solids_ = nullptr;
    std::vector<BodyEntry> entries_;
    std::vector<std::vector<Body>> const_copies_;  // by group
    std::vector<Vec2> starts_;                     // only while a tick has several sub-steps
    std::vector<Proxy> proxies_;
    SizeHistogram sizes_;
    bool under_gravity_ = false;
    std::vector<bool> fast_;
    std::vector<float> gains_;  // by body; true only for the fast
    bool any_fast_ = false;
    std::vector<ManualMove> manual_moves_;  // the bodies that the game has moved itself
    std::size_t next_manual_move_ = 0;
    std::vector<IndexChange> index_changes_;
    std::vector<BodyId> invalid_;
    std::vector<std::uint32_t> new_places_;
};

}  // namespace rondo::detail
