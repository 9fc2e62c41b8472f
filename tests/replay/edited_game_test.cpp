// Each namespace here is another build of one game.
#include <rondo/pak/pak_writer.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/playback.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/replay/tick_hash.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/world.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;

namespace first_build {
struct Creel {
    int fish = 0;
};
struct Pike {
    int depth = 0;
    int scars = 0;
};
struct Pond {
    static constexpr int rewind_ticks = 20;

    int cast = 0;
    std::vector<Pike> pike;

    void update(Tick& t) {
        cast += 1;
        if (t.tick % 70 == 0) pike.push_back({t.rng.integer(1, 9), 1});
        if (t.tick % 50 == 0) t.shared<Creel>().fish += 1;
        if (t.tick == 215) t.rewind(10);
    }
};
}  // namespace first_build

// A change to the rules, in one tick.
enum class Slip : std::uint8_t { none, cast, creel, quit, pop };
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): they stand for edits to the code
Slip slip = Slip::none;
constexpr std::uint64_t slip_tick = 130;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

struct Basket {
    static constexpr Renamed renamed[] = {{"Creel", "Basket"}};
    std::string maker = "Ann";
    std::int64_t fish = 0;
};
struct Tide {
    int turns = 0;
};

// New fields at each level, a new shared value, and new names.
template <class Pike>
struct Water {
    std::vector<Pike> pike;
    std::vector<int> ripples;
    int line = 0;

    void play(Tick& t) {
        const Slip now = t.tick == slip_tick ? slip : Slip::none;
        t.shared<Tide>().turns += 1;
        if (t.tick == 3) t.shared<Basket>().maker = "Bo";  // long before the first build asked for it
        ripples.assign(t.tick % 3, line);
        line += now == Slip::cast ? 2 : 1;
        if (t.tick % 70 == 0) pike.push_back({.depth = t.rng.integer(1, 9)});
        if (t.tick % 50 == 0 || now == Slip::creel) t.shared<Basket>().fish += 1;
        if (t.tick == 215) t.rewind(10);
        if (now == Slip::quit) t.quit();
        if (now == Slip::pop) t.pop();
    }
};

template <class Pike>
struct Lake : Water<Pike> {
    static constexpr int rewind_ticks = 20;

    void reflect(auto& field) {
        field("pike", this->pike);
        field("ripples", this->ripples);
        field("line", this->line);
    }
    void update(Tick& t) { this->play(t); }
    void draw(Canvas& c) const { c.circle({static_cast<float>(this->line), 0}, 1); }
};

struct FinnedPike {
    float fins = 0.5f;
    int scars = 1;
    int depth = 0;
};
struct Grown : Lake<FinnedPike> {
    static constexpr Renamed renamed[] = {{"Pond", "Grown"}, {"cast", "line"}};
};

struct SmoothPike {
    int depth = 0;
};
struct Trimmed : Lake<SmoothPike> {
    static constexpr Renamed renamed[] = {{"Pond", "Trimmed"}, {"cast", "line"}};
};

struct Matinee {
    Playback film;

    void load(Tick& t) { film = Playback::asset(t, "pond.replay"); }
    void draw(Canvas& c) const { film.draw(c); }
};

struct Verdict {
    std::string error;
    std::string log;
    std::uint64_t ticks = 0;
    int line = 0;
};

std::ostream& operator<<(std::ostream& out, const Verdict& v) {
    return out << v.error << " at tick " << v.ticks << " with a line of " << v.line << ", after:\n" << v.log;
}

class EditedGame : public testing::Test {
protected:
    EditedGame() { record(100); }

    void record(std::uint64_t keyframe_ticks) {
        World game(list_scenes<first_build::Pond>(), {});
        game.start({}).value();
        RecordingHeader header = header_for(game, {});
        header.state_schema = tick_hash_schema(game.scenes(), std::array{&shared_type<first_build::Creel>});
        Recorder recorder(std::move(header), {.keyframe_ticks = keyframe_ticks}, game, false);
        test::GivenInput idle;
        Runner runner(game, idle, {&recorder});
        runner.run_to(350).and_then([&] { return runner.finish(); }).value();
        recording = recorder.recording();
    }

    void make_it_the_first_releases() {
        recording.header.release.clear();
        recording.header.state_schema = {};
    }

    template <class Scene>
    Verdict replayed(Slip how = Slip::none) {
        slip = how;
        Sim<Scene> sim;
        testing::internal::CaptureStderr();
        const std::string error = test::error_of(sim.replay(write_recording(recording)));
        const Scene* lake = sim.template find<Scene>();
        return {error, testing::internal::GetCapturedStderr(), sim.ticks(), lake != nullptr ? lake->line : 0};
    }

