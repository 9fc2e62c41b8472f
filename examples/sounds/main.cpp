// Fly a drone round the listener, who is in the middle of the view.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Paused {
    static constexpr bool overlay = true;

    void load(Tick& t) { t.bus("music").low_pass = 600; }
    void destroy(Tick& t) { t.bus("music").low_pass = 0; }

    void update(Tick& t) {
        if (t.input.pressed("pause")) t.pop();
    }
    void draw(Canvas& c) const { c.text({8, 28}, "Paused: the motor holds still, and the music is muffled"); }
};

struct Flight {
    Body drone{.pos = {200, 180}, .radius = 8};
    VoiceId motor;
    Timer reload;

    void load(Tick& t) {
        t.play_music("music/theme", {.gain = 0.6f, .fade = 1_s});
        t.bus("music") = {.duck_under = "chimes", .fade = 200_ms};
        t.bus("effects").reverb = 0.3f;
        motor = t.play_loop("motor", {.gain = 0.3f});
    }

    void update(Tick& t) {
        drone.vel = approach(drone.vel, t.input.axis("move") * 300, 600 * t.dt);
        drone.move(t);
        t.voice(motor).position = drone.pos;
        t.voice(motor).pitch = 1 + drone.vel.length() / 300;

        if (t.input.down("fire") && reload.done(t)) {
            t.play("zap", {.pitch = t.rng.range(0.9f, 1.1f), .position = drone.pos});
            reload = t.after(100_ms);
        }
        if (t.input.pressed("confirm")) t.play("chime", {.bus = "chimes", .priority = 1, .cap = 1});
        if (t.input.pressed("pause")) t.push(Paused{});
    }

    void draw(Canvas& c) const {
        c.circle(c.view.center(), 3);
        c.circle(drone.at(c), drone.radius);
        c.text({8, 8}, "WASD flies, Space fires, Enter chimes, Escape pauses");
    }
};

int main(int argc, char** argv) {
    return run<Flight, Paused>(argc, argv, {.title = "Sounds", .size = {640, 360}});
}
