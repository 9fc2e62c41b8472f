#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/math/rng.hpp>

#include "kitchen.hpp"

namespace {

using namespace rondo;
using test::content_of;
using test::png_of;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Cooker = test::Kitchen;

TEST_F(Cooker, ImportsOnlyWhatHasChanged) {
    save("a.png", png_of({4, 4}, colors::red));
    save("b.png", png_of({5, 5}, colors::blue));
    save("c.json", "[1]");
    EXPECT_EQ(cook().imported, 3U);
    EXPECT_THAT(cook(), testing::FieldsAre(IsEmpty(), IsEmpty(), 3U, 0U, false));

    save("c.json", "[2]");
    EXPECT_THAT(cook(), testing::FieldsAre(IsEmpty(), IsEmpty(), 3U, 1U, true));
    EXPECT_THAT(cooked().data<std::vector<int>>("c"), ElementsAre(2));
    remove("b.png");
    EXPECT_EQ(cook().imported, 0U);
    EXPECT_FALSE(cooked().has_sprite("b"));
    std::filesystem::remove(pak);
    EXPECT_THAT(cook(), testing::FieldsAre(IsEmpty(), IsEmpty(), 2U, 0U, true));
    save("rondo.json", R"({"files": {"c.json": {"raw": true}}})");
    EXPECT_EQ(cook().imported, 1U);
    EXPECT_EQ(text_of(cooked().file("c.json").value()), "[2]");
}

TEST_F(Cooker, GivesTheSameBytesWhateverTheCacheTheThreadsAndTheFolder) {
    Rng rng(1);
    for (int i = 0; i < 60; ++i)
        save(format_text("{}/{}.png", i % 3, i), png_of({i + 1, rng.integer(1, 40)}, colors::red));
    save("rondo.json", R"({"files": {"1/": {"group": "one"}}})");
    ASSERT_THAT(cook(4).errors, IsEmpty());
    save("0/0.png", png_of({9, 9}, colors::blue));
    remove("2/2.png");
    ASSERT_EQ(cook(3).imported, 1U);

    const test::TempDir other;
    std::filesystem::copy(folder / "assets", other / "art", std::filesystem::copy_options::recursive);
    ASSERT_EQ(cook::Cooker({other / "art", other / "b.pak", 1}).cook().imported, 59U);
    EXPECT_EQ(content_of(other / "b.pak"), content_of(pak));
}

TEST_F(Cooker, AnAccentThatIsStoredApartIsNamedAsItIsTyped) {
    save("Zoe\u0308/\u1112\u1161\u11AB.png", png_of({4, 4}, colors::red));
    save("E\u0301te\u0301.json", "[1]");
    save("rondo.json", R"({"files": {"Été.json": {"raw": true}}})");
    EXPECT_TRUE(cooked().has_sprite("Zoë/한"));
    EXPECT_TRUE(cooked().file("Été.json"));
}

TEST_F(Cooker, NeverWritesThePakOverASource) {
    save("story.txt", "Once");
    pak = folder / "assets/story.txt";
    EXPECT_THAT(errors(), HasSubstr("story.txt: lies among the sources"));
    EXPECT_EQ(content_of(pak), "Once");
    pak = folder / "assets/game.pak";
    EXPECT_EQ(errors(), "");
}

TEST_F(Cooker, ADamagedCacheCostsOnlyTime) {
    save("a.png", png_of({40, 40}, colors::red));
    ASSERT_EQ(errors(), "");
    const std::string good = content_of(pak);
    const std::string cache = content_of(pak + ".cache");
    for (const std::string& bad :
         {std::string(), cache.substr(0, cache.size() / 2), cache.substr(0, cache.size() - 1) + "?"}) {
        folder.write("out/assets.pak.cache", bad);
        folder.write("out/assets.pak", "damaged too");
        EXPECT_EQ(cook().imported, 1U);
        EXPECT_EQ(content_of(pak), good);
    }
}

TEST_F(Cooker, AFailedCookKeepsItsGoodWorkAndFailsAgain) {
    save("a.json", "[1]");
    save("b.json", "[");
    EXPECT_EQ(cook().imported, 2U);
    EXPECT_THAT(errors(), HasSubstr("b.json: is not JSON"));
    EXPECT_FALSE(test::exists(pak));
    save("b.json", "[]");
    EXPECT_THAT(cook(), testing::FieldsAre(IsEmpty(), IsEmpty(), 2U, 1U, true));
}

TEST_F(Cooker, CompressesWhatGainsByItAndLeavesTheRestInPlace) {
    Rng rng(2);
    std::string noise(100'000, 0);
    for (char& c : noise) c = static_cast<char>(rng.bits());
    save("noise.bin", noise);
    save("dull.bin", std::string(1'000'000, 'x'));
    const Catalog assets = cooked();
    EXPECT_LT(content_of(pak).size(), 103'000U);
    EXPECT_EQ(text_of(assets.file("dull.bin").value()), std::string(1'000'000, 'x'));
    EXPECT_EQ(text_of(assets.file("noise.bin").value()), noise);
    EXPECT_EQ(detail::pak_of(assets).find(detail::file_kind, "noise.bin")->unpacked, nullptr);
}

TEST_F(Cooker, TellsItsProgress) {
    for (const char* name : {"a", "b", "c"}) save(name, "");
    std::vector<std::pair<std::size_t, std::size_t>> told;
    cook::Cooker cooker(
        {.folder = folder / "assets", .output = pak, .progress = [&](auto... n) { told.emplace_back(n...); }});
    ASSERT_TRUE(cooker.cook().written);
    EXPECT_THAT(told, ElementsAre(std::pair(1, 3), std::pair(2, 3), std::pair(3, 3)));
}

TEST_F(Cooker, EqualPicturesShareTexelsAndLargeOnesTakeMorePages) {
    save("a.png", png_of({8, 8}, colors::red));
    save("b.png", png_of({8, 8}, colors::red));
    EXPECT_EQ(detail::contents_of(cooked()).pages.at(0).size, (Vec2i{9, 9}));
    save("c.png", png_of({1500, 1500}, colors::red));
    save("d.png", png_of({1500, 1500}, colors::blue));
    EXPECT_EQ(detail::contents_of(cooked()).pages.size(), 2U);
}

TEST(Linker, RefusesMoreThanAGibibyteOfPicturesBeforeUnpackingAny) {
    cook::Cooked vast{{cook::Source::under("assets", "vast.png")}};
    for (std::uint64_t i = 0; i < 17; ++i)
        vast.pictures.push_back({format_text("{}", i), {4096, 4096}, {.checksum = i}});
    const cook::LinkPart part{&vast};
    EXPECT_THAT(cook::link_pak({&part, 1}, {}).error().at(0).message, HasSubstr("assets/vast.png: does not fit"));
}

TEST_F(Cooker, ADraftKeepsWhatIsBrokenOrGoneAndTheNextBuildDoesNot) {
    save("a.json", "[1]");
    save("b.json", "[1]");
    save("c.json", "[1]");
    ASSERT_EQ(errors(), "");
    cook::Cooker watcher({.folder = folder / "assets", .output = pak, .draft = true});
    EXPECT_FALSE(watcher.cook().written);
    const auto number = [&](const char* name) { return open_assets(pak)->data<std::vector<int>>(name).at(0); };

    save("a.json", "[2");
    remove("b.json");
    EXPECT_THAT(watcher.cook(), testing::FieldsAre(testing::SizeIs(1), IsEmpty(), 2U, 1U, false));
    save("c.json", "[3]");
    EXPECT_TRUE(watcher.cook().written);
    EXPECT_THAT((std::array{number("a"), number("b"), number("c")}), ElementsAre(1, 1, 3));
    save("b.csv", "n\n4\n");
    EXPECT_TRUE(watcher.cook().written);
    EXPECT_EQ(number("b"), 4);

    EXPECT_LT(std::filesystem::last_write_time(pak), std::filesystem::last_write_time(folder / "assets/c.json"));
    EXPECT_THAT(errors(), HasSubstr("a.json: is not JSON"));
}

TEST_F(Cooker, APictureOrSoundOfAnotherFormatGetsANoteUnlessItIsRaw) {
    for (const char* file : {"hero.GIF", "tune.xm", "story.txt", "LICENCE"}) save(file, "bytes");
    save("rondo.json", R"({"files": {"tune.xm": {"raw": true}}})");
    EXPECT_THAT(cook().notes, ElementsAre(AllOf(HasSubstr("hero.GIF: is not a format"), HasSubstr("as PNG"))));
}

TEST_F(Cooker, AGitLfsPointerIsNamedWhateverItStandsFor) {
    for (const char* file : {"hero.png", "hum.ogg", "story.bin"})
        save(file, "version https://git-lfs.example/spec/v1\n");
    const std::string told = errors();
    for (const char* file : {"hero.png", "hum.ogg", "story.bin"})
        EXPECT_THAT(told, HasSubstr(file + std::string(": is a Git LFS pointer")));
}

TEST_F(Cooker, TheManifestsMistakesAreNamed) {
    save("a.png", png_of({4, 4}, colors::red));
    const auto why = [&](std::string_view manifest) {
        save("rondo.json", manifest);
        return errors();
    };
    EXPECT_THAT(why("{"), HasSubstr("rondo.json: is not JSON"));
    EXPECT_THAT(why(R"({"file": {}})"), HasSubstr(R"(there is no key "file")"));
    EXPECT_THAT(why(R"({"rondo_manifest": 2})"), HasSubstr("use a newer Rondo"));
    EXPECT_THAT(why(R"({"files": {"a.png": {"filter": "point"}}})"), HasSubstr(R"(give "nearest" or "linear")"));
    EXPECT_THAT(why(R"({"files": {"a.png": {"loop": [0, 1]}}})"),
                AllOf(HasSubstr(R"(the files of "a.png" have no setting "loop")"), HasSubstr("group, filter")));
    EXPECT_EQ(why(R"({"files": {"a": {"group": "x"}}})"), "");
    EXPECT_THAT(cook().notes, ElementsAre(HasSubstr(R"("a" matches no file)")));
}

TEST_F(Cooker, ABrokenManifestHidesNoOtherError) {
    save("a.png", "no picture");
    save("b.json", "[");
    save("sketch.png", "no picture");
    const auto messages = [&](std::string_view manifest) {
        save("rondo.json", manifest);
        std::vector<std::string> lines;
        for (const Error& error : cook().errors) lines.push_back(error.message);
        return lines;
    };
    EXPECT_THAT(messages("{"), ElementsAre(HasSubstr("rondo.json: is not JSON"), HasSubstr("a.png: "),
                                           HasSubstr("b.json: "), HasSubstr("sketch.png: ")));
    EXPECT_THAT(messages(R"({"lang": "de", "files": {"sketch.png": {"filter": 1, "skip": true}, "a.png": 3}})"),
                ElementsAre(HasSubstr(R"(no key "lang")"), HasSubstr(R"(a wrong "filter")"),
                            HasSubstr(R"("a.png" is not an object)"), HasSubstr("a.png: "), HasSubstr("b.json: ")));
    EXPECT_FALSE(test::exists(pak));
}

TEST_F(Cooker, AMapAndItsExportMustAgree) {
    save("cave.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup id="1" name="things"><object id="1" name="door" x="4.33333" y="2"/></objectgroup></map>)");
    const auto with_door_at = [&](double x) {
        save("cave.tmj", format_text(R"({{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1,
            "tilewidth": 8, "tileheight": 8, "layers": [{{"type": "objectgroup", "id": 1, "name": "things",
            "objects": [{{"id": 1, "name": "door", "x": {}, "y": 2}}]}}]}})",
                                     x));
        return errors();
    };
    EXPECT_EQ(with_door_at(13.0 / 3), "");
    EXPECT_THAT(with_door_at(4.34),
                AllOf(HasSubstr("cave.tmx: has the same name"), HasSubstr(R"("cave.tmj": {"skip")")));
    save("rondo.json", R"({"files": {"cave.tmj": {"skip": true}}})");
    EXPECT_EQ(errors(), "");
}

