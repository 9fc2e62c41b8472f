#include "map_fixture.hpp"

using namespace rondo;
using namespace test;
using testing::ElementsAre;

namespace {

using MapDrawing = MapFixture;

TEST_F(MapDrawing, FlipsAreTheSameInAChunkAndOneByOne) {
    // 0xA0000001 turns the rows AB and CD into CA and DB.
    const std::string cells =
        format_text("1,{},{},{},{},{}", 0xA0000001, 0x80000001, 0x40000001, 0x20000001, 0xE0000001);
    const TileMap& map = map_of(tmx({6, 1}, 2, small_tileset() + csv_layer(cells)));
    const auto expected = ElementsAre("RGBRGRBYRBYG", "BYYGYBRGGYBR");
    EXPECT_THAT(look(map), expected);
    EXPECT_TRUE(list.sprites().empty());
    EXPECT_THAT(look(map, {.only = "ground", .y_sort = true}), expected);
    EXPECT_EQ(list.sprites().size(), 6U);
}

TEST_F(MapDrawing, OneLayerMixesTilesetsCollectionsAndColourKeys) {
    folder.write("dot.png", Asset("", drawn({"KWW", "KWK"})).content);
    const TileMap& map = map_of(tmx({3, 1}, 2,
                                    small_tileset() + R"(
        <tileset firstgid="10" tilewidth="2" tileheight="2"><image source="tiles.png" trans="00ff00"/></tileset>
        <tileset firstgid="20"><tile id="5" x="1" width="2" height="2"><image source="dot.png"/></tile></tileset>)" +
                                        csv_layer("1,10,25")));
    EXPECT_THAT(look(map), ElementsAre("RGR.WW", "BYBYWK"));
}

TEST_F(MapDrawing, LargeTilesOverlapInTheRenderOrder) {
    const auto in_order = [&](std::string_view order) {
        return look(
            map_of(tmx({2, 2}, 1, small_tileset() + csv_layer("2,3,4,5"), format_text("renderorder='{}'", order))));
    };
    EXPECT_THAT(in_order("right-down"), ElementsAre("BW", "BW"));
    EXPECT_THAT(in_order("right-up"), ElementsAre("RG", "BW"));
    EXPECT_THAT(in_order("left-down"), ElementsAre("BB", "BB"));
    EXPECT_THAT(in_order("left-up"), ElementsAre("RR", "BB"));
}

TEST_F(MapDrawing, EachOrientationPlacesItsCells) {
    const auto laid = [&](std::string_view attributes) {
        return look(map_of(tmx({2, 2}, 2, small_tileset() + csv_layer("2,3,4,5"), attributes)));
    };
    EXPECT_THAT(laid("orientation='isometric'"), ElementsAre(".RR.", "BBGG", "BWWG", ".WW."));
    EXPECT_THAT(laid("orientation='staggered'"), ElementsAre("RRGG.", "RBBWW", ".BBWW"));
    EXPECT_THAT(laid("orientation='staggered' staggeraxis='x' staggerindex='even'"),
                ElementsAre(".GG", "RRG", "RWW", "BBW", "BB."));
    EXPECT_THAT(laid("orientation='hexagonal' hexsidelength='2'"), ElementsAre("RRGG.", "RRGG.", ".BBWW", ".BBWW"));
    EXPECT_THAT(laid("orientation='oblique' skewx='1'"), ElementsAre(".RRGG.", ".RRGG.", "..BBWW", "..BBWW"));
}

TEST_F(MapDrawing, HexagonalTilesTurnBySixths) {
    const TileMap& map =
        map_of(tmx({3, 1}, 2, small_tileset() + csv_layer(format_text("{},{},{}", 0x20000001, 0x10000001, 0x30000001)),
                   "orientation='hexagonal'"));
    paint({9, 9}, [&](Canvas& c) { draw_map(c, map); });
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(list.sprites().at(i).angle, static_cast<float>(i + 1) * pi / 3, 1e-5);
}

TEST_F(MapDrawing, AnimatedTilesFollowTheClock) {
    const TileMap& map = map_of(tmx({1, 1}, 2,
                                    small_tileset(R"(<tile id="0"><animation>
        <frame tileid="1" duration="100"/><frame tileid="3" duration="50"/></animation></tile>)") +
                                        csv_layer("1")));
    for (const auto& [time, row] : {std::pair{0_ms, "RR"}, {99_ms, "RR"}, {100_ms, "BB"}, {150_ms, "RR"}}) {
        EXPECT_EQ(look(map, {.time = time})[0], row);
    }
}

TEST_F(MapDrawing, GroupsPassOnOffsetTintOpacityAndVisibility) {
    const TileMap& map = map_of(tmx({1, 1}, 2,
                                    small_tileset() + "<group offsetx='-1' tintcolor='#ffff00' opacity='0.5'>" +
                                        csv_layer("5", "offsetx='-1' tintcolor='#00ffff'") +
                                        "</group><group name='secret' visible='0'>" + csv_layer("2") + "</group>"));
    EXPECT_THAT(look(map), ElementsAre("??..", "??.."));
    EXPECT_EQ(map.layers[1].tint, (Color{0, 255, 0, 128}));
    EXPECT_THAT(look(map, {.only = "secret"}), ElementsAre("..RR", "..RR"));
}

