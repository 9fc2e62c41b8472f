#include "look.hpp"

#include <algorithm>
#include <cmath>

namespace conkers {
namespace {

// An upright view is too narrow for the whole stage, so it follows its own player, unless it has several.
Camera camera_for(const Canvas& c, const Brawl& brawl) {
    Camera camera = brawl.camera.at(c);
    const bool shared = c.roster().online() ? c.match().players.size() > 1
                                            : std::ranges::count_if(brawl.balloons, &Balloon::person) > 1;
    if (c.view.h > c.view.w && !shared) {
        const auto me = std::ranges::find(brawl.balloons, c.local_player(), &Balloon::seat);
        if (me != brawl.balloons.end() && me->person)
            camera.center = mix(me->body.at(c), camera.center, clamped((camera.zoom - 1.35f) * 2, 0, 1));
        camera = {.center = {clamped(camera.center.x, 300, field.w - 300), field.center().y}, .zoom = 1.6f};
    }
    if (c.shared<Comfort>().shake) camera.center += direction(c.time().seconds() * 70) * brawl.shake.at(c);
    return camera;
}

void draw_prop(Canvas& c, const Prop& prop) {
    if (prop.look == AssetId{}) return;
    Vec2 pos = prop.body.at(c);
    if (!prop.drops.done(c) && prop.drops.remaining(c) < 1_s) pos.x += 2.5f * sin(c.time().seconds() * 60);
    if (prop.rope) c.line(*prop.rope, pos, {.color = palette::ink, .width = 3});
    if (prop.hot) c.line(pos, pos - prop.body.vel * 0.08f, {.color = palette::gold.faded(0.6f), .width = prop.size.x});
    const float swell = 1.25f - prop.kicked.progress(c) / 4;
    const auto turned = c.transform(pos, {.angle = prop.body.angle_at(c), .scale = swell});
    // A long piece repeats its picture. Spikes reach past the body, so that a graze is forgiven.
    const auto picture = Vec2(c.assets.sprite_size(prop.look));
    const float tiles = std::max(std::round(prop.size.x / prop.size.y * picture.y / picture.x), 1.0f);
    const Vec2 tile{prop.size.x / tiles, prop.size.y};
    const Vec2 spare = Vec2{1, 1} * ((prop.body.layer & layers::sharp) != 0 ? 12 + tile.y / 8 : 1);
    for (int i = 0; i < static_cast<int>(tiles); ++i) {
        const Vec2 along{(static_cast<float>(i) + 0.5f) * tile.x - prop.size.x / 2, 0};
        c.sprite(prop.look, prop.arm + along, {.size = tile + spare});
    }
}

void draw_conker(Canvas& c, const Balloon& owner, const Conker& conker) {
    const Color color = animals.at(owner.seat).color;
    const Vec2 pos = conker.body.at(c);
    if (owner.alive()) {
        const Vec2 knot = owner.body.at(c);
        c.line(knot, pos, {.color = palette::ink, .width = 4});
        c.line(knot, pos, {.color = color, .width = 2});
    }
    if (conker.hot) {
        for (const float tail : {0.02f, 0.045f, 0.07f})
            c.line(pos, pos - conker.body.vel * tail, {.color = color.faded(0.45f), .width = 28 - tail * 280});
        c.circle(pos, conker_radius + 6, {.color = palette::cream});
    }
    c.circle(pos, conker_radius + 3, {.color = color.faded(owner.alive() ? 1 : 0)});
    c.sprite("conker", pos, {.angle = conker.body.angle_at(c), .scale = conker_radius / 44});
}

void draw_balloon(Canvas& c, const Balloon& balloon, float age) {
    const Vec2 pos = balloon.body.at(c);
    const Color color = animals.at(balloon.seat).color;
    const bool safe = !balloon.safe.done(c);
    Pose pose{.angle = balloon.body.angle_at(c), .gaze = (balloon.aim - balloon.body.pos).normalized()};
    if (!balloon.alive()) {
        pose.dazed = safe;
        pose.scale = safe ? 1.1f - balloon.safe.progress(c) : 0.6f + 0.2f * balloon.resting.progress(c);
        pose.alpha = safe ? 1 : 0.45f;
        if (safe || balloon.person) draw_animal(c, balloon.seat, pos, pose);
        return;
    }
    const bool mine = balloon.person && (!c.roster().online() || c.local_player() == balloon.seat);
    if (mine && balloon.whirled > 0) {
        const auto turned = c.transform(pos, {.angle = pose.gaze.angle()});
        c.sprite("arrow", {70 + 22 * balloon.power(), 0}, {.scale = 0.15f + balloon.power() / 4, .tint = color});
    }
    pose.dazed = !balloon.dazed.done(c);
    pose.plasters = full_lives - balloon.lives;
    if (safe) pose.scale += 0.3f * sin(balloon.safe.progress(c) * 30) * (1 - balloon.dazed.progress(c));
    pose.angle += std::max(balloon.whirled - longest_whirl + 1, 0.0f) * 0.5f * sin(c.time().seconds() * 22);
    if (safe) c.circle(pos, 33, {.color = palette::cream.faded(1 - balloon.safe.progress(c) / 2), .outline = 2.5f});
    draw_animal(c, balloon.seat, pos, pose);
    for (int life = 0; life < balloon.lives; ++life)
        c.sprite("heart", pos + Vec2{6.5f * static_cast<float>(2 * life + 1 - balloon.lives), -46}, {.scale = 0.22f});
    if (!mine) return;
    if (age < 0) c.circle(pos, 58 + 5 * sin(c.time().seconds() * 9), {.color = color, .outline = 5});
    c.sprite("pin", pos - Vec2{0, 68}, {.scale = 0.25f});
    const TextOptions tag{.size = 17, .color = palette::ink, .align = TextAlign::center, .anchor = TextAnchor::middle};
    c.text(pos - Vec2{0, 71}, tag, "{}", balloon.seat + 1);
}

void draw_weather(Canvas& c, const Brawl& brawl, const Stage& stage) {
    const float time = c.time().seconds();
    for (int i = 0; i < 48; ++i) {
        const float n = static_cast<float>(i);
        const float phase = std::fmod(time * 0.9f + n * 0.37f, 1.0f);
        const Vec2 spot = field.at({std::fmod(n * 0.755f, 1.0f), std::fmod(n * 0.57f, 1.0f)});
        const Vec2 wind = stage.wind(spot, brawl.age);
        const Color streak = colors::white.faded(sin(phase * pi) * std::min(wind.length() / 500, 0.7f));
        c.line(spot + wind * (phase * 0.3f), spot + wind * (phase * 0.3f + 0.09f), {.color = streak, .width = 2.5f});
    }
    if (stage.tide > 0) {
        const float level = stage.water(brawl.age);
        std::vector<Vec2> sea{{1000, 600}, {-40, 600}};
        for (int x = -40; x <= 1000; x += 20)
            sea.push_back({static_cast<float>(x), level + 4 * sin(static_cast<float>(x) / 30 + time * 3)});
        c.polygon(sea, {.color = rgb(0x1668B8).faded(0.6f)});
    }
    if (brawl.age < brawl.wasps_at) return;
    c.circle(field.center(), brawl.room() + 700, {.color = rgb(0x501018).faded(0.45f), .outline = 700});
    for (int i = 0; i < 90; ++i) {
        const float n = static_cast<float>(i);
        const float angle = n * 2.4f + time * 0.5f;
        const Vec2 pos = field.center() + direction(angle) * (brawl.room() + 12 + n * n / 90 + 6 * sin(time * 9 + n));
        c.sprite("wasp", pos, {.angle = angle + 90_deg, .scale = 0.4f});
    }
}

}  // namespace

void draw_animal(Canvas& c, int seat, Vec2 pos, const Pose& pose) {
    const Color ink = palette::ink.faded(pose.alpha);
    const Color white = colors::white.faded(pose.alpha);
    const auto turned = c.transform(pos, {.angle = pose.angle, .scale = pose.scale});
    c.sprite(std::string("animals/") + animals.at(seat).name, {}, {.scale = balloon_radius / 80, .tint = white});
    for (const Vec2 eye : {Vec2{-7.5f, -3}, Vec2{7.5f, -3}}) {
        if (pose.dazed) {
            for (const Vec2 arm : {Vec2{4, 4}, Vec2{4, -4}})
                c.line(eye - arm, eye + arm, {.color = ink, .width = 2.5f});
            continue;
        }
        c.circle(eye, 6.6f, {.color = ink});
        c.circle(eye, 5.6f, {.color = white});
        c.circle(eye + pose.gaze.rotated(-pose.angle) * 2.4f, 3, {.color = ink});
    }
    if (pose.plasters > 0) c.sprite("plaster", {9, -15}, {.angle = 0.5f, .scale = 0.25f});
    if (pose.plasters > 1) c.sprite("plaster", {-14, 9}, {.angle = 1, .scale = 0.25f});
}

void draw_brawl(Canvas& c, const Brawl& brawl) {
    const Stage& stage = stage_of(c.assets, brawl.stage);
    c.background(palette::ink);
    c.camera(camera_for(c, brawl));
    {
        const auto inside = c.clip(field);
        c.sprite(std::string("backdrops/") + stage_names.at(brawl.stage), field.center(), {.size = field.size()});
        for (const Prop& prop : brawl.props) draw_prop(c, prop);
        if (stage.dark) c.lighting(mix(colors::white, rgb(0x14121E), clamped(brawl.age + 1, 0, 1)), 0);
        c.layer(1);  // above the dark
        for (std::size_t i = 0; i < brawl.balloons.size(); ++i) draw_conker(c, brawl.balloons[i], brawl.conkers[i]);
        for (const Balloon& balloon : brawl.balloons) {
            draw_balloon(c, balloon, brawl.age);
            if (stage.dark && balloon.alive()) c.light(balloon.body.at(c), 250, {.color = rgb(0xFFE8C0)});
            // One who is out of an upright view peeps in at its edge.
            const Vec2 edge{c.visible().grown(-12).clamp(balloon.body.at(c)).x, balloon.body.at(c).y};
            if (balloon.alive() && distance(edge, balloon.body.at(c)) > 36) draw_animal(c, balloon.seat, edge, {0.5f});
        }
        draw_weather(c, brawl, stage);
        brawl.bits.draw(c);
    }
    c.hud();
}

void caption(Canvas& c, Vec2 pos, const Phrase& words, float size, Color color) {
    const float em = size * hud_scale(c);
    c.text(pos, words,
           {.size = em,
            .color = color,
            .align = TextAlign::center,
            .anchor = TextAnchor::middle,
            .wrap = c.view.w * 0.92f,
            .outline = em / 8,
            .outline_color = palette::ink});
}

}  // namespace conkers
