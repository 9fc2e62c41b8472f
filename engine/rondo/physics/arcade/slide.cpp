#include <rondo/physics/arcade/slide.hpp>
#include <rondo/physics/collision/collider_set.hpp>

namespace rondo {
namespace detail {
namespace {

Vec2 without_inward_part(Vec2 motion, Vec2 normal) { return motion - normal * lesser(dot(motion, normal), 0); }

// One call of move_and_slide.
class CharacterMover {
public:
    CharacterMover(const Step& step, const Body& body, ColliderSet& solids, const SlideOptions& options)
        : step_(step),
          options_(options),
          solids_(solids),
          filter_{.mask = body.mask, .sensors = false, .ignore = &body},
          layer_(body.layer),
          steepest_(sin_cos(options.max_slope)),
          reach_(2 * tolerance_at(body.pos)),
          shape_(Shape::of(body)),
          vel_(body.vel) {}

    SlideResult run(Body& body) {
        yield_to_neighbours();
        Vec2 motion = vel_ * step_.dt;
        // The floor takes its weight, and the search for the floor afterwards keeps it there.
        const bool standing = vel_.y >= 0 && floor_within(reach_).id;
        if (standing) motion.y = 0;
        const float start = shape_.pos.x;
        glide(motion, {}, true);

        const float fall = standing || landed_ ? std::fabs(shape_.pos.x - start) * steepest_.sin / steepest_.cos : 0;
        if (const BestHit floor = vel_.y >= 0 ? floor_within(fall + reach_) : BestHit{}; floor.id) {
            shape_.pos.y += (fall + reach_) * floor.impact.time;
            vel_.y = 0;
            result_.on_floor = true;
            result_.floor = floor.id;
            result_.floor_normal = floor.impact.normal;
        }
        body.move_to(step_, shape_.pos);
        body.vel = vel_;
        return result_;
    }

private:
    [[nodiscard]] bool is_floor(Vec2 normal) const { return !options_.top_down && -normal.y >= steepest_.cos - 1e-4f; }
    [[nodiscard]] bool is_solid(const Collider& other) const {
        return (other.mask & layer_) != 0 && !(other.one_way && options_.drop);
    }

    // How `other`, standing at `place`, stops a motion.
    [[nodiscard]] std::optional<Impact> stopped_by(const Collider& other, Vec2 place, Vec2 motion) const {
        if (!is_solid(other)) return {};
        const std::optional<Impact> impact = obstruction(shape_, motion, other.shape.at(place));
        return impact && other.resists(shape_, impact->normal, place) ? impact : std::nullopt;
    }

    [[nodiscard]] BestHit first_in_way(Vec2 motion, BodyId except, bool floors_only) const {
        return solids_.first_impact(shape_, motion, filter_, [&](const Collider& other) {
            const auto impact = other.id == except ? std::nullopt : stopped_by(other, other.shape.pos, motion);
            return impact && (!floors_only || is_floor(impact->normal)) ? impact : std::nullopt;
        });
    }

    [[nodiscard]] BestHit floor_within(float depth) const {
        if (options_.top_down) return {};
        const BestHit first = first_in_way({0, depth}, {}, false);
        if (!first.id || is_floor(first.impact.normal)) return first;
        // At the foot of a steep slope, both are as near.
        const BestHit floor = first_in_way({0, depth}, {}, true);
        return (floor.impact.time - first.impact.time) * depth <= reach_ ? floor : BestHit{};
    }

    void note_side(BodyId id, Vec2 normal) {
        if (is_floor(-normal)) {
            result_.on_ceiling = true;
            result_.ceiling = id;
        } else if (!is_floor(normal)) {
            result_.on_wall = true;
            result_.wall = id;
            result_.wall_normal = normal;
        }
    }

