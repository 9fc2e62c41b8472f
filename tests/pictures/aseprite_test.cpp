#include <rondo/app/open_assets.hpp>

#include "cook/cooker.hpp"
#include "makers.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using namespace rondo::colors;
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

Picture flat(const std::string& file, int frame = 0) {
    return picture_of(imported({{"a.aseprite", file}}), format_text("a#{}", frame));
}

std::string why(const std::string& file) { return error_of(imported({{"a.aseprite", file}})); }
std::string dot(const ase::Place& place, Color color) { return ase::cel(place, {1, 1}, rgba({color})); }

Color blended(Color back, Color top, int mode) {
    return flat(ase::file({1, 1}, {{{ase::layer(), ase::layer({.mode = mode}), dot({0}, back), dot({1}, top)}}}))
        .at(0, 0);
}

TEST(Aseprite, PlacesCelsAndCutsOffWhatSticksOut) {
    const std::string square = rgba({red, green, blue, yellow});
    const std::string file = ase::file({3, 2}, {{{ase::layer(), ase::layer(), ase::cel({0, {-1, -1}}, {2, 2}, square),
                                                  ase::cel({1, {2, 0}}, 0, u16s({2, 2}) + square)}}});
    EXPECT_THAT(letters(flat(file)), ElementsAre("Y.R", "..B"));
}

TEST(Aseprite, ReadsGreyAndIndexedColour) {
    EXPECT_EQ(flat(ase::file({1, 1}, {{{ase::layer(), ase::cel({}, {1, 1}, u8s({70, 90}))}}}, {.depth = 16})).at(0, 0),
              (Color{70, 70, 70, 90}));

    const std::string palette = ase::chunk(
        0x2019, u32s({2, 0, 1, 0, 0}) + u16s({1}) + rgba({red}) + ase::text("Rust") + u16s({0}) + rgba({green}));
    const std::string old_palette = ase::chunk(0x0004, u16s({1}) + u8s({0, 2, 0, 0, 255, 255, 255, 0}));
    const std::string six_bits = ase::chunk(0x0011, u16s({1}) + u8s({0, 1, 63, 63, 63}));
    const auto shown = [](const std::vector<std::string>& palettes, int flags) {
        ase::Frame frame{palettes};
        frame.chunks.insert(frame.chunks.end(), {ase::layer({.flags = flags}), ase::cel({}, {2, 1}, u8s({0, 1}))});
        return letters(flat(ase::file({2, 1}, {frame}, {.depth = 8, .clear_index = 1}))).at(0);
    };
    EXPECT_EQ(shown({palette}, 1), "R.");
    EXPECT_EQ(shown({palette}, 1 | 8), "RG") << "a background has no transparent index";
    EXPECT_EQ(shown({old_palette}, 1 | 8), "BY");
    EXPECT_EQ(shown({palette, old_palette}, 1), "R.");
    EXPECT_EQ(shown({six_bits}, 1), "W.");
}

TEST(Aseprite, ShowsALinkedCelInThePaletteOfItsOwnFrame) {
    const auto palette = [](Color color) {
        return ase::chunk(0x2019, u32s({2, 1, 1, 0, 0}) + u16s({0}) + rgba({color}));
    };
    const std::string link = ase::cel({}, 1, u16s({0}));
    const std::string file = ase::file(
        {1, 1}, {{{palette(red), ase::layer(), ase::cel({}, {1, 1}, u8s({1}))}}, {{link}}, {{palette(blue), link}}, {}},
        {.depth = 8});
    EXPECT_THAT(
        (std::vector{flat(file, 0).at(0, 0), flat(file, 1).at(0, 0), flat(file, 2).at(0, 0), flat(file, 3).at(0, 0)}),
        ElementsAre(red, red, blue, clear));
}

// The values are those of the W3C's formulas, in real numbers.
TEST(Aseprite, HasEveryBlendMode) {
    const Color expected[] = {{100, 150, 250}, {78, 59, 49},    {222, 191, 251}, {188, 118, 98},  {100, 100, 50},
                              {200, 150, 250}, {255, 243, 255}, {115, 0, 46},    {157, 127, 247}, {191, 111, 111},
                              {100, 50, 200},  {143, 132, 202}, {79, 129, 229},  {200, 100, 50},  {79, 129, 229},
                              {222, 122, 72},  {255, 250, 255}, {100, 0, 0},     {255, 170, 51}};
    for (int mode = 0; mode < std::ssize(expected); ++mode) {
        EXPECT_THAT(blended({200, 100, 50}, {100, 150, 250}, mode), about(expected[mode])) << "mode " << mode;
        EXPECT_EQ(blended(clear, {100, 150, 250, 70}, mode), (Color{100, 150, 250, 70})) << "mode " << mode;
    }
    EXPECT_THAT(blended({200, 100, 50}, gray, 13), about({124, 124, 124})) << "no saturation leaves the luminosity";
}

