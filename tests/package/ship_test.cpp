#include <cstdlib>
#include <filesystem>

#include <unistd.h>

#include "package/user.hpp"
#include "support/x_server.hpp"

namespace {

using namespace user;
using testing::HasSubstr;
using testing::Not;

// The project as the tutorial leaves it, with its recording.
std::string tutorial_game() {
    static const std::string folder = [] {
        const std::string project = first_game();
        write(project + "/src/main.cpp", test::content_of(SOURCE_DIR "/tests/package/tutorial/main.cpp"));
        write(project + "/src/check.cpp",
              "#include <cstdlib>\n#include <rondo/base/error.hpp>\n"
              "const bool checked = (RONDO_ASSERT(!std::getenv(\"FAIL\"), \"asked to\"), true);\n"
              "#include <vector>\nconst int element = std::vector<int>(1)[std::getenv(\"OVERRUN\") ? 1 : 0];\n");
        write(project + "/tests/game_test.cpp", test::content_of(SOURCE_DIR "/tests/package/tutorial/game_test.cpp"));
        write(project + "/CMakeLists.txt",
              test::content_of(project + "/CMakeLists.txt") + "rondo_add_replay_tests(game replays)\n");
        EXPECT_THAT(user::rondo({"run", project, "--", "--headless", "--ticks", "1200", "--record",
                                 project + "/replays/round.replay"}),
                    Succeeds());
        return project;
    }();
    return folder;
}

// While it lives, that project has the tutorial's last two chapters too.
class OnlineChapters {
public:
    OnlineChapters() { write(main_, test::content_of(SOURCE_DIR "/tests/package/tutorial/online.cpp")); }
    OnlineChapters(const OnlineChapters&) = delete;
    OnlineChapters& operator=(const OnlineChapters&) = delete;
    ~OnlineChapters() { write(main_, before_); }

    void use_relay(const std::string& url) const { edit(main_, "ws://127.0.0.1:7700", url); }

private:
    std::string main_ = tutorial_game() + "/src/main.cpp";
    std::string before_ = test::content_of(main_);
};

Words as_root(Words command) {
    if (geteuid() != 0) command.insert(command.begin(), "sudo");
    return command;
}

std::string bare_root() { return std::getenv("PACKAGE_BARE_ROOT"); }

// A command inside that, run from its top folder.
Words in_bare_root(const Words& command) {
    Words words{"unshare", "--mount",   "--pid", "--kill-child", "--mount-proc",
                "--root",  bare_root(), "env",   "-i",           "HOME=/root"};
    words.insert(words.end(), command.begin(), command.end());
    return as_root(words);
}

void expect_no_path_of_this_machine_in(const std::string& package) {
    const std::string folders[] = {path(""), SOURCE_DIR "/", std::getenv("RONDO_TOOLCHAIN_HOME")};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(package)) {
        const std::string content = entry.is_regular_file() ? test::content_of(entry.path()) : "";
        for (const std::string& folder : folders) EXPECT_FALSE(content.contains(folder)) << entry << " has " << folder;
    }
}

TEST(Ship, TheTutorialsGamePassesItsTestAndItsReplay) {
    const test::Outcome outcome = user::rondo({"test", tutorial_game()});
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_THAT(outcome.err, testing::ContainsRegex("game.replay.round \\.* +Passed"));
}

TEST(Ship, TheTutorialsOnlineGameKeepsItsReplayAndGivesAGuestAShip) {
    const OnlineChapters chapters;
    write(path("left.txt"), "1 axis move -1 0\n");
    EXPECT_THAT(user::rondo({"run", tutorial_game(), "--", "--headless", "--replay",
                             tutorial_game() + "/replays/round.replay"}),
                Succeeds());
    ASSERT_THAT(user::rondo({"run", tutorial_game(), "--players", "2", "--", "--headless", "--ticks", "60", "--script",
                             path("left.txt"), "--dump-state", path("match.json")}),
                Succeeds());
    const std::string state = test::content_of(path("match.json"));
    ASSERT_THAT(state, HasSubstr("\"mate\""));
    EXPECT_THAT(state.substr(state.find("\"mate\"")), HasSubstr(R"("vel": {"x": -200.0, "y": 0.0})"));
}

