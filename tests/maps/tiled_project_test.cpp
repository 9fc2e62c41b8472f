#include <filesystem>

#include <rondo/app/open_assets.hpp>

#include "cook/cooker.hpp"
#include "map_fixture.hpp"

using namespace rondo;
using namespace test;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

namespace {

class TiledProject : public MapFixture {
protected:
    static std::string class_of(std::string_view name, std::string_view members,
                                std::string_view uses = R"("property", "map", "layer", "object", "tile")") {
        return format_text(R"({{"type": "class", "name": "{}", "useAs": [{}], "members": [{}]}})", name, uses, members);
    }
    static std::string int_member(std::string_view name, int value) {
        return format_text(R"({{"name": "{}", "type": "int", "value": {}}})", name, value);
    }
    static std::string class_member(std::string_view name, std::string_view type, std::string_view value = "{}") {
        return format_text(R"({{"name": "{}", "type": "class", "propertyType": "{}", "value": {}}})", name, type,
                           value);
    }
    void save_project(std::string_view types, std::string_view file = "game.tiled-project") const {
        folder.write(file, format_text(R"({{"folders": ["."], "propertyTypes": [{}]}})", types));
    }

    const std::string cave = tmx({1, 1}, 2, "", R"(class="Cave")");
};

TEST_F(TiledProject, EachThingOfAClassHasItsMembersBeneathItsOwn) {
    save_project(class_of("Thing", int_member("a", 1) + ',' + int_member("b", 2)) + ',' +
                 class_of("Ground", R"({"name": "collision", "type": "bool", "value": true})", R"("layer")"));
    const std::string own = R"(<properties><property name="b" type="int" value="9"/></properties>)";
    const TileMap& map = map_of(tmx({1, 1}, 2,
                                    own + small_tileset(R"(<tile id="0" type="Thing">)" + own + "</tile>") +
                                        csv_layer("1", R"(name="ground" class="Ground")") +
                                        R"(<objectgroup name="things" class="Thing">)" + own +
                                        R"(<object id="1" type="Thing">)" + own + R"(</object><object id="2" gid="1"/>
                       <object id="3" type="Ground"/><object id="4" type="Other"/></objectgroup>)",
                                    R"(class="Thing")"));
    for (const MapProperties& properties : {map.properties, map.layer("things").properties, map.object(1).properties,
                                            map.object(2).properties, map.tile_at("ground", {1, 1})->properties}) {
        EXPECT_EQ(properties.get("a", 0), 1);
        EXPECT_EQ(properties.get("b", 0), 9);
    }
    EXPECT_EQ(map.grid.at({0, 0}), TileShape::solid);
    EXPECT_TRUE(map.object(3).properties.empty());
    EXPECT_TRUE(map.object(4).properties.empty());
}

