#include <rondo/assets/art/art_contents.hpp>
#include <rondo/pak/pak_writer.hpp>

#include "makers.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

cook::Products json_sheet(const std::string& frames, const std::string& meta = "") {
    return imported(
        {{"a.json", format_text(R"({{"frames": {}, "meta": {{"image": "art\\Sheet.PNG"{}}}}})", frames, meta)},
         {"art/sheet", drawn({"RGB.", "YWK.", "...."})}});
}

constexpr const char* one_frame = R"([{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}])";

TEST(JsonSheet, KeepsTheOrderOfAHashAndTakesItsImage) {
    const auto products = json_sheet(
        R"({"a 9": {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "duration": 40},
                                         "a 10": {"frame": {"x": 0, "y": 1, "w": 2, "h": 1}, "duration": 70}})",
        R"(, "frameTags": [{"name": "go", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "3"}],
        "slices": [{"name": "eye", "data": "left", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 0, "w": 1, "h": 1}, "pivot": {"x": -1, "y": 2}}]}])");
    EXPECT_THAT(letters(picture_of(products, "a")), ElementsAre("GB"));
    EXPECT_THAT(letters(picture_of(products, "a#1")), ElementsAre("YW"));
    EXPECT_THAT(products.consumed, ElementsAre("art/sheet.png"));
    const Catalog assets = catalog_of(products);
    EXPECT_THAT(detail::contents_of(assets).sheet("a")->lengths, ElementsAre(40_ms, 70_ms));
    EXPECT_THAT(detail::contents_of(assets).sheet("a")->tags,
                ElementsAre(FieldsAre("go", 0, 1, detail::PlayOrder::ping_pong_reverse, 3)));
    EXPECT_EQ(assets.slice("a", "eye", 1).value().pivot, (Vec2{0, 2}));
    EXPECT_EQ(assets.slice("a", "eye").value().text, "left");
}

TEST(JsonSheet, GoesByTheNumbersOfAHashThatWasSorted) {
    const auto first = [](const char* a, const char* b) {
        const std::string hash = format_text(R"({{"{}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}},
                                                  "{}": {{"frame": {{"x": 1, "y": 0, "w": 1, "h": 1}}}}}})",
                                             a, b);
        return letters(picture_of(json_sheet(hash), "a#0")).at(0);
    };
    EXPECT_EQ(first("r2d2 10.ase", "r2d2 9.ase"), "G");
    EXPECT_EQ(first("walk 1", "idle 0"), "R");
}

TEST(JsonSheet, OfSeveralSpritesWhoseTagsEachCountFromZeroIsRefused) {
    const auto error_with = [](const char* second, int tagged) {
        constexpr std::string_view frame = R"({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}})";
        return error_of(
            json_sheet(format_text(R"({{"bat 0.ase": {0}, "{1}": {0}}})", frame, second),
                       format_text(R"(, "frameTags": [{{"name": "fly", "from": {0}, "to": {0}}}])", tagged)));
    };
    EXPECT_THAT(error_with("wasp 0.ase", 0), HasSubstr("a.json: holds several sprites"));
    EXPECT_EQ(error_with("wasp 0.ase", 1), "(no error)");
    EXPECT_EQ(error_with("bat 1.ase", 0), "(no error)");
}

