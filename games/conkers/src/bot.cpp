#include "bot.hpp"

namespace conkers {
namespace {

struct Temper {
    float alertness;
    float error;  ///< The most by which it points wrong.
    float eagerness;
};

constexpr std::array<Temper, 3> tempers{{{0.07f, 65_deg, 0.2f}, {0.11f, 42_deg, 0.3f}, {0.2f, 20_deg, 0.6f}}};

// Away from thorns, flying things and wasps, as seen from where it is drifting to.
Vec2 fear(const Brawl& brawl, const Balloon& me, const Colliders& scenery) {
    const Vec2 soon = field.clamp(me.body.pos + me.body.vel * (0.8f / std::max(me.body.drag, 1.2f)));
    Vec2 away{};
    for (const BodyHit& thorn : scenery.nearest(2, soon, 110, {.mask = layers::sharp}))
        away += (me.body.pos - thorn.point).normalized() * (3.2f - thorn.distance / 35);
    for (const Prop& prop : brawl.props) {
        const Vec2 from = me.body.pos - prop.body.pos - prop.body.vel * 0.2f;
        if (prop.hot && from.length() < 100) away += from.normalized() * 1.5f;
    }
    const Vec2 inwards = field.center() - soon;
    return away + inwards.normalized() * clamped((inwards.length() - brawl.room() + 90) / 30, 0, 3);
}

}  // namespace

float alertness(Skill skill) { return tempers.at(static_cast<int>(skill)).alertness; }

Controls decide(const Brawl& brawl, const Balloon& me, const Colliders& scenery, Rng& rng) {
    const Temper& temper = tempers.at(static_cast<int>(me.skill));
    std::optional<Vec2> nearest;
    for (const Balloon& rival : brawl.balloons) {
        const Vec2 to = rival.body.pos - me.body.pos;
        if (&rival != &me && rival.alive() && (!nearest || to.length() < nearest->length())) nearest = to;
    }
    if (!me.alive() || !nearest) return {};

    const float gap = nearest->length();
    const Vec2 towards = nearest->normalized();
    const Vec2 away = fear(brawl, me, scenery);
    const bool blocked = scenery.ray(me.body.pos, me.body.pos + *nearest, {.mask = layers::solid}).has_value();
    const bool has_shot = me.power() == 1 && gap < longest_throw && !blocked && away.length() < 1.5f;
    if ((has_shot && rng.chance(temper.eagerness)) || me.whirled > longest_whirl - 0.5f)
        return {towards.rotated(rng.range(-temper.error, temper.error)), false};

    // It circles its rival, and changes direction every few seconds.
    const float side = sin(brawl.age * 0.9f + static_cast<float>(me.seat) * 2.4f) < 0 ? -1 : 1;
    const Vec2 chase = towards * clamped((gap - (me.whirled > 0 ? 170.0f : 240.0f)) / 60, -1, 1);
    const Vec2 circle = towards.perpendicular() * (side * (blocked ? 1.2f : 0.7f));
    const Vec2 middle = (field.center() - me.body.pos) / 900;
    return {(chase + circle + middle + away).limited(1), me.whirled > 0 || (gap < 380 && rng.chance(temper.eagerness))};
}

}  // namespace conkers
