#include <atomic>
#include <thread>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/run/runner.hpp>
#include <rondo/sim.hpp>
#include <rondo/state/binary/deferred.hpp>
#include <rondo/store/folder/slot_folder.hpp>
#include <rondo/world/stored_game.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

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
    shafts.reserve(dig.shafts.size());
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

    EXPECT_FALSE(recorder.recording().part(15, 25, world).segments.front().state.empty());

    run_with(100'000);
    EXPECT_EQ(recorder.recording().segments.back().tick, 60U);
    EXPECT_GT(recorder.recording().segments.back().state.size(), 400'000U);
}

struct Flood {
    static constexpr int rewind_ticks = 5;
    enum class Liquid : std::uint8_t { none };

    ChunkedGrid<Liquid> water{{9, 9}};
    ChunkedGrid<std::uint8_t> fire{{9, 9}};
};

TEST(LargeSaves, TellApartListsOfOneHashAndTwoTypes) {
    Sim<Flood> sim;
    sim.tick(3);
    Sim<Flood> loaded;
    ASSERT_EQ(test::error_of(loaded.load(sim.save())), "(no error)");
    EXPECT_EQ(loaded.hash(), sim.hash());
}

TEST(LargeSaves, WithAForgedHistoryAreRefused) {
    Sim<Flood> sim;
    const detail::World& world = detail::SimulationParts::world(sim);
    const auto restore_with = [&](std::uint64_t lists, std::uint64_t length) {
        detail::ByteWriter edits;
        edits.put_varint(length);
        edits.put_text("");
        detail::ByteWriter out;
        out.put_varint(lists);
        for (std::uint64_t i = 0; i < lists; ++i) {
            out.put_varint(0);
            out.put_text(text_of(edits.view()));
        }
        detail::StoredGame game = detail::open_stored(world.store().value().bytes()).value();
        game.stack[0].history.lists = detail::Blob(out.take());
        return test::error_of(
            world.blank().restore(pack(detail::type_of<detail::StoredGame>(), &game).value().bytes()));
    };
    EXPECT_EQ(restore_with(2, 81), "(no error)");
    EXPECT_THAT(restore_with(100'001, 81), HasSubstr("malformed"));
    EXPECT_THAT(restore_with(2, 250'000'000), HasSubstr("do not agree"));
}

struct Ledger {
    std::vector<int> entries = std::vector<int>(400'000, 1);
    ChunkedList<int> debts = ChunkedList<int>(400'000, 1);

    void update(Tick& t) {
        entries[t.tick] = 2;
        debts.set(t.tick, 2);
        if (t.tick == 20) t.save_game("with a keyframe");
        if (t.tick == 25) t.save_game("a");
        if (t.input.pressed("fire")) t.load_game("a");
    }
};

// Not headless, so that it waits for no slot, and records as a game in a window does.
struct LedgerRun {
    explicit LedgerRun(const test::TempDir& folder, std::uint64_t loads_at = 0) {
        RunOptions options;
        options.recording.keyframe_ticks = 10;
        options.before_tick = [=](const Simulation& game, VirtualInput input) {
            if (game.ticks() + 1 == loads_at) input.tap("fire");
        };
        engine.emplace(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60), options,
                       detail::Flags{.data_dir = folder.path()});
        EXPECT_TRUE(engine->start(detail::list_scenes<Ledger>(), ""));
    }

    void run_to(std::uint64_t tick) {
        while (engine->game().ticks() < tick) ASSERT_TRUE(engine->frame());
    }

    std::optional<detail::DesktopEngine> engine;
};

Bytes newest_recording(const test::TempDir& folder) {
    const std::string path = folder / "recordings/";
    return platform::read_file(path + platform::files_in(path).back().name, 1 << 28).value();
}

TEST(LargeSaves, HoldTheTickThatAskedForThemThoughTheGameGoesOnAndQuits) {
    const test::TempDir folder;
    std::uint64_t hash = 0;
    {
        LedgerRun run(folder);
        run.run_to(31);
        hash = run.engine->game().hash();
        ASSERT_TRUE(run.engine->finish());
    }
    Sim<Ledger> sim;
    ASSERT_EQ(test::error_of(sim.replay(newest_recording(folder))), "(no error)");
    EXPECT_EQ(sim.hash(), hash);
    ASSERT_TRUE(sim.load(platform::read_file(folder / "slots/with%20a%20keyframe.slot", 1 << 28).value()));
    EXPECT_EQ(std::ranges::count(sim.scene<Ledger>().entries, 2), 20);
    ASSERT_TRUE(sim.load(platform::read_file(folder / "slots/a.slot", 1 << 28).value()));
    EXPECT_EQ(std::ranges::count(sim.scene<Ledger>().entries, 2), 25);
    EXPECT_EQ(std::ranges::count(sim.scene<Ledger>().debts, 2), 25);

    LedgerRun run(folder, 2);
    while (run.engine->world().state().record.loaded_at == 0) ASSERT_TRUE(run.engine->frame());
    run.run_to(run.engine->game().ticks() + 3);
    hash = run.engine->game().hash();
    ASSERT_TRUE(run.engine->finish());
    ASSERT_EQ(test::error_of(sim.replay(newest_recording(folder))), "(no error)");
    EXPECT_EQ(sim.hash(), hash);
}

TEST(LargeKeyframes, ThatAreStillBeingWrittenCostAFailureNoTick) {
    const test::TempDir folder;
    LedgerRun run(folder);
    run.run_to(12);
    detail::run_failure_hooks();
    EXPECT_EQ(detail::read_recording(newest_recording(folder), "it").value().last_tick(), 12U);
}

TEST(LargeKeyframes, AreNotWaitedForByALoad) {
    Sim<Ledger> sim;
    detail::World& world = detail::SimulationParts::world(sim);
    detail::Recorder recorder(detail::header_for(world, {}), {}, world, false);
    NoInput input;
    detail::Runner runner(world, input, {&recorder});
    ASSERT_TRUE(runner.run_to(3));
    ASSERT_TRUE(recorder.finish(world));
    recorder.on_jump(world);
    const auto& segments = recorder.recording().segments;
    ASSERT_EQ(segments.size(), 3U);
    EXPECT_FALSE(segments[1].state.ready() || segments[2].state.ready());
}

// Its file is ready once `gate` has been opened.
detail::SlotJob held_write(const std::atomic<bool>& gate, std::string_view text) {
    struct Held : detail::BlobMaker {
        const std::atomic<bool>& gate;
        std::string text;

        Held(const std::atomic<bool>& opens, std::string_view made) : gate(opens), text(made) {}
        std::optional<Expected<Bytes>> step(std::size_t /*most*/) override {
            if (!gate) return {};
            return Bytes(bytes_of(text).begin(), bytes_of(text).end());
        }
    };
    return {.slot = "a", .bytes = detail::Blob(std::make_unique<Held>(gate, text))};
}

TEST(LargeSaves, ThatComeFasterThanTheyArePackedAreWrittenAndAllAnswered) {
    const test::TempDir folder;
    std::atomic<bool> first = false;
    std::atomic<bool> later = false;
    const std::atomic<bool> never = false;
    detail::SlotFolder slots{detail::DataFolder({.path = folder / ""})};
    std::vector<detail::Notice> notices;
    slots.add({held_write(first, "first")});
    EXPECT_THAT(slots.take_done(false, notices), IsEmpty());
    slots.add({held_write(never, "replaced"), held_write(later, "last")});
    first = true;
    while (slots.take_done(false, notices).empty()) std::this_thread::yield();
    EXPECT_EQ(text_of(platform::read_file(folder / "slots/a.slot", 99).value()), "first");

    later = true;
    const auto answer = testing::Field(&detail::SlotJob::error, "");
    EXPECT_THAT(slots.take_done(true, notices), ElementsAre(answer, answer));
    EXPECT_EQ(text_of(platform::read_file(folder / "slots/a.slot", 99).value()), "last");
}

TEST(LargeSaves, LeaveOutTheOldestMomentsOfAHistoryThatDoesNotFit) {
    Sim<Flood> sim;
    sim.tick(5);
    // One step stands for many ticks of a busy scene.
    detail::SimulationParts::world(sim).state().stack[0].history.steps[1] = detail::Blob(Bytes(std::size_t{256} << 20));
    Sim<Flood> loaded;
    ASSERT_EQ(test::error_of(loaded.load(sim.save())), "(no error)");
    EXPECT_EQ(detail::SimulationParts::world(loaded).state().stack[0].history.depth(), 3);
    EXPECT_EQ(detail::SimulationParts::world(sim).state().stack[0].history.depth(), 5);
}

struct Hoarder {
    ChunkedList<std::uint8_t> hoard;

    void update(Tick& t) { hoard.resize(t.tick < 4 ? 9 : std::size_t{257} << 20); }
};

TEST(LargeSaves, ThatCouldNotBeMadeEndTheRunAtOnceAndNameTheField) {
    detail::DesktopEngine engine(std::make_unique<platform::HeadlessPlatform>(Vec2i{640, 360}, 1_s / 60), {},
                                 detail::Flags{.headless = true});
    ASSERT_TRUE(engine.start(detail::list_scenes<Hoarder>(), ""));
    std::string error = "(no error)";
    for (int i = 0; i < 9 && error == "(no error)"; ++i) error = test::error_of(engine.frame());
    EXPECT_THAT(error, testing::AllOf(HasSubstr("at tick 4, "), HasSubstr("Hoarder.hoard takes 257 MiB")));
}

struct Emptied {
    ChunkedGrid<int> grid{{3, 3}};
    TileGrid walls{{3, 3}, 16};
};

TEST(LargeSaves, HoldAGridThatHasBeenMovedFrom) {
    Sim<Emptied> sim;
    const Emptied taken = std::move(sim.scene<Emptied>());
    Sim<Emptied> loaded;
    ASSERT_EQ(test::error_of(loaded.load(sim.save())), "(no error)");
    EXPECT_EQ(loaded.scene<Emptied>().grid.size(), Vec2i());
    EXPECT_EQ(taken.walls.size(), (Vec2i{3, 3}));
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
