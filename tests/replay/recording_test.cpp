#include <rapidcheck.h>

#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/state/binary/schema.hpp>

#include "replay/wanderer.hpp"
#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using test::error_of;
using test::RecordedRun;
using testing::HasSubstr;
using testing::StartsWith;

std::uint64_t hash_at(const Recording& recording, World game, std::uint64_t tick) {
    EXPECT_EQ(error_of(Replayer().seek(recording, game, tick)), "(no error)");
    return game.hash();
}

TEST(Recording, SeekingInAnyOrderGivesEachTicksStateWhateverTheInput) {
    EXPECT_TRUE(rc::check([](const std::vector<std::uint16_t>& seeks, std::uint64_t seed) {
        RecordedRun run({.keyframe_ticks = *rc::gen::element<std::uint64_t>(0, 1, 50, 120, 130)});
        run.rng = Rng(seed);
        for (int i = 0; i < 30; ++i) {
            if (run.rng.chance(0.3f)) run.hands().type(std::string(run.rng.integer(1, 400), 'z'));
            if (run.rng.chance(0.3f)) run.hands().reply(run.rng.integer(-99, 99));
            if (run.rng.chance(0.3f)) run.hands().tap("fire");
            run.hands().pointer(run.rng.point_in({0, 0, 640, 360}));
            run.thrash(run.rng.integer(1, 16));
        }
        const Recording read = read_recording(write_recording(run.recorder.recording()), "run").value();
        World game = run.game.blank();
        Replayer replayer;
        for (const std::uint16_t seek : std::span(seeks).first(std::min<std::size_t>(seeks.size(), 5))) {
            const std::size_t tick = seek % run.hashes.size();
            RC_ASSERT(replayer.seek(read, game, tick).has_value());
            RC_ASSERT(game.hash() == run.hashes[tick]);
        }
    }));
}

TEST(Recording, GivesBackEachPlayersInputAsPlayersComeAndGo) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Rng rng(seed);
        const ActionMap map;
        InputLatch latch;
        InputModel writer;
        BitEncoder out;
        std::vector<std::uint64_t> written;
        for (int tick = 0; tick < 40; ++tick) {
            if (rng.chance(0.1f)) latch = {};
            VirtualInput hands(latch, map, rng.integer(0, max_players - 1));
            hands.hold("fire", rng.chance(0.5f));
            hands.axis("move", rng.in_disc(1));
            if (rng.chance(0.3f)) hands.click(rng.point_in({0, 0, 640, 360}));
            if (rng.chance(0.3f)) hands.type("Zoë");
            if (rng.chance(0.3f)) hands.reply(tick);
            const InputFrame frame = latch.take();
            written.push_back(hash_of(frame));
            writer.write(out, frame);
        }
        Bytes coded;
        out.flush(coded);
        BitDecoder in;
        in.read_from(coded);
        InputModel reader;
        const Schema schema = Schema::read(Schema::describe(type_of<InputFrame>())).value();
        for (const std::uint64_t hash : written) RC_ASSERT(hash_of(reader.read(in, schema).value()) == hash);
    }));
}

TEST(Recording, OneThatIsStillGrowingCanBeFollowedATickBehind) {
    RecordedRun run({.keyframe_ticks = 250});
    World follower = run.game.blank();
    Replayer replayer;
    for (std::uint64_t tick = 0; tick < 600; ++tick) {
        run.thrash(1);
        ASSERT_TRUE(replayer.seek(run.recorder.recording(), follower, tick));
        ASSERT_EQ(follower.hash(), run.hashes[tick]);
    }
}

