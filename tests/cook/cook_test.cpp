#include <filesystem>

#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;
using test::content_of;
using test::error_of;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Squad {
    int count = 0;
    AssetId look;
};

class Cook : public testing::Test {
protected:
    [[nodiscard]] test::Outcome cook() const { return test::run({RONDO, "cook", folder / "assets", "-o", pak}); }

    test::TempDir folder;
    std::string pak = folder / "out/assets.pak";
    std::string png = content_of(SOURCE_DIR "/games/arena/assets/ship.png");
    std::string wav = content_of(SOURCE_DIR "/games/arena/assets/shot.wav");
};

struct Level {
    struct Pillar {
        Vec2 at;
        float radius = 16;
    };

    Rect floor;
    Vec2 start;
    std::vector<Pillar> pillars;
};

TEST_F(Cook, AListGivesAStructsFieldsInOrderAndWhatIsLeftOutKeepsItsDefault) {
    folder.write("assets/level.json",
                 R"({"floor": [10, 30, 620, 320], "start": [320, 190], "pillars": [{"at": [170, 120]}]})");
    ASSERT_EQ(cook().status, 0);
    const Catalog assets = open_assets(pak).value();
    EXPECT_EQ(assets.data<Level>("level").floor, (Rect{10, 30, 620, 320}));
    EXPECT_THAT(assets.data<Level>("level").pillars.at(0), testing::FieldsAre(Vec2{170, 120}, 16));
}

TEST_F(Cook, TurnsPicturesSoundsAndDataIntoAPakThatAGameReads) {
    folder.write("assets/Zoë/игра.PNG", png);
    folder.write("assets/Zoë/игра.wav", wav);
    folder.write("assets/squads.json", "\xEF\xBB\xBF[{\"count\": 3, \"look\": \"Zoë/игра\"}]\r\n");
    folder.write("assets/story/Intro.TXT", "Once");
    for (const char* clutter : {".git/HEAD", ".DS_Store", "squads.json~", "Thumbs.db", "old.bak", "#squads.json#"}) {
        folder.write(format_text("assets/{}", clutter), "{");
    }
    EXPECT_THAT(cook(), testing::FieldsAre(0, "", HasSubstr("4 files")));

    const Catalog assets = open_assets(pak).value();
    const Squad& squad = assets.data<std::vector<Squad>>("squads").at(0);
    EXPECT_EQ(squad.count, 3);
    EXPECT_EQ(assets.sprite_size(squad.look), (Vec2i{90, 76}));
    EXPECT_EQ(assets.sounds().length(squad.look), 100_ms);
    EXPECT_EQ(text_of(assets.file("story/Intro.TXT").value()), "Once");
    EXPECT_EQ(&assets.data<std::vector<Squad>>("squads").at(0), &squad);

    const std::string first = content_of(pak);
    ASSERT_EQ(cook().status, 0);
    EXPECT_EQ(content_of(pak), first);
}

TEST_F(Cook, DataThatDoesNotFitNamesTheFileAndTheField) {
    folder.write("assets/army/squads.json", R"([{}, {"count": "three"}])");
    ASSERT_EQ(cook().status, 0);
    const Catalog assets = open_assets(pak).value();
    EXPECT_THAT(error_of(assets.find_data<std::vector<Squad>>("army/squads")),
                testing::StartsWith("assets/army/squads.json: [1].count: found \"three\""));
    EXPECT_EXIT(static_cast<void>(assets.data<Squad>("navy")), testing::ExitedWithCode(1),
                "^error: there is no data 'navy'; add assets/navy.json\n$");
}

TEST_F(Cook, ReportsEveryBadFileInOneRunAndKeepsTheOldPak) {
    folder.write("assets/a.json", "{\n  \"x\": }");
    folder.write("assets/b.png", png.substr(0, 200));
    folder.write("assets/c.wav", "");
    folder.write("assets/d.png", png);
    folder.write("assets/d.PNG", png);
    std::filesystem::create_directory_symlink(folder / "assets", folder / "assets/loop");
    folder.write("out/assets.pak", "the old one");

    const test::Outcome outcome = cook();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(test::lines_of(outcome.err),
                testing::UnorderedElementsAre(AllOf(HasSubstr("a.json: "), HasSubstr("line 2")), HasSubstr("b.png: "),
                                              HasSubstr("c.wav: "), HasSubstr("d.png: has the same name"),
                                              HasSubstr("loop: links to a folder")));
    EXPECT_EQ(content_of(pak), "the old one");
}

TEST_F(Cook, WrongUsageIsOneLine) {
    const test::Outcome no_folder = cook();
    EXPECT_EQ(no_folder.status, 1);
    EXPECT_THAT(test::lines_of(no_folder.err), ElementsAre(HasSubstr("assets: cannot be listed")));
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{RONDO}, {RONDO, "bake"}, {RONDO, "cook", "."}}) {
        const test::Outcome outcome = test::run(command);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(test::lines_of(outcome.err), ElementsAre(HasSubstr("see rondo --help")));
    }
}

TEST_F(Cook, TheBuildCooksAgainWhenAFileIsAddedOrRemovedAndNotOtherwise) {
    folder.write("CMakeLists.txt",
                 "cmake_minimum_required(VERSION 3.29)\nproject(Game NONE)\n"
                 "add_executable(rondo::tool IMPORTED)\n"
                 "set_target_properties(rondo::tool PROPERTIES IMPORTED_LOCATION [[" RONDO
                 "]])\n"
                 "include([[" SOURCE_DIR
                 "/cmake/RondoGame.cmake]])\n"
                 "rondo_cook(pak ASSETS assets OUTPUT assets.pak)\n");
    ASSERT_EQ(test::run({CMAKE, "-G", "Ninja", "-S", folder.path(), "-B", folder / "out"}).status, 0);
    const auto cooks = [&] {
        const test::Outcome outcome = test::run({CMAKE, "--build", folder / "out", "--target", "pak"});
        EXPECT_EQ(outcome.status, 0) << outcome.out;
        return outcome.out.contains("Cooking");
    };
    const auto has = [&](std::string_view name) { return open_assets(pak).value().file(name).has_value(); };

    EXPECT_TRUE(cooks());
    folder.write("assets/deep/a $b #c (é).txt", "1");
    EXPECT_TRUE(cooks());
    EXPECT_TRUE(has("deep/a $b #c (é).txt"));
    EXPECT_FALSE(cooks());

    folder.write("assets/deep/it's; \"odd\"\n.txt", "2");
    EXPECT_TRUE(cooks());
    EXPECT_TRUE(has("deep/it's; \"odd\"\n.txt"));
    std::filesystem::remove_all(folder / "assets/deep");
    EXPECT_TRUE(cooks());
    EXPECT_FALSE(has("deep/a $b #c (é).txt"));
    EXPECT_FALSE(cooks());
}

}  // namespace
