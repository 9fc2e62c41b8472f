// Input: a game reads named actions, and its options say which keys, buttons and parts of a touch screen drive them.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Skater {
    Body body;
    Color color;
    Timer rest;
};

struct Rink {
    std::array<Skater, 2> skaters{
        {{{.pos = {200, 170}, .radius = 20}, rgb(0x5CC8FF)}, {{.pos = {440, 170}, .radius = 20}, rgb(0xFF7B54)}}};

    void load(Tick& t) const { t.set_local_players(2); }  // so that one gamepad goes to the player without WASD
    void update(Tick& t) {
        for (int player = 0; player < 2; ++player) {
            Skater& skater = skaters[player];
            const Input input = t.input.player(player);  // `t.input` itself is player 0's
            skater.body.vel = approach(skater.body.vel, input.axis("move") * 160, 900 * t.dt);
            if (input.pressed("dash") && skater.rest.done(t)) {
                skater.body.vel = input.axis("move") * 520;
                skater.rest = t.after(1_s);
                t.rumble(0.6f, 120_ms, player);
            }
            skater.body.radius = clamped(skater.body.radius + 2 * t.input.pointer.wheel.y, 12, 40);
            skater.body.move_to(t, t.view.grown(-skater.body.radius).clamp(skater.body.pos + skater.body.vel * t.dt));
        }
    }
    void draw(Canvas& c) const {
        for (int player = 0; player < 2; ++player) {
            const auto& [body, color, rest] = skaters[player];
            const bool on_pad = c.device(player) == InputDevice::gamepad;
            c.circle(body.at(c), body.radius, {.color = color, .outline = 2});
            c.circle(body.at(c), body.radius * rest.progress(c), {color});
            c.text(c.view.at({player == 0 ? 0.25f : 0.75f, 0.04f}), {.color = color, .align = TextAlign::center},
                   "{}: dash", c.control_label("dash", {.player = player, .gamepad = on_pad}));
        }
        c.text({320, 325}, "WASD, arrows or sticks: skate    Wheel: grow",
               {.color = rgb(0xA9B1CC), .align = TextAlign::center});
    }
};

int main(int argc, char** argv) {
    const std::vector<ActionSpec> actions{
        {.name = "move", .axis = {axes::wasd, axes::left_stick}, .player = 0},
        {.name = "move", .axis = {axes::arrows, axes::left_stick}, .player = 1},
        {.name = "dash", .controls = {Keyboard::left_shift, Gamepad::west}, .player = 0},
        {.name = "dash", .controls = {Keyboard::right_shift, Gamepad::west}, .player = 1},
    };
    const std::vector<TouchControl> touch{
        {"move", {0, 0, 0.5f, 1}},                    // a stick, which comes to a finger in the left half
        {"dash", {0.75f, 0.6f, 0.2f, 0.3f}, "Dash"},  // a button
    };
    return run<Rink>(argc, argv, {.title = "Input", .actions = actions, .dead_zone = 0.25f, .touch = touch});
}
