#include "stage.hpp"

namespace conkers {
namespace {

Prop prop_of(Tick& t, const Piece& piece) {
    const bool loose = piece.mass > 0 && !piece.drops;
    RigidBody body{.pos = piece.at,
                   .vel = piece.vel,
                   .angle = piece.angle * 1_deg,
                   .kind = piece.spin != 0 ? BodyKind::kinematic : BodyKind::fixed,
                   .shape = piece.radius > 0 ? RigidShape::circle(piece.radius, piece.arm)
                                             : RigidShape::box(piece.size, piece.arm),
                   .layer = piece.mass > 0 ? layers::loose : layers::solid,
                   .restitution = piece.bounce,
                   .drag = piece.drag,
                   .gravity_scale = piece.weight};
    if (piece.sharp) body.layer |= layers::sharp;
    if (loose) body.kind = BodyKind::dynamic;
    if (piece.mass > 0) body.density *= piece.mass / body.mass();
    const Vec2 size = piece.radius > 0 ? Vec2{2, 2} * piece.radius : piece.size;
    Prop prop{.body = body, .look = piece.look, .size = size, .arm = piece.arm, .kick = piece.kick, .rope = piece.rope};
    prop.spin = piece.spin * 1_deg;
    if (piece.drops) prop.drops = t.after(1_s * t.rng.range(5, 26));
    return prop;
}

}  // namespace

Vec2 Stage::wind(Vec2 pos, float age) const {
    const Vec2 inwards = (field.center() - pos).normalized();
    const Vec2 across{gust * clamped(1.6f * sin(age * tau / 8), -1, 1), 0};
    return (across + inwards * pull - inwards.perpendicular() * swirl) * clamped(age, 0, 1);
}

float Stage::water(float age) const { return field.h - 50 - tide * (1 - cos(std::max(age, 0.0f) * tau / 13)) / 2; }

const Stage& stage_of(const Catalog& assets, int index) {
    return assets.data<Stage>(std::string("stages/") + stage_names.at(index));
}

std::vector<Prop> build(Tick& t, const Stage& stage, Joints& joints) {
    std::vector<Prop> props;
    for (const Vec2 side : {Vec2{-field.w, 0}, Vec2{field.w, 0}, Vec2{0, -field.h}, Vec2{0, field.h}})
        props.push_back({.body = RigidBody::wall(field.moved(side))});
    for (Piece piece : stage.pieces) {
        for (int copy = 0; copy < piece.count; ++copy, piece.at += piece.step, piece.angle += piece.turn) {
            props.push_back(prop_of(t, piece));
            if (!piece.mirror) continue;
            Piece twin = piece;
            twin.at = mirrored(piece.at);
            twin.angle = -piece.angle;
            twin.vel = -piece.vel;  // so that two in orbit go round the same way
            if (piece.rope) twin.rope = mirrored(*piece.rope);
            props.push_back(prop_of(t, twin));
        }
    }
    for (Prop& prop : props) {
        if (!prop.rope) continue;
        joints.distance({}, prop.body, *prop.rope, prop.body.pos, {.limits = {0, distance(*prop.rope, prop.body.pos)}});
    }
    return props;
}

}  // namespace conkers
