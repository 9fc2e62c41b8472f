#include "lantern/works.hpp"

#include <cmath>

#include "lantern/look.hpp"

namespace lantern {
namespace {

constexpr float for_good = 1e9f;  // seconds

void run_lift(Tick& t, Lift& lift) {
    lift.phase = wrap_angle(lift.phase + tau * t.dt / lift.period);
    lift.body.move_to(t, mix(lift.from, lift.to, (1 - math::cos(lift.phase)) / 2));
}

void run_gate(Tick& t, Gate& gate, const Hero& hero) {
    const bool lit = t.shared<Journey>().flame != Flame::none;
    if (gate.by_flame && lit && distance(hero.body.pos, gate.body.pos) < 48) gate.open_for = for_good;

    const float before = gate.open_for;
    gate.open_for = approach(before, 0, t.dt);
    if (before < 60 && std::floor(before * 3) != std::floor(gate.open_for * 3)) t.play("sfx/tick");

    const bool in_the_way = gate.raised > 0.5f && hero.body.bounds().overlaps(gate.body.bounds());
    const float goal = gate.open_for > 0 || in_the_way ? 1 : 0;
    if (std::abs(goal - gate.raised) == 1) t.play("sfx/gate");
    gate.raised = approach(gate.raised, goal, 3 * t.dt);
    gate.body.sensor = gate.raised > 0.5f;
}

void run_bell(Tick& t, Bell& bell, std::vector<Gate>& gates, const Hero& hero) {
    bell.swing = approach(bell.swing, 0, 0.7f * t.dt);
    if (!hero.body.bounds().overlaps(bell.area)) return;
    if (bell.swing == 0) {
        bell.swing = 1;
        t.play("sfx/bell");
    }
    for (Gate& gate : gates) {
        if (gate.id == bell.gate.id) gate.open_for = bell.seconds > 0 ? bell.seconds : for_good;
    }
}

}  // namespace

Works Works::of(const TileMap& map, std::string_view layer) {
    Works works;
    for (const MapObject& object : map.layer(layer).objects) {
        const MapProperties& its = object.properties;
        if (object.type == "Lift") {
            Body body = object.body(BodyKind::kinematic);
            body.one_way = true;
            works.lifts.push_back(
                {body, object.pos, map.object(its.get<MapLink>("to").id).pos, its.get("period", 5.0f)});
        } else if (object.type == "Gate") {
            works.gates.push_back({Body::wall(object.bounds()), object.id, its.get("by_flame", false)});
        } else if (object.type == "Bell") {
            works.bells.push_back({object.bounds(), its.get<MapLink>("gate"), its.get("seconds", 0.0f)});
        }
    }
    return works;
}

void Works::update(Tick& t, const Hero& hero) {
    for (Lift& lift : lifts) run_lift(t, lift);
    for (Bell& bell : bells) run_bell(t, bell, gates, hero);
    for (Gate& gate : gates) run_gate(t, gate, hero);
}

void Works::draw(Canvas& c, bool golden) const {
    const auto scope = c.scope();
    c.layer(golden ? layers::golden : 0);
    const int metal = golden ? 1 : 0;
    for (const Lift& lift : lifts) {
        const int links = static_cast<int>(distance(lift.from, lift.to) / 6);
        for (int i = 0; i <= links && links > 0; ++i) {
            const Vec2 link = mix(lift.from, lift.to, static_cast<float>(i) / static_cast<float>(links));
            c.sprite("dot", link, {.tint = (golden ? gold : mist).faded(0.4f)});
        }
        c.sprite(c.assets.frame("lift", metal), lift.body.bounds(c).at({0.5f, 0}), {.origin = {0.5f, 0}});
    }
    for (const Gate& gate : gates) {
        const float hidden = std::round(gate.raised * 42);
        c.sprite(c.assets.frame("gate", metal), gate.body.bounds().at({0.5f, 0}),
                 {.origin = {0.5f, 0}, .source = Rect{0, hidden, 12, 48 - hidden}});
    }
    for (const Bell& bell : bells) {
        const float angle = 0.6f * bell.swing * math::sin(bell.swing * 18);
        c.sprite(c.assets.frame("bell", metal), bell.area.at({0.5f, 0}), {.angle = angle, .origin = {0.5f, 0}});
        if (golden) draw_glow(c, bell.area.center(), 60);
    }
}

float Works::time_left() const {
    for (const Bell& bell : bells) {
        for (const Gate& gate : gates) {
            if (gate.id == bell.gate.id && bell.seconds > 0 && gate.open_for > 0) return gate.open_for / bell.seconds;
        }
    }
    return 0;
}

}  // namespace lantern
