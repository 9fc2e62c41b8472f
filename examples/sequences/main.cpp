// Sequences: a cutscene is a value, so it pauses, copies and skips with no code of its own.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Castle {  // what the steps act on
    Body hero{.pos = {-20, 222}, .radius = 18};
    Tween<float> gate{110};
    int gold = 5;
};

struct Walk {
    float x = 0;

    bool update(Tick& t, Castle& castle) const {  // true when it is done
        castle.hero.move_to(t, approach(castle.hero.pos, {x, 222}, 140 * t.dt));
        return castle.hero.pos.x == x;
    }
    void finish(Tick&, Castle& castle) const { castle.hero.place({x, 222}); }  // played or skipped
};

struct RaiseGate {
    Duration length = 1_s;  // a step with a length lasts that long

    void start(Tick& t, Castle& castle) const { castle.gate = t.tween(110, 10, length, Ease::in_out_quad); }
    void finish(Tick&, Castle& castle) const { castle.gate = 10; }
};

struct Pay {
    int gold = 0;

    void finish(Tick&, Castle& castle) const { castle.gold -= gold; }
};

struct Arrival {
    Castle castle;
    SequenceOf<Walk, RaiseGate, Pay> cutscene;

    void load(Tick& t) {
        using namespace steps;
        castle = {};
        cutscene = {
            together(Fade{colors::black, colors::clear, 1_s}, Walk{340}),
            Say{"Guard", "Halt! Nobody passes this gate after dark. Nobody with fewer than three coins, that is."},
            branch(Ask{"Pay the guard?", {"Here you are", "Never"}},
                   in_order(Pay{3}, together(RaiseGate{}, in_order(Wait{600_ms}, Walk{680}))),
                   in_order(Say{"Guard", "Then sleep in the woods."}, Walk{-20})),
        };
        cutscene.update(t, castle);
    }
    void update(Tick& t) {
        if (cutscene.done() && t.input.pressed("confirm")) return load(t);
        if (t.input.pressed("back")) cutscene.skip(t, castle);
        cutscene.update(t, castle);
    }
    void draw(Canvas& c) const {
        c.rect({0, 240, 640, 120}, {rgb(0x22382C)});
        c.rect({450, 70, 110, 170}, {rgb(0x4A506B)});
        c.rect({475, 130, 60, 110}, {rgb(0x0E1018)});
        c.rect({475, 130, 60, castle.gate.at(c)}, {rgb(0x8A5A3A)});
        c.circle({420, 222}, 18, {rgb(0xFF7B54)});
        c.circle(castle.hero.at(c), castle.hero.radius, {rgb(0x5CC8FF)});
        c.text({12, 10}, "Gold: {}    {}", castle.gold, cutscene.done() ? "Enter: again" : "Escape: skip");
        cutscene.draw(c, castle);
    }
};

int main(int argc, char** argv) {
    return run<Arrival>(argc, argv, {.title = "Sequences"});
}
