// Whole hunts, of a program that has no instruments. `./dev check hunt` has those that need them.
#include <filesystem>
#include <thread>

#include "support/print.hpp"
#include "support/shell.hpp"

namespace hunts {
namespace {

using rondo::format_text;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Hunt : public testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> command(const std::string& game, std::string_view options) const {
        return {PLANTED, "--hunt",
                format_text(R"({{"output": "{}", "jobs": 1, "project": "{}", {}}})", out, SOURCE_DIR, options), "--bug",
                game};
    }
    [[nodiscard]] test::Outcome hunt(const std::string& game, std::string_view options) const {
        return test::run(command(game, options));
    }
    [[nodiscard]] static test::Outcome play(const std::string& game, const std::string& script) {
        return test::run({PLANTED, "--hunt", format_text(R"({{"play": "{}"}})", script), "--bug", game});
    }

    /// The folders of the findings, in the order of their names.
    [[nodiscard]] std::vector<std::string> findings() const {
        std::vector<std::string> found;
        std::error_code missing;
        for (const auto& entry : std::filesystem::directory_iterator(out, missing)) {
            if (test::exists(entry.path() / "report.txt")) found.push_back(entry.path());
        }
        std::ranges::sort(found);
        return found;
    }
    [[nodiscard]] std::string file(std::string_view name, std::size_t finding = 0) const {
        return finding < findings().size() ? test::content_of(format_text("{}/{}", findings()[finding], name)) : "";
    }
    /// The figures that do not depend on the clock.
    [[nodiscard]] static std::string search_of(const test::Outcome& outcome) {
        return outcome.out.substr(0, outcome.out.find(" seconds="));
    }

    test::TempDir folder;
    std::string out = folder / "found";
};

TEST_F(Hunt, AFindingHasAShortScriptThatFailsInTheSameWayARecordingAndAPicture) {
    const test::Outcome outcome = hunt("tower", R"("ticks": 3000000, "first": true)");
    EXPECT_EQ(outcome.status, 1) << outcome;
    ASSERT_EQ(findings().size(), 1U) << outcome;
    EXPECT_THAT(file("report.txt"),
                testing::AllOf(testing::StartsWith("assertion failed: the roof does not fit"),
                               HasSubstr("Tower::update  tests/hunt/planted/menus.cpp:"), HasSubstr(" --play ")));
    EXPECT_EQ(test::lines_of(file("script.txt")).size(), 11U) << "nine doors, a reload and a window";
    EXPECT_THAT(file("last.png"), testing::StartsWith("\x89PNG"));

    const test::Outcome played = play("tower", findings()[0] + "/script.txt");
    EXPECT_EQ(played.status, 1);
    EXPECT_THAT(played.err, HasSubstr("the roof does not fit"));
    EXPECT_THAT(test::run({PLANTED, "--bug", "tower", "--headless", "--replay", findings()[0] + "/run.replay"}).err,
                HasSubstr("the roof does not fit"));
}

TEST_F(Hunt, ASoundGamePassesAndNoHandlerRunsAndItsUnreachedSceneIsNamed) {
    const test::Outcome outcome = hunt("sound", R"("ticks": 30000)");
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("scenes never reached: Cellar\n"));
    EXPECT_THAT(findings(), testing::IsEmpty());
    EXPECT_THAT(test::content_of(out + "/fields.txt"), HasSubstr("Sound.room: 0 to 9"));
    EXPECT_EQ(play("sound", folder.write("a.txt", "1 tap pause")).status, 0);
}

TEST_F(Hunt, OneJobAndOneSeedGiveTheSameSearch) {
    const std::string first = search_of(hunt("snake", R"("ticks": 20000, "seed": 3)"));
    EXPECT_THAT(first, HasSubstr("hash="));
    EXPECT_EQ(search_of(hunt("snake", R"("ticks": 20000, "seed": 3)")), first);
    EXPECT_NE(search_of(hunt("snake", R"("ticks": 20000, "seed": 4)")), first);
}

TEST_F(Hunt, EqualFaultsAreOneFindingAndTheSearchGetsPastThem) {
    const test::Outcome outcome = hunt("brittle", R"("ticks": 150000)");
    ASSERT_EQ(findings().size(), 2U) << outcome;
    EXPECT_THAT(outcome.out, Not(testing::ContainsRegex("deaths=[0-2] ")));
    EXPECT_THAT(file("report.txt", 0), HasSubstr("no going back"));
    EXPECT_THAT(test::lines_of(file("script.txt", 0)), ElementsAre("1 tap back"));
    EXPECT_THAT(file("report.txt", 1), HasSubstr("gone too far"));
}

TEST_F(Hunt, ReachWritesTheWayToAState) {
    const test::Outcome outcome =
        hunt("sound", R"("ticks": 1000000, "reach": "Sound.won == true && Sound.mood == proud")");
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(findings(), ElementsAre(out + "/reached"));
    EXPECT_EQ(test::lines_of(file("script.txt")).size(), 9U);
    EXPECT_TRUE(test::exists(out + "/reached/run.replay"));
}

TEST_F(Hunt, ReachFailsIfItDoesNotGetThereOrThePathIsWrong) {
    const test::Outcome missed = hunt("sound", R"("ticks": 2000, "reach": "Cellar")");
    EXPECT_EQ(missed.status, 1);
    EXPECT_THAT(missed.err, HasSubstr("did not reach Cellar"));
    EXPECT_THAT(hunt("sound", R"("reach": "Sound.wno")"),
                testing::FieldsAre(2, "", HasSubstr("the nearest are Sound.won")));
}

TEST_F(Hunt, AGameThatFailsOnItsFirstTickIsSaidTo) {
    const test::Outcome outcome = hunt("stillborn", R"("seconds": 100)");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("error: the game fails on its first tick, with no input"));
    EXPECT_THAT(file("report.txt"), HasSubstr("no tick was planned for"));
}

