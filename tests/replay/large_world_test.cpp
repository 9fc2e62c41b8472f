#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/run/size_watch.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace large_world_test {
namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Its lists are written to, replaced, swapped, added and removed.
struct Dig {
    static constexpr int rewind_ticks = 80;

    std::vector<int> sparks;
    ChunkedGrid<std::uint16_t> ground{{700, 300}};
    std::vector<ChunkedList<int>> shafts;
    std::vector<std::vector<int>> rows;
    Kept<ChunkedList<int>> log;
    Kept<int> back;

    void load(Tick& t) {
        for (int i = 0; i < 700 * 300; ++i) ground.set({i % 700, i / 700}, static_cast<std::uint16_t>(t.rng.bits()));
        rows.resize(8, std::vector<int>(2000));
    }
    void update(Tick& t) {
        log->push_back(1);
        if (*back > 0) return t.rewind(*back);
        for (int i = 0; i < 5; ++i) {
            const Vec2i cell{t.rng.integer(0, 699), t.rng.integer(0, 299)};
            ground.edit(cell, [](std::uint16_t& tile) { tile += 1; });
        }
        sparks.resize(t.rng.integer(0, 3));
        auto& row = t.rng.pick(rows);
        row.push_back(t.rng.integer(1, 9));
        const int choice = t.rng.integer(0, 9);
        if (choice < 2) shafts.emplace(shafts.begin(), 40, static_cast<int>(t.tick));
        if (choice == 2 && !shafts.empty()) shafts.erase(shafts.begin());
        if (choice == 3 && !shafts.empty()) std::swap(shafts.front(), shafts.back());
        if (choice == 4) ground = ChunkedGrid(ground);
        if (choice > 4 && !shafts.empty()) shafts.back().push_back(choice);
    }
};

// Through vectors, so that no remembered hash is relied on.
std::uint64_t rewound_part(const auto& dig) {
    std::vector<std::vector<int>> shafts;
    for (const auto& shaft : dig.shafts) shafts.emplace_back(shaft.begin(), shaft.end());
    return hash_of(std::tuple(std::vector(dig.ground.begin(), dig.ground.end()), shafts, dig.rows));
}

class LargeWorld : public testing::Test {
protected:
    void SetUp() override {
        for (int i = 0; i < 60; ++i) {
            seen.push_back(rewound_part(sim.scene<Dig>()));
            sim.tick();
        }
    }

    template <class Scene>
    void expect_goes_back(Sim<Scene>& game, int stride) {
        *game.template scene<Scene>().back = stride;
        for (int tick = 60 - stride; tick >= 0; tick -= stride) {
            game.tick();
            ASSERT_EQ(rewound_part(game.template scene<Scene>()), seen[tick]) << tick;
        }
    }

    Sim<Dig> sim;
    std::vector<std::uint64_t> seen;
};

TEST_F(LargeWorld, GoesBackThroughEachMomentAndSoDoesACopy) {
    Sim<Dig> copy = sim;
    expect_goes_back(sim, 1);
    EXPECT_EQ(sim.scene<Dig>().log->size(), 120U);
    expect_goes_back(copy, 7);
}

TEST_F(LargeWorld, ACopyAndALoadedSaveGoOnWithTheSameHash) {
    Sim<Dig> loaded;
    EXPECT_THAT(loaded.load(sim.save()).value(), IsEmpty());
    Sim<Dig> copy = sim;
    for (int i = 0; i < 30; ++i) {
        for (Sim<Dig>* game : {&sim, &loaded, &copy}) {
            *game->scene<Dig>().back = i % 4 == 3 ? 5 : 0;
            game->tick();
        }
        ASSERT_EQ(loaded.hash(), sim.hash()) << i;
        ASSERT_EQ(copy.hash(), sim.hash()) << i;
        if (i % 3 == 0) copy = sim;
    }
}