TEST(Ship, TheZipPlaysInABareDebianRoot) {
    const test::Outcome packaged = user::rondo({"package", tutorial_game(), "-o", "à livrer/"});
    ASSERT_THAT(packaged, Succeeds());
    EXPECT_THAT(packaged.err, Not(HasSubstr("was not found")));
    const std::string out = path("à livrer");
    for (const char* library : {"Rondo", "sdl3", "fmt", "cli11", "libdeflate", "libpng", "libzlib", "libvorbis",
                                "libogg", "libsodium", "mbedtls", "xxhash", "vulkan-memory-allocator"})
        EXPECT_GT(test::content_of(rondo::format_text("{}/licences/{}.txt", out, library)).size(), 300U) << library;
    Words top;
    for (const auto& entry : std::filesystem::directory_iterator(out)) top.push_back(entry.path().filename());
    EXPECT_THAT(top, testing::UnorderedElementsAre("mon jeu préféré", "assets.pak", "lib", "licences"));
    const std::string program = test::content_of(out + "/mon jeu préféré");
    for (const char* absent : {"rondo_open_panels", "libstdc++.so"}) EXPECT_FALSE(program.contains(absent)) << absent;
    EXPECT_THAT(test::run({"readelf", "--dynamic", out + "/mon jeu préféré"}).out, HasSubstr("[$ORIGIN/lib]"));
    expect_no_path_of_this_machine_in(out);
    EXPECT_THAT(test::run({"env", "FAIL=1", out + "/mon jeu préféré", "--headless"}).err,
                HasSubstr("asked to (src/check.cpp:3)"));
    const test::Outcome overrun =
        test::run({"env", "OVERRUN=1", out + "/mon jeu préféré", "--headless", "--ticks", "1"});
    EXPECT_NE(overrun.status, 0);
    EXPECT_THAT(overrun.err, HasSubstr("__n < this->size()"));
    EXPECT_FALSE(test::exists(out + "/lib/libiconv.so.2"));
    for (const auto& licence : std::filesystem::directory_iterator(out + "/licences"))
        EXPECT_FALSE(test::content_of(licence.path()).contains("GENERAL PUBLIC LICENSE")) << licence;

    ASSERT_TRUE(soon([] { return test::exists(bare_root() + "/proc"); })) << "mmdebstrap made no root; see above";
    ASSERT_THAT(test::run(as_root({"env", "LC_ALL=C.UTF-8", "unzip", "-q", out + ".zip", "-d", bare_root() + "/opt"})),
                Succeeds());
    ASSERT_THAT(test::run(as_root({"cp", tutorial_game() + "/replays/round.replay", bare_root()})), Succeeds());
    const std::string game = "/opt/mon jeu préféré/mon jeu préféré";
    const test::Outcome replayed = test::run(in_bare_root({game, "--headless", "--replay", "round.replay"}));
    EXPECT_THAT(replayed, Succeeds());
    EXPECT_THAT(replayed.out, HasSubstr("tick=1200 "));

    const test::XServer server({640, 360});
    test::Process window(
        in_bare_root({std::string("DISPLAY=") + std::getenv("DISPLAY"), game, "--size", "640x360", "--ticks", "180"}));
    EXPECT_TRUE(soon([&] { return ship_in(server.screen({640, 360})).has_value(); })) << window.err();
    EXPECT_THAT(window.wait(), Succeeds());

    write(out + "/README.txt", "mine");
    EXPECT_THAT(user::rondo({"package", tutorial_game(), "--game", "game", "-o", out}), Succeeds());
    EXPECT_EQ(test::content_of(out + "/README.txt"), "mine");
    EXPECT_TRUE(test::exists(out + "/game"));
    EXPECT_FALSE(test::exists(out + "/mon jeu préféré"));
}

