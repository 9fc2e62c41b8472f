#include <algorithm>
#include <filesystem>

#include "games/programs.hpp"
#include "pictures/png_reader.hpp"
#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;
using test::content_of;
using test::lines_of;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

using Words = std::vector<std::string>;

constexpr const char* arena = BUILD_DIR "/bin/arena";

test::Outcome headless(const std::string& game, const Words& flags) {
    Words command{game, "--headless"};
    command.insert(command.end(), flags.begin(), flags.end());
    return test::run(command);
}

auto fails_with(int status, const std::string& cause) {
    return testing::FieldsAre(status, "",
                              testing::ResultOf(lines_of, ElementsAre(AllOf(StartsWith("error: "), HasSubstr(cause)))));
}

class CommandLine : public testing::Test {
protected:
    // Arena in a folder of its own, without its pak.
    [[nodiscard]] std::string moved_arena() const {
        std::filesystem::copy_file(arena, folder / "arena");
        return folder / "arena";
    }

    test::TempDir folder;
};

TEST_F(CommandLine, AHeadlessRunPrintsItsTickAndAHashThatDependsOnlyOnSeedAndInput) {
    const test::Outcome first = headless(arena, {"--bot", "--ticks", "300"});
    EXPECT_THAT(first, testing::FieldsAre(0, MatchesRegex("tick=300 hash=[0-9a-f]{16}\n"), ""));
    EXPECT_EQ(headless(arena, {"--bot", "--ticks", "300", "--seed", "0", "--size", "1280x720"}).out, first.out);
    EXPECT_NE(headless(arena, {"--bot", "--ticks", "300", "--seed", "1"}).out, first.out);
    EXPECT_NE(headless(arena, {"--ticks", "300"}).out, first.out);
    EXPECT_THAT(headless(arena, {"--ticks", "0"}).out, StartsWith("tick=0 "));
}

TEST_F(CommandLine, AScreenshotHasTheSizeAskedForAndBarsIfThePlayerChoseThem) {
    const auto screenshot = [&] {
        EXPECT_THAT(headless(arena, {"--ticks", "1", "--size", "320x240", "--screenshot", folder / "a.png",
                                     "--data-dir", folder.path()}),
                    testing::FieldsAre(0, testing::_, ""));
        return cook::decode_png(bytes_of(content_of(folder / "a.png")), 4096).value();
    };
    folder.write("settings.json",
                 R"({"rondo_settings": 1, "shared": {"Comfort": {"shake": 1, "flash": 1, "scaling": "bars"}}})");
    const cook::Bitmap picture = screenshot();
    ASSERT_EQ(picture.size, (Vec2i{320, 240}));
    EXPECT_EQ(picture.pixels[std::size_t{29} * 320], colors::black);
    EXPECT_NE(picture.pixels[std::size_t{30} * 320], colors::black);
    EXPECT_GT(std::ranges::count_if(picture.pixels, [](Color c) { return c.g > 220; }), 500) << "the title is missing";

    folder.write("settings.json", R"({"rondo_settings": 1})");
    EXPECT_NE(screenshot().pixels[std::size_t{29} * 320], colors::black);
}

TEST_F(CommandLine, AScreenshotShowsAHighScoreOfAnEarlierRunBeingPlayed) {
    const std::string lose = folder.write("lose.txt", "1 tap confirm\n");
    ASSERT_THAT(headless(arena, {"--ticks", "1800", "--script", lose, "--data-dir", folder / "data"}).err,
                StartsWith("game over: 30 points"));
    const std::string watch = folder.write("watch.txt", "5 click 320 270\n10 tap confirm\n");
    ASSERT_EQ(headless(arena, {"--ticks", "20", "--script", watch, "--data-dir", folder / "data", "--screenshot",
                               folder / "a.png"})
                  .status,
              0);
    const cook::Bitmap picture = cook::decode_png(bytes_of(content_of(folder / "a.png")), 4096).value();
    EXPECT_GT(picture.pixels[190 * 640 + 320].r, 200) << "the ship's white cockpit is missing";
}

TEST_F(CommandLine, AudioOutLeavesOutThePlayersVolumes) {
    folder.write("muted/settings.json", R"({"rondo_settings": 1, "volumes": {"master": 0}})");
    const auto heard = [&](const std::string& data) {
        const Words flags{"--ticks", "60", "--data-dir", folder / data, "--audio-out", folder / "a.wav"};
        EXPECT_EQ(headless(arena, flags).status, 0);
        return content_of(folder / "a.wav");
    };
    const std::string muted = heard("muted");
    EXPECT_NE(muted.find_first_not_of('\0', 44), std::string::npos) << "it is silent after its header";
    EXPECT_TRUE(muted == heard("fresh"));
}

