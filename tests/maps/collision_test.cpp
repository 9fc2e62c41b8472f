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
    ASSERT_EQ(map.solids.size(), 2U);
    EXPECT_EQ(map.solids[0].bounds(), (Rect{0, 8, 48, 8}));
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

TEST_F(MapCollision, AnIsometricCellIsADiamondAmongTheSolidsAndBoxesAmongTheWalls) {
    const TileMap& map = map_of(
        tmx({1, 1}, 32, large_tileset() + csv_layer("1", "name='solid'"), "orientation='isometric' tileheight='16'"));
    for (const Colliders& solids : {Colliders{map.grid, map.walls}, Colliders{map.grid, map.solids}}) {
        for (const Vec2 inside : {Vec2{16, 8}, {4, 8}, {16, 2}, {27, 8}}) EXPECT_FALSE(solids.at(inside).empty());
        for (const Vec2 outside : {Vec2{4, 2}, {28, 14}}) EXPECT_TRUE(solids.at(outside).empty());
    }
    const auto hit = Colliders{map.grid, map.solids}.ray({7, -20}, {7, 20});
    ASSERT_TRUE(hit);
    EXPECT_THAT(hit->point, near({7, 4.5f}, 0.01f));
    EXPECT_THAT(hit->normal, near(Vec2{-1, -2}.normalized(), 1e-3f));
    EXPECT_TRUE(notes.empty());
}

std::string walls_of(std::string_view objects) {
    return tmx({40, 20}, 16, format_text("<objectgroup name='walls'>{}</objectgroup>", objects));
}

// Drops a ray at each of many places, and holds where it lands to `height_at`.
void expect_surface(const TileMap& map, float left, float right, float slack, auto height_at) {
    const Colliders solids{map.grid, map.solids};
    for (int i = 0; i <= 500; ++i) {
        const float x = mix(left, right, static_cast<float>(i) / 500);
        const auto hit = solids.ray({x, -100}, {x, 400});
        ASSERT_TRUE(hit) << x;
        ASSERT_NEAR(hit->point.y, height_at(x), slack) << x;
    }
}

TEST_F(MapCollision, NoCellStandsOutOfAPolygonAtAnySlant) {
    for (const float rise : {13.0f, 50.0f, 127.0f, 131.0f, 250.0f}) {
        const TileMap& map = map_of(walls_of(
            format_text("<object x='32' y='320'><polygon points='0,0 0,-40 256,{0} 300,-40 400,{0} 400,0'/></object>",
                        -40 - rise)));
        EXPECT_EQ(map.grid.at({10, 19}), TileShape::solid);
        expect_surface(map, 33, 431, 0.15f, [&](float x) {
            return 280 - rise * (x < 288 ? (x - 32) / 256 : x < 332 ? (332 - x) / 44 : (x - 332) / 100);
        });
    }
}

TEST_F(MapCollision, LinesEllipsesAndTurnedBoxesKeepTheirShapes) {
    expect_surface(map_of(walls_of("<object x='10' y='100'><polyline points='0,0 100,30 150,30 250,-20'/></object>")),
                   11, 259, 0.01f, [](float x) { return x < 110   ? 97 + 0.3f * x
                                                        : x < 160 ? 130
                                                                  : 210 - x / 2; });
    expect_surface(map_of(walls_of("<object x='100' y='100' width='212' height='200'><ellipse/></object>")), 120, 292,
                   0.2f, [](float x) { return 200 - 100 * std::sqrt(1 - (x - 206) * (x - 206) / (106 * 106)); });
    expect_surface(map_of(walls_of("<object x='100' y='50' width='200' height='40' rotation='30'/>")), 101, 272, 0.06f,
                   [](float x) { return 50 + (x - 100) / std::sqrt(3.0f); });
}

TEST_F(MapCollision, AShapeDrawnOnATileFollowsItsFlipsAndBoxesAreSolidsToo) {
    const std::string tiles = drawn_on(0, "<object><polygon points='0,12 16,7 16,16 0,16'/></object>") +
                              drawn_on(1, "<object y='5' width='16' height='11'/>");
    const TileMap& map =
        map_of(tmx({3, 1}, 16, large_tileset(tiles) + csv_layer(format_text("1,{},2", tile_flip_x + 1))));
    expect_surface(map, 0.1f, 47.9f, 0.01f, [](float x) { return x > 32 ? 5 : 7 + std::abs(x - 16) * 5 / 16; });
}

TEST_F(MapCollision, APolygonThatCrossesItselfKeepsItsEdgeAndThatIsSaid) {
    const TileMap& map = map_of(walls_of("<object x='10' y='100'><polygon points='0,0 100,30 100,0 0,30'/></object>"));
    expect_surface(map, 11, 109, 0.01f, [](float x) { return 115 - 0.3f * std::abs(x - 60); });
    EXPECT_THAT(notes, ElementsAre(HasSubstr("crosses itself")));
}

TEST_F(MapCollision, BodiesOfBothKindsAndACharacterGoDownATrueSlope) {
    const TileMap& map = map_of(walls_of("<object y='100'><polygon points='0,0 600,180 600,200 0,200'/></object>"));
    const Vec2 up = Vec2{0.3f, -1}.normalized();
    const auto height = [&](Vec2 pos) { return dot(pos - Vec2{0, 100}, up); };
    Body puck{.pos = Vec2{100, 130} + up * 5, .radius = 5, .mask = 1};
    RigidBody wheel{.pos = Vec2{200, 160} + up * 8, .radius = 8};
    Body hero{.pos = Vec2{20, 106} + up * 6, .radius = 6};
    Contacts contacts{{.gravity = {0, 900}}};
    puck.vel = up.perpendicular() * 400;
    puck.layer = 2;
    wheel.mask = 1;
    for (Step time; time.count < 40; ++time.count) {
        contacts.step(time, puck, wheel, map.grid, map.solids);
        hero.vel = {120, hero.vel.y + 15};
        ASSERT_TRUE(move_and_slide(time, hero, {map.grid, map.solids}).on_floor);
        ASSERT_NEAR(height(puck.pos), 5, 0.1f);
        ASSERT_NEAR(height(wheel.pos), 8, 0.3f);
        ASSERT_NEAR(height(hero.pos), 6, 0.1f);
    }
    EXPECT_GT(puck.pos.x, 200);
    EXPECT_NEAR(wheel.spin * 8, wheel.vel.length(), 2);
    EXPECT_GT(wheel.spin, 10);
    EXPECT_GT(hero.pos.x, 90);
}

TEST_F(MapCollision, AnObjectGivesARigidBodyOfItsTrueShape) {
    const TileMap& map = map_of(tmx({9, 9}, 16, R"(<objectgroup>
        <object name="plank" x="10" y="20" width="40" height="4" rotation="90"/>
        <object name="egg" x="0" y="0" width="60" height="40"><ellipse/></object>
        <object name="hook" x="50" y="50"><polygon points="0,0 30,0 30,10 10,10 10,30 0,30"/></object></objectgroup>)"));
    const RigidBody plank = map.object("plank").rigid_body();
    EXPECT_THAT(plank.to_world({20, -2}), near({10, 60}, 0.01f));
    EXPECT_NEAR(map.object("egg").rigid_body().mass(), 0.01f * pi * 30 * 20, 0.1f);
    const RigidBody hook = map.object("hook").rigid_body();
    EXPECT_NEAR(hook.mass(), 5, 1e-3f);
    EXPECT_THAT(hook.center_of_mass(), near({61, 61}, 0.01f));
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
