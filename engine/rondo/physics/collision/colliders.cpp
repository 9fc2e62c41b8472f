#include <algorithm>
#include <utility>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/physics/collision/collider_set.hpp>

namespace rondo {
namespace detail {

ColliderSet::ColliderSet(const BodyGroups& groups) : groups_(groups) {
    std::vector<BodyEntry> entries;
    for (std::uint32_t group = 0; group < groups.all().size(); ++group) {
        const BodyGroup& source = groups.all()[group];
        if (source.tiles()) {
            grids_.push_back({source.tiles(), group});
            continue;
        }
        if (source.add_colliders) source.add_colliders(*this, source, group);
        entries.clear();
        if (source.list) source.list(source.source, entries);
        const BodyRow row = source.row ? source.row(source.source) : BodyRow{};
        for (std::uint32_t i = 0; i < row.count; ++i) entries.push_back({&row[i], i, 1});
        bodies_.reserve(bodies_.size() + entries.size());
        for (const auto [body, index, generation] : entries) {
            const Shape shape = Shape::of(*body);
            if (!shape.is_valid()) continue;
            const detail::BodyTrail trail = unsealed(body->trail).tick != 0 && in_world(unsealed(body->trail).from)
                                                ? unsealed(body->trail)
                                                : detail::BodyTrail{shape.pos};
            add({{group, index, generation}, shape, body, trail, body->layer, body->mask, body->sensor, body->one_way});
        }
    }
    body_count_ = bodies_.size();
}

// Makes sure of the scenery in a box. The hulls of what was placed before are kept, since a caller may hold them.
void ColliderSet::cover(Vec2 center, Vec2 extent) {
    constexpr int most_partial = 2;
    if (scenery_groups_ == 0 || scenery_placings_ > most_partial) return;
    const float slack = 8 * tolerance_at(absolute(center) + extent);
    extent += Vec2{slack, slack};
    if (scenery_area_) {
        const Vec2 before = center - extent - scenery_area_->low;
        const Vec2 after = scenery_area_->high - center - extent;
        if (lesser(lesser(before.x, before.y), lesser(after.x, after.y)) >= 0) return;
    }
    // With room for the rest of a character's move.
    extent += Vec2{48, 48};
    if (++scenery_placings_ > most_partial || !in_world(extent)) {
        scenery_placings_ = most_partial + 1;
        center = {};
        extent = {8 * world_limit, 8 * world_limit};
    }
    scenery_area_ = {center - extent, center + extent};
    bodies_.resize(body_count_);
    tree_.keep_first(body_count_);
    for (std::uint32_t group = 0; group < groups_.all().size(); ++group) {
        const BodyGroup& source = groups_.all()[group];
        if ((scenery_groups_ >> group & 1) != 0) source.add_colliders(*this, source, group);
    }
}

void ColliderSet::add(const Collider& collider) {
    bodies_.push_back(collider);
    // Its last move is in its bounds, for whatever rode on it or stood in its way.
    const Vec2 from = collider.trail.from;
    const Vec2 to = collider.shape.pos;
    const Vec2 low{lesser(to.x, from.x), lesser(to.y, from.y)};
    const Vec2 high{greater(to.x, from.x), greater(to.y, from.y)};
    tree_.add({low - collider.shape.extent(), high + collider.shape.extent()});
}

void sort_ids(std::vector<BodyId>& ids) {
    if (!std::is_sorted(ids.begin(), ids.end())) compact_sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

Collider ColliderSet::tile(const TileGrid& tiles, std::uint32_t group, Vec2i cell) {
    return {.id = {group, tiles.index_of(cell), 1},
            .shape = tile_shape(tiles, cell),
            .layer = tiles.layer,
            .one_way = tiles.at(cell) == TileShape::one_way};
}

std::vector<Collider> ColliderSet::around(const Shape& shape, const BodyFilter& filter) {
    std::vector<Collider> found;
    if (!shape.is_valid()) return found;
    const float slack = 4 * tolerance_at(absolute(shape.pos) + shape.extent());
    const Vec2 extent = shape.extent() + Vec2{slack, slack};
    const auto clearance = [low = shape.pos - extent, high = shape.pos + extent](const Bounds& box) {
        return greater(greater(box.low.x - high.x, low.x - box.high.x),
                       greater(box.low.y - high.y, low.y - box.high.y));
    };
    cover(shape.pos, extent);
    std::vector<std::uint32_t> numbers;
    tree_.search(0, clearance, [&](std::uint32_t number, float) { numbers.push_back(number); });
    std::sort(numbers.begin(), numbers.end(),
              [&](std::uint32_t a, std::uint32_t b) { return bodies_[a].order() < bodies_[b].order(); });

    const auto offer = [&](const Collider& collider) {
        if (passes(collider, filter) && exists(collider)) found.push_back(collider);
    };
    for (const std::uint32_t number : numbers) offer(bodies_[number]);
    for (const Grid& grid : grids_) {
        each_tile_near(*grid.tiles, shape.pos, extent, [&](Vec2i cell) { offer(tile(*grid.tiles, grid.group, cell)); });
    }
    return found;
}

BestHit ColliderSet::nearest(Vec2 point, float reach, const BodyFilter& filter) {
    BestHit best{.key = reach};
    if (!in_world(point) || !(reach >= 0)) return best;
    cover(point, {reach, reach});
    const auto least_distance = [&](const Bounds& box) {
        const Vec2 out{greater(box.low.x - point.x, point.x - box.high.x),
                       greater(box.low.y - point.y, point.y - box.high.y)};
        return Vec2{greater(out.x, 0), greater(out.y, 0)}.length();
    };
    const auto offer = [&](const Collider& collider, float least) {
        if (!passes(collider, filter)) return;
        const Separation apart = separation({point}, collider.shape);
        if (apart.gap <= best.key && exists(collider))
            best.offer(greater(apart.gap, least), collider, {0, apart.normal});
    };
    tree_.search(best.key, least_distance, [&](std::uint32_t number, float least) { offer(bodies_[number], least); });

    // Square rings of cells, outwards, until none can be nearer.
    for (const auto& [tiles, group] : grids_) {
        if ((tiles->layer & filter.mask) == 0) continue;
        const Vec2i size = tiles->size();
        const Vec2i center = tiles->cell_at(point);
        const int rings = std::max(size.x, size.y);
        for (int ring = 0; ring <= rings && static_cast<float>(ring - 1) * tiles->tile_size() <= best.key; ++ring) {
            const auto look = [&](Vec2i cell) {
                if (tiles->at(cell) != TileShape::empty) offer(tile(*tiles, group, cell), 0);
            };
            const Vec2i low = center - Vec2i{ring, ring};
            const Vec2i high = center + Vec2i{ring, ring};
            for (const int y : {low.y, high.y}) {
                if (y < 0 || y >= size.y) continue;
                for (int x = std::max(low.x, 0); x <= std::min(high.x, size.x - 1); ++x) look({x, y});
            }
            for (const int x : {low.x, high.x}) {
                if (x < 0 || x >= size.x) continue;
                for (int y = std::max(low.y + 1, 0); y < std::min(high.y, size.y); ++y) look({x, y});
            }
        }
    }
    return best;
}

namespace {

std::vector<BodyId> touching(ColliderSet& set, const Shape& shape, const BodyFilter& filter) {
    std::vector<BodyId> ids;
    for (const Collider& collider : set.around(shape, filter)) {
        if (!ids.empty() && ids.back() == collider.id) continue;
        if (separation(shape, collider.shape).gap <= contact_skin) ids.push_back(collider.id);
    }
    return ids;
}

}  // namespace
}  // namespace detail

std::shared_ptr<detail::ColliderSet> Colliders::gather(const detail::BodyGroups& groups) {
    return std::make_shared<detail::ColliderSet>(groups);
}

std::vector<BodyId> Colliders::at(Vec2 point, const BodyFilter& filter) const {
    return detail::touching(*set_, {point}, filter);
}

std::vector<BodyId> Colliders::in_box(Rect area, const BodyFilter& filter) const {
    return detail::touching(*set_, {area.center(), area.size() / 2}, filter);
}

std::vector<BodyId> Colliders::in_circle(Vec2 center, float radius, const BodyFilter& filter) const {
    return detail::touching(*set_, {.pos = center, .radius = radius}, filter);
}

std::optional<BodyHit> Colliders::ray(Vec2 from, Vec2 to, const BodyFilter& filter) const {
    const Vec2 motion = to - from;
    const detail::BestHit best = set_->first_impact({from}, motion, filter, [&](const detail::Collider& other) {
        return detail::sweep({from}, motion, other.shape);
    });
    if (!best.id) return {};
    return BodyHit{best.id, from + motion * best.impact.time, best.impact.normal, motion.length() * best.impact.time};
}

std::optional<BodyHit> Colliders::cast(const Body& body, Vec2 motion, const BodyFilter& filter) const {
    const auto shape = detail::Shape::of(body);
    const detail::BestHit best = set_->first_impact(shape, motion, filter, [&](const detail::Collider& other) {
        const bool meets = other.body != &body && (other.layer & body.mask) != 0 && (body.layer & other.mask) != 0;
        const auto impact = meets ? detail::obstruction(shape, motion, other.shape) : std::nullopt;
        return impact && other.resists(shape, impact->normal, other.shape.pos) ? impact : std::nullopt;
    });
    if (!best.id) return {};
    const Vec2 point =
        detail::contact_point(shape.at(shape.pos + motion * best.impact.time), best.shape, best.impact.normal, 0);
    return BodyHit{best.id, point, best.impact.normal, motion.length() * best.impact.time};
}

std::optional<BodyHit> Colliders::nearest(Vec2 point, float reach, const BodyFilter& filter) const {
    const detail::BestHit best = set_->nearest(point, reach, filter);
    if (!best.id) return {};
    return BodyHit{best.id, point - best.impact.normal * best.key, best.impact.normal, best.key};
}

// It looks in ever larger circles, until one holds enough.
std::vector<BodyHit> Colliders::nearest(int count, Vec2 point, float reach, const BodyFilter& filter) const {
    std::vector<BodyHit> hits;
    if (count <= 0 || !(reach >= 0)) return hits;
    reach = detail::lesser(reach, detail::world_limit / 4);
    for (int doublings = 0;; ++doublings) {
        const float radius = detail::lesser(static_cast<float>(32U << doublings), reach);
        hits.clear();
        for (const detail::Collider& other : set_->around({.pos = point, .radius = radius}, filter)) {
            const detail::Separation apart = detail::separation({point}, other.shape);
            const float gap = detail::greater(apart.gap, 0);
            if (gap > radius) continue;
            if (hits.empty() || hits.back().id != other.id)
                hits.push_back({.id = other.id, .distance = 2 * radius + 1});
            if (gap < hits.back().distance) hits.back() = {other.id, point - apart.normal * gap, apart.normal, gap};
        }
        if (std::cmp_greater_equal(hits.size(), count) || radius == reach) break;
    }
    detail::compact_sort(hits, {}, &BodyHit::distance);
    hits.resize(std::min<std::size_t>(hits.size(), count));
    return hits;
}

}  // namespace rondo
