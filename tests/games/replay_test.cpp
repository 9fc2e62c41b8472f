#include <filesystem>

#include <rondo/base/math/rng.hpp>

#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;

using Words = std::vector<std::string>;

// What Arena prints last: its tick and hash.
std::string arena_ends(const Words& flags) {
    Words command{std::string(BUILD_DIR) + "/bin/arena", "--headless"};
    command.insert(command.end(), flags.begin(), flags.end());
    const test::Outcome outcome = test::run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

// Sticks that swing, and every button now and then, so that it passes through menus and pauses too.
std::string random_script(Rng& rng, int ticks) {
    std::string script;
    for (int tick = 1; tick <= ticks; tick += rng.integer(1, 12)) {
        const Vec2 push = rng.in_disc(1);
        script += format_text("{} axis {} {} {}\n", tick, rng.chance(0.5f) ? "move" : "aim", push.x, push.y);
        if (rng.chance(0.2f)) script += format_text("{} {} fire\n", tick, rng.chance(0.7f) ? "press" : "release");
        if (rng.chance(0.1f)) script += format_text("{} tap confirm\n", tick);
        if (rng.chance(0.01f)) script += format_text("{} tap pause\n", tick);
    }
    return script;
}

class ArenaSavedAnywhere : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seeds, ArenaSavedAnywhere, testing::Range(0, 8));

TEST_P(ArenaSavedAnywhere, GoesOnInANewProcessAsTheUnbrokenRunDoes) {
    const test::TempDir folder;
    Rng rng(GetParam());
    const int cut = GetParam() < 2 ? GetParam() : rng.integer(2, 2400);
    const std::string script = folder.write("moves.txt", random_script(rng, cut + 600));
    const auto run_to = [&](int tick, Words flags) {
        flags.insert(flags.end(), {"--seed", std::to_string(GetParam()), "--ticks", std::to_string(tick)});
        flags.push_back(GetParam() % 2 == 0 ? "--bot" : "--script=" + script);
        return arena_ends(flags);
    };
    run_to(cut, {"--save-state", folder / "cut.save"});
    EXPECT_EQ(run_to(cut + 600, {"--load-state", folder / "cut.save"}), run_to(cut + 600, {}));
}

test::Outcome replay_of_the_first_release(const std::string& game) {
    return test::run({format_text("{}/bin/{}", BUILD_DIR, game), "--headless", "--replay",
                      format_text("{}/tests/fixtures/1/{}.replay", SOURCE_DIR, game)});
}

// Whether they pass depends on the games' rules of today. Arena's has no keyframe to compare.
TEST(FirstReleasesRecordings, PlayToTheirEnds) {
    using testing::HasSubstr;
    EXPECT_THAT(replay_of_the_first_release("arena"), testing::FieldsAre(1, HasSubstr("tick=6600 "), testing::_));
    EXPECT_THAT(replay_of_the_first_release("lantern").out, HasSubstr("tick=8409 "));
}

TEST(ArenaRecorded, HoldsNothingOutsideItsState) {
    EXPECT_THAT(arena_ends({"--bot", "--ticks", "400", "--check-determinism"}), testing::StartsWith("tick=400 "));
}

TEST(ArenaRecorded, TenMinutesAreSmallAndReplayToTheBit) {
    const test::TempDir folder;
    const std::string end = arena_ends({"--bot", "--ticks", "36000", "--record", folder / "full"});
    EXPECT_EQ(arena_ends({"--replay", folder / "full", "--record", folder / "lean", "--keyframes", "0"}), end);
    EXPECT_LT(std::filesystem::file_size(folder / "lean"), 300'000U);
    EXPECT_LT(std::filesystem::file_size(folder / "full"), 2'000'000U);
}

}  // namespace
