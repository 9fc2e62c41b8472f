#include <rondo/base/math/rng.hpp>
#include <rondo/physics/paths.hpp>

#include "map_fixture.hpp"

using namespace rondo;
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

class Tiled : public MapFixture {
protected:
    // The ids of a layer's tiles in one row, with -1 for none.
    static std::vector<int> row_of(const TileMap& map, Vec2i first, int count) {
        std::vector<int> ids;
        for (int x = 0; x < count; ++x) {
            const MapTile* tile = map.tile(map.layer("ground"), first + Vec2i{x, 0});
            ids.push_back(tile != nullptr ? static_cast<int>(tile->id) : -1);
        }
        return ids;
    }
};

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
    const std::string_view cells("\2\0\0\0\0\0\0\0\5\0\0\x80", 12);
    std::vector<std::string> forms{"<data encoding='csv'>\r\n2, 0,\r\n2147483653\r\n</data>",
                                   "<data><tile gid='2'/><tile/><tile gid='2147483653'/></data>"};
    for (const char* method : {"", "zlib", "gzip", "zstd"}) {
        forms.push_back(format_text("<data encoding='base64' compression='{}'>\n {}\n</data>", method,
                                    base64(packed(cells, method))));
    }
    for (const std::string& data : forms) {
        const TileMap& map = map_of(tmx({3, 1}, 2, small_tileset() + "<layer name='ground'>" + data + "</layer>"));
        EXPECT_THAT(row_of(map, {}, 3), ElementsAre(1, -1, 4)) << data;
    }
}

TEST_F(Tiled, JsonIsToldFromDataByItsContentsAndMayMixWithXml) {
    folder.write("sets/Small.TSX",
                 R"(<tileset name="s" tilewidth="2" tileheight="2"><image source="..\TILES.png"/></tileset>)");
    for (const char* file : {"a.json", "a.tmj"}) {
        ASSERT_EQ(
            cook(
                file,
                "\xEF\xBB\xBF"
                R"({"type": "Map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
            "tilesets": [{"firstgid": 7, "source": "sets/small.tsx"}], "properties": {"gravity": 9},
            "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [0, 9]}]})"),
            "");
        const TileMap& map = assets.data<TileMap>("a");
        EXPECT_THAT(row_of(map, {}, 2), ElementsAre(-1, 2));
        EXPECT_EQ(map.properties.get<int>("gravity"), 9);
    }
    struct Settings {
        int tilewidth = 0;
    };
    ASSERT_EQ(cook("b.json", R"({"tilewidth": 8})"), "");
    EXPECT_EQ(assets.data<Settings>("b").tilewidth, 8);
}

TEST_F(Tiled, AnInfiniteMapKeepsOnlyItsChunks) {
    const TileMap& map = map_of(tmx({1, 1}, 2, small_tileset() + R"(<layer name="ground"><data encoding="csv">
        <chunk x="-33" y="-1" width="2" height="1">2,3</chunk>
        <chunk x="500000" y="500000" width="1" height="1">4</chunk></data></layer>)",
                                    R"(infinite="1")"));
    EXPECT_THAT(row_of(map, {-34, -1}, 4), ElementsAre(-1, 1, 2, -1));
    EXPECT_EQ(map.tile_at("ground", {1'000'001, 1'000'001})->id, 3U);
    EXPECT_EQ(map.bounds, Rect::between({-96, -32}, {1'000'032, 1'000'032}));
    EXPECT_EQ(detail::unsealed(map.layer("ground").planes)[0].chunks.size(), 3U);
}

// By its name it runs first, before the renderer has started any threads.
using TiledDeathTest = Tiled;

TEST_F(TiledDeathTest, AMapTooWideForAGridCannotBeSearched) {
    for (const int first : {0, -32}) {
        const std::string layer = format_text(R"(<layer><data encoding="csv">
            <chunk x="{}" y="0" width="1" height="1">2</chunk>
            <chunk x="5000" y="5000" width="1" height="1">2</chunk></data></layer>)",
                                              first);
        const TileMap& map = map_of(tmx({1, 1}, 16, large_tileset() + layer, R"(infinite="1")"));
        EXPECT_DEATH(static_cast<void>(find_path(map.grid, {1, 1}, {2, 2})), "has none in its grid; split the map");
        EXPECT_DEATH(static_cast<void>(FlowField(map.grid, Vec2i{1, 1})), "has none in its grid; split the map");
    }
    EXPECT_TRUE(find_path({}, {1, 1}, {2, 2}).empty());
}