TEST(Ship, APlayersCrashIsFoundAndDebuggedAfterAPatch) {
    const std::string project = tutorial_game();
    const std::string check = test::content_of(project + "/src/check.cpp");
    write(project + "/src/check.cpp",
          "int slip(int tick) {\n    if (tick == 90) __builtin_trap();  // the slip\n    return tick;\n}\n");
    const std::string main = test::content_of(project + "/src/main.cpp");
    edit(project + "/src/main.cpp", "ship.move(t);", "int slip(int);\nslip(int(t.tick));\nship.move(t);");
    ASSERT_THAT(user::rondo({"package", project, "-o", "sold"}), Succeeds());
    EXPECT_FALSE(test::content_of(path("sold/mon jeu préféré")).contains(".debug_info"));
    const int crash =
        test::run(plainly({path("sold/mon jeu préféré"), "--headless", "--record", "crash.replay"})).status;
    EXPECT_GT(crash, 128);

    write(project + "/src/check.cpp", check);
    write(project + "/src/main.cpp", main);
    const test::Outcome again = user::rondo({"replay", "crash.replay", project, "--", "--headless"});
    EXPECT_EQ(again.status, crash);
    EXPECT_THAT(again.err, testing::AllOf(Not(HasSubstr("another build")), Not(HasSubstr("other assets"))));
    EXPECT_THAT(in_debugger("run\nbacktrace", {"replay", "crash.replay", project, "--debug", "--", "--headless"}),
                testing::AllOf(HasSubstr("tick=90) at src/check.cpp:2"), HasSubstr("// the slip")));
}

TEST(Ship, TheSitesZipPlaysTheDesktopsRecordingInABrowser) {
    const test::Outcome packaged = user::rondo({"package", tutorial_game(), "--web", "-o", "site web"});
    ASSERT_THAT(packaged, Succeeds());
    EXPECT_THAT(packaged.err, Not(HasSubstr("was not found")));
    const auto zipped = test::lines_of(test::run({"unzip", "-Z1", path("site web.zip")}).out);
    EXPECT_THAT(zipped, testing::IsSupersetOf({"index.html", "licences/Rondo.txt", "licences/Emscripten.txt"}));
    EXPECT_THAT(zipped, testing::Contains(testing::MatchesRegex("files/[0-9a-f]+-game.wasm")).Times(1));
    EXPECT_THAT(zipped, testing::Contains(testing::MatchesRegex("files/[0-9a-f]+-assets.pak")).Times(1));

    expect_no_path_of_this_machine_in(path("site web"));

    const std::string site = SOURCE_DIR "/build/site/packaged";
    std::filesystem::remove_all(site);
    std::filesystem::create_directories(site);
    ASSERT_THAT(test::run({"unzip", "-q", path("site web.zip"), "-d", site}), Succeeds());
    const test::Outcome desktop =
        user::rondo({"run", tutorial_game(), "--", "--headless", "--ticks", "240", "--record", site + "/short.replay"});
    const test::Outcome browser = test::run({"env", "EXPECTED=" + desktop.out, "node", "--test", "--test-force-exit",
                                             SOURCE_DIR "/tests/package/site_test.js"});
    EXPECT_THAT(browser, Succeeds());

    const std::string kept =
        test::run({"env", "-C", tutorial_game(), path("prefix/bin/rondo"), "info", site + "/live.replay"}).out;
    ASSERT_THAT(kept, HasSubstr("kept_build: kept-builds/web-"));
    const std::string folder = test::lines_of(kept.substr(kept.find("kept-builds/"))).at(0);
    EXPECT_THAT(test::content_of(tutorial_game() + "/" + folder + "/package/game.js.symbols"),
                HasSubstr(":game_frame\n"));
}

TEST(Ship, AFriendJoinsTheTutorialsSiteFromALinkInABrowser) {
    const test::Process relay(rondo_command({"relay", "--listen", "127.0.0.1:0"}));
    ASSERT_TRUE(soon([&] { return relay.out().ends_with('\n'); })) << relay.err();
    const std::string line = test::lines_of(relay.out()).at(0);
    const OnlineChapters chapters;
    chapters.use_relay(line.substr(line.find("ws://")));

    const std::string site = SOURCE_DIR "/build/site/invited";
    ASSERT_THAT(user::rondo({"package", tutorial_game(), "--web", "-o", site}), Succeeds());
    EXPECT_THAT(test::run({"node", "--test", "--test-force-exit", SOURCE_DIR "/tests/package/link_test.js"}),
                Succeeds());
}

}  // namespace
