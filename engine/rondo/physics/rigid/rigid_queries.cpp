#include <limits>

#include <rondo/physics/collision/collider_set.hpp>
#include <rondo/physics/rigid/body_form.hpp>

// The part of `Colliders` that only a game with rigid shapes links.
namespace rondo {

namespace detail {
namespace {

// An area of the world as one body sees it, and a little more.
class LocalArea {
public:
    LocalArea(const Bounds& area, Pose pose) {
        const Vec2 half = (area.high - area.low) / 2;
        const Vec2 center = turned(area.low + half - pose.pos, {pose.turn.x, -pose.turn.y});
        const float slack = 4 * tolerance_at(absolute(center) + absolute(pose.pos));
        const Vec2 lean = absolute(pose.turn);
        const Vec2 extent{dot(half, lean) + slack, dot(half, {lean.y, lean.x}) + slack};
        bounds_ = {center - extent, center + extent};
    }

    [[nodiscard]] bool meets(Vec2 low, Vec2 high, float radius) const {
        return greater(greater(low.x - bounds_.high.x, bounds_.low.x - high.x),
                       greater(low.y - bounds_.high.y, bounds_.low.y - high.y)) <= radius;
    }
    [[nodiscard]] bool meets(const Convex& convex) const {
        const Shape box = box_around(convex);
        return meets(box.pos - box.half, box.pos + box.half, box.radius);
    }

private:
    Bounds bounds_;
};

struct ChosenPiece {
    RigidEntry entry;
    std::uint32_t number;
    Vec2 turn;
};

void add_piece(ColliderSet& set, const ChosenPiece& piece, std::uint32_t group, ConvexHull& hull) {
    const auto& [entry, number, turn] = piece;
    const RigidBody& body = *entry.body;
    const Convex convex =
        body.shape.empty() ? convex_of(body.size * 0.5f, body.radius) : body.shape.pieces()[number].convex;
    const RigidTrail& trail = unsealed(body.trail);
    const bool moved = trail.tick != 0 && in_world(trail.from) && std::fabs(trail.turn) < 1e6f;
    const Shape shape = hull.hold(placed(convex, {{}, turn}), body.pos);
    const Vec2 from = moved ? trail.from + turned(shape.pos - body.pos, direction(-trail.turn)) : shape.pos;
    set.add({.id = {group, entry.index, entry.generation},
             .shape = shape,
             .body = &body,
             .trail = {from, moved ? trail.tick : 0},
             .layer = body.layer,
             .mask = body.mask,
             .sensor = body.sensor,
             .one_way = body.one_way,
             .stepped = true,
             .piece = number});
}

}  // namespace

void add_rigid_colliders(ColliderSet& set, const BodyGroup& source, std::uint32_t group) {
    std::vector<RigidEntry> entries;
    source.rigid_list(source.source, entries);
    std::vector<ChosenPiece> chosen;
    const std::optional<Bounds>& area = set.scenery_area();
    for (const RigidEntry& entry : entries) {
        const RigidBody& body = *entry.body;
        const bool scenery = source.read_only && body.kind == BodyKind::fixed && unsealed(body.trail).tick == 0;
        if (scenery) set.expect_scenery(group);
        if (scenery != area.has_value() || !has_sound_motion(body) ||
            !Shape{body.pos, body.size, body.radius}.is_valid())
            continue;
        const Vec2 turn = body.angle == 0 ? Vec2{1, 0} : direction(body.angle);
        const std::optional<LocalArea> near = area ? std::optional(LocalArea(*area, {body.pos, turn})) : std::nullopt;
        if (body.shape.empty() && body.radius + body.size.x + body.size.y > 0 &&
            (!near || near->meets(body.size / -2, body.size / 2, body.radius)))
            chosen.push_back({entry, 0, turn});
        const std::span pieces = body.shape.pieces();
        for (std::uint32_t i = 0; i < pieces.size(); ++i) {
            if (!near || near->meets(pieces[i].convex)) chosen.push_back({entry, i, turn});
        }
    }
    if (chosen.empty()) return;

    const auto hulls = std::make_shared<std::vector<ConvexHull>>();
    hulls->reserve(chosen.size());
    set.keep(hulls);
    for (const ChosenPiece& piece : chosen) add_piece(set, piece, group, hulls->emplace_back());
}

}  // namespace detail

std::vector<BodyId> Colliders::in_box(Rect area, float angle, const BodyFilter& filter) const {
    const bool solid = detail::lesser(area.w, area.h) > 4 * contact_skin;
    const Vec2 half = area.size() / 2;
    if (!solid && detail::greater(area.w, area.h) <= 4 * contact_skin) return in_box(area, filter);
    const Vec2 end = area.w > area.h ? Vec2{half.x, 0} : Vec2{0, half.y};
    return in_shape(solid ? RigidShape::box(area.size()) : RigidShape::segment(-end, end), area.center(), angle,
                    filter);
}

std::vector<BodyId> Colliders::in_shape(const RigidShape& shape, Vec2 pos, float angle,
                                        const BodyFilter& filter) const {
    using namespace detail;
    std::vector<BodyId> ids;
    for (const ShapePiece& piece : shape.pieces()) {
        const Convex own = placed(piece.convex, {{}, direction(angle)});
        const Shape box = box_around(own);
        for (const Collider& other : set_->around(box.at(box.pos + pos), filter)) {
            if (closest(own, convex_of(other.shape, pos)).gap <= contact_skin) ids.push_back(other.id);
        }
    }
    sort_ids(ids);
    return ids;
}

std::optional<BodyHit> Colliders::cast_rigid(const RigidBody& body, Vec2 motion, const BodyFilter& filter) const {
    using namespace detail;
    // What it would enter by less than a resting body sinks is only slid along.
    constexpr float sunk = 0.25f;
    std::optional<BodyHit> first;
    if (!has_sound_motion(body)) return first;
    each_piece(body, [&](const ShapePiece& piece) {
        const Convex own = placed(piece.convex, {{}, direction(body.angle)});
        Shape box = box_around(own);
        box.pos += body.pos;
        const BestHit best =
            set_->first_impact(box, motion, filter, [&](const Collider& other) -> std::optional<Impact> {
                if (other.body == &body || (other.layer & body.mask) == 0 || (body.layer & other.mask) == 0) return {};
                const Convex target = convex_of(other.shape, body.pos);
                const std::optional<float> time = time_to_reach(own, motion, target, 0, 1);
                if (!time) return {};
                const Closest near = closest(placed(own, {motion * *time}), target);
                if (dot(motion, near.normal) >= 0 || (other.one_way && (near.normal.y > -0.5f || near.gap < -sunk)))
                    return {};
                const float depth = lesser(sunk, piece.thickness / 2);
                if (depth > 0 && !time_to_reach(own, motion, target, -depth, 1 + 64 / motion.length())) return {};
                return Impact{*time, near.normal};
            });
        const float length = motion.length() * best.impact.time;
        if (!best.id || (first && first->distance <= length)) return;
        const Closest near = closest(placed(own, {motion * best.impact.time}), convex_of(best.shape, body.pos));
        first = BodyHit{best.id, body.pos + near.point, best.impact.normal, length};
    });
    return first;
}

}  // namespace rondo
