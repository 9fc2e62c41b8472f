#include <map>
#include <set>
#include <variant>

#include <rondo/assets/held_assets.hpp>
#include <rondo/assets/localized.hpp>
#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/kit/map/tile_map.hpp>

#include "kitchen.hpp"

namespace {

using namespace rondo;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view empty_map =
    R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"/>)";

struct Quest {
    struct Door {
        AssetId to{};
    };

    AssetId place{};
    std::vector<Door> doors{};
    std::optional<std::variant<int, AssetId>> prize{};
    std::set<AssetId> seen{};
    std::map<AssetId, int> best{};
    ChunkedList<Door> maze{};
};

class Renames : public test::Kitchen {
protected:
    void list(std::string_view renamed) { save("rondo.json", format_text(R"({{"renamed": {{{}}}}})", renamed)); }
    // Stores a quest with the assets as they are, to be loaded after they have changed.
    void store(Quest stored) {
        quest = std::move(stored);
        held = detail::held_assets(detail::type_of<Quest>(), &quest, detail::pak_of(cooked()));
    }
    auto load() { return detail::adopt_assets(detail::type_of<Quest>(), &quest, held, cooked()); }

    Quest quest;
    detail::HeldAssets held;
};

TEST_F(Renames, LetFormerNamesFindAssets) {
    save("levels/cavern.tmx", empty_map);
    save("levels/wood.tmx", empty_map);
    save("foes.json", "[7]");
    save("intro.txt", "Once");
    save("hero.png", test::png_of({4, 2}, colors::red));
    save("strings/en.json", R"({"menu.play": "Play"})");
    save("rondo.json", R"({"files": {"hero.png": {"grid": {"size": [2, 2]}}}, "renamed": {
        "maps/": "levels/", "maps/cave": "maps/cavern", "enemies": "foes", "story.txt": "intro.txt",
        "knight": "hero", "play": "menu.play"}})");
    const Catalog assets = cooked();
    EXPECT_EQ(assets.data<TileMap>(AssetId("maps/cave")).source, "assets/levels/cavern.tmx");
    EXPECT_EQ(assets.data<TileMap>("maps/wood").source, "assets/levels/wood.tmx");
    EXPECT_THAT(assets.data<std::vector<int>>("enemies"), ElementsAre(7));
    EXPECT_EQ(text_of(assets.file("story.txt").value()), "Once");
    EXPECT_EQ(assets.frame("knight", 1), AssetId("hero#1"));
    EXPECT_EQ(localized(assets, AssetId("play")), "Play");
}

TEST_F(Renames, ThatLeadNowhereOrReuseANameAreRefused) {
    save("a.json", "[1]");
    save("b.json", "[2]");
    list(R"("old": "a.json", "x": "y", "y": "x", "b": "a", "c": 3)");
    EXPECT_THAT(errors(), AllOf(HasSubstr(R"(from "old" to "a.json", which no asset is called)"),
                                HasSubstr(R"(from "x" to "y")"), HasSubstr(R"(has a wrong "c")"),
                                HasSubstr(R"("b" for a former name of "a", but it is still in use)")));
    list(R"("a": "z", "z": "a")");
    EXPECT_THAT(cooked().data<std::vector<int>>("z"), ElementsAre(1));
}

TEST_F(Renames, GiveStoredIdsTheirPresentNames) {
    save("cave.tmx", empty_map);
    store({"cave", {{"wood"}, {"cave"}}, AssetId("cave"), {"cave", "wood"}, {{"cave", 9}, {"wood", 2}}});
    remove("cave.tmx");
    save("cavern.tmx", empty_map);
    list(R"("cave": "cavern")");
    EXPECT_THAT(load().value(), IsEmpty());
    const AssetId cavern = "cavern";
    EXPECT_EQ(quest.place, cavern);
    EXPECT_EQ(quest.doors.at(0).to, AssetId("wood"));
    EXPECT_EQ(quest.doors.at(1).to, cavern);
    EXPECT_EQ(std::get<AssetId>(quest.prize.value()), cavern);
    EXPECT_EQ(quest.seen, (std::set<AssetId>{cavern, "wood"}));
    EXPECT_EQ(quest.best, (std::map<AssetId, int>{{cavern, 9}, {"wood", 2}}));
}

