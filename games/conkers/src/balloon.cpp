#include "balloon.hpp"

namespace conkers {

void Balloon::fly(Tick& t, const Stage& stage) {
    if (!alive() && !safe.done(t)) {  // the air rushes out
        body.spin = clamped(body.spin + t.rng.range(-6, 6), -16, 16);
        body.vel = mix(body.vel, direction(body.angle - 90_deg) * 620, 0.15f);
        return;
    }
    body.drag = stage.drag;
    if (!dazed.done(t)) return;
    body.vel += controls.stick * (stage.thrust * (whirled > 0 ? 0.7f : 1) * t.dt);
    body.spin += (wrap_angle(controls.stick.x * 0.35f - body.angle) * 90 - body.spin * 10) * t.dt;
}

void Balloon::take_aim(const std::vector<Balloon>& all) {
    if (controls.stick.length() > 0.3f) facing = controls.stick.normalized();
    aim = body.pos + facing * longest_throw;
    float nearest = longest_throw * 1.4f;
    for (const Balloon& rival : all) {
        const Vec2 to = rival.body.pos - body.pos;
        if (&rival == this || !rival.alive() || to.length() > nearest) continue;
        if (dot(to.normalized(), facing) < cos(25_deg)) continue;
        nearest = to.length();
        // Half of the lead that it needs, so that one who keeps moving can dodge a long throw.
        aim = rival.body.pos + rival.body.vel * (nearest / 1800);
    }
}

bool Balloon::swing(Tick& t, const Stage& stage, RigidBody& conker, JointLimits& length) {
    const Vec2 out = conker.pos - body.pos;
    if (whirled > longest_whirl) {
        dazed = t.after(700_ms);
        body.spin = 12;
    }
    if (!dazed.done(t)) whirled = 0;
    const bool whirls = controls.hold && resting.done(t) && dazed.done(t);
    const bool throws = !whirls && whirled > 0;
    if (throws) {
        conker.vel = (aim - conker.pos).normalized() * mix(470.0f, 900.0f, power());
        length.high = mix(120.0f, longest_throw, power());
        flying = t.after(380_ms);
        resting = t.after(850_ms);
    }
    whirled = whirls ? whirled + t.dt : 0;
    if (whirls) {  // whichever way it is going already, so it bounces off a wall and comes round the other way
        const Vec2 relative = conker.vel - body.vel;
        const Vec2 along = out.normalized().perpendicular() * (cross(out, relative) < 0 ? -1.0f : 1.0f);
        conker.vel += along * clamped(mix(200.0f, 620.0f, power()) - dot(relative, along), 0, 2400 * t.dt);
    }
    const bool reels = flying.done(t);
    if (reels) length.high = std::max(whirls ? 54.0f : 70.0f, std::min(length.high, out.length()) - 430 * t.dt);
    conker.drag = reels && !resting.done(t) ? 5 : 0.4f;
    conker.gravity_scale = reels && !whirls ? 1 : 0;
    body.apply_force({0, -conker.mass() * conker.gravity_scale * stage.gravity});
    return throws;
}

}  // namespace conkers