TEST(JsonSheet, UndoesTrimmingTurningAndPadding) {
    const auto products = json_sheet(R"([
        {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 2}},
        {"frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "rotated": true},
        {"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}}])");
    EXPECT_THAT(letters(picture_of(products, "a#0")), ElementsAre("....", ".RG."));
    EXPECT_THAT(letters(picture_of(products, "a#1")), ElementsAre("BK", "GW", "RY"));
    EXPECT_THAT(letters(picture_of(products, "a#2")), ElementsAre("W"));
}

TEST(JsonSheet, IsNotConfusedWithAGamesData) {
    const auto products = imported({{"a.json", R"({"frames": [{"frame": 3}], "meta": {"image": "a.png"}})"}});
    EXPECT_EQ(products.entries.at(0).kind, detail::data_kind);
}

TEST(JsonSheet, ThatIsBadIsRefusedWithItsCause) {
    EXPECT_THAT(error_of(json_sheet(R"([{"frame": {"x": 3, "y": 0, "w": 2, "h": 1}}])")),
                HasSubstr("a.json: puts frame 0 outside its image of 4x3"));
    EXPECT_THAT(error_of(json_sheet(R"([{"frame": {"x": 0, "w": 2, "h": 1}}])")),
                HasSubstr("frames[0].frame.y is missing"));
    EXPECT_THAT(error_of(json_sheet(
                    R"([{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 100000, "h": 100000}}])")),
                HasSubstr("frames[0].sourceSize is not from 1 to 4096"));
    EXPECT_THAT(error_of(json_sheet(one_frame, R"(, "frameTags": [{"name": "go", "from": 0, "to": 1}])")),
                HasSubstr("meta.frameTags[0].to is not a whole number from 0 to 0"));
    EXPECT_THAT(error_of(json_sheet(one_frame, R"(, "size": {"w": 8, "h": 6})")),
                HasSubstr("was made for an image of 8x6"));
    EXPECT_THAT(error_of(imported({{"a.json", format_text(R"({{"frames": {}, "meta": {{}}}})", one_frame)}})),
                HasSubstr("a.png"));
}

TEST(Grid, CutsAPictureRowByRow) {
    const auto products = imported({{"a", drawn({"......", ".RG.BY", "......", ".WK..."})}},
                                   R"({"grid": {"size": [2, 1], "margin": 1, "spacing": 1, "count": 3, "length": "50ms",
                                       "tags": {"go": {"frames": [1, 2], "direction": "reverse", "length": "20ms"}}}})");
    EXPECT_THAT(letters(picture_of(products, "a#1")), ElementsAre("BY"));
    EXPECT_THAT(letters(picture_of(products, "a#2")), ElementsAre("WK"));
    const Catalog assets = catalog_of(products);
    EXPECT_THAT(detail::contents_of(assets).sheet("a")->lengths, ElementsAre(50_ms, 20_ms, 20_ms));
    EXPECT_THAT(detail::contents_of(assets).sheet("a")->tags,
                ElementsAre(FieldsAre("go", 1, 2, detail::PlayOrder::reverse, 0)));
    EXPECT_EQ(assets.sprite_size("a"), (Vec2i{2, 1}));
    EXPECT_EQ(assets.frame_count("a"), 3);
    EXPECT_EQ(assets.frame("a", 4), AssetId("a#1"));
    EXPECT_EQ(assets.frame("a", -1), AssetId("a#2"));
}

TEST(Grid, MayBeWiderThanAnAtlasPage) {
    const auto products = imported({{"a", filled({5000, 1}, colors::red)}}, R"({"grid": {"size": [1000, 1]}})");
    EXPECT_EQ(catalog_of(products).frame_count("a"), 5);
}

TEST(Grid, ThatDoesNotFitIsRefused) {
    const auto why = [](const std::string& grid) {
        return error_of(imported({{"a", filled({6, 2}, colors::red)}}, "{\"grid\": " + grid + "}"));
    };
    EXPECT_THAT(why(R"({"size": [4, 2]})"), HasSubstr("a.png: is 6x2, which does not divide into frames of 4x2"));
    EXPECT_THAT(why("{}"), HasSubstr("frames of 0x0"));
    EXPECT_THAT(why(R"({"size": [2, 2], "count": 4})"), HasSubstr("has room for 3 frames, not 4"));
    EXPECT_THAT(why(R"({"size": [2, 2], "length": "0s"})"), HasSubstr("from 1ms to an hour"));
    EXPECT_THAT(why(R"({"size": [2, 2], "tags": {"go": {"frames": [1, 3]}}})"),
                HasSubstr("'go' cannot run from 1 to 3"));
}

TEST(CookedSheet, ThatMakesNoSenseIsRefused) {
    const auto opens = [](const detail::Sheet& sheet) {
        detail::PakWriter pak;
        pak.add(detail::sheet_kind, "a", detail::encode_sheet(sheet));
        return Art::open(*detail::Pak::open(*pak.finish(), "game.pak")).has_value();
    };
    EXPECT_TRUE(opens({{1, 1}, {1_s}, {{"go", 0, 0}}}));
    EXPECT_FALSE(opens({{1, 1}, {1_s}, {{"go", 0, 1}}}));
    EXPECT_FALSE(opens({{1, 1}, {0_s}}));
    EXPECT_FALSE(opens({{1, 1}}));
}

using Slices = Studio;
ON_BOTH_BACKENDS(Slices);

TEST_P(Slices, StretchAsANineSlice) {
    use({{"a", drawn({"KRGB", "KYWY", "KBGR"})}});
    begin({5, 3}).nine_slice("a", {0, 0, 5, 3}, {.border = 1, .source = Rect{1, 0, 3, 3}});
    EXPECT_THAT(letters(shot()), ElementsAre("RGGGB", "YWWWY", "BGGGR"));
}

}  // namespace