TEST_F(MapDrawing, ImageLayersRepeatAndScrollAtTheirOwnSpeed) {
    folder.write("sky.png", Asset("", drawn({"RGB"})).content);
    const TileMap& map =
        map_of(tmx({1, 1}, 2, R"(<imagelayer repeatx="1" parallaxx="0.5"><image source="sky.png"/></imagelayer>)"));
    const auto seen_from = [&](float x, int width) {
        return letters(shot({width, 2}, [&](Canvas& c) {
            c.camera({.center = {x, 1}});
            draw_map(c, map);
        }));
    };
    EXPECT_THAT(seen_from(0, 6), ElementsAre("RGBRGB", "......"));
    EXPECT_THAT(seen_from(2, 6), ElementsAre("GBRGBR", "......"));
    EXPECT_EQ(seen_from(2, 300)[0].substr(291), "GBRGBRGBR");
    EXPECT_LT(detail::drawing_of(list).quads.size(), 9U);
}

TEST_F(MapDrawing, TheCostIsThatOfWhatIsInView) {
    const std::string cells(std::size_t{512} * 512 * 4, '\0');
    std::string filled_cells = cells;
    for (std::size_t i = 0; i < cells.size(); i += 4) filled_cells[i] = 1;
    const std::string layer =
        "<layer><data encoding='base64' compression='zstd'>" + base64(packed(filled_cells, "zstd")) + "</data></layer>";
    const auto quads = [&](std::string_view attributes) {
        const TileMap& map = map_of(tmx({512, 512}, 16, large_tileset() + layer, attributes));
        paint({64, 64}, [&](Canvas& c) {
            c.camera({.center = map.bounds.center()});
            draw_map(c, map);
        });
        return detail::drawing_of(list).quads.size();
    };
    EXPECT_EQ(quads(""), 4U);
    EXPECT_EQ(quads("orientation='isometric'"), 5U * 4 + 4U * 5);  // nine rows
}

TEST_F(MapDrawing, ChunksMeetWithoutSeams) {
    std::string cells = "3";
    for (int i = 1; i < 64 * 64; ++i) cells += ",3";
    const TileMap& map = map_of(tmx({64, 64}, 2, small_tileset() + csv_layer(cells, "offsetx='0.3'")));
    for (const float zoom : {1.37f, 3.3f}) {
        const Picture picture = shot({40, 40}, [&](Canvas& c) {
            c.camera({.center = {64.1f, 63.7f}, .zoom = zoom});
            draw_map(c, map, {.sampling = Sampling::linear});
        });
        EXPECT_EQ(count(picture, colors::green), 1600);
    }
}

TEST_F(MapDrawing, TheGamesThingsGoAmongTheLayersAndAreSortedWithTheScenery) {
    const TileMap& map = map_of(tmx({3, 1}, 2,
                                    small_tileset() + csv_layer("2,2,2") + R"(<objectgroup name="things">
        <object gid="3" x="2" y="2"/><object id="9" type="Coin" gid="1" x="0" y="2"/></objectgroup>)" +
                                        csv_layer("0,0,4")));
    const auto with_hero_at = [&](float feet) {
        return letters(shot({6, 2}, [&](Canvas& c) {
            const auto hero = [&] {
                const auto sorted = c.transform({0, feet}, {.y_sort = true});
                c.rect({0, -feet, 6, 1});
            };
            hero();
            draw_map(c, map, {.around = "things", .y_sort = true});
        }));
    };
    EXPECT_THAT(with_hero_at(1), ElementsAre("WWGGBB", "RRGGBB"));
    EXPECT_THAT(with_hero_at(3), ElementsAre("WWWWBB", "RRGGBB"));
    const Picture coin = shot({4, 2}, [&](Canvas& c) { draw_object(c, map, map.object(9), {3, 1}, {.flip_x = true}); });
    EXPECT_THAT(letters(coin), ElementsAre("..GR", "..YB"));
}

TEST_F(MapDrawing, TextObjectsAreDrawnInTheirBoxes) {
    const TileMap& map = map_of(tmx({9, 9}, 16, R"(<objectgroup><object x="10" y="20" width="80" height="30">
        <text pixelsize="12" color="#ff0000" halign="right" valign="bottom">Exit</text></object></objectgroup>)"));
    paint({99, 99}, [&](Canvas& c) { draw_map(c, map); });
    const DrawnText text = list.texts().at(0);
    EXPECT_EQ(text.text, "Exit");
    EXPECT_EQ(text.in_view, (Vec2{90, 50}));
    EXPECT_EQ(text.color, colors::red);
}

}  // namespace
