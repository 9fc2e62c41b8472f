#pragma once

#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <rondo/physics/collision/bounds_tree.hpp>
#include <rondo/physics/collision/colliders.hpp>
#include <rondo/physics/collision/tile_shapes.hpp>

namespace rondo::detail {

/// A body or a tile as a query sees it.
struct Collider {
    BodyId id{};
    Shape shape{};
    const void* body = nullptr;  ///< Compared, and never read: its vector may have grown.
    detail::BodyTrail trail{};
    std::uint16_t layer = 0;
    std::uint16_t mask = 0xffff;
    bool sensor = false;
    bool one_way = false;
    bool stepped = false;     ///< Whether only a step moves it, which may be yet to come in this tick.
    std::uint32_t piece = 0;  ///< Of a rigid body's shape.

    [[nodiscard]] std::pair<BodyId, std::uint32_t> order() const { return {id, piece}; }

    /// How far it has moved in the tick with this count.
    [[nodiscard]] Vec2 travel(std::uint32_t tick) const {
        return trail.tick != 0 && (trail.tick == tick || (stepped && trail.tick + 1 == tick)) ? shape.pos - trail.from
                                                                                              : Vec2{};
    }
    /// Whether it is there for `motion`, which meets it along `normal`, when it stands at `place`.
    [[nodiscard]] bool resists(const Shape& motion, Vec2 normal, Vec2 place) const {
        return !one_way || (normal.y < -0.5f && gap_along(motion, shape.at(place), {0, -1}) > -2 * tolerance_at(place));
    }
};

/// The best answer so far: the least key, and of equal keys the least id and piece, so that the order of search cannot
/// matter.
struct BestHit {
    float key = 0;
    BodyId id{};
    Shape shape{};
    Impact impact{};
    std::uint32_t piece = 0;

    void offer(float new_key, const Collider& collider, Impact new_impact) {
        if (new_key < key || (new_key == key && (!id || collider.order() < std::pair{id, piece}))) {
            *this = {new_key, collider.id, collider.shape, new_impact, collider.piece};
        }
    }
};

/// The inside of a `Colliders`: the searches that its queries and `move_and_slide` are made of.
class ColliderSet {
public:
    explicit ColliderSet(const BodyGroups& groups);
    [[nodiscard]] static ColliderSet& of(const Colliders& colliders) { return *colliders.set_; }

    /// Adds a body, or a piece of one.
    void add(const Collider& collider);
    /// Scenery is fixed rigid bodies that were passed as const, as a map's are. Only the pieces near the first few
    /// queries are placed, so that a character does not pay for the whole map. This is the area in which a group is
    /// asked for those, or none when it is asked for its other bodies.
    [[nodiscard]] const std::optional<Bounds>& scenery_area() const { return scenery_area_; }
    /// Notes that a group has some.
    void expect_scenery(std::uint32_t group) { scenery_groups_ |= std::uint64_t{1} << group; }
    /// Keeps what the colliders' shapes borrow.
    void keep(std::shared_ptr<const void> hulls) { hulls_.push_back(std::move(hulls)); }

    /// Whatever passes the filter, and is or has just been near enough to touch `shape`, in the order of their ids.
    [[nodiscard]] std::vector<Collider> around(const Shape& shape, const BodyFilter& filter);
    /// See `Colliders::nearest`. The key is the distance.
    [[nodiscard]] BestHit nearest(Vec2 point, float reach, const BodyFilter& filter);