TEST_F(LargeWorld, ASaveHoldsTheGridOnceAndItsHistoryOnlyTheChanges) {
    EXPECT_LT(sim.save().size(), 700U * 300 * 2 + 50'000);
}

TEST_F(LargeWorld, AnEditBetweenTicksIsSavedAndThenUndone) {
    sim.scene<Dig>().ground.set({1, 1}, 0);
    sim.scene<Dig>().shafts.clear();
    Sim<Dig> loaded;
    ASSERT_TRUE(loaded.load(sim.save()));
    EXPECT_EQ(loaded.hash(), sim.hash());
    expect_goes_back(loaded, 1);
}

struct Quarry {
    static constexpr Renamed renamed[] = {{"Dig", "Quarry"}};
    static constexpr int rewind_ticks = 80;

    int lamps = 2;
    std::vector<std::vector<int>> rows;
    std::vector<ChunkedList<int>> shafts;
    ChunkedGrid<std::uint16_t> ground;
    Kept<int> back;

    void update(Tick& t) { t.rewind(*back); }
};

TEST_F(LargeWorld, ItsHistoryOutlivesEditsToOtherFields) {
    Sim<Quarry> patched;
    ASSERT_TRUE(patched.load(sim.save()));
    expect_goes_back(patched, 3);
}

struct WiderDig {
    static constexpr Renamed renamed[] = {{"Dig", "WiderDig"}};
    static constexpr int rewind_ticks = 80;

    ChunkedGrid<int> ground;
};

TEST_F(LargeWorld, AnEditToItsCellsKeepsTheWorldAndSaysThatTheHistoryIsGone) {
    Sim<WiderDig> patched;
    EXPECT_THAT(patched.load(sim.save()).value(), testing::Contains(HasSubstr("cannot rewind to before the save")));
    EXPECT_TRUE(std::ranges::equal(patched.scene<WiderDig>().ground, sim.scene<Dig>().ground));
}

struct Noise {
    std::size_t size = 0;
    std::vector<std::uint32_t> cells{};
    ChunkedList<std::uint8_t> hoard{};

    void update(Tick& t) {
        while (cells.size() < size) cells.push_back(static_cast<std::uint32_t>(t.rng.bits()));
        cells.resize(size);
    }
};

struct NoInput : detail::InputSource {
    Expected<detail::InputFrame> next_input(const detail::World& /*world*/) override { return detail::InputFrame(); }
};

TEST(LargeKeyframes, ThatPassTheMemoryBudgetAreLeftOutAndTheRunStillReplays) {
    Sim<Noise> sim;
    detail::World& world = detail::SimulationParts::world(sim);
    detail::Recorder recorder(detail::header_for(world, {}), {.keyframe_ticks = 10, .memory_budget = 1 << 20}, world,
                              true);
    NoInput input;
    detail::Runner runner(world, input, {&recorder});
    const auto run_with = [&](std::size_t size) {
        sim.scene<Noise>().size = size;
        runner.note_jump();
        ASSERT_TRUE(runner.run_to(world.ticks() + 30));
    };
    run_with(500'000);
    std::vector<std::uint64_t> kept;
    for (const detail::Segment& segment : recorder.recording().segments) {
        if (!segment.state.empty()) kept.push_back(segment.tick);
    }
    EXPECT_THAT(kept, ElementsAre(0, 0));

    const auto file = detail::read_recording(detail::write_recording(recorder.recording()), "it").value();
    detail::World viewer = world.blank();
    ASSERT_TRUE(detail::Replayer().seek(file, viewer, 30));
    EXPECT_EQ(viewer.hash(), world.hash());

    run_with(100'000);
    EXPECT_EQ(recorder.recording().segments.back().tick, 60U);
    EXPECT_GT(recorder.recording().segments.back().state.size(), 400'000U);
}

TEST(SizeWatch, EndsTheRunAtTheTickThatPassesTheLimitAndNamesTheField) {
    Sim<Noise> sim;
    NoInput input;
    detail::SizeWatch watch;
    detail::Runner runner(detail::SimulationParts::world(sim), input, {&watch});
    ASSERT_TRUE(runner.run_to(3));
    sim.scene<Noise>().hoard.resize(std::size_t{257} << 20);
    EXPECT_THAT(runner.run_to(9).error().message,
                testing::AllOf(HasSubstr("at tick 4, "), HasSubstr("Noise.hoard takes 257 MiB")));
}

struct Ledger {
    std::vector<int> entries = std::vector<int>(200'000, 1);

    void update(Tick& t) {
        if (t.tick == 1) t.save_game("a");
        if (t.tick == 2) entries.assign(5, 0);
        if (t.input.pressed("fire")) t.load_game("a");
    }
};

TEST(LargeSaves, HoldTheTickThatAskedForThem) {
    Sim<Ledger> sim;
    sim.tick(3);
    sim.input().tap("fire");
    sim.tick();
    EXPECT_EQ(sim.scene<Ledger>().entries, std::vector<int>(200'000, 1));
}

struct Painted {
    ChunkedGrid<std::uint16_t> grid{{90, 50}};
    bool plain = false;

    void load(Tick& t) {
        for (int i = 0; i < 90 * 50; ++i) grid.set({i % 90, i / 90}, static_cast<std::uint16_t>(t.rng.integer(0, 500)));
    }
    void draw(Canvas& c) const {
        if (!plain) return c.tiles("ground", {-40, -40}, grid, {.size = {8, 8}});
        c.tiles("ground", {-40, -40}, std::vector(grid.begin(), grid.end()), 90, {.size = {8, 8}});
    }
};

TEST(ChunkedTiles, AreDrawnAsAVectorsAre) {
    Sim<Painted> sim;
    DrawList chunked = sim.draw();
    sim.scene<Painted>().plain = true;
    DrawList plain = sim.draw();
    EXPECT_EQ(detail::drawing_of(chunked).chunks.size(), 6U);
    EXPECT_TRUE(detail::drawing_of(chunked).cells == detail::drawing_of(plain).cells);
}

}  // namespace
}  // namespace large_world_test
