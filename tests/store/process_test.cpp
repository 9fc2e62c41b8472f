#include <chrono>
#include <filesystem>
#include <thread>

#include "store/visit.hpp"
#include "support/shell.hpp"
#include "support/x_server.hpp"

namespace processes {
namespace {

namespace fs = std::filesystem;
using test::content_of;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

class Shipped : public testing::Test {
protected:
    [[nodiscard]] Words command(const Words& settings, const Words& flags,
                                const std::string& program = SHIPPED_GAME) const {
        Words words{"env", "XDG_DATA_HOME=" + home.path()};
        words.insert(words.end(), settings.begin(), settings.end());
        words.push_back(program);
        words.insert(words.end(), flags.begin(), flags.end());
        return words;
    }
    // Earns three coins in a window.
    void earn(const Words& settings, const std::string& program = SHIPPED_GAME) const {
        ASSERT_EQ(test::run(command(settings, {"--ticks", "3"}, program)).status, 0);
    }
    [[nodiscard]] std::string profile_of(const std::string& id) const {
        return content_of(home / ("rondo/" + id + "/profile.json"));
    }

    test::TempDir home;
    const std::string data = home / "data";
};

TEST_F(Shipped, AFailureStoresTheLastWholeTickAndLeavesALog) {
    for (const auto& [fault, cause] : std::map<std::string, std::string>{
             {"assert", "the roof has come down"}, {"data", "veins"}, {"action", "digg"}, {"crash", "signal 11"}}) {
        SCOPED_TRACE(fault);
        const std::string folder = home / fault;
        EXPECT_NE(test::run(command({"FAULT=" + fault}, {"--headless", "--ticks", "20", "--data-dir", folder})).status,
                  0);
        EXPECT_THAT(content_of(folder + "/profile.json"), HasSubstr("\"gold\": 9}"));
        EXPECT_EQ(test::Visit(folder).load_number("last"), 9);
        EXPECT_THAT(content_of(folder + "/log.txt"), HasSubstr(cause));
    }
}

TEST_F(Shipped, WithNoTerminalAFailureIsShownInABoxThatWaits) {
    const test::XServer server({800, 600});
    test::Process game(command({"FAULT=data", "TITLE=Deep Mine", "ID=mine"}, {}));
    // The game is dark, and SDL's box is light.
    const auto light_pixels = [&] {
        return std::ranges::count_if(server.screen({800, 600}).pixels, [](rondo::Color c) { return c.g > 150; });
    };
    for (int i = 0; i < 400 && light_pixels() < 10'000; ++i) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    ASSERT_GE(light_pixels(), 10'000) << game.err();
    EXPECT_THAT(content_of(home / "rondo/mine/log.txt"),
                testing::AllOf(HasSubstr("veins"), HasSubstr("typed outside secret fields")));
    EXPECT_THAT(profile_of("mine"), HasSubstr("\"gold\": 9}"));
    const std::string press =
        "eval `xdotool mousemove 400 200 getmouselocation --shell`; xdotool windowfocus $WINDOW key Return";
    ASSERT_EQ(test::run({"sh", "-c", press}).status, 0);
    EXPECT_EQ(game.wait().status, 1);
}

TEST_F(Shipped, KillsDuringSavesLoseNoSlotAndLeaveNoDrafts) {
    const Words flags{"--headless", "--data-dir", data};
    for (int round = 0; round < 8; ++round) {
        Words words = command({"FAULT=kill"}, flags);
        // The shell ends the game that it has started, a few milliseconds after its first save.
        const std::string script = rondo::format_text(
            R"("$@" 2>"$0" & until grep -qs saved "$0"; do sleep 0.01; done; sleep 0.00{}; kill -9 $!; wait)", round);
        const std::string log = home / rondo::format_text("log{}", round);
        words.insert(words.begin(), {"sh", "-c", script, log});
        std::ignore = test::run(words);
        EXPECT_THAT(content_of(log),
                    testing::StartsWith(round > 0 ? "loaded: found=true error=\n" : "loaded: found=false"));
    }
    home.write("data/slots/deep.slot.4242.tmp", "half");
    home.write("data/mine.4242.tmp", "the user's own");
    ASSERT_EQ(test::run(command({}, {"--headless", "--ticks", "1", "--data-dir", data})).status, 0);
    for (const auto& entry : fs::recursive_directory_iterator(data))
        EXPECT_EQ(entry.path().extension() == ".tmp", entry.path().filename() == "mine.4242.tmp") << entry.path();
    EXPECT_TRUE(test::exists(data + "/mine.4242.tmp"));
}

TEST_F(Shipped, AGamesDataDoesNotHangOnItsTitle) {
    const test::XServer server({320, 180});
    earn({"TITLE=My Game"});
    earn({"TITLE=My Game 1.1"});
    EXPECT_THAT(profile_of("shipped_game"), HasSubstr("\"gold\": 6}"));

    fs::create_symlink(SHIPPED_GAME, home / "other_game");
    earn({"TITLE=My Game"}, home / "other_game");
    EXPECT_THAT(profile_of("other_game"), HasSubstr("\"gold\": 3}"));
}

TEST_F(Shipped, DataUnderATitleOrAFormerIdIsFoundAndIsItsOwnersAlone) {
    const test::XServer server({320, 180});
    home.write("rondo/Game 1_0/profile.json", R"({"rondo_profile": 1, "shared": {"Purse": {"gold": 5000}}})");
    fs::create_directories(home / "rondo/first");
    fs::permissions(home / "rondo/first", fs::perms::all);
    earn({"TITLE=Game 1.0", "ID=first"});
    earn({"TITLE=Game 1.0", "ID=second", "FORMER=first"});
    EXPECT_THAT(profile_of("second"), HasSubstr("5006"));
    EXPECT_THAT(profile_of("Game 1_0"), HasSubstr("5000"));

    EXPECT_EQ(fs::status(home / "rondo/first").permissions(), fs::perms::owner_all);
    for (const auto& entry : fs::recursive_directory_iterator(home / "rondo/first"))
        EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry.path();
}

TEST(ProjectId, IsMadeOnceOutlivesAMoveAndDiffersBetweenProjects) {
    const test::TempDir home;
    const auto id_of = [&](const std::string& project, const std::string& name = "game") {
        home.write(project + "/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.29)
            project(Game NONE)
            macro(target_compile_definitions program scope definition)
                message(NOTICE ${definition})
            endmacro()
            include(")" SOURCE_DIR R"(/cmake/RondoIdentity.cmake")
            add_custom_target(${NAME})
            rondo_identify(${NAME}))");
        const auto configured = test::run(
            {"cmake", "-G", "Ninja", "--fresh", "-DNAME=" + name, "-S", home / project, "-B", home / "build"});
        EXPECT_EQ(configured.status == 0, name == "game") << configured;
        return configured.err;
    };
    const std::string first = id_of("a/my game");
    EXPECT_THAT(first, testing::ContainsRegex("RONDO_PROJECT_ID=\"my-game-[0-9a-f]{12}\""));
    EXPECT_THAT(id_of("b/my game"), Not(first));
    fs::rename(home / "a/my game", home / "moved");
    EXPECT_EQ(id_of("moved"), first);
    EXPECT_THAT(id_of("moved", "renamed"), HasSubstr("rondo_refuse_stray_ids"));
}

}  // namespace
}  // namespace processes
