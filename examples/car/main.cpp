// Wheel joints and a chain: drive over the hills with left and right.
#include <rondo/rondo.hpp>
using namespace rondo;

constexpr std::array<Vec2, 8> silhouette{
    {{-38, 8}, {-38, -6}, {-24, -8}, {-16, -22}, {8, -22}, {18, -8}, {38, -4}, {38, 8}}};

std::vector<Vec2> make_hills() {
    std::vector<Vec2> points{{-200, -200}};
    for (int i = -10; i <= 300; ++i) {
        const float x = 20 * float(i);
        const float height = clamped(x / 12, 0, 45);
        points.push_back({x, height * (math::sin(x / 130) + 0.35f * math::sin(x / 53))});
    }
    points.push_back({6000, -200});
    return points;
}

struct Drive {
    std::vector<Vec2> hills = make_hills();
    RigidBody ground{.kind = BodyKind::fixed, .shape = RigidShape::chain(hills), .friction = 1};
    RigidBody chassis{.pos = {0, -30}, .shape = RigidShape::polygon(silhouette)};
    std::array<RigidBody, 2> wheels{{{.pos = {-25, -14}, .radius = 11, .friction = 1.5f},  //
                                     {.pos = {25, -14}, .radius = 11, .friction = 1.5f}}};
    std::vector<RigidBody> rocks;
    Joints joints;
    std::array<JointId, 2> axles{};
    Contacts contacts{{.gravity = {0, 700}}};

    void load(Tick& t) {
        for (int i = 0; i < 2; ++i)
            axles[i] = joints.wheel(chassis, wheels[i], {0, 1}, {.limits = {-8, 6}, .spring = {5, 0.8f}});
        const RigidShape rock = RigidShape::polygon({{-3, 1.8f}, {-1.2f, -2.4f}, {2.4f, -1.8f}, {3, 1.8f}}, 1);
        for (int i = 0; i < 40; ++i) rocks.push_back({.pos = {t.rng.range(300, 5900), -80}, .shape = rock});
    }

    void update(Tick& t) {
        const float pedal = t.input.axis("move").x;
        for (const JointId axle : axles)
            joints[axle].motor = {.speed = 22 * pedal, .force = pedal == 0 ? 15'000.0f : 90'000.0f};
        // A car on its roof can rock itself back.
        if (std::fabs(chassis.angle) > 1.5f) chassis.apply_torque(-500'000 * pedal);
        contacts.step(t, ground, chassis, wheels, rocks, joints);
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x9CCBF0));
        c.camera({.center = chassis.at(c) + Vec2{60, -20}, .zoom = 1.5f});
        std::vector<Vec2> soil = hills;
        soil.insert(soil.end(), {{6400, -200}, {6400, 400}, {-600, 400}, {-600, -200}});
        c.polygon(soil, {.color = rgb(0x4C8C4A)});
        for (const RigidBody& rock : rocks) c.polygon(rock.outlines(c)[0], {.color = rgb(0x606870)});
        {
            const auto moved = c.transform(chassis.at(c), {.angle = chassis.angle_at(c)});
            c.polygon(silhouette, {.color = rgb(0xD8443C)});
        }
        for (const RigidBody& wheel : wheels) {
            const Vec2 spoke = direction(wheel.angle_at(c)) * 7;
            c.circle(wheel.at(c), wheel.radius, {.color = rgb(0x20242C)});
            c.line(wheel.at(c) - spoke, wheel.at(c) + spoke, {.color = colors::white, .width = 2});
        }
        c.hud();
        c.text({8, 8}, "Left, right: drive    {:.0f} m", chassis.pos.x / 20, {.color = rgb(0x20242C)});
    }
};

int main(int argc, char** argv) {
    return run<Drive>(argc, argv, {.title = "Car", .size = {640, 360}});
}