    /// The first impact that `test(collider)` gives as `shape` moves. The id is unset if there is none.
    [[nodiscard]] BestHit first_impact(const Shape& shape, Vec2 motion, const BodyFilter& filter, auto&& test) {
        BestHit best{.key = std::numeric_limits<float>::max()};
        if (!shape.is_valid() || !in_world(motion)) return best;
        const float length = motion.length() + contact_skin;
        const float slack = tolerance_at(absolute(shape.pos) + absolute(motion));
        const Vec2 extent = shape.extent() + Vec2{slack, slack};
        cover(shape.pos + motion / 2, extent + absolute(motion) / 2);
        const auto offer = [&](const Collider& collider, float earliest) {
            if (!passes(collider, filter)) return;
            const std::optional<Impact> impact = test(collider);
            if (impact && exists(collider)) best.offer(greater(impact->rank(length), earliest), collider, *impact);
        };
        const auto entry = [&](const Bounds& box) {
            const Span x = crossing(shape.pos.x, motion.x, box.low.x - extent.x, box.high.x + extent.x);
            const Span y = crossing(shape.pos.y, motion.y, box.low.y - extent.y, box.high.y + extent.y);
            const float enter = greater(x.enter, y.enter);
            return enter <= lesser(x.leave, y.leave) ? enter : std::numeric_limits<float>::infinity();
        };
        tree_.search(best.key, entry, [&](std::uint32_t number, float key) { offer(bodies_[number], key); });

        // Row by row and cell by cell, each in the direction of travel, up to the first hit.
        for (const auto& [tiles, group] : grids_) {
            const Vec2 lead{motion.x < 0 ? -extent.x : extent.x, motion.y < 0 ? -extent.y : extent.y};
            const Vec2i way{motion.x < 0 ? -1 : 1, motion.y < 0 ? -1 : 1};
            const int last_row = tiles->cell_at(shape.pos + motion + lead).y;
            for (int y = tiles->cell_at(shape.pos - lead).y; y != last_row + way.y; y += way.y) {
                const Rect row = tiles->bounds({0, y});
                const Span span = crossing(shape.pos.y, motion.y, row.y - extent.y, row.y + row.h + extent.y);
                if (span.enter > span.leave || span.enter > best.key) continue;
                const int last = tiles->cell_at(shape.pos + motion * span.leave + lead).x;
                for (int x = tiles->cell_at(shape.pos + motion * span.enter - lead).x; x != last + way.x; x += way.x) {
                    const Rect cell = tiles->bounds({x, y});
                    const Span across = crossing(shape.pos.x, motion.x, cell.x - extent.x, cell.x + cell.w + extent.x);
                    if (across.enter > best.key && across.enter <= 1) break;
                    if (tiles->at({x, y}) != TileShape::empty) offer(tile(*tiles, group, {x, y}), 0);
                }
            }
        }
        return best;
    }

private:
    struct Grid {
        const TileGrid* tiles;
        std::uint32_t group;
    };
    struct Span {
        float enter;
        float leave;
    };

    // The part of the time from 0 to 1 for which `start + motion * time` lies from `low` to `high`.
    static Span crossing(float start, float motion, float low, float high) {
        if (motion == 0) return start >= low && start <= high ? Span{0, 1} : Span{2, 0};
        const float first = (low - start) / motion;
        const float second = (high - start) / motion;
        return {greater(lesser(first, second), 0), lesser(greater(first, second), 1)};
    }
    void cover(Vec2 center, Vec2 extent);
    static Collider tile(const TileGrid& tiles, std::uint32_t group, Vec2i cell);
    static bool passes(const Collider& collider, const BodyFilter& filter) {
        return (collider.layer & filter.mask) != 0 && (filter.sensors || !collider.sensor) &&
               (!filter.ignore.address || collider.body != filter.ignore.address);
    }
    [[nodiscard]] bool exists(const Collider& collider) const { return groups_.find(collider.id).value != nullptr; }

    BodyGroups groups_;
    std::vector<Collider> bodies_;  // and after them the scenery
    std::size_t body_count_ = 0;
    std::uint64_t scenery_groups_ = 0;
    std::optional<Bounds> scenery_area_;
    int scenery_placings_ = 0;
    std::vector<Grid> grids_;
    BoundsTree tree_;
    std::vector<std::shared_ptr<const void>> hulls_;
};

/// Sorts ids, and drops repeats.
void sort_ids(std::vector<BodyId>& ids);

}  // namespace rondo::detail
