#include "map_fixture.hpp"

using namespace rondo;
using namespace test;
using testing::AllOf;
using testing::HasSubstr;

namespace {

class BadMap : public MapFixture {
protected:
    void expect(const std::string& file, const std::string& text, const std::string& cause) {
        EXPECT_THAT(cook(file, text), AllOf(HasSubstr(folder.path()), HasSubstr(cause))) << text.substr(0, 300);
    }
    void expect_layer(const std::string& layer, const std::string& cause) {
        expect("m.tmx", tmx({2, 1}, 2, small_tileset() + layer), cause);
    }
    static std::string repeated(std::string_view text, int count) {
        std::string all;
        for (int i = 0; i < count; ++i) all += text;
        return all;
    }
};

TEST_F(BadMap, EmptyMislabelledOrCutShort) {
    for (const char* file : {"m.tmx", "m.tmj", "m.tsx", "m.tsj", "m.tx", "m.ldtk", "m.ldtkl"}) {
        expect(file, "", "is empty");
        expect(file, content_of(folder / "tiles.png"), file);
        expect(file, R"({"name": "something else"})", "is not a");
    }
    expect("m.tmx", small_tileset(), "is a tileset, but its extension is that of a map");
    const std::string map = tmx({2, 1}, 2, small_tileset() + csv_layer("1,2"));
    for (std::size_t size = 1; size < map.size(); size += 7) expect("m.tmx", map.substr(0, size), "cut short");
    const std::string project = ldtk("\"levels\": [" + ldtk_level("A", "") + "]");
    for (std::size_t size = 1; size < project.size(); size += 31)
        expect("p.ldtk", project.substr(0, size), "is not JSON");
}

TEST_F(BadMap, WrongValuesAreNamed) {
    expect("m.tmx", tmx({2, 1}, 0, ""), "has \"0\" for \"tilewidth\"");
    expect("m.tmx", tmx({2, 1}, 2, "", "orientation='round'"), "one of: orthogonal, isometric");
    expect("m.tmx", tmx({2, 1}, 2, csv_layer("0,7")), "uses tile 7, which is in none of its tilesets");
    expect_layer(csv_layer("1"), "layer \"ground\" has 1 cells instead of 2");
    expect_layer(csv_layer("1,x"), "has \"x\" instead of a tile");
    expect_layer(csv_layer("1,1", "name='sky' opacity='0,5'"),
                 "\"0,5\" for \"opacity\" of \"sky\" instead of a number");
    expect_layer("<layer><data encoding='base64'>AQ*A</data></layer>", "not Base64");
    expect_layer("<layer><data encoding='base64' compression='lzma'>AQAA</data></layer>", "one of: zlib, gzip, zstd");
    expect_layer("<objectgroup><object id='4' x='1e30'/></objectgroup>", "for \"x\" of number \"4\"");
    expect_layer("<imagelayer><image source='absent.png'/></imagelayer>", "absent.png");
    expect("p.ldtk", ldtk("\"levels\": [" + ldtk_level("A", "") + "," + ldtk_level("A", "") + "]"),
           "two levels named p/A");
    expect("p.ldtk", ldtk("\"levels\": [" + ldtk_level("A", ldtk_layer("G", "IntGrid", "\"intGridCsv\": [1]")) + "]"),
           "a list of 2 values");
}

TEST_F(BadMap, TextThatIsNotUtf8) {
    expect_layer(csv_layer("1,1",
                           "name='Entr\xE9"
                           "e'"),
                 "is not UTF-8");
}

TEST_F(BadMap, TilesBeyondTheirPictureAreNoted) {
    const auto noted = testing::Contains(HasSubstr("no longer has; they are left blank"));
    map_of(tmx(
        {1, 1}, 2,
        "<tileset firstgid='1'><tile id='0' x='500' width='2' height='2'><image source='tiles.png'/></tile></tileset>" +
            csv_layer("1")));
    EXPECT_THAT(notes, noted);
    const std::string layer =
        ldtk_layer("G", "Tiles", R"("gridTiles": [{"px": [0, 0], "src": [500, 0], "f": 0, "t": 250}])");
    EXPECT_EQ(cook("p.ldtk", ldtk("\"levels\": [" + ldtk_level("A", layer) + "]")), "");
    EXPECT_THAT(notes, noted);
}

TEST_F(BadMap, AFilePropertyIsLookedForAsAPictureIs) {
    folder.write("levels/cave.tmx", "");
    const auto named = [&](std::string_view file) {
        const std::string property =
            format_text("<properties><property name='to' type='file' value='{}'/></properties>", file);
        return map_of(tmx({1, 1}, 2, property)).properties.get<std::string>("to");
    };
    EXPECT_EQ(named("Levels/Cave.TMX"), "levels/cave");
    EXPECT_EQ(named("C:/Users/zoe/levels/cave.tmx"), "levels/cave");
    EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("using")));
    EXPECT_EQ(named("gone.tmx"), "gone");
    EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("refers to gone.tmx, and no file of that name")));
}

TEST_F(BadMap, ReferencesInACircle) {
    expect("m.tmx", tmx({1, 1}, 2, "<tileset firstgid='1' source='m.tmx'/>"), "is a map, but");
    folder.write("a.tsx", "<tileset source='a.tsx'/>");
    expect("m.tmx", tmx({1, 1}, 2, "<tileset firstgid='1' source='a.tsx'/>"),
           "a.tsx: is a tileset that refers to a tileset");
    folder.write("a.tx", "<template><object template='a.tx'/></template>");
    expect_layer("<objectgroup><object template='a.tx'/></objectgroup>",
                 "a.tx: is a template that refers to a template");
    expect("p.ldtk", ldtk(R"("levels": [{"identifier": "A", "externalRelPath": "p.ldtk"}])"), "is not an LDtk level");
}

TEST_F(BadMap, HugeSizesAndBombs) {
    expect("m.tmx", tmx({100'000, 100'000}, 2, ""), "has 100000x100000 cells, and the most is 16777216");
    for (const char* method : {"zlib", "gzip", "zstd"}) {
        const std::string bomb = base64(packed(std::string(1 << 24, '\0'), method));
        expect_layer(format_text("<layer><data encoding='base64' compression='{}'>{}</data></layer>", method, bomb),
                     "is not 2 cells");
    }
    expect_layer(repeated("<group>", 100'000) + repeated("</group>", 100'000), "nests more than 32 deep");
    expect_layer("<objectgroup name='walls'><object><polygon points='0,0 9e6,0 0,9e6'/></object></objectgroup>",
                 "collision shapes");
    folder.write("big.tx", "<template><object><properties><property name='a' value='" + std::string(1 << 22, 'a') +
                               "'/></properties></object></template>");
    expect_layer("<objectgroup>" + repeated("<object template='big.tx'/>", 1000) + "</objectgroup>",
                 "bytes of objects");
}

}  // namespace
