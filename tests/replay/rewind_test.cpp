#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;

struct Ghost {
    Body body;
    Timer life;

    void update(Tick& t) { body.move(t); }
};

struct Note {};

struct Menu {
    static constexpr bool overlay = true;

    void update(Tick& t) {
        if (t.input.pressed("pause")) t.pop();
    }
};

struct Hall {
    static constexpr int rewind_ticks = 100;

    struct Stats {
        int steps = 0;
        Kept<int> rewinds;
    };

    Body hero;
    Entities<Ghost> entities;
    Stats stats;
    Kept<std::vector<int>> depths;
    Kept<int> stride{1};

    void update(Tick& t) {
        hero.vel = {60, 0};
        hero.move(t);
        stats.steps += 1;
        if (stats.steps % 10 == 0) entities.add(Ghost{{.vel = t.rng.direction()}, t.after(1_s)});
        entities.pool<Ghost>().remove_if([&](const Ghost& ghost) { return ghost.life.done(t); });
        t.play("step");
        t.emit(Note{});
        if (t.input.pressed("pause")) t.push(Menu{});
        if (!t.input.down("back")) return;
        t.rewind(*stride);
        t.play("whoosh");
        *stats.rewinds += 1;
        depths->push_back(t.rewindable());
    }

    void draw(Canvas& c) const { c.circle(hero.at(c), 1); }
};

// Without the numbers of the updates that moved its bodies, which count on through a rewind.
std::uint64_t rewound_part(Hall hall) {
    detail::unsealed(hall.hero.trail).tick = 0;
    for (Ghost& ghost : hall.entities.pool<Ghost>()) detail::unsealed(ghost.body.trail).tick = 0;
    return hash_of(std::tuple(hall.hero, hall.entities, hall.stats.steps));
}

class Rewind : public testing::Test {
protected:
    void hold_back(int ticks) {
        sim.input().press("back");
        sim.tick(ticks);
        sim.input().release("back");
    }
    Hall& hall() { return sim.scene<Hall>(); }

    Sim<Hall, Menu> sim;
};

TEST_F(Rewind, EachTickHeldGoesBackOneAndTheSameFutureFollows) {
    std::vector<std::uint64_t> seen{rewound_part(hall())};
    for (int i = 0; i < 90; ++i) {
        sim.tick();
        seen.push_back(rewound_part(hall()));
    }
    for (int step = 89; step >= 20; --step) {
        hold_back(1);
        ASSERT_EQ(rewound_part(hall()), seen[step]) << step;
    }
    for (int step = 21; step <= 90; ++step) {
        sim.tick();
        ASSERT_EQ(rewound_part(hall()), seen[step]) << step;
    }
    EXPECT_EQ(sim.ticks(), 230U);
    EXPECT_EQ(*hall().stats.rewinds, 70);
}

TEST_F(Rewind, ItStopsAtTheOldestMomentThatItKeeps) {
    sim.tick(250);
    *hall().stride = 40;
    hold_back(4);
    EXPECT_EQ(hall().stats.steps, 150);
    EXPECT_THAT(*hall().depths, ElementsAre(100, 60, 20, 0));
}

TEST_F(Rewind, WhatTheLostTickAskedForIsDropped) {
    sim.tick(5);
    sim.input().tap("pause");
    hold_back(1);
    EXPECT_EQ(sim.depth(), 1);
    EXPECT_TRUE(sim.requests<Note>().empty());
    EXPECT_FALSE(sim.sounds().played("step"));
    EXPECT_TRUE(sim.sounds().played("whoosh"));
}

TEST_F(Rewind, APauseAddsNothingToTheHistory) {
    sim.tick(9);
    sim.input().tap("pause");
    sim.tick(200);
    sim.input().tap("pause");
    sim.tick();
    hold_back(3);
    EXPECT_EQ(hall().stats.steps, 7);
}

TEST_F(Rewind, ItIsDrawnMovingSmoothlyBackwards) {
    sim.tick(10);
    std::vector<float> path;
    for (int i = 0; i < 2; ++i) {
        hold_back(1);
        for (const float alpha : {0.0f, 0.5f, 1.0f}) path.push_back(sim.draw(alpha).shapes().at(0).center.x);
    }
    EXPECT_THAT(path, testing::Pointwise(testing::FloatNear(1e-4f), {10.0f, 9.5f, 9.0f, 9.0f, 8.5f, 8.0f}));
}

