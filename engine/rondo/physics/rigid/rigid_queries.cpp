#include <limits>

#include <rondo/physics/collision/collider_set.hpp>
#include <rondo/physics/rigid/body_form.hpp>

// The part of `Colliders` that only a game with rigid shapes links.
namespace rondo {

void detail::add_rigid_colliders(ColliderSet& set, const BodyGroup& source, std::uint32_t group) {
    std::vector<RigidEntry> entries;
    source.rigid_list(source.source, entries);
    std::size_t count = 0;
    for (const RigidEntry& entry : entries) count += std::max<std::size_t>(entry.body->shape.pieces().size(), 1);
    const auto hulls = std::make_shared<std::vector<ConvexHull>>();
    hulls->reserve(count);
    set.keep(hulls);

    for (const auto [body, index, generation] : entries) {
        if (!has_sound_motion(*body) || !Shape{body->pos, body->size, body->radius}.is_valid()) continue;
        const RigidTrail& trail = unsealed(body->trail);
        const bool moved = trail.tick != 0 && in_world(trail.from) && std::fabs(trail.turn) < 1e6f;
        const Vec2 turn = direction(body->angle);
        const Vec2 back = moved ? direction(-trail.turn) : Vec2{1, 0};
        each_piece(*body, [&](const ShapePiece& piece) {
            const Shape shape = hulls->emplace_back().hold(placed(piece.convex, {{}, turn}), body->pos);
            const Vec2 from = moved ? trail.from + turned(shape.pos - body->pos, back) : shape.pos;
            set.add({.id = {group, index, generation},
                     .shape = shape,
                     .body = body,
                     .trail = {from, moved ? trail.tick : 0},
                     .layer = body->layer,
                     .mask = body->mask,
                     .sensor = body->sensor,
                     .one_way = body->one_way,
                     .stepped = true});
        });
    }
}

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