TEST_F(Renames, LeaveAnIdThatMayMeanAnotherAssetOfTheOldName) {
    save("cave.tmx", empty_map);
    save("cave.png", test::png_of({4, 2}, colors::red));
    store({"cave"});
    remove("cave.tmx");
    save("cavern.tmx", empty_map);
    list(R"("cave": "cavern")");
    EXPECT_THAT(load().value(), IsEmpty());
    EXPECT_TRUE(cooked().has_sprite(quest.place));
    EXPECT_TRUE(cooked().find_data<TileMap>(quest.place));
}

TEST_F(Renames, ThatAreNotListedAreReportedByNameAndField) {
    save("maps/cave.tmx", empty_map);
    save("gem.png", test::png_of({4, 2}, colors::red));
    store({.doors = {{"a symbol"}, {"maps/cave"}}, .prize = AssetId("gem")});
    remove("gem.png");
    const auto no_gem = AllOf(HasSubstr("Quest.prize"), HasSubstr("the sprite 'gem'"));
    EXPECT_THAT(load().value(), ElementsAre(no_gem));
    remove("maps/cave.tmx");
    const auto no_cave = HasSubstr("Quest.doors[1].to: names the map 'maps/cave', which the game no longer has");
    EXPECT_THAT(test::error_of(load()), AllOf(no_cave, HasSubstr("\"renamed\"")));
    EXPECT_THAT(test::error_of(detail::check_assets(held, detail::pak_of(cooked()))), no_cave);
    for (const char* removed : {R"("maps/cave": null)", R"("maps/": null)"}) {
        list(removed);
        EXPECT_THAT(load().value(), ElementsAre(no_cave, no_gem));
    }
}

TEST_F(Renames, InALongChunkedListAreSoughtLaterAndThenReportedOrFollowed) {
    save("cave.tmx", empty_map);
    ChunkedList<Quest::Door> maze(400'000, {"a symbol"});
    maze.set(300'001, {"cave"});
    store({.maze = maze});
    EXPECT_FALSE(held.more.ready());
    remove("cave.tmx");
    EXPECT_THAT(test::error_of(load()), HasSubstr("Quest.maze[300001].to: names the map 'cave'"));
    save("cavern.tmx", empty_map);
    list(R"("cave": "cavern")");
    EXPECT_THAT(load().value(), IsEmpty());
    EXPECT_EQ(quest.maze[300'001].to, AssetId("cavern"));
    EXPECT_EQ(maze[300'001].to, AssetId("cave"));
}

TEST_F(Renames, AreFollowedInASaveThatCarriesNoNames) {
    save("cavern.tmx", empty_map);
    quest = {"cave", {{"cavern"}}};
    EXPECT_THAT(load().value(), ElementsAre(HasSubstr("Quest.place: names none of the game's assets")));
    list(R"("cave": "cavern")");
    EXPECT_THAT(load().value(), IsEmpty());
    EXPECT_EQ(quest.place, AssetId("cavern"));
}

TEST_F(Renames, NoMessageShowsAHashForAName) {
    save("foes.json", R"([{"next": "levels/lair", "look": "wasp", "title": "foe.wasp"}])");
    save("late.json", "[1]");
    save("rondo.json", R"({"files": {"late.json": {"group": "end"}}})");
    const Catalog assets = cooked();
    EXPECT_THAT(test::error_of(assets.find_data<int>(AssetId("levels/lair"))), HasSubstr("no data 'levels/lair'"));
    EXPECT_THAT(test::error_of(assets.find_data<int>(AssetId("late"))), HasSubstr("the data 'late' is in the group"));
    EXPECT_THAT(test::error_of(assets.find_data<int>(AssetId("nowhere"))),
                HasSubstr("no data for an AssetId whose name is in none of the assets;"));
    testing::internal::CaptureStderr();
    static_cast<void>(assets.sprite_size(AssetId("wasp")));
    EXPECT_EQ(localized(assets, AssetId("foe.wasp")), "foe.wasp");
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                AllOf(HasSubstr("no sprite 'wasp'"), HasSubstr("no string 'foe.wasp'")));
}

}  // namespace