TEST_F(Cooker, ALaterRuleWinsAndSkippedFilesAreNotRead) {
    save("art/a.png", png_of({4, 4}, colors::red));
    save("art/ui/b.png", png_of({4, 4}, colors::blue));
    save("art/sketch.png", "not a picture yet");
    save("rondo.json",
         R"({"files": {"art": {"group": "g"}, "art/ui/": {"group": ""}, "**/sketch.*": {"skip": true}}})");
    const Catalog assets = cooked();
    const auto page_of = [&](HashedName name) {
        return detail::contents_of(assets).sprites->cuts[detail::contents_of(assets).sprite_row(name)].page;
    };
    EXPECT_EQ(page_of("art/a"), detail::Cut::checkered);
    EXPECT_EQ(page_of("art/ui/b"), 0);
    EXPECT_FALSE(assets.has_sprite("art/sketch"));
}

TEST(Patterns, MatchFilesAndTheFoldersThatTheyAreIn) {
    using Case = std::pair<const char*, const char*>;
    for (const auto& [pattern, path] : {Case{"*.png", "A.PNG"},
                                        {"**.png", "a/b/c.png"},
                                        {"**/c.png", "c.png"},
                                        {"a/**/c.*", "a/b/b/c.png"},
                                        {"a", "a/b.png"},
                                        {"a\\b\\", "a/b/c"},
                                        {"zo?/*", "zoë/a"},
                                        {"**", "a/b"},
                                        {"l*", "level1/a.png"}}) {
        EXPECT_TRUE(cook::matches_pattern(pattern, path)) << pattern;
    }
    for (const auto& [pattern, path] : {Case{"*.png", "a/b.png"},
                                        {"**/c.png", "abc.png"},
                                        {"a", "ab/c"},
                                        {"a", "a.png"},
                                        {"a?b", "a/b"},
                                        {"zo??", "zoë"},
                                        {"", "a"}}) {
        EXPECT_FALSE(cook::matches_pattern(pattern, path)) << pattern;
    }
    EXPECT_FALSE(cook::matches_pattern("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

class SeveralFolders : public test::Kitchen {
protected:
    [[nodiscard]] cook::CookReport cook_both() const {
        return cook::Cooker({.folder = folder / "assets", .output = pak, .more_folders = {folder / "made"}}).cook();
    }
};

TEST_F(SeveralFolders, GiveThePakThatOneFolderWould) {
    const std::string red = test::png_of({2, 2}, colors::red);
    save("b.png", test::png_of({3, 3}, colors::blue));
    folder.write("made/a.png", red);
    ASSERT_TRUE(cook_both().written);
    const std::string of_both = test::content_of(pak);
    save("a.png", red);
    EXPECT_EQ(errors(), "");
    EXPECT_EQ(test::content_of(pak), of_both);
}

TEST_F(SeveralFolders, ANameOrAManifestThatTwoOfThemHaveIsAnError) {
    for (const std::string name : {"a.png", "rondo.json"}) {
        const std::string content = name == "a.png" ? test::png_of({2, 2}, colors::red) : "{}";
        save(name, content);
        folder.write("made/" + name, content);
        const cook::CookReport report = cook_both();
        ASSERT_EQ(report.errors.size(), 1U) << name;
        EXPECT_THAT(report.errors[0].message, testing::HasSubstr("made/" + name));
        remove(name);
    }
}

}  // namespace