TEST(Recording, TenMinutesOfTheWildestSticksFitIn300Kilobytes) {
    RecordedRun run({.keyframe_ticks = 0});
    run.thrash(36'000);
    EXPECT_LT(write_recording(run.recorder.recording()).size(), 300'000U);
}

TEST(Recording, TheFileIsWholeAfterEachPatchAndEndsAsIfWrittenAtOnce) {
    RecordedRun run({.keyframe_ticks = 130});
    RecordingWriter writer(0);
    Bytes file;
    const auto patch = [&](bool last) {
        const auto [offset, bytes] = writer.catch_up(run.recorder.recording(), last);
        file.resize(std::max<std::size_t>(file.size(), offset + bytes.size()));
        std::ranges::copy(bytes, file.begin() + static_cast<std::ptrdiff_t>(offset));
    };
    for (std::uint64_t tick = 1; tick <= 270; ++tick) {
        run.thrash(1);
        patch(false);
        ASSERT_EQ(read_recording(file, "run").value().last_tick(), tick);
    }
    patch(true);
    EXPECT_TRUE(file == write_recording(run.recorder.recording()));
}

TEST(Recording, KeyframesThatDoNotFitAreLeftOutAndTheInputStays) {
    RecordedRun run({.keyframe_ticks = 100});
    run.thrash(1000);
    const Recording read =
        read_recording(RecordingWriter(0, 24'000).catch_up(run.recorder.recording(), true).bytes, "run").value();
    EXPECT_FALSE(read.segments[1].state.empty());
    EXPECT_TRUE(read.segments[9].state.empty());
    EXPECT_EQ(hash_at(read, run.game.blank(), 950), run.hashes[950]);
}

TEST(Recording, ItEndsWithAKeyframeWhateverTheIntervalAndTheRoom) {
    for (const std::uint64_t interval : {0, 100, 130}) {
        RecordedRun run({.keyframe_ticks = interval});
        run.thrash(1000);
        ASSERT_TRUE(run.recorder.finish(run.game));
        const Recording& whole = run.recorder.recording();
        const std::size_t bare = RecordingWriter(0, 0).catch_up(whole, true).bytes.size();
        const std::size_t limit = bare + 2 * whole.segments.back().state.size();
        const Bytes file = RecordingWriter(0, 2 * limit).catch_up(whole, true).bytes;
        EXPECT_NE(read_recording(file, "run").value().keyframe_after(1000), nullptr) << interval;
    }
}

TEST(Recording, APartEndsWithTheNextKeyframeOrThePresent) {
    RecordedRun run({.keyframe_ticks = 100});
    run.thrash(250);
    for (const auto& [last, end] : {std::pair{150U, 200U}, {200U, 200U}, {210U, 250U}, {250U, 250U}}) {
        const Recording part = run.recorder.recording().part(120, last, run.game);
        EXPECT_EQ(part.first_tick(), 100U);
        EXPECT_EQ(part.last_tick(), end);
        EXPECT_NE(part.keyframe_after(end), nullptr);
        EXPECT_EQ(hash_at(part, run.game.blank(), end), run.hashes[end]);
    }
}

class DamagedRecording : public testing::Test {
protected:
    DamagedRecording() {
        run.thrash(400);
        file = write_recording(run.recorder.recording());
    }

    RecordedRun run{{.keyframe_ticks = 240}};
    Bytes file;
};

TEST_F(DamagedRecording, CutAnywhereItPlaysAsFarAsItIsWhole) {
    std::vector<std::uint64_t> ends;
    for (std::size_t size = 0; size < file.size(); size += 7) {
        const auto cut = read_recording(std::span(file).first(size), "run");
        if (!cut) {
            ASSERT_TRUE(ends.empty());
            ASSERT_THAT(error_of(cut), testing::AnyOf(StartsWith("run: is cut short"), StartsWith("run: is empty")));
        } else if (ends.empty() || ends.back() != cut->last_tick()) {
            ends.push_back(cut->last_tick());
            EXPECT_FALSE(cut->whole);
            EXPECT_EQ(hash_at(*cut, run.game.blank(), ends.back()), run.hashes[ends.back()]);
        }
    }
    EXPECT_THAT(ends, testing::ElementsAre(0, 120, 240, 360, 400));
}

TEST_F(DamagedRecording, ZerosFromAPowerFailureCountAsACut) {
    std::fill(file.end() - 100, file.end(), std::byte{0});
    EXPECT_EQ(read_recording(file, "run").value().last_tick(), 360U);
}

TEST_F(DamagedRecording, AnyAlteredByteIsRefused) {
    for (std::size_t at = 0; at < file.size(); at += at < 20 || at + 20 > file.size() ? 1 : 5) {
        Bytes altered = file;
        altered[at] ^= std::byte{0x41};
        ASSERT_THAT(error_of(read_recording(altered, "run")), StartsWith("run: is ")) << at;
    }
    file[8] = std::byte{3};
    EXPECT_THAT(error_of(read_recording(file, "run")), HasSubstr("newer format 3"));
}

TEST(Recording, ActionsGoByNameWhenAGameAddsOrReordersThem) {
    struct Dasher {
        Vec2 look;
        int dashes = 0;

        void update(Tick& t) {
            look = t.input.axis("look");
            dashes += t.input.pressed("dash") ? 1 : 0;
        }
    };
    const ActionSpec look{"look", {}, {AxisControls{Keyboard::j, Keyboard::l, Keyboard::i, Keyboard::k}}};
    RecordedRun run({}, {{"dash"}, look});
    run.hands().tap("dash");
    run.hands().axis("look", {0.5f, -0.5f});
    run.tick();

    World game(list_scenes<Dasher>(), {.actions = {{"lean", {}, look.axis}, look, {"jump"}, {"dash"}}});
    Replayer replayer;
    ASSERT_TRUE(replayer.start(run.recorder.recording(), game));
    game.step(replayer.next_input(run.recorder.recording(), game).value());
    EXPECT_THAT(*game.view().find<Dasher>(), testing::FieldsAre(Vec2{0.5f, -0.5f}, 1));
}

TEST(Recording, PastItsMemoryBudgetTheOldestTicksGo) {
    RecordedRun run({.keyframe_ticks = 100, .memory_budget = 20'000});
    run.thrash(5000);
    const Recording& kept = run.recorder.recording();
    std::size_t size = 0;
    for (const Segment& segment : std::span(kept.segments).first(kept.segments.size() - 1)) size += segment.size();
    EXPECT_THAT(size, testing::AllOf(testing::Gt(10'000U), testing::Le(20'000U)));
    EXPECT_EQ(hash_at(kept, run.game.blank(), 0), run.hashes[kept.first_tick()]);
    EXPECT_EQ(hash_at(kept, run.game.blank(), 4950), run.hashes[4950]);
}

}  // namespace