// Everything moves right by 1 in each tick.
struct Race {
    static constexpr int rewind_ticks = 100;

    struct Golden {
        Body moved{.vel = {60, 0}};
        std::vector<Body> stepped{{.vel = {60, 0}, .radius = 1}};
        Contacts contacts;
        Blended<float> blended;
    };

    Body hero{.vel = {60, 0}};
    Kept<Golden> golden;
    Kept<std::optional<int>> stride;
    Kept<bool> halted;

    void update(Tick& t) {
        if (*stride) t.rewind(**stride);
        hero.move(t);
        if (*halted) return;
        golden->moved.move(t);
        static_cast<void>(golden->contacts.step(t, golden->stepped));
        golden->blended.set(t, golden->blended.get() + 1);
    }

    void draw(Canvas& c) const {
        for (const Vec2 pos :
             {hero.at(c), golden->moved.at(c), golden->stepped[0].at(c), Vec2{golden->blended.at(c), 0}})
            c.circle(pos, 1);
    }
};

void expect_drawn(Sim<Race>& race, float alpha, float hero, float golden) {
    std::vector<float> drawn;
    for (const auto& shape : race.draw(alpha).shapes()) drawn.push_back(shape.center.x);
    EXPECT_THAT(drawn, testing::Pointwise(testing::FloatNear(1e-3f), {hero, golden, golden, golden}))
        << "tick " << race.ticks();
}

TEST(KeptMotion, GoesOnSmoothlyWhileTimeStandsStillOrGoesBack) {
    Sim<Race> race;
    race.tick(10);
    *race.scene<Race>().stride = 0;
    race.tick(3);
    expect_drawn(race, 0.25f, 10, 12.25f);

    *race.scene<Race>().stride = 1;
    race.tick(2);
    expect_drawn(race, 0.25f, 8.75f, 14.25f);
    expect_drawn(race, 1, 8, 15);

    race.scene<Race>().stride->reset();
    race.tick();
    expect_drawn(race, 0.25f, 8.25f, 15.25f);
}

TEST(KeptMotion, IsNotDrawnAgainWhenItsMomentComesRoundAgain) {
    Sim<Race> race;
    race.tick(10);
    *race.scene<Race>().halted = true;
    *race.scene<Race>().stride = 1;
    race.tick();
    expect_drawn(race, 1, 9, 10);
    race.scene<Race>().stride->reset();
    race.tick();
    expect_drawn(race, 0.25f, 9.25f, 10);
}

struct Hourglass {
    static constexpr int rewind_ticks = 100;

    Timer plain;
    Kept<std::vector<Timer>> kept;
    Kept<std::vector<Duration>> left;

    void load(Tick& t) {
        plain = t.after(10_s);
        *kept = {plain, t.after(10_s, Clock::unscaled), t.after(10_s, Clock::game)};
    }
    void update(Tick& t) {
        *left = {plain.remaining(t)};
        for (const Timer& timer : *kept) left->push_back(timer.remaining(t));
        if (t.input.down("back")) t.rewind();
    }
};

TEST(KeptTimers, GoOnWhileTheScenesClocksGoBack) {
    Sim<Hourglass> sim;
    sim.tick(119);
    sim.input().press("back");
    sim.tick(60);
    sim.input().release("back");
    sim.tick();
    EXPECT_THAT(*sim.scene<Hourglass>().left, ElementsAre(9_s, 7_s, 7_s, 7_s));
}

TEST_F(Rewind, TheHistoryIsSavedWithTheState) {
    sim.tick(150);
    Sim<Hall, Menu> loaded;
    ASSERT_TRUE(loaded.load(sim.save()));
    EXPECT_EQ(loaded.hash(), sim.hash());
    hold_back(120);
    loaded.input().press("back");
    loaded.tick(120);
    EXPECT_EQ(loaded.hash(), sim.hash());
    EXPECT_EQ(loaded.scene<Hall>().stats.steps, 50);
}

struct Gallery {
    static constexpr Renamed renamed[] = {{"Hall", "Gallery"}, {"hero", "guest"}};
    static constexpr int rewind_ticks = 30;

    int lamps = 4;
    Body guest;

    void update(Tick& t) { t.rewind(10); }
};

