#include <rondo/physics/physics.hpp>

#include "map_fixture.hpp"

using namespace rondo;
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

using MapCollision = MapFixture;

std::vector<std::string> rows_of(const TileGrid& grid) {
    std::vector<std::string> rows(grid.size().y);
    for (int y = 0; y < grid.size().y; ++y) {
        for (int x = 0; x < grid.size().x; ++x) rows[y] += ".#-/\\uUDd"[static_cast<int>(grid.at({x, y}))];
    }
    return rows;
}

std::string drawn_on(int tile, std::string_view shape) {
    return format_text("<tile id='{}'><objectgroup>{}</objectgroup></tile>", tile, shape);
}

TEST_F(MapCollision, ShapesDrawnByHandBecomeCellsAndFollowFlips) {
    const std::string tiles = drawn_on(0, "<object x='0.2' y='-0.3' width='15.6' height='16.4'/>") +
                              drawn_on(1, "<object x='0' y='16'><polygon points='0.3,0 16.6,-16.2 16,0'/></object>") +
                              drawn_on(2, "<object x='0' y='16'><polygon points='0,0 16,-8 16,0'/></object>") +
                              drawn_on(3, "<object type='one_way' width='16' height='3'/>") +
                              "<tile id='4' type='GentleUpHigh'/>";
    constexpr std::uint32_t x = tile_flip_x;
    const TileMap& map = map_of(tmx({10, 1}, 16,
                                    large_tileset(tiles) + csv_layer(format_text("1,2,{},3,5,{},{},4,6,{}", x + 2,
                                                                                 x + 5, x + 3, tile_transpose + 2))));
    EXPECT_THAT(rows_of(map.grid), ElementsAre("#/\\uUDd-./"));
    EXPECT_TRUE(map.walls.empty());
    EXPECT_TRUE(notes.empty());
}

TEST_F(MapCollision, ALayerIsMarkedByItsNameOrItsProperty) {
    const std::string off = "<properties><property name='collision' type='bool' value='false'/></properties>";
    const TileMap& map = map_of(tmx({5, 1}, 16,
                                    large_tileset("<tile id='1'>" + off + "</tile><tile id='2' type='wall'/>") +
                                        csv_layer("1,2,0,0,0", "name='Walls' visible='0'") + "<group class='one way'>" +
                                        csv_layer("0,0,1,0,0") + "</group>" + "<group>" + off + csv_layer("0,0,0,3,0") +
                                        "</group>" + csv_layer("0,0,0,0,3", "parallaxx='0.5'")));
    EXPECT_THAT(rows_of(map.grid), ElementsAre("#.-.."));
}

TEST_F(MapCollision, WhatIsOffTheGridBecomesMergedBodies) {
    const TileMap& map =
        map_of(tmx({4, 1}, 16,
                   large_tileset(drawn_on(0, "<object y='8' width='16' height='8'/>") +
                                 drawn_on(1, "<object x='2' y='4' width='8' height='8'><ellipse/></object>")) +
                       csv_layer(format_text("1,1,1,{}", tile_flip_x + 2))));
    ASSERT_EQ(map.walls.size(), 2U);
    EXPECT_EQ(map.walls[0].bounds(), (Rect{0, 8, 48, 8}));
    EXPECT_EQ(map.walls[1].pos, (Vec2{58, 8}));
    EXPECT_EQ(map.walls[1].radius, 4);
}

TEST_F(MapCollision, ObjectsAreWallsUnlessTheyHaveATypeOfTheGames) {
    const TileMap& map =
        map_of(tmx({6, 2}, 16, large_tileset(drawn_on(0, "<object x='4' y='8' width='8' height='8'/>")) + R"(
        <objectgroup name="collision"><object x="0" y="32"><polygon points="0,0 32,-32 48,-32 48,0"/></object>
          <object type="Door" x="48" width="16" height="16"/><object x="80" width="16" height="32"/></objectgroup>
        <objectgroup><object gid="1" x="48" y="32" width="32" height="32"/><object type="Crate" gid="1"/>
          <object x="3" y="3" width="9" height="9"/></objectgroup>)"));
    EXPECT_THAT(rows_of(map.grid), ElementsAre("./#..#", "/##..#"));
    ASSERT_EQ(map.walls.size(), 1U);
    EXPECT_EQ(map.walls[0].bounds(), (Rect{56, 16, 16, 16}));
}

TEST_F(MapCollision, AnyOtherShapeIsBuiltOfBoxesAndThatIsSaid) {
    const TileMap& map = map_of(
        tmx({1, 1}, 32, large_tileset() + csv_layer("1", "name='solid'"), "orientation='isometric' tileheight='16'"));
    const Colliders solids{map.grid, map.walls};
    for (const Vec2 inside : {Vec2{16, 8}, {4, 8}, {16, 2}, {27, 8}}) EXPECT_FALSE(solids.at(inside).empty());
    for (const Vec2 outside : {Vec2{4, 2}, {28, 14}}) EXPECT_TRUE(solids.at(outside).empty());
    EXPECT_THAT(notes, ElementsAre(HasSubstr("built of small boxes")));
}

TEST_F(MapCollision, AGameMakesGridsOfItsOwn) {
    const TileMap& map = map_of(tmx({3, 1}, 16, large_tileset("<tile id='1' type='water'/>") + csv_layer("1,2,0")));
    EXPECT_THAT(rows_of(map.make_grid("ground", {{"water", TileShape::solid}})), ElementsAre(".#."));
}

TEST_F(MapCollision, ContactsTakeTheWallsWithoutChangingThem) {
    const TileMap& map = map_of(
        tmx({9, 1}, 16, R"(<objectgroup><object type="wall" x="50" y="-9" width="2" height="30"/></objectgroup>)"));
    Body shot{.vel = {6000, 0}, .radius = 2};
    Contacts contacts;
    int struck = 0;
    const ContactView hits = contacts.step(Step{}, shot, map.grid, map.walls);
    hits.began(shot, map.walls, [&](Body&, const Body& wall) { struck += &wall == map.walls.data() ? 1 : 0; });
    EXPECT_EQ(struck, 1);
    EXPECT_NEAR(shot.pos.x, 48, 0.01);
    EXPECT_EQ(detail::unsealed(map.walls[0].trail).tick, 0U);
}

}  // namespace
