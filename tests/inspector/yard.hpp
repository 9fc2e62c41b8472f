#pragma once

#include <rondo/sim.hpp>

namespace test {

using namespace rondo;

enum class Mood : std::uint8_t { calm, cross, asleep };

struct Crate {
    Body body{};
    int weight = 0;
};

struct Purse {
    int coins = 0;
};

/// A game with one of each kind of field, and no line of code for the inspector.
struct Yard {
    int lives = 3;
    float speed = 1.5f;
    bool ghost = false;
    Mood mood = Mood::calm;
    std::string name = "Ann";
    Color sky = rgb(0x204060);
    Duration fuse = 2_s;
    std::optional<int> target{};
    Pool<Crate> crates{};
    std::vector<int> scores{};
    Body ball{.pos = {1000, 1000}, .radius = 10};
    TileGrid walls = TileGrid::from_text({"#./-"}, 16, {960, 1040});
    int presses = 0;
    int held = 0;
    Vec2 pointer{};

    void load(Tick& t) {
        t.shared<Purse>().coins = 7;
        scores.resize(25'000);
        crates.add({Body::wall({900, 980, 20, 20}), 11});
        const Id<Crate> gone = crates.add({Body::wall({940, 980, 22, 22}), 22});
        crates.add({Body::wall({1080, 980, 24, 24}), 33});
        crates.remove(gone);
    }
    void update(Tick& t) {
        presses += t.input.pressed("fire") ? 1 : 0;
        held += t.input.down("fire") ? 1 : 0;
        pointer = t.input.pointer.pos;
        ball.vel = t.input.axis("move") * 60;
        ball.move(t);
    }
    void draw(Canvas& c) const {
        c.background(sky);
        c.camera({.center = {1000, 1000}, .zoom = 2});
        c.circle(ball.at(c), 8);
    }
};

}  // namespace test
