// Dodge the hunter. When it has caught you, the last two seconds play again in slow motion.
#include <rondo/rondo.hpp>
using namespace rondo;

struct KillCam {
    Playback film;

    void load(Tick& t) { film = Playback::last(t, 2_s, {.speed = 0.5f}); }
    void update(Tick& t) const {
        if (film.done(t) || t.input.pressed("confirm")) t.pop();
    }
    void draw(Canvas& c) const {
        film.draw(c);
        c.rect({0, 0, 640, 30}, {colors::black});
        c.text({8, 6}, "Replay: {:.1f} s to go", (film.length() - film.position(c)).seconds());
    }
};

struct Chase {
    Body prey{.pos = {480, 180}, .radius = 8};
    Body hunter{.pos = {40, 60}, .radius = 14};

    void resume(Tick& /*t*/) { *this = {}; }
    void update(Tick& t) {
        prey.vel = t.input.axis("move") * 170;
        hunter.vel = (hunter.vel + (prey.pos - hunter.pos).normalized() * (300 * t.dt)).limited(200);
        prey.move_to(t, t.view.clamp(prey.pos + prey.vel * t.dt));
        hunter.move(t);
        if (touching(prey, hunter)) t.push(KillCam{});
    }
    void draw(Canvas& c) const {
        c.circle(prey.at(c), prey.radius, {rgb(0x5CE8FF)});
        c.circle(hunter.at(c), hunter.radius, {rgb(0xFF4D8D)});
    }
};

int main(int argc, char** argv) {
    return run<Chase, KillCam>(argc, argv, {.title = "Kill-cam"});
}
