#include <rondo/physics/rigid/body_form.hpp>

namespace rondo {
namespace {

// Calls `visit(convex)` on each piece, turned as the body is, as seen from `origin`.
void each_piece_from(const RigidBody& body, Vec2 origin, auto&& visit) {
    const detail::Pose pose{body.pos - origin, direction(body.angle)};
    detail::each_piece(body, [&](const detail::ShapePiece& piece) { visit(detail::placed(piece.convex, pose)); });
}

bool has_sound_outline(const RigidBody& body) {
    return detail::has_sound_motion(body) && detail::Shape{body.pos, body.size, body.radius}.is_valid();
}

bool touches_piece(const RigidBody& body, const detail::Convex& other, Vec2 origin) {
    bool found = false;
    each_piece_from(body, origin, [&](const detail::Convex& own) {
        found = found || detail::closest(own, other).gap <= contact_skin;
    });
    return found;
}

std::vector<Vec2> rounded_outline(const detail::Convex& convex) {
    if (convex.radius == 0) return {convex.points.begin(), convex.points.begin() + convex.count};
    // Each chord stays within a tenth of a pixel of its arc.
    const float widest = clamped(std::sqrt(0.8f / convex.radius), tau / 128, tau / 16);
    std::vector<Vec2> points;
    for (std::uint32_t i = 0; i < convex.count; ++i) {
        const Vec2 from = convex.count == 1 ? Vec2{1, 0} : convex.normals[(i + convex.count - 1) % convex.count];
        const Vec2 to = convex.normals[i];
        const float arc = convex.count == 1 ? tau : math::atan2(std::fabs(cross(from, to)), dot(from, to));
        const int chords = static_cast<int>(arc / widest) + 1;
        for (int k = convex.count == 1 ? 1 : 0; k <= chords; ++k) {
            const Vec2 out = from.rotated(arc * static_cast<float>(k) / static_cast<float>(chords));
            points.push_back(convex.points[i] + out * convex.radius);
        }
    }
    return points;
}

}  // namespace

void RigidBody::apply_force(Vec2 force, Vec2 point) {
    apply_force(force);
    apply_torque(cross(point - center_of_mass(), force));
}

void RigidBody::apply_impulse(Vec2 impulse, Vec2 point) {
    const detail::MassProperties own = detail::mass_of(*this);
    if (kind != BodyKind::dynamic || !(own.mass > 0)) return;
    vel += impulse / own.mass;
    if (can_turn) spin += cross(point - to_world(own.center), impulse) / own.inertia;
}

void RigidBody::apply_spin_impulse(float impulse) {
    if (const float own = inertia(); kind == BodyKind::dynamic && can_turn && own > 0) spin += impulse / own;
}

void RigidBody::steer_to(const Step& step, Vec2 point, float radians) {
    if (!(step.dt > 0)) return;
    const Vec2 center = detail::mass_of(*this).center;
    vel = (point + center.rotated(radians) - to_world(center)) / step.dt;
    spin = wrap_angle(radians - angle) / step.dt;
}

float RigidBody::mass() const { return detail::mass_of(*this).mass; }

float RigidBody::inertia() const { return detail::mass_of(*this).inertia; }

Vec2 RigidBody::center_of_mass() const { return shape.empty() ? pos : to_world(detail::mass_of(*this).center); }

Vec2 RigidBody::velocity_at(Vec2 point) const { return vel + (point - center_of_mass()).perpendicular() * spin; }

Rect RigidBody::bounds() const {
    using detail::greater, detail::lesser;
    Vec2 low{detail::world_limit, detail::world_limit};
    Vec2 high = -low;
    each_piece_from(*this, pos, [&](const detail::Convex& convex) {
        const detail::Shape box = detail::box_around(convex);
        low = {lesser(low.x, box.pos.x - box.extent().x), lesser(low.y, box.pos.y - box.extent().y)};
        high = {greater(high.x, box.pos.x + box.extent().x), greater(high.y, box.pos.y + box.extent().y)};
    });
    return low.x <= high.x ? Rect::between(low, high).moved(pos) : Rect::around(pos, {});
}

std::vector<std::vector<Vec2>> RigidBody::outlines(const Blend& blend) const {
    std::vector<std::vector<Vec2>> all;
    if (!has_sound_outline(*this)) return all;
    const detail::Pose pose{at(blend), direction(angle_at(blend))};
    detail::each_piece(*this, [&](const detail::ShapePiece& piece) {
        for (Vec2& point : all.emplace_back(rounded_outline(piece.convex))) point = pose.of(point);
    });
    return all;
}

bool detail::shapes_touch(const RigidBody& a, const RigidBody& b) {
    if (!has_sound_outline(a) || !has_sound_outline(b)) return false;
    if (!a.bounds().grown(1).overlaps(b.bounds().grown(1))) return false;
    bool found = false;
    each_piece_from(a, a.pos, [&](const Convex& piece) { found = found || touches_piece(b, piece, a.pos); });
    return found;
}

bool detail::shapes_touch(const Body& a, const RigidBody& b) {
    return shapes_touch(RigidBody{.pos = a.pos, .radius = a.radius, .size = a.size}, b);
}

}  // namespace rondo