    // 350 ticks, less the one that rewinds and the ten that it undoes.
    static constexpr int recorded_line = 339;
    Recording recording;
};

TEST_F(EditedGame, NewFieldsValuesAndNamesPassByTheHashOfEveryTick) {
    EXPECT_THAT(replayed<Grown>(), FieldsAre("(no error)", "", 350, recorded_line));
}

TEST_F(EditedGame, AChangeAmongNewFieldsIsFoundAtItsTickAndNamedAlone) {
    EXPECT_THAT(replayed<Grown>(Slip::cast),
                FieldsAre(HasSubstr("diverged at tick 130 (Pond.line: 200 != 201); undo"),
                          AllOf(HasSubstr("1 field differs"), Not(HasSubstr("put right"))), 350, recorded_line + 1));
    EXPECT_THAT(replayed<Grown>(Slip::creel).error, HasSubstr("at tick 130 (Creel.fish: 4 != 5)"));
}

TEST_F(EditedGame, WithAFieldRemovedTheKeyframesDecide) {
    EXPECT_THAT(
        replayed<Trimmed>(),
        FieldsAre("(no error)", HasSubstr("keyframes, since Trimmed.pike[].scars no longer"), 350, recorded_line));
    EXPECT_THAT(replayed<Trimmed>(Slip::cast).error, HasSubstr("between ticks 101 and 200 (Pond.line: 200 != 201)"));
    EXPECT_THAT(replayed<Trimmed>(Slip::quit).error, HasSubstr("diverged between ticks 101 and 130"));
}

TEST_F(EditedGame, WithNoKeyframesAskedForTheLastOneDecides) {
    record(0);
    EXPECT_EQ(replayed<Trimmed>().error, "(no error)");
    EXPECT_THAT(replayed<Trimmed>(Slip::cast).error, HasSubstr("between ticks 70 and 350 (Pond.line: 339 != 340)"));
}

TEST_F(EditedGame, TicksAfterTheLastKeyframeThatCannotBeCheckedAreReported) {
    recording.segments.pop_back();
    EXPECT_THAT(replayed<Trimmed>().log, HasSubstr("is not checked after tick 300"));
}

TEST_F(EditedGame, AnEarlierReleasesPassesIfTheGamePlaysAsItDid) {
    make_it_the_first_releases();
    EXPECT_THAT(replayed<Grown>(), FieldsAre("(no error)", Not(HasSubstr("put right")), 350, recorded_line));
}

TEST_F(EditedGame, AnEarlierReleasesIsPutRightAndStillFails) {
    make_it_the_first_releases();
    EXPECT_THAT(replayed<Grown>(Slip::cast),
                FieldsAre(HasSubstr("between ticks 101 and 200 (Pond.line: 200 != 201)"),
                          AllOf(HasSubstr("put right at tick 200"), Not(HasSubstr("put right at tick 300"))), 350,
                          recorded_line));
}

TEST_F(EditedGame, AnEarlierReleasesPlaysToItsEndThoughTheGameNowEndsSooner) {
    make_it_the_first_releases();
    EXPECT_THAT(replayed<Grown>(Slip::quit),
                FieldsAre(HasSubstr("diverged"), HasSubstr("past a quit"), 350, recorded_line));
    EXPECT_THAT(replayed<Grown>(Slip::pop),
                FieldsAre(HasSubstr("diverged"), HasSubstr("put right at tick 200"), 350, recorded_line));
}

TEST_F(EditedGame, AnEarlierReleasesWithNothingToCompareIsNoPass) {
    record(0);
    recording.segments.pop_back();
    make_it_the_first_releases();
    EXPECT_THAT(replayed<Grown>(), FieldsAre(HasSubstr("cannot be checked"), testing::_, 350, recorded_line));
}

TEST_F(EditedGame, APlaybackIsPutRightAtEachKeyframe) {
    make_it_the_first_releases();
    slip = Slip::cast;
    PakWriter pak;
    pak.add(file_kind, "pond.replay", write_recording(recording));
    Sim<Matinee, Grown> sim({.assets = Catalog::open(Pak::open(pak.finish().value(), "a.pak").value()).value()});
    const auto line_at = [&](int tick) {
        sim.tick(tick - static_cast<int>(sim.ticks()));
        return sim.draw().shapes().at(0).center.x;
    };
    EXPECT_EQ(line_at(120), 120);
    EXPECT_EQ(line_at(190), 191);
    EXPECT_EQ(line_at(210), 210);
}

}  // namespace
