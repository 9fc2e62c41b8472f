// Time: timers, tweens and events are values on the scene's clock, so one time scale slows or stops them all.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Explode {};
struct Reset {};

struct Bomb {
    Events<Explode, Reset> events;
    EventId fuse;
    Timer beat;
    int beats = 0;
    Tween<float> swing;
    TweenChain<float> size{30};
    Tween<Color> flash{colors::clear};

    void load(Tick& t) {
        beat = t.every(500_ms);
        swing = t.tween(-40_deg, 40_deg, 1_s, Ease::in_out_sine, {.plays = forever, .yoyo = true});
    }
    void update(Tick& t) {
        if (beat.fired(t)) beats += 1;
        if (t.input.pressed("fire") && !events.cancel(fuse) && size.done(t)) fuse = events.send(t, 2_s, Explode{});
        if (t.input.pressed("confirm")) t.set_time_scale(t.time_scale() == 1 ? 0.25f : 1);
    }
    void on(Tick& t, Explode) {
        t.set_time_scale(0, 150_ms);  // a hit-stop, through which the flash goes on
        flash = t.tween(colors::white, colors::white.faded(0), 400_ms, Ease::out_quad, {.clock = Clock::unscaled});
        size = t.tween(30, 80, 150_ms, Ease::out_cubic).then(0, 600_ms, Ease::in_back);
        events.send(t, 1_s, Reset{});
    }
    void on(Tick& t, Reset) { size = t.tween(0, 30, 600_ms, Ease::out_elastic); }

    void draw(Canvas& c) const {
        const Vec2 hook{320, 30};
        const Vec2 bomb = hook + direction(90_deg + swing.at(c)) * 190;
        c.line(hook, bomb, {.color = rgb(0x6B7394), .width = 2});
        c.circle(hook, 5, {rgb(0x6B7394)});
        c.circle(bomb, size.at(c), {events.pending(fuse) ? rgb(0xFF6B4A) : rgb(0x5CC8FF)});

        c.text({12, 10}, "Beat {}", beats);
        c.rect({12, 34, 70 * beat.progress(c), 4}, {.color = rgb(0xFFD166), .corner = 2});
        c.text({320, 325}, "Space: light or cut the fuse    Enter: slow motion",
               {.color = rgb(0xA9B1CC), .align = TextAlign::center});
        c.rect(c.view, {flash.at(c)});
    }
};

int main(int argc, char** argv) {
    return run<Bomb>(argc, argv, {.title = "Timers", .tick_rate = 60, .max_frame_time = 250_ms});
}