    // Moves as far as it can. `own` says that the motion comes from its velocity, and not from a platform.
    void glide(Vec2 motion, BodyId except, bool own) {
        // A fast body meets a new surface at each change of slope.
        constexpr int most_surfaces = 16;
        Vec2 intent = motion;
        for (int i = 0; i < most_surfaces && motion != Vec2{}; ++i) {
            const BestHit hit = first_in_way(motion, except, false);
            if (!hit.id) {
                shape_.pos += motion;
                return;
            }
            const Vec2 normal = hit.impact.normal;
            shape_.pos += motion * hit.impact.time;
            motion *= 1 - hit.impact.time;
            if (is_floor(normal)) {
                motion.y = -motion.x * normal.x / normal.y;
                landed_ = true;
                continue;
            }
            note_side(hit.id, normal);
            // Pushing at a steep slope neither climbs it nor slows the fall down it.
            const bool steep = !options_.top_down && normal.y < 0;
            if (steep && motion.x * normal.x < 0) motion.x = intent.x = 0;
            if (own && steep && vel_.x * normal.x < 0) vel_.x = 0;
            if (own && !steep) vel_ = without_inward_part(vel_, normal);
            motion = without_inward_part(motion, normal);
            // In a wedge, sliding along one side and then the other would lead backwards.
            if (dot(motion, intent) <= 0) return;
        }
    }

    // Rides the platform that it stood on, gives way to what has moved into it, and climbs out of what it is inside.
    void yield_to_neighbours() {
        std::vector<Collider> near = solids_.around(shape_, filter_);
        const Collider* ride = nullptr;
        for (const Collider& other : near) {
            const Vec2 travel = other.travel(step_.count);
            const auto under =
                options_.top_down ? std::nullopt : stopped_by(other, other.shape.pos - travel, {0, reach_});
            if (!under || !is_floor(under->normal)) continue;
            // With one foot on firm ground, it stays there.
            if (!ride || travel == Vec2{}) ride = &other;
        }
        const Vec2 start = shape_.pos;
        const BodyId ridden = ride ? ride->id : BodyId{};
        if (ride) {
            if (step_.dt > 0) result_.floor_vel = ride->travel(step_.count) / step_.dt;
            glide(ride->travel(step_.count), ridden, false);
        }

        for (const Collider& other : near) {
            const Vec2 travel = other.travel(step_.count);
            if (travel == Vec2{} || other.id == ridden) continue;
            const Vec2 carried = shape_.pos - start;
            const auto blow = stopped_by(other, other.shape.pos - travel + carried, carried - travel);
            if (!blow) continue;
            note_side(other.id, blow->normal);
            glide(blow->normal * greater(0, -gap_along(shape_, other.shape, blow->normal)), other.id, false);
        }

        constexpr int most_shoves = 4;
        const Vec2 stuck = shape_.pos;
        for (int shove = 0; shove <= most_shoves; ++shove) {
            if (shape_.pos != start || shove > 0) near = solids_.around(shape_, filter_);
            Separation deepest;
            for (const Collider& other : near) {
                if (other.one_way || !is_solid(other)) continue;
                const Separation apart = separation(shape_, other.shape);
                if (apart.gap < deepest.gap) deepest = apart;
            }
            if (deepest.gap > -reach_ / 4) return;
            shape_.pos -= deepest.normal * deepest.gap;
        }
        shape_.pos = stuck;
        result_.crushed = true;
    }

    const Step& step_;
    const SlideOptions& options_;
    ColliderSet& solids_;
    BodyFilter filter_;
    std::uint16_t layer_;
    SinCos steepest_;
    float reach_;  // a floor this near is stood on
    Shape shape_;
    Vec2 vel_;
    bool landed_ = false;
    SlideResult result_;
};

}  // namespace
}  // namespace detail

SlideResult move_and_slide(const Step& step, Body& body, const Colliders& solids, const SlideOptions& options) {
    RONDO_ASSERT(options.max_slope >= 0 && options.max_slope <= 89_deg,
                 "max_slope is {}; give it in radians, from 0 to 89_deg", options.max_slope);
    RONDO_ASSERT(detail::Shape::of(body).is_valid() && detail::in_world(body.vel * step.dt),
                 "move_and_slide() got a body at ({}, {}) with velocity ({}, {}); keep its numbers finite and under a "
                 "billion, and its size 0 or more",
                 body.pos.x, body.pos.y, body.vel.x, body.vel.y);
    return detail::CharacterMover(step, body, detail::ColliderSet::of(solids), options).run(body);
}

}  // namespace rondo
