#include <rondo/sim.hpp>

#include "map_fixture.hpp"

using namespace rondo;
using namespace test;

namespace {

using EditedMap = MapFixture;

TEST_F(EditedMap, ShowsTilesThatArePlacedRemovedAndGivenBack) {
    const TileMap& map = map_of(tmx({4, 1}, 2, small_tileset() + csv_layer("2,3,4,0")));
    const MapLayer& ground = map.layer("ground");
    const MapTile* red = map.tile(ground, {0, 0});
    MapEdits edits;
    edits.set(map, ground, {0, 0}, nullptr);
    edits.set(map, ground, {2, 0}, red);
    edits.set(map, ground, {3, 0}, red);
    EXPECT_THAT(look(map, {.edits = &edits}), testing::Each("..GGRRRR"));
    EXPECT_TRUE(list.sprites().empty());
    EXPECT_THAT(look(map, {.only = "ground", .y_sort = true, .edits = &edits}), testing::Each("..GGRRRR"));
    EXPECT_EQ(edits.tile(map, ground, {0, 0}), nullptr);
    EXPECT_EQ(edits.tile(map, ground, {1, 0}), map.tile(ground, {1, 0}));
    EXPECT_EQ(edits.tile(map, ground, {3, 0}), red);

    edits.revert(ground, {2, 0});
    EXPECT_THAT(look(map, {.edits = &edits}), testing::Each("..GGBBRR"));
    EXPECT_THAT(look(map), testing::Each("RRGGBB.."));
    EXPECT_DEATH(edits.set(map, ground, {4, 0}, red), "cell \\(4, 0\\) is outside");
}

TEST_F(EditedMap, FillsAnEmptyLayerInAnyOrientation) {
    for (const std::string_view attributes :
         {"", "orientation='isometric'", "orientation='staggered'", "orientation='hexagonal' hexsidelength='2'"}) {
        const TileMap& map = map_of(
            tmx({2, 2}, 2, small_tileset() + csv_layer("2,3,4,5") + csv_layer("0,0,0,0", "name='copy'"), attributes));
        MapEdits edits;
        for (const Vec2i cell : {Vec2i{0, 0}, {1, 0}, {0, 1}, {1, 1}})
            edits.set(map, map.layer("copy"), cell, map.tile(map.layer("ground"), cell));
        EXPECT_EQ(look(map, {.only = "copy", .edits = &edits}), look(map)) << attributes;
    }
}

struct Farm {
    MapEdits edits;
};

TEST_F(EditedMap, IsSavedAndStillFitsAfterTheMapIsPatched) {
    Sim<Farm> before;
    const TileMap& old = map_of(tmx({3, 1}, 2, small_tileset() + csv_layer("2,3,4")));
    before.scene<Farm>().edits.set(old, old.layer("ground"), {0, 0}, old.tile(old.layer("ground"), {2, 0}));
    before.scene<Farm>().edits.set(old, old.layer("ground"), {2, 0}, old.tile(old.layer("ground"), {1, 0}));
    Sim<Farm> after;
    ASSERT_TRUE(after.load(before.save()));

    // It is wider, its tiles come in another order, and it no longer has the green one.
    const TileMap& map = map_of(tmx({4, 1}, 2, small_tileset() + csv_layer("5,4,2,2")));
    MapEdits& edits = after.scene<Farm>().edits;
    EXPECT_THAT(look(map, {.edits = &edits}), testing::Each("BBBB..RR"));
    edits.set(map, map.layer("ground"), {3, 0}, map.tile(map.layer("ground"), {0, 0}));
    EXPECT_THAT(look(map, {.edits = &edits}), testing::Each("BBBB..WW"));
}

}  // namespace