TEST_F(CommandLine, AudioOutIsAsLongAsTheTicksAndPannedWhereTheShipIs) {
    const std::string script = folder.write("left.txt", "1 tap confirm\n2 axis move -1 0\n120 press fire\n");
    ASSERT_EQ(headless(arena, {"--ticks", "180", "--script", script, "--audio-out", folder / "a.wav"}).status, 0);
    const std::string wav = content_of(folder / "a.wav");
    constexpr std::size_t header = 44;
    constexpr std::size_t second = std::size_t{48'000} * 4;
    ASSERT_EQ(wav.size(), header + 3 * second);

    std::array<double, 2> energy{};
    detail::ByteReader samples(bytes_of(wav).last(second));
    for (int i = 0; samples.remaining() > 0; ++i) energy[i % 2] += std::pow(samples.get<std::int16_t>() / 32768.0, 2);
    EXPECT_GT(energy[0], 10);
    EXPECT_GT(energy[0], 1.5 * energy[1]) << "the music is in the middle, and the shots on the left";
}

TEST_F(CommandLine, TheDataFolderKeepsTheBestScoreAndIsLeftAloneUnlessNamed) {
    const test::Outcome unnamed = test::run({"env", "HOME=" + folder.path(), "XDG_DATA_HOME=" + folder.path(), arena,
                                             "--headless", "--bot", "--ticks", "600"});
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

    EXPECT_EQ(headless(arena, {"--bot", "--ticks", "600", "--data-dir", folder / "data"}).out, unnamed.out);
    const std::string profile = content_of(folder / "data/profile.json");
    EXPECT_THAT(profile, testing::ContainsRegex("\"best_score\": [1-9]"));
    ASSERT_EQ(headless(arena, {"--bot", "--ticks", "5", "--data-dir", folder / "data"}).status, 0);
    EXPECT_EQ(content_of(folder / "data/profile.json"), profile);
}

TEST_F(CommandLine, ThePakIsFoundBesideTheProgramAndItsAbsenceIsOneLine) {
    const std::string game = moved_arena();
    EXPECT_THAT(headless(game, {"--ticks", "1"}), fails_with(1, folder / "assets.pak: is missing"));

    std::string pak = content_of(BUILD_DIR "/games/arena/assets.pak");
    folder.write("assets.pak", pak);
    EXPECT_EQ(test::run({"env", "--chdir=/", game, "--headless", "--ticks", "1"}).status, 0);
    pak[pak.size() / 2] ^= 1;
    folder.write("assets.pak", pak);
    EXPECT_THAT(headless(game, {"--ticks", "1"}), fails_with(1, "assets.pak: is damaged"));
}

TEST_F(CommandLine, EachKindOfWrongStartIsOneLine) {
    EXPECT_THAT(headless(arena, {"--fast"}), fails_with(2, "no flag '--fast'"));
    EXPECT_THAT(headless(arena, {"--script", folder / "absent"}), fails_with(1, "absent: cannot be read"));
    EXPECT_THAT(headless(arena, {"--script", folder.write("s.txt", "9 press jump")}), fails_with(1, "s.txt:1: "));
    EXPECT_THAT(test::run({"env", "SDL_VIDEO_DRIVER=x11", "DISPLAY=", arena}), fails_with(1, "add --headless"));
    EXPECT_THAT(test::run({"env", "VK_DRIVER_FILES=" + folder / "none", arena, "--headless", "--ticks", "1",
                           "--renderer", "vulkan", "--screenshot", folder / "a.png"}),
                fails_with(1, "Vulkan"));
    EXPECT_THAT(test::run({"env", "SDL_VULKAN_LIBRARY=" + folder / "none", "SDL_EGL_LIBRARY=" + folder / "none", arena,
                           "--headless", "--ticks", "1", "--screenshot", folder / "a.png"}),
                fails_with(1, "Vulkan"));
}

TEST_F(CommandLine, HelpListsTheGamesOwnFlagsToo) {
    EXPECT_THAT(test::run({arena, "--help"}),
                testing::FieldsAre(0, AllOf(HasSubstr("--bot"), HasSubstr("--ticks N")), ""));
}

TEST_F(CommandLine, TheFirstGameRunsWithoutItsAssetsAndNamesEachMissingOneOnce) {
    std::filesystem::copy_file(BUILD_DIR "/bin/catch", folder / "catch");
    folder.write("empty/.keep", "");
    ASSERT_EQ(test::run({BUILD_DIR "/bin/rondo", "cook", folder / "empty", "-o", folder / "assets.pak"}).status, 0);
    const std::string script = folder.write("to-coin.txt", "1 axis move -0.94 -0.34\n");

    const test::Outcome bare = headless(folder / "catch", {"--ticks", "90", "--script", script});
    EXPECT_EQ(bare.status, 0);
    EXPECT_THAT(lines_of(bare.err),
                testing::UnorderedElementsAre(HasSubstr("assets/coin.wav"), HasSubstr("assets/coin.png"),
                                              HasSubstr("assets/ship.png")));
    EXPECT_THAT(headless(BUILD_DIR "/bin/catch", {"--ticks", "90", "--script", script}),
                testing::FieldsAre(0, bare.out, ""));
}

class EachProgram : public testing::TestWithParam<std::string> {};

TEST_P(EachProgram, PlaysAlikeTwiceAndDrawsSomethingWithoutAWord) {
    const test::TempDir folder;
    const std::string game = BUILD_DIR "/bin/" + GetParam();
    const std::string script =
        folder.write("s.txt", "5 tap confirm\n10 axis move 1 0\n20 press fire\n30 pointer 400 100\n");
    const Words flags{"--ticks", "90", "--script", script};
    const test::Outcome drawn = headless(game, {"--ticks", "90", "--script", script, "--screenshot", folder / "a.png"});
    EXPECT_EQ(drawn.status, 0) << drawn.err;
    EXPECT_THAT(drawn.err, testing::Not(HasSubstr("warning")));
    EXPECT_EQ(headless(game, flags).out, drawn.out);

    const cook::Bitmap picture = cook::decode_png(bytes_of(content_of(folder / "a.png")), 4096).value();
    EXPECT_GT(std::ssize(picture.pixels) - std::ranges::count(picture.pixels, picture.pixels[0]), 200);
}

INSTANTIATE_TEST_SUITE_P(Games, EachProgram, testing::ValuesIn(test::programs()),
                         [](const auto& game) { return game.param; });

}  // namespace