TEST_F(TiledProject, AnObjectTakesNoMembersFromAClassThatItReplaces) {
    save_project(
        class_of("Bat", int_member("wings", 2)) + ',' +
        class_of("Rat", int_member("legs", 4) + R"(, {"name": "fur", "type": "color", "value": "#ff102030"})"));
    folder.write("rat.tx", R"(<template><object type="Rat"><properties><property name="fur" type="color" value=""/>
        </properties></object></template>)");
    const TileMap& map = map_of(tmx({1, 1}, 2, small_tileset(R"(<tile id="0" type="Bat"/>)") + R"(<objectgroup>
        <object id="1" gid="1" type="Rat"/><object id="2" template="rat.tx"/></objectgroup>)"));
    EXPECT_FALSE(map.object(1).properties.has("wings"));
    EXPECT_TRUE(map.object(1).properties.has("fur"));
    EXPECT_EQ(map.object(2).properties.get("legs", 0), 4);
    EXPECT_FALSE(map.object(2).properties.has("fur"));
}

struct Door {
    Vec2 size;
    AssetId picture;
    AssetId sign;
    MapLink to;
};

TEST_F(TiledProject, APropertyOfAClassIsFilledAlikeInXmlAndJson) {
    save_project(class_of("Size", int_member("x", 1) + ',' + int_member("y", 2)) + ',' +
                 class_of("Door", class_member("size", "Size", R"({"y": 5})") + R"(,
        {"name": "picture", "type": "file", "value": "tiles.png"}, {"name": "sign", "type": "file", "value": ""},
        {"name": "to", "type": "object", "value": 0})"));
    const std::string xml = tmx({1, 1}, 2, R"(<properties><property name="door" type="class" propertytype="Door">
        <properties><property name="sign" type="file" value="../large.png"/><property name="to" type="object" value="7"/>
        </properties></property></properties>)");
    const std::string json = R"({"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 2,
        "tileheight": 2, "properties": [{"name": "door", "type": "class", "propertytype": "Door",
                                         "value": {"sign": "../large.png", "to": 7}}]})";
    for (const auto& [name, file, text] : {std::tuple{"inn/a", "inn/a.tmx", xml}, {"inn/b", "inn/b.tmj", json}}) {
        ASSERT_EQ(cook(file, text), "");
        const auto door = assets.data<TileMap>(name).properties.get<Door>("door");
        EXPECT_EQ(door.size, (Vec2{1, 5})) << file;
        EXPECT_EQ(door.picture, AssetId("tiles")) << file;
        EXPECT_EQ(door.sign, AssetId("large")) << file;
        EXPECT_EQ(door.to.id, 7U) << file;
    }
}

TEST_F(TiledProject, TwoAboveOneMapMustAgree) {
    save_project(class_of("Cave", int_member("depth", 1)));
    save_project(class_of("Cave", int_member("depth", 1)), "maps/same.tiled-project");
    save_project(class_of("Cave", int_member("depth", 2)), "other/own.tiled-project");
    EXPECT_EQ(cook("maps/m.tmx", cave), "");
    EXPECT_THAT(cook("other/m.tmx", cave), AllOf(HasSubstr("other/own.tiled-project"), HasSubstr("game.tiled-project"),
                                                 HasSubstr(R"(disagree on the class "Cave")")));
}

TEST_F(TiledProject, ADamagedOneIsNamed) {
    const auto refusal = [&](std::string_view cause) {
        return AllOf(StartsWith(folder / "game.tiled-project: "), HasSubstr(cause));
    };
    folder.write("game.tiled-project", R"({"propertyTypes": [)");
    EXPECT_THAT(cook("m.tmx", cave), refusal("restore it"));
    folder.write("game.tiled-project", "[]");
    EXPECT_THAT(cook("m.tmx", cave), refusal("is not a Tiled project"));
    save_project(class_of("Cave", R"({"name": "depth", "type": "int", "value": "deep"})"));
    EXPECT_THAT(cook("m.tmx", cave), refusal(R"("depth" instead of a whole number)"));
    save_project(class_of("Cave", class_member("inner", "Cave")));
    EXPECT_THAT(cook("m.tmx", cave), refusal(R"("Cave" that lies within itself)"));

    // Each class holds two of the next.
    std::string types = class_of("Cave", class_member("a", "0"));
    for (int i = 0; i < 30; ++i) {
        const std::string next = std::to_string(i + 1);
        types += ',' + class_of(std::to_string(i), class_member("a", next) + ',' + class_member("b", next));
    }
    save_project(types);
    EXPECT_THAT(cook("m.tmx", cave), refusal("over 1 MiB of default values"));
}

TEST_F(TiledProject, OneThatComesChangesOrGoesCooksTheMapAgain) {
    const std::string pak = folder / "game.pak";
    const auto imported = [&] { return rondo::cook::Cooker({folder / "assets", pak}).cook().imported; };
    const auto depth = [&] {
        EXPECT_GT(imported(), 0U);
        assets = open_assets(pak).value();
        return assets.data<TileMap>("maps/m").properties.get("depth", 0);
    };
    save_project(class_of("Cave", int_member("depth", 9)));  // outside the assets
    folder.write("assets/maps/m.tmx", cave);
    EXPECT_EQ(depth(), 0);
    for (const int value : {1, 2}) {
        save_project(class_of("Cave", int_member("depth", value)), "assets/game.tiled-project");
        EXPECT_EQ(depth(), value);
    }
    folder.write("assets/maps/notes.txt", "Deeper");
    EXPECT_EQ(imported(), 1U);
    std::filesystem::remove(folder / "assets/game.tiled-project");
    EXPECT_EQ(depth(), 0);
}

}  // namespace