TEST_F(Hunt, FindsAStaticThatShowsOnlyAfterManyRuns) {
    const test::Outcome outcome = hunt("forgetful", R"("ticks": 100000, "first": true)");
    EXPECT_THAT(file("report.txt"), testing::AllOf(HasSubstr("Forgetful.tired"), HasSubstr("look for a static")))
        << outcome;
    EXPECT_EQ(play("forgetful", findings().at(0) + "/script.txt").status, 1);
}

TEST_F(Hunt, FindsACallThatDiffersBetweenMachines) {
    const test::Outcome outcome = hunt("wobbly", R"("ticks": 100000, "first": true)");
    EXPECT_THAT(file("report.txt"), HasSubstr("called the C library's sin")) << outcome;
}

TEST_F(Hunt, AGameThatTakesAllTheMemoryIsStoppedAtTheCap) {
    const test::Outcome outcome = hunt("hoarder", R"("ticks": 100000, "first": true, "memory": 256)");
    EXPECT_THAT(file("report.txt"), testing::StartsWith("out of memory")) << outcome;
}

TEST_F(Hunt, FindsAListThatGrowsWithEachPress) {
    const test::Outcome outcome = hunt("leaky", R"("ticks": 100000, "first": true)");
    EXPECT_THAT(file("report.txt"), testing::StartsWith("Leaky.shots grows without end")) << outcome;
    EXPECT_THAT(test::lines_of(file("script.txt")), ElementsAre("1 tap fire"));
    EXPECT_EQ(play("leaky", findings().at(0) + "/script.txt").status, 1);
}

TEST_F(Hunt, AFaultThatTheGameLivesThroughHidesNoOther) {
    const test::Outcome outcome = hunt("shabby", R"("ticks": 5000)");
    ASSERT_EQ(findings().size(), 3U) << outcome;
    EXPECT_THAT(
        play("shabby", findings()[0] + "/script.txt").err,
        testing::AllOf(HasSubstr("too many hits"), HasSubstr("Shabby.accuracy is NaN"), HasSubstr("no sprite 'hero'")));
}

TEST_F(Hunt, TheScriptOfAFaultInDestroyEndsAtItsTick) {
    const test::Outcome outcome = hunt("clingy", R"("ticks": 2000000, "first": true)");
    EXPECT_THAT(test::lines_of(file("script.txt")), ElementsAre("1 tap fire", "4 wait")) << outcome;
    EXPECT_THAT(play("clingy", findings().at(0) + "/script.txt").err, HasSubstr("a shot is landing"));
}

TEST_F(Hunt, AnEarlierFindingOfAnotherFaultIsLeftAlone) {
    folder.write("found/reached/report.txt", "fault: something else\n");
    EXPECT_EQ(hunt("sound", R"("ticks": 100000, "reach": "Sound.room == 1")").status, 0);
    EXPECT_THAT(findings(), ElementsAre(out + "/reached", out + "/reached-2"));
    EXPECT_EQ(file("report.txt"), "fault: something else\n");
}

TEST_F(Hunt, AHintLeadsWhereTheFieldsCannot) {
    EXPECT_EQ(hunt("unhinted", R"("ticks": 300000, "first": true)").status, 0);
    const test::Outcome outcome = hunt("hinted", R"("ticks": 300000, "first": true)");
    EXPECT_THAT(file("report.txt"), HasSubstr("solved")) << outcome;
}

// The riddle takes 20 right answers, and no search without its hint gets more than a few.
std::string answers(int count) {
    std::string script;
    for (int i = 0; i < count; ++i)
        script += format_text("{} tap {}\n", i + 1, std::array{"fire", "confirm", "back"}[i % 3]);
    return script;
}

TEST_F(Hunt, GoesOnFromAScript) {
    const test::Outcome outcome = hunt("unhinted", format_text(R"("ticks": 200000, "first": true, "from": ["{}"])",
                                                               folder.write("a.txt", answers(18))));
    EXPECT_EQ(test::lines_of(file("script.txt")).size(), 20U) << outcome;
}

TEST_F(Hunt, GoesOnFromARecording) {
    const std::string recording = folder / "played.replay";
    ASSERT_EQ(test::run({PLANTED, "--bug", "unhinted", "--headless", "--ticks", "50", "--record", recording, "--script",
                         folder.write("a.txt", answers(18))})
                  .status,
              0);
    const test::Outcome outcome =
        hunt("unhinted", format_text(R"("ticks": 200000, "first": true, "from": ["{}"])", recording));
    EXPECT_EQ(test::lines_of(file("script.txt")).size(), 2U) << outcome;
    EXPECT_THAT(file("report.txt"), HasSubstr("--load-state"));
    EXPECT_THAT(play("unhinted", findings().at(0) + "/script.txt").err, HasSubstr("solved"));
}

TEST_F(Hunt, AnInterruptKeepsWhatWasFound) {
    test::Process running(command("brittle", R"("seconds": 250)"));
    for (int waits = 0; waits < 2000 && findings().empty(); ++waits)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const test::Outcome outcome = running.stop();
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("scenes never reached"));
    for (const char* name : {"report.txt", "script.txt", "run.replay", "last.png"}) EXPECT_NE(file(name), "") << name;
}

TEST_F(Hunt, RefusesAFlagThatWouldReachOutside) {
    std::vector<std::string> words = command("sound", R"("ticks": 1)");
    words.insert(words.end(), {"--data-dir", folder / "data"});
    EXPECT_THAT(test::run(words), testing::FieldsAre(2, "", HasSubstr("cannot pass on --data-dir")));
}

}  // namespace
}  // namespace hunts
