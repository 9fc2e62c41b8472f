#include "brawl.hpp"

#include <algorithm>

#include "bot.hpp"
#include "look.hpp"

namespace conkers {

void Brawl::start(Tick& t, std::vector<int> seats, Skill skill) {
    const Stage& place = stage_of(t.assets, stage);
    contacts = Contacts{{.gravity = {0, place.gravity}}};
    props = build(t, place, joints);
    t.rng.shuffle(seats);
    for (const int seat : seats) {
        const Vec2 spot = place.starts.at(balloons.size() / 2);
        const Vec2 pos = balloons.size() % 2 == 0 ? spot : mirrored(spot);
        RigidBody rubber{.pos = pos, .radius = balloon_radius, .layer = layers::balloon, .density = 0.0087f};
        rubber.restitution = 0.55f;
        rubber.friction = 0.1f;
        rubber.gravity_scale = 0;
        RigidBody nut{.pos = pos + Vec2{0, 60}, .radius = conker_radius, .layer = layers::conker, .density = 0.007f};
        nut.restitution = 0.6f;
        nut.friction = 0.1f;
        const JointId string = joints.distance(rubber, nut, rubber.pos, nut.pos, {.limits = {0, 70}});
        balloons.push_back({.body = rubber, .seat = seat, .skill = skill, .string = string, .aim = field.center()});
        balloons.back().safe = t.after(1_s * (2 - age));  // so that those in the middle can get clear
        balloons.back().facing = (field.center() - pos).normalized();
        conkers.push_back({nut});
    }
}

int Brawl::left() const { return static_cast<int>(std::ranges::count_if(balloons, &Balloon::alive)); }

void Brawl::step(Tick& t) {
    const Stage& place = stage_of(t.assets, stage);
    age += t.dt;
    if (age < 0) return;
    control(t, place);
    for (Prop& prop : props) {
        if (prop.drops.fired(t)) {
            prop.body.kind = BodyKind::dynamic;
            sound(t, "crack", prop.body.pos);
        }
        if (prop.spin != 0) prop.body.steer_to(t, prop.body.pos, prop.body.angle + prop.spin * t.dt);
        prop.hot = prop.body.kind == BodyKind::dynamic && prop.body.vel.length() > 320;
        weather(t, place, prop.body);
    }
    collide(t, contacts.step(t, balloons, conkers, props, joints));
    frame(t);
}

void Brawl::control(Tick& t, const Stage& place) {
    const Colliders scenery{props};
    for (std::size_t i = 0; i < balloons.size(); ++i) {
        Balloon& balloon = balloons[i];
        RigidBody& conker = conkers[i].body;
        if (balloon.person) {
            const auto& input = t.input.player(balloon.seat);
            balloon.controls = {input.axis("move"), input.down("fire")};
        } else if (t.rng.chance(alertness(balloon.skill))) {
            balloon.controls = decide(*this, balloon, scenery, t.rng);
        }
        balloon.fly(t, place);
        if (!balloon.alive()) {
            if (conker.pos.y > 2 * field.h) conker.kind = BodyKind::fixed;
            haunt(t, balloon);
            continue;
        }
        balloon.take_aim(balloons);
        if (balloon.swing(t, place, conker, joints[balloon.string].limits))
            sound(t, "throw", conker.pos, 1, conker.vel.length() / 800);
        if (balloon.whirled > 0 && (t.tick + i * 4) % 15 == 0)
            sound(t, "whirl", conker.pos, balloon.person ? 1 : 0.5f, 0.7f + balloon.power() / 2);
        // A string cannot bend round a corner, so a conker that is caught behind one slips through.
        const bool caught = scenery.ray(balloon.body.pos, conker.pos).has_value();
        conker.mask = caught && balloon.flying.done(t) ? 0 : layers::all;
        conkers[i].hot = conker.mask != 0 && conker.vel.length() > 420;
        weather(t, place, balloon.body);
        weather(t, place, conker);
        const Vec2 inwards = field.center() - balloon.body.pos;
        if (inwards.length() > room()) hurt(t, balloon, inwards.normalized(), 380);
    }
}

// A ghost stays in the picture, and can blow the living about.
void Brawl::haunt(Tick& t, Balloon& ghost) {
    const Rect picture = Rect::around(camera.get().center, field.size() / camera.get().zoom).grown(-balloon_radius);
    if (const Vec2 inside = picture.clamp(ghost.body.pos); inside != ghost.body.pos) ghost.body.place(inside);
    if (!ghost.person || !ghost.controls.hold || !ghost.safe.done(t) || !ghost.resting.done(t)) return;
    ghost.resting = t.after(2_s);
    sound(t, "puff", ghost.body.pos);
    bits.emit(t, ghost.body.pos, {.count = 28, .life = 350_ms, .speed = 420, .variety = 0.15f, .drag = 2, .size = 12});
    for (Balloon& other : balloons) {
        const Vec2 to = other.body.pos - ghost.body.pos;
        if (other.alive() && to.length() < 120) other.body.vel += to.normalized() * 380;
    }
}

void Brawl::weather(Tick& t, const Stage& place, RigidBody& body) const {
    if (body.kind != BodyKind::dynamic) return;
    body.vel += place.wind(body.pos, age) * t.dt;
    const float depth = body.pos.y - place.water(age);
    if (place.tide == 0 || depth < 0) return;
    if (body.vel.y > 200 && depth < body.vel.y * t.dt) sound(t, "splash", body.pos);
    body.vel -= (Vec2{0, std::min(depth * 70, 2200.0f)} + body.vel * 3) * t.dt;
}

void Brawl::collide(Tick& t, const ContactView& hits) {
    const auto kick = [&](RigidBody& body, Prop& prop, Vec2 normal) {
        if (prop.kick == 0) return;
        body.vel += normal * std::max(prop.kick - dot(body.vel, normal), 0.0f);
        if (prop.kicked.done(t)) sound(t, "boing", prop.body.pos, 1, 1.4f - prop.body.pos.y / 900);
        prop.kicked = t.after(150_ms);
    };
    hits.struck<Balloon, Conker>([&](Balloon& balloon, Conker& conker, auto hit) {
        if (conker.hot && hit.speed > 100) hurt(t, balloon, hit.normal, 520);
    });
    hits.each<Balloon, Prop>([&](Balloon& balloon, Prop& prop, auto hit) {
        if (prop.hot || (prop.body.layer & layers::sharp) != 0) hurt(t, balloon, hit.normal, 420);
        kick(balloon.body, prop, hit.normal);
    });
    hits.struck<Balloon, Balloon>([&](Balloon&, Balloon&, auto hit) {
        if (hit.speed > 120) sound(t, "squeak", hit.point, 0.4f, 0.7f);
    });
    hits.struck<Conker, Conker>([&](Conker& a, Conker& b, auto hit) {
        if (!a.hot && !b.hot) return;
        sound(t, "clack", hit.point);
        bits.emit(t, hit.point, {.count = 8, .life = 250_ms, .speed = 260, .size = 6, .color = palette::gold});
    });
    hits.struck<Conker, Prop>([&](Conker& conker, Prop& prop, auto hit) {
        if (conker.hot) sound(t, "thud", hit.point, std::min(hit.speed / 700, 1.0f), 1.3f);
        if (conker.hot && !prop.drops.done(t)) prop.drops = t.after(20_ms);
        kick(conker.body, prop, hit.normal);
    });
    hits.struck<Prop, Prop>([&](Prop& a, Prop& b, auto hit) {
        if (hit.speed > 150) sound(t, "thud", hit.point, std::min(hit.speed / 700, 1.0f), 0.8f);
        if (a.body.kind == BodyKind::dynamic) kick(a.body, b, hit.normal);
        if (b.body.kind == BodyKind::dynamic) kick(b.body, a, -hit.normal);
    });
    // Those who have just popped let go of their conkers.
    for (std::size_t i = 0; i < balloons.size(); ++i) {
        if (balloons[i].alive() || !joints.remove(balloons[i].string)) continue;
        balloons[i].body.mask = conkers[i].body.mask = 0;
        conkers[i].body.gravity_scale = 1;
        conkers[i].hot = false;
    }
}

void Brawl::hurt(Tick& t, Balloon& balloon, Vec2 away, float speed) {
    if (!balloon.alive() || !balloon.safe.done(t) || left() == 1) return;
    const Vec2 pos = balloon.body.pos;
    const bool pops = --balloon.lives == 0;
    balloon.body.vel = away * speed;
    balloon.body.spin = away.x < 0 ? -15 : 15;
    balloon.whirled = 0;
    balloon.dazed = t.after(400_ms);
    balloon.safe = t.after(1400_ms);
    if (pops) last_pop = pos;
    if (balloon.person) t.rumble(pops ? 1 : 0.5f, 200_ms, balloon.seat);
    shake = t.tween(pops ? 9.0f : 4.0f, 0.0f, 300_ms);
    sound(t, pops ? "pop" : "bonk", pos);
    sound(t, pops ? "deflate" : "squeak", pos, 1, 0.85f + 0.06f * static_cast<float>(balloon.seat));
    const Color color = animals.at(balloon.seat).color;
    bits.emit(t, pos, {.count = pops ? 40 : 10, .life = 700_ms, .speed = 420, .drag = 4, .size = 11, .color = color});
    bits.emit(t, pos - away * balloon_radius, {.sprite = "star", .count = 1, .life = 220_ms, .speed = 0, .size = 0.6f});
}

// Closes in on those who are left, and at the end on the last blow.
void Brawl::frame(Tick& t) {
    const bool over = left() == 1;
    Vec2 low = over ? last_pop : field.max();
    Vec2 high = over ? last_pop : field.min();
    for (const Balloon& balloon : balloons) {
        if (!balloon.alive()) continue;
        low = {std::min(low.x, balloon.body.pos.x), std::min(low.y, balloon.body.pos.y)};
        high = {std::max(high.x, balloon.body.pos.x), std::max(high.y, balloon.body.pos.y)};
    }
    const Vec2 need = high - low + (over ? Vec2{200, 160} : Vec2{520, 340});
    const float zoom = clamped(std::min(field.w / need.x, field.h / need.y), 1, over ? 2 : 1.35f);
    Camera next = mix(camera.get(), Camera{.center = (low + high) / 2, .zoom = zoom}, over ? 0.12f : 0.03f);
    next.center = Rect::around(field.center(), field.size() * (1 - 1 / next.zoom)).clamp(next.center);
    camera.set(t, next);
}

void Brawl::sound(Tick& t, HashedName name, Vec2 pos, float gain, float pitch) const {
    t.play(name,
           {.gain = gain * volume, .pitch = pitch, .pan = clamped(pos.x / field.w - 0.5f, -0.5f, 0.5f), .cap = 4});
}

}  // namespace conkers