TEST(Aseprite, MultipliesTheOpacitiesOfLayerAndCel) {
    const ase::Frame frame{{ase::layer({.opacity = 128}), dot({.opacity = 128}, red)}};
    EXPECT_EQ(flat(ase::file({1, 1}, {frame})).at(0, 0), (Color{255, 0, 0, 64}));
    EXPECT_EQ(flat(ase::file({1, 1}, {frame}, {.flags = 0})).at(0, 0).a, 128) << "an old file's layers have none";
}

TEST(Aseprite, LeavesOutHiddenLayersHiddenGroupsAndReferences) {
    const std::string file = ase::file(
        {4, 1}, {{{ase::layer({.flags = 0}), ase::layer({.flags = 0, .type = 1}), ase::layer({.type = 1, .depth = 1}),
                   ase::layer({.depth = 2}), ase::layer({.flags = 1 | 64}), ase::layer(), dot({0, {0, 0}}, red),
                   dot({3, {1, 0}}, red), dot({4, {2, 0}}, red), dot({5, {3, 0}}, green)}}});
    EXPECT_THAT(letters(flat(file)), ElementsAre("...G"));
}

TEST(Aseprite, FadesAGroupAsOneThingIfTheFileSaysSo) {
    const ase::Frame frame{{ase::layer({.type = 1, .opacity = 128}), ase::layer({.depth = 1}), ase::layer({.depth = 1}),
                            dot({1}, red), dot({2}, blue)}};
    EXPECT_EQ(flat(ase::file({1, 1}, {frame}, {.flags = 3})).at(0, 0), (Color{0, 0, 255, 128}));
    EXPECT_EQ(flat(ase::file({1, 1}, {frame}, {.flags = 1})).at(0, 0), blue);
}

TEST(Aseprite, OrdersCelsByTheirZIndex) {
    const auto top = [](int z) {
        return flat(ase::file({1, 1},
                              {{{ase::layer(), ase::layer(), ase::layer(), dot({.z = z}, red), dot({2}, blue)}}}))
            .at(0, 0);
    };
    EXPECT_EQ(top(1), blue);
    EXPECT_EQ(top(2), red) << "of two in one place, the higher z-index is on top";
}

