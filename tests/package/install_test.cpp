#include <filesystem>

#include "package/user.hpp"

namespace {

using namespace user;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
namespace fs = std::filesystem;

const Words two_seconds{"--headless", "--ticks", "120"};

// What the first game prints after those, when `rondo run` builds it.
std::string first_hash() {
    const test::Outcome outcome = user::rondo({"run", first_game(), "--", "--headless", "--ticks", "120"});
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_THAT(outcome.out, testing::MatchesRegex("tick=120 hash=[0-9a-f]{16}\n"));
    return outcome.out;
}

// Builds the first game by CMake alone, with these lines to get Rondo, and plays it.
test::Outcome play_through_cmake(const std::string& folder, const std::string& lines, const std::string& option) {
    write(folder + "/CMakeLists.txt", "cmake_minimum_required(VERSION 3.29)\nproject(Mine CXX)\n" + lines +
                                          "\nrondo_add_game(mine SOURCES main.cpp ASSETS assets)\n");
    fs::copy(SOURCE_DIR "/examples/catch", folder, fs::copy_options::recursive);
    EXPECT_THAT(user::rondo({"exec", "cmake", "-G", "Ninja", "-S", folder, "-B", folder + "/build", option}),
                Succeeds());
    EXPECT_THAT(user::rondo({"exec", "cmake", "--build", folder + "/build"}), Succeeds());
    Words command = two_seconds;
    command.insert(command.begin(), folder + "/build/bin/mine");
    return test::run(plainly(command));
}

TEST(Install, TheCommandNeedsNoLibraryOfTheToolchains) {
    const std::string libraries = test::run(plainly({"ldd", path("prefix/bin/rondo")})).out;
    EXPECT_THAT(libraries,
                AllOf(HasSubstr("lib/rondo/libSDL3"), Not(HasSubstr("toolchain")), Not(HasSubstr("not found"))));
    EXPECT_THAT(test::content_of(path("prefix/share/rondo/licences/libpng.txt")), HasSubstr("PNG Reference Library"));
    EXPECT_THAT(test::run({"grep", "-rh", "sha256", path("prefix/share/rondo/licences/libsndfile-source")}), Succeeds())
        << "the LGPL asks where its source is";
    EXPECT_THAT(user::rondo({"preview", SOURCE_DIR "/examples/catch/assets/ship.png", "-o", "ship.png"}), Succeeds());
    EXPECT_TRUE(test::exists(path("ship.png")));
}

TEST(Install, ANewProjectPlaysAndPassesItsTests) {
    EXPECT_NE(first_hash(), "");
    EXPECT_THAT(test::content_of(first_game() + "/src/main.cpp"),
                testing::ContainsRegex(R"(\.title = "mon jeu préféré", \.id = "mon-jeu-pr--f--r---[0-9a-f]{8}")"));
    const std::string project = first_game();
    write(project + "/src/prize.cpp", "int prize() { return 1; }\n");
    edit(project + "/src/main.cpp", "struct Catch", "int prize();\nstruct Catch");
    edit(project + "/src/main.cpp", "score += 1;", "score += prize();");
    const test::Outcome passed = user::rondo({"test", project});
    fs::remove(project + "/src/prize.cpp");
    EXPECT_THAT(passed, Succeeds());
    EXPECT_THAT(passed.err, HasSubstr("100% tests passed"));

    edit(first_game() + "/src/main.cpp", "score += 1;", "");
    const test::Outcome failed = user::rondo({"test", path("mon jeu préféré")});
    EXPECT_EQ(failed.status, 1);
    EXPECT_THAT(failed.err, HasSubstr("did not catch it"));
}

// A replay holds each tick to its hash. The two builds differ in their compiler, and in how it finds a struct's fields.
TEST(Install, WhatTheQuickBuildRecordsReplaysInTheOneThatIsTested) {
    const std::string project = first_game();
    write(project + "/src/main.cpp", test::content_of(SOURCE_DIR "/bench/rebuild/game/main.cpp"));
    fs::copy(SOURCE_DIR "/bench/rebuild/game/assets", project + "/assets");
    std::string script = "10 tap confirm\n60 press fire\n";
    for (int tick = 60; tick < 3000; tick += 25) {
        script += rondo::format_text("{0} axis move {1} {2}\n{0} pointer {3} {4}\n", tick, tick % 7 % 3 - 1,
                                     tick % 11 % 3 - 1, tick * 37 % 640, tick * 53 % 360);
    }
    write(path("crypt.txt"), script);
    const test::Outcome played = user::rondo({"run", project, "--", "--headless", "--ticks", "3000", "--script",
                                              path("crypt.txt"), "--record", path("crypt.replay")});
    const test::Outcome replayed =
        user::rondo({"run", project, "--", "--headless", "--check-determinism", "--replay", path("crypt.replay")});
    fs::remove(project + "/assets/monsters.csv");
    EXPECT_THAT(played, Succeeds());
    EXPECT_THAT(replayed, Succeeds());
    EXPECT_THAT(played.out, testing::StartsWith("tick=3000 "));
    EXPECT_EQ(replayed.out, played.out);
    EXPECT_THAT(test::content_of(project + "/build/dev/compile_commands.json"), HasSubstr("/clang++ "));
    EXPECT_THAT(test::content_of(project + "/build/dev-check/compile_commands.json"), HasSubstr("/g++ "));
}

TEST(Install, AGameWatchesTheFolderOfAssetsThatItWasLastGiven) {
    const std::string project = first_game();
    const auto watched = [&] {
        EXPECT_NE(first_hash(), "");
        return test::lines_of(test::content_of(project + "/build/dev/games/game/assets.live")).at(1);
    };
    EXPECT_EQ(watched(), project + "/assets");
    fs::copy(project + "/assets", project + "/art");
    edit(project + "/CMakeLists.txt", "ASSETS assets", "ASSETS art");
    EXPECT_EQ(watched(), project + "/art");
    edit(project + "/CMakeLists.txt", "ASSETS art", "ASSETS assets");
}

TEST(Install, AGameBuildsByFindPackageFromTheArchive) {
    const std::string unpacked = path("déballé ici");
    fs::create_directory(unpacked);
    for (const fs::directory_entry& entry : fs::directory_iterator(path("archive"))) {
        if (entry.path().extension() != ".gz") continue;
        EXPECT_THAT(test::run({"tar", "-xf", entry.path(), "-C", unpacked, "--strip-components=1"}), Succeeds());
    }
    const auto outcome =
        play_through_cmake(path("found"), "find_package(rondo 0.1 REQUIRED)", "-DCMAKE_PREFIX_PATH=" + unpacked);
    EXPECT_EQ(outcome.out, first_hash()) << outcome.err;
    EXPECT_THAT(test::content_of(path("found/build/build.ninja")), Not(HasSubstr(SOURCE_DIR "/")));
}

TEST(Install, TheBox2DExampleBuildsInAUsersProject) {
    const std::string folder = path("crates");
    fs::create_directory(folder);
    fs::copy(SOURCE_DIR "/examples/with_box2d/main.cpp", folder);
    write(folder + "/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.29)\nproject(Mine CXX)\nfind_package(rondo REQUIRED)\n" +
              test::content_of(SOURCE_DIR "/examples/with_box2d/CMakeLists.txt"));
    EXPECT_THAT(user::rondo({"exec", "cmake", "-G", "Ninja", "-S", folder, "-B", folder + "/build",
                             "-DCMAKE_PREFIX_PATH=" + path("prefix")}),
                Succeeds());
    EXPECT_THAT(user::rondo({"exec", "cmake", "--build", folder + "/build"}), Succeeds());
    EXPECT_THAT(test::run(plainly({folder + "/build/bin/with_box2d", "--headless", "--ticks", "120"})).out,
                testing::StartsWith("tick=120 "));
}

TEST(Install, AGameBuildsByFetchContentWithoutOurGamesOrTests) {
    const std::string clone = path("rondo.git");
    fs::create_directory(clone);
    const auto git = [&](Words words) {
        words.insert(words.begin(), {"git", "--git-dir", clone, "-c", "user.name=test", "-c", "user.email="});
        EXPECT_THAT(test::run(words), Succeeds());
    };
    git({"init", "--quiet", "--bare", "--initial-branch=main"});
    git({"-C", SOURCE_DIR, "--work-tree=.", "add", "--all"});
    git({"-C", SOURCE_DIR, "--work-tree=.", "commit", "--quiet", "--message=All"});

    const auto outcome = play_through_cmake(path("fetched"),
                                            "include(FetchContent)\n"
                                            "FetchContent_Declare(rondo GIT_REPOSITORY \"${URL}\" GIT_TAG main)\n"
                                            "FetchContent_MakeAvailable(rondo)",
                                            "-DURL=file://" + clone);
    EXPECT_EQ(outcome.out, first_hash()) << outcome.err;
    const std::string rules = test::content_of(path("fetched/build/build.ninja"));
    EXPECT_TRUE(rules.contains("rondo-src/engine/"));
    for (const char* ours : {"rondo-src/games/", "rondo-src/examples/", "rondo-src/tests/", "rondo-src/bench/"})
        EXPECT_FALSE(rules.contains(ours)) << ours;
}

TEST(Install, AWrongFolderIsRefusedInOneLineAndLeftAsItWas) {
    write(path("taken/mine.txt"), "precious");
    const auto refused = [](const char* why) {
        return testing::FieldsAre(1, "", AllOf(testing::MatchesRegex("error: [^\n]*\n"), HasSubstr(why)));
    };
    EXPECT_THAT(user::rondo({"new", "taken"}), refused("taken: is already there"));
    EXPECT_THAT(user::rondo({"new", "taken/mine.txt"}), refused("is already there"));
    EXPECT_THAT(user::rondo({"new", "taken/mine.txt/below"}), refused("Not a directory"));
    EXPECT_THAT(user::rondo({"run", "taken"}), refused("taken: has no CMakeLists.txt"));
    EXPECT_THAT(user::rondo({"package", first_game(), "-o", "taken"}), refused("is not an earlier package"));
    write(path("photos.zip"), "precious");
    EXPECT_THAT(user::rondo({"package", first_game(), "-o", "photos"}), refused("photos.zip: is already there"));
    for (const char* name : {"taken/a;b", "taken/say \"hi\"", "taken/$(true)", "taken/two\nlines"})
        EXPECT_THAT(user::rondo({"new", name}), refused("CMake cannot build in a path with"));
    EXPECT_EQ(std::distance(fs::directory_iterator(path("taken")), {}), 1);
    EXPECT_EQ(test::content_of(path("taken/mine.txt")), "precious");

    EXPECT_THAT(user::rondo({"run", first_game(), "--headless"}).err, HasSubstr("a game's flags go after --"));
    EXPECT_EQ(user::rondo({"exec"}).status, 2);
    EXPECT_EQ(user::rondo({"exec", "bash", "-c", "exit 7"}).status, 7);
    EXPECT_THAT(user::rondo({"run", first_game(), "--game", "other"}).err,
                HasSubstr("has no game 'other'; choose from: game"));
}

}  // namespace