TEST_F(Rewind, ASavedHistoryOutlivesEditsToTheScene) {
    sim.tick(80);
    Sim<Gallery> edited;
    ASSERT_TRUE(edited.load(sim.save()));
    edited.tick();
    EXPECT_NEAR(edited.scene<Gallery>().guest.pos.x, 70, 1e-3);
    edited.tick(5);
    EXPECT_NEAR(edited.scene<Gallery>().guest.pos.x, 50, 1e-3);
    EXPECT_EQ(edited.scene<Gallery>().lamps, 4);
}

// Something grows or shrinks before, between and inside its large fields, on every tick.
struct Quarry {
    static constexpr int rewind_ticks = 30;

    std::vector<int> sparks;
    std::vector<std::uint32_t> tiles;
    std::string log;
    std::vector<std::vector<std::uint16_t>> rows;
    std::optional<Vec2> target;

    void load(Tick& t) {
        tiles.resize(10'000);
        for (std::uint32_t& tile : tiles) tile = t.rng.integer(0, 3);
        for (int i = 0; i < 10'000; ++i) log += static_cast<char>(t.rng.integer('a', 'z'));
        rows.resize(20, std::vector<std::uint16_t>(500));
        for (auto& row : rows) std::ranges::generate(row, [&] { return static_cast<std::uint16_t>(t.rng.bits()); });
    }
    void update(Tick& t) {
        if (t.input.down("back")) return t.rewind();
        sparks.resize(1 - sparks.size());
        tiles.erase(tiles.begin() + t.rng.integer(0, 9000));
        log.insert(t.rng.integer(0, 9000), "dig");
        auto& row = t.rng.pick(rows);
        row.insert(row.begin() + 250, 7);
        target = t.tick % 3 == 0 ? std::optional(Vec2{1, 2}) : std::nullopt;
    }
};

TEST(RewindCost, IsWhatChangedWhereverThatLies) {
    Sim<Quarry> sim;
    const std::size_t at_first = sim.save().size();
    std::vector<std::uint64_t> seen;
    for (int i = 0; i < Quarry::rewind_ticks; ++i) {
        seen.push_back(hash_of(sim.scene<Quarry>()));
        sim.tick();
    }
    const Bytes save = sim.save();
    EXPECT_LT(save.size(), at_first + std::size_t{500} * Quarry::rewind_ticks);

    Sim<Quarry> loaded;
    ASSERT_TRUE(loaded.load(save));
    EXPECT_EQ(loaded.hash(), sim.hash());
    loaded.input().press("back");
    for (; !seen.empty(); seen.pop_back()) {
        loaded.tick();
        ASSERT_EQ(hash_of(loaded.scene<Quarry>()), seen.back()) << seen.size();
    }
}

// A list of no item or one lies ahead of a field of some megabytes.
struct Prairie {
    static constexpr int rewind_ticks = 600;

    int megabytes = 1;
    std::vector<int> bullets{};
    std::vector<std::uint32_t> tiles{};

    void load(Tick& t) {
        tiles.resize(std::size_t{1 << 18} * megabytes);
        for (std::uint32_t& tile : tiles) tile = t.rng.integer(0, 400);
    }
    void update(Tick& t) {
        if (t.input.down("back")) return t.rewind(t.rewindable());
        t.rng.pick(tiles) += 1;
        bullets.resize(1 - bullets.size());
    }
};

TEST(RewindCost, IsSmallBesideMegabytesThatStayAsTheyAre) {
    constexpr int ticks = 150;  // as copies, 2 MB of these would pass what a save can hold
    for (const int megabytes : {1, 2}) {
        Sim<Prairie> sim(Prairie{megabytes});
        const std::uint64_t first = hash_of(sim.scene<Prairie>());
        const std::size_t at_first = sim.save().size();
        sim.tick(ticks);
        const Bytes save = sim.save();
        EXPECT_LT(save.size(), at_first + std::size_t{200} * ticks);

        Sim<Prairie> loaded;
        ASSERT_TRUE(loaded.load(save));
        loaded.input().press("back");
        loaded.tick();
        EXPECT_EQ(hash_of(loaded.scene<Prairie>()), first);
    }
}

struct Forgetful {
    void update(Tick& t) { t.rewind(); }
};
struct Hoarder {
    static constexpr int rewind_ticks = 1;
    std::vector<Hall::Stats> all;
};

TEST(RewindMisuse, SaysWhatToWrite) {
    EXPECT_DEATH(Sim<Forgetful>().tick(), "Forgetful keeps no history.*rewind_ticks");
    EXPECT_DEATH(Sim<Hoarder>(), "Stats has a Kept field.*make the whole container Kept");
}

}  // namespace
