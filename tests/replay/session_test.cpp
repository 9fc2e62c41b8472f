#include <filesystem>

#include <rondo/app/session.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using test::error_of;

struct Farthest {
    static constexpr auto shared_for = SharedFor::profile;
    int steps = 0;
};

struct Path {
    int steps = 0;
    float luck = 0;

    void update(Tick& t) {
        steps += 1;
        luck += t.rng.unit() + t.input.axis("move").x;
        t.shared<Farthest>().steps = std::max(t.shared<Farthest>().steps, steps);
    }
    void destroy(Tick& t) { t.save_game("suspended"); }
};

// One run, without the rest of the engine.
struct Bare {
    explicit Bare(Flags given, const std::string& data_folder = "", RunOptions settings = {})
        : flags(std::move(given)), options(std::move(settings)), store({.path = data_folder}) {
        session.emplace(Simulation(list_scenes<Path>(), {}), Session::Surroundings{flags, options, store, latch});
        EXPECT_EQ(error_of(session->start(0, {})), "(no error)");
    }

    void tick(int count) {
        for (int i = 0; i < count && session->running(); ++i) {
            VirtualInput(latch, session->game().actions()).axis("move", hand.in_disc(1));
            ASSERT_TRUE(session->tick(latch.take()));
            ASSERT_TRUE(session->end_tick());
        }
    }
    [[nodiscard]] const Path& path() const { return *session->game().find<Path>(); }

    Flags flags;
    RunOptions options;
    Store store;
    InputLatch latch;
    Rng hand;
    std::optional<Session> session;
};

TEST(Session, LookingAtThePastAndComingBackChangesNothing) {
    const test::TempDir folder;
    Bare run({.headless = true}, folder.path());
    run.tick(50);
    const std::uint64_t early = run.session->game().hash();
    run.tick(1400);
    const std::uint64_t late = run.session->game().hash();
    ASSERT_TRUE(run.session->seek(50));
    EXPECT_EQ(run.session->game().hash(), early);
    run.session->note_shared();
    ASSERT_TRUE(run.store.flush());
    EXPECT_THAT(test::content_of(folder / "profile.json"), testing::HasSubstr("\"steps\": 1450"));
    ASSERT_TRUE(run.session->seek(9999));
    EXPECT_EQ(run.session->game().hash(), late);
}

TEST(Session, ResumingFromThePastAndEditingAreRecordedAndKeepTheProfile) {
    const test::TempDir folder;
    Bare live({.record = folder / "run"});
    live.tick(1400);
    ASSERT_TRUE(live.session->seek(725));
    live.tick(10);
    static_cast<Path*>(live.session->edit().stack[0].scene.get())->luck = -1;
    live.tick(200);
    ASSERT_TRUE(live.session->finish());
    EXPECT_EQ(live.path().steps, 935);
    EXPECT_EQ(live.session->game().shared<Farthest>().steps, 1400);

    Bare again({.replay = folder / "run"});
    again.tick(9999);
    EXPECT_EQ(error_of(again.session->finish()), "(no error)");
    EXPECT_EQ(again.session->game().hash(), live.session->game().hash());
}

TEST(Session, WhatADestroyHookSavesIsTheGameBeforeItClosedAndAReplaySavesNothing) {
    const test::TempDir folder;
    Bare live({.record = folder / "run"}, folder / "data");
    live.tick(12);
    ASSERT_TRUE(live.session->finish());
    live.session->close();
    EXPECT_EQ(Bare({.load_state = folder / "data/slots/suspended.slot"}).path().steps, 12);

    Bare again({.replay = folder / "run"}, folder / "other");
    again.tick(12);
    again.session->close();
    ASSERT_TRUE(again.store.flush());
    EXPECT_TRUE(std::filesystem::is_empty(folder / "other"));
}

TEST(Session, ALongRunInAWindowKeepsToItsDiskBudgetAndToItsOwnFiles) {
    const test::TempDir folder;
    folder.write("recordings/my best run.replay", std::string(500'000, 'x'));
    Bare live({}, folder.path(), {.recording = {.keyframe_ticks = 300, .disk_budget = 100'000}});
    live.tick(12'000);
    ASSERT_TRUE(live.session->finish());

    auto files = platform::files_in(folder / "recordings");
    EXPECT_EQ(files.back().size, 500'000U);
    files.pop_back();
    std::uint64_t total = 0;
    for (const auto& file : files) total += file.size;
    EXPECT_THAT(total, testing::AllOf(testing::Gt(50'000U), testing::Le(100'000U)));

    Bare again({.replay = folder / ("recordings/" + files.back().name)});
    again.tick(12'000);
    EXPECT_EQ(again.session->game().hash(), live.session->game().hash());
}

TEST(Session, ABudgetOfZeroRecordsNothing) {
    const test::TempDir folder;
    Bare({}, folder.path(), {.recording = {.disk_budget = 0}}).tick(5);
    EXPECT_FALSE(test::exists(folder / "recordings"));
}

}  // namespace
