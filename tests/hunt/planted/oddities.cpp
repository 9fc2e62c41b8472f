// Games for the tests of the hunt itself. Their bugs, if they have any, are not hard to get to.
#include <cmath>

#include "planted.hpp"

namespace planted {

struct Knock {};
struct Cellar {};

// Has no bug. Its prize is nine rooms on, and nothing leads to the cellar.
struct Sound {
    enum class Mood { calm, proud };
    int room = 0;
    Mood mood = Mood::calm;
    bool won = false;

    void update(Tick& t) {
        if (t.input.pressed(room % 3 == 0 ? "fire" : "confirm")) room = std::min(room + 1, 9);
        if (t.input.pressed("back")) room = 0;
        if (t.input.pressed("pause")) t.emit(Knock{});
        if (room < 0) t.push(Cellar{});
        won = room == 9;
        mood = won ? Mood::proud : Mood::calm;
    }
    void draw(Canvas& c) const { c.text({8, 8}, "Room {}", room); }
};

struct Stillborn {
    void update(Tick& t) { RONDO_ASSERT(t.tick == 0, "no tick was planned for"); }
};

// Fails at a press that is in most runs, with a number that differs each time. A second bug lies far behind that.
struct Brittle {
    int progress = 0;

    void update(Tick& t) {
        RONDO_ASSERT(!t.input.pressed("back"), "there is no going back at tick {}", t.tick);
        if (t.input.pressed("fire")) progress = progress % 2 == 0 ? progress + 1 : 0;
        if (t.input.pressed("confirm")) progress = progress % 2 == 1 ? progress + 1 : 0;
        RONDO_ASSERT(progress < 30, "it has gone too far");
    }
};

// Only a static counts the presses, and a run has too few for that to show.
struct Forgetful {
    bool tired = false;
    int presses = 0;

    void update(Tick& t) {
        static int ever = 0;
        if (presses >= 3 || !t.input.pressed("fire")) return;
        ++presses;
        tired = ++ever > 40;
    }
};

struct Wobbly {
    float height = 0;

    void update(Tick& t) {
        if (t.input.pressed("fire")) height = std::sin(height + static_cast<float>(t.tick));
    }
};

struct Hoarder {
    std::vector<std::string> heap;

    void update(Tick& t) {
        while (t.input.pressed("fire") && heap.size() != SIZE_MAX) heap.emplace_back(1 << 20, 'x');
    }
};

// Its one field looks random, and only the hint can read from it how many presses have been right.
struct Riddle {
    std::uint64_t scrambled = 0;

    [[nodiscard]] int right() const { return static_cast<int>(scrambled * 0xF1DE83E19937733DU >> 56); }
    void update(Tick& t) {
        int count = right();
        for (int button = 0; button < 3; ++button) {
            if (t.input.pressed(std::array{"fire", "confirm", "back"}[button]))
                count = (count + 1) * (count * 7 % 3 == button);
        }
        scrambled = (std::uint64_t(count) << 56 | t.rng.bits()) * 0x9E3779B97F4A7C15U;
        RONDO_ASSERT(count < 40, "solved");
    }
};

std::optional<int> play_oddity(std::string_view name, Program& program) {
    program.options.handlers = {handle<Knock>([](Knock) { exit_with({"a handler has run"}); })};
    if (name == "sound") return program.play<Sound, Cellar>();
    if (name == "stillborn") return program.play<Stillborn>();
    if (name == "brittle") return program.play<Brittle>();
    if (name == "forgetful") return program.play<Forgetful>();
    if (name == "wobbly") return program.play<Wobbly>();
    if (name == "hoarder") return program.play<Hoarder>();
    if (name == "hinted") {
        program.options.hunt_hint = [](const Simulation& game) -> double { return game.find<Riddle>()->right(); };
    }
    if (name == "hinted" || name == "unhinted") return program.play<Riddle>();
    return {};
}

}  // namespace planted