TEST(Aseprite, DrawsTileMapsWithTheirFlips) {
    const std::string tiles = ase::deflated(rgba({white, white, white, white, red, green, blue, yellow}));
    const auto file = [&](int flags) {
        const std::string tileset = ase::chunk(0x2023, u32s({0, flags, 2}) + u16s({2, 2}) + std::string(16, '\0') +
                                                           ase::text("") + u32s({std::ssize(tiles)}) + tiles);
        const std::string map = u16s({6, 1, 32}) + u32s({0x1FFF'FFFF, 0x8000'0000, 0x4000'0000, 0x2000'0000}) +
                                std::string(10, '\0') +
                                ase::deflated(u32s({1, 0, 0x8000'0001, 0x4000'0001, 0xA000'0001, 9}));
        return ase::file({12, 2}, {{{tileset, ase::layer({.type = 2}), ase::cel({}, 3, map)}}});
    };
    EXPECT_THAT(letters(flat(file(2 | 4))), ElementsAre("RG..GRBYBR..", "BY..YBRGYG.."));
    EXPECT_THAT(why(file(1 | 4)), HasSubstr("does not hold the tiles of the layer 'Ink'"));
}

TEST(Aseprite, GivesItsSlicesToTheGame) {
    const std::string slice =
        ase::chunk(0x2022, u32s({2, 3, 0}) + ase::text("door") + u32s({1, 2, 3, 10, 8, 1, 2, 5, 3, 4, 8}) +
                               u32s({3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
    const std::string data = ase::chunk(0x2020, u32s({1}) + ase::text("locked"));
    const Catalog assets = catalog_of(imported({{"a.ase", ase::file({16, 20}, {{{slice, data}}, {}, {}, {}})}}));
    EXPECT_FALSE(assets.slice("a", "door", 0));
    EXPECT_FALSE(assets.slice("a", "door", 3));
    const SpriteSlice door = assets.slice("a", "door", 2).value();
    EXPECT_EQ(door.bounds, (Rect{2, 3, 10, 8}));
    EXPECT_EQ(door.pivot, (Vec2{6, 11}));
    EXPECT_THAT(door.border, testing::FieldsAre(1, 2, 4, 3));
    EXPECT_EQ(door.text, "locked");
    for (const int same_frame : {6, -2}) {
        EXPECT_EQ(assets.frame("a", same_frame), assets.frame("a", 2));
        EXPECT_EQ(assets.slice("a", "door", same_frame).value().bounds, door.bounds);
    }
    EXPECT_EQ(door.area_at({100, 100}), (Rect{94, 93, 10, 8}));
    EXPECT_EQ(door.area_at({100, 100}, {.scale = 2, .flip_x = true, .origin = {0.5f, 1}}), (Rect{92, 66, 20, 16}));
    EXPECT_THAT(door.point_at({100, 100}, {.angle = tau / 4}), near({99, 98}));
    EXPECT_THAT(door.point_at({100, 100}, {.origin = door.origin()}), near({100, 100}));
}

TEST(Aseprite, WithTwoTagsOfOneNameIsRefused) {
    EXPECT_THAT(why(ase::file({1, 1}, {{{ase::tags({{"run"}, {"run"}})}}})), HasSubstr("has two tags named 'run'"));
}

TEST(Aseprite, AndItsExportMustShowTheSame) {
    const TempDir folder;
    const auto cooked_with = [&](const Asset& more) {
        folder.write("assets/" + more.file, more.content);
        const cook::CookReport report = cook::Cooker({folder / "assets", folder / "a.pak"}).cook();
        if (!report.errors.empty()) return report.errors[0].message;
        return format_text("{} frames", open_assets(folder / "a.pak")->frame_count("knight"));
    };
    const std::string red = ase::cel({}, {1, 1}, rgba({colors::red}));
    EXPECT_EQ(cooked_with({"knight.aseprite", ase::file({2, 1}, {{{ase::layer(), red}}, {}})}), "2 frames");
    EXPECT_EQ(cooked_with({"knight", Picture{{2, 1}, {colors::red, {9, 9, 9, 0}}}}), "2 frames");
    EXPECT_THAT(cooked_with({"knight", drawn({"B."})}),
                testing::AllOf(HasSubstr("knight.png: has the same name"), HasSubstr("assets/knight.aseprite"),
                               HasSubstr(R"("knight.png": {"skip": true})")));
    EXPECT_EQ(cooked_with({"rondo.json", R"({"files": {"knight.png": {"skip": true}}})"}), "2 frames");
    EXPECT_EQ(cooked_with({"rondo.json", R"({"files": {"knight.aseprite": {"skip": true}}})"}), "1 frames");
}

TEST(Aseprite, ThatIsBadIsRefusedWithItsCause) {
    const auto with = [](const std::vector<std::string>& chunks) { return why(ase::file({1, 1}, {{chunks}})); };
    EXPECT_THAT(why(""), HasSubstr("a.aseprite: is empty"));
    EXPECT_THAT(why("GIF89a and so on"), HasSubstr("a.aseprite: is not a PNG, JPEG or Aseprite file"));
    EXPECT_THAT(why(ase::file({1, 1}, {})), HasSubstr("no frames"));
    EXPECT_THAT(why(ase::file({1, 1}, {{}}, {.depth = 24})), HasSubstr("colour mode"));
    EXPECT_THAT(with({dot({}, red)}), HasSubstr("a cel is on no layer"));
    EXPECT_THAT(with({ase::layer(), ase::cel({}, 1, u16s({0}))}), HasSubstr("a cel links to nothing"));
    EXPECT_THAT(with({ase::layer({.depth = 1})}), HasSubstr("a layer is in no group"));
    EXPECT_THAT(with({ase::layer({.mode = 19})}), HasSubstr("blend mode number 19"));
    EXPECT_THAT(with({ase::layer(), ase::cel({}, {2, 1}, rgba({red}))}), HasSubstr("the layer 'Ink' cannot be read"));
    const std::string good = ase::file({1, 1}, {{{ase::layer(), dot({}, red)}}, {}});
    for (std::size_t length = 6; length < good.size(); ++length) {
        EXPECT_THAT(why(good.substr(0, length)), HasSubstr("cut short")) << length;
    }
}

TEST(Aseprite, PastItsLimitsIsRefusedBeforeItIsInflated) {
    EXPECT_THAT(why(ase::file({65535, 65535}, {{}})), HasSubstr("is 65535x65535, and a picture may be 4096"));
    EXPECT_THAT(why(ase::file({4096, 4096}, std::vector<ase::Frame>(1000))), HasSubstr("has 1000 frames"));
    const auto one_cel = [](Vec2i size, const std::string& pixels) {
        return ase::Frame{{ase::layer(), ase::cel({}, size, pixels)}};
    };
    EXPECT_THAT(why(ase::file({1, 1}, {one_cel({65535, 65535}, "")})), HasSubstr("pixels for the layer 'Ink'"));
    EXPECT_THAT(why(ase::file({1, 1}, {one_cel({1, 1}, std::string(1 << 20, '\0'))})), HasSubstr("cannot be read"));
    std::vector<ase::Frame> links(1000, {{ase::cel({}, 1, u16s({0}))}});
    links[0] = one_cel({4096, 4096}, "");
    EXPECT_THAT(why(ase::file({1, 1}, links)), HasSubstr("pixels in all its cels"));
}

}  // namespace