TEST_F(Tiled, AnObjectsIdHasItsFlipTakenOut) {
    folder.write("many.png", Asset("", filled({40, 40}, colors::red)).content);
    const TileMap& map =
        map_of(tmx({1, 1}, 2, R"(<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="many.png"/></tileset>
        <objectgroup><object id="1" gid="2147483987" x="0" y="2"/></objectgroup>)"));
    EXPECT_EQ(map.tile(map.object(1))->id + 1, 339U);
    paint({2, 2}, [&](Canvas& c) { draw_map(c, "m"); });
    EXPECT_EQ(list.sprites().at(0).scale, (Vec2{-1, 1}));
    EXPECT_EQ(list.sprites().at(0).source, (Rect{36, 32, 2, 2}));
}

TEST_F(Tiled, ObjectsAreWhereTheEditorShowsThem) {
    const TileMap& map = map_of(tmx({9, 9}, 16, large_tileset() + R"(<group offsetx="100"><objectgroup offsety="10">
        <object id="1" name="box" class="Zone" x="10" y="20" width="40" height="20" rotation="90"/>
        <object id="2" name="ball" type="Zone" x="0" y="0" width="8" height="8"><ellipse/></object>
        <object id="3" name="path" x="5" y="5"><polyline points="0,0 10,-4.5"/></object>
        <object id="4" name="tree" gid="1" x="0" y="50" width="32" height="16"/></objectgroup></group>)"));
    EXPECT_LT(distance(map.object("box").pos, {100, 50}), 0.001f);
    EXPECT_LT(distance(map.object("box").body().size, {20, 40}), 0.001f);
    EXPECT_EQ(map.object("ball").body().radius, 4);
    EXPECT_EQ(map.object("ball").body().size, Vec2{});
    EXPECT_THAT(map.object("path").points, ElementsAre(Vec2{105, 15}, Vec2{115, 10.5f}));
    EXPECT_EQ(map.object("tree").bounds(), (Rect{100, 44, 32, 16}));
    EXPECT_EQ(map.objects("Zone").size(), 2U);
    EXPECT_EQ(map.find_object("nothing"), nullptr);
    EXPECT_EXIT(static_cast<void>(map.layer("sky")), testing::ExitedWithCode(1),
                "assets/m.tmx: there is no layer \"sky\"");
}

TEST_F(Tiled, IsometricObjectsAreProjected) {
    const TileMap& map =
        map_of(tmx({2, 2}, 32, R"(<objectgroup><object id="1" x="16" y="0" width="16" height="16"/></objectgroup>)",
                   R"(orientation="isometric" tileheight="16")"));
    EXPECT_THAT(map.object(1).points, ElementsAre(Vec2{48, 8}, Vec2{64, 16}, Vec2{48, 24}, Vec2{32, 16}));
    EXPECT_EQ(map.layers[0].layout.cell_at(map.object(1).pos), (Vec2i{1, 0}));
}

enum class Mood { calm, very_angry };
struct Guard {
    int max_hp = 1;
    float speed = 0;
    bool armed = false;
    Mood mood = Mood::calm;
    Color cloak;
    AssetId home;
    MapLink post;
    MapLink partner;
    Vec2 gaze;
    std::vector<int> rounds;
    std::string words;
    Duration rest;
};

TEST_F(Tiled, AFilePropertyIsTheNameThatTheFileIsCookedTo) {
    const auto name_of = [&](std::string_view file) {
        const std::string property =
            format_text(R"(<properties><property name="f" type="file" value="{}"/></properties>)", file);
        return map_of(tmx({1, 1}, 2, property)).properties.get<std::string>("f", "");
    };
    for (const char* file : {"a.wav", "a.oga", "a.OPUS", "a.aif", "a.aiff", "a.jfif", "a.tsv"}) {
        EXPECT_EQ(name_of(file), "a") << file;
    }
    EXPECT_EQ(name_of("story.txt"), "story.txt");
    EXPECT_EQ(name_of("cafe\u0301.wav"), "caf\u00e9");
}

TEST_F(Tiled, PropertiesComeFromTheTileTheTemplateAndTheObject) {
    folder.write("parts/s.tsj",
                 R"({"type": "tileset", "tilewidth": 2, "tileheight": 2, "image": "../tiles.png", "tiles": [
        {"id": 1, "type": "Guard", "properties": [{"name": "Max HP", "type": "int", "value": 5},
                                                  {"name": "speed", "type": "float", "value": 1}]}]})");
    folder.write("parts/guard.tx",
                 R"(<template><tileset firstgid="10" source="s.tsj"/><object name="Bo" gid="11"><properties>
        <property name="speed" type="float" value="2.5"/><property name="armed" type="bool" value="false"/>
        <property name="home" type="file" value="../towns/inn.tmx"/></properties></object></template>)");
    const TileMap& map =
        map_of(tmx({1, 1}, 2, R"(<objectgroup><object id="7" template="parts/guard.tx" x="4" y="4"><properties>
        <property name="armed" type="bool" value="true"/><property name="mood" value="VeryAngry"/>
        <property name="cloak" type="color" value="#80ff0000"/><property name="post" type="object" value="9"/>
        <property name="partner" type="object" value="0"/><property name="rest" value="300ms"/>
        <property name="gaze" type="class"><properties><property name="y" type="float" value="-1"/></properties></property>
        <property name="rounds" type="list"><item type="int" value="3"/><item type="int" value="4"/></property>
        <property name="words">Halt &amp;
go</property></properties></object></objectgroup>)"));
    const MapObject& object = map.objects("Guard")[0];
    const auto guard = object.properties.as<Guard>();
    EXPECT_EQ(object.name, "Bo");
    EXPECT_EQ(guard.max_hp, 5);
    EXPECT_EQ(guard.speed, 2.5f);
    EXPECT_TRUE(guard.armed);
    EXPECT_EQ(guard.mood, Mood::very_angry);
    EXPECT_EQ(guard.cloak, (Color{255, 0, 0, 128}));
    EXPECT_EQ(guard.home, AssetId("towns/inn"));
    EXPECT_EQ(guard.post, (MapLink{"m", 9}));
    EXPECT_FALSE(guard.partner);
    EXPECT_EQ(guard.gaze, (Vec2{0, -1}));
    EXPECT_THAT(guard.rounds, ElementsAre(3, 4));
    EXPECT_EQ(guard.words, "Halt &\ngo");
    EXPECT_EQ(guard.rest, 300_ms);
    EXPECT_EQ(object.properties.get("luck", 13), 13);
    EXPECT_TRUE(object.properties.has("max_hp"));

    struct Misspelt {
        int max_hq = 0;
    };
    EXPECT_THAT(object.properties.read<Misspelt>().error().message,
                HasSubstr("assets/m.tmx: object 7 (Guard): there is no field \"Max HP\""));
    EXPECT_EXIT(static_cast<void>(object.properties.get<int>("words")), testing::ExitedWithCode(1),
                "object 7 .Guard.: words: found");
}

TEST_F(Tiled, WhatIsLeftOutIsSaid) {
    map_of(tmx({1, 1}, 2,
               small_tileset(R"(<tile id="0"><objectgroup><object template="gone.tx"/></objectgroup></tile>)") +
                   csv_layer("1", R"(name="a" mode="screen")") + csv_layer("99", R"(name="b" tintcolor="123456")")));
    EXPECT_THAT(notes, ElementsAre(HasSubstr("blend mode \"screen\""), HasSubstr("gone.tx"), HasSubstr("lacks its #"),
                                   HasSubstr("\"small\" no longer has")));
}

TEST(MapLayout, EachPointIsInTheOutlineOfItsCell) {
    using enum MapOrientation;
    std::vector<MapLayout> layouts{
        {orthogonal, {16, 8}, {3, 5}}, {isometric, {32, 16}, {48, 0}}, {.orientation = oblique, .skew = {5, -3}}};
    for (int i = 0; i < 8; ++i)
        layouts.push_back({i < 4 ? staggered : hexagonal, {28, 24}, {}, i % 2 == 1, i / 2 % 2 == 1, 12});
    Rng rng(1);
    for (const MapLayout& layout : layouts) {
        for (int i = 0; i < 500; ++i) {
            const Vec2 point = rng.point_in({-99, -99, 198, 198});
            const std::array<Vec2, 6> corners = layout.outline(layout.cell_at(point));
            for (std::size_t k = 0; k < 6; ++k) {
                ASSERT_GE(cross(corners[(k + 1) % 6] - corners[k], point - corners[k]), -0.01f)
                    << &layout - layouts.data();
            }
        }
    }
}

}  // namespace
