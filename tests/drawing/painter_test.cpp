#include <rondo/draw/painter.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/pak/pak_writer.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;

template <class Record>
Bytes bytes_with(const Record& record, std::size_t zeros = 0) {
    detail::ByteWriter writer;
    writer.put(record);
    writer.put_bytes(Bytes(zeros));
    return writer.take();
}

// A pak with one page of 8 by 8, and `count` sprites called 0, 1, 2...
Expected<Art> art_with(detail::SpriteRecord sprite, int count = 1, detail::PageRecord page = {8, 8}) {
    detail::PakWriter pak;
    pak.add(detail::page_kind, "0", bytes_with(page, 256));
    for (int i = 0; i < count; ++i) pak.add(detail::sprite_kind, std::to_string(i), bytes_with(sprite));
    return Art::open(*detail::Pak::open(*pak.finish(), "game.pak"));
}

struct Painting : testing::Test {
    Painting() { list.begin({1280, 720}, scale_modes::letterbox({1280, 720}, {640, 360}, {}), colors::black); }

    Art art = *art_with({0, 1, 2, 6, 4}, 3000);
    DrawList list;
};

TEST(Art, RefusesSpritesAndPagesThatMakeNoSense) {
    EXPECT_EQ(art_with({0, 2, 4, 6, 4})->sprite_size("0"), (Vec2i{6, 4}));
    for (const detail::SpriteRecord bad : {detail::SpriteRecord{1, 0, 0, 1, 1}, {0, 3, 0, 6, 4}, {0, 0, 5, 6, 4}, {}}) {
        EXPECT_THAT(test::error_of(art_with(bad)), AllOf(HasSubstr("game.pak"), HasSubstr("outside its page")));
    }
    for (const detail::PageRecord bad : {detail::PageRecord{8, 9}, {0, 8}, {0x40000008, 8}}) {
        EXPECT_THAT(test::error_of(art_with({0, 0, 0, 1, 1}, 1, bad)), HasSubstr("wrong size"));
    }
}

TEST_F(Painting, FindsEachOfThousandsOfSpritesByName) {
    Painter c(list, art);
    for (int i = 0; i < 3000; ++i) c.sprite(std::to_string(i), {});
    const auto drawn = list.sprites();
    for (int i = 0; i < 3000; ++i) ASSERT_EQ(drawn.at(i).name, std::to_string(i));
    EXPECT_TRUE(detail::drawing_of(list).missing.empty());
}

TEST_F(Painting, TellsATestWhatWasDrawnWhere) {
    Painter c(list, art);
    c.camera({.center = {100, 100}, .zoom = 2});
    c.layer(3);
    c.sprite("7", {110, 100},
             {.angle = 1, .scale = 2, .tint = colors::red, .flip_x = true, .source = Rect{1, 1, 2, 2}});
    c.circle({5, 6}, 4, {.layer = -2});
    c.hud();
    c.text({8, 8}, "Score {}", 12);

    EXPECT_THAT(list.sprites("7"), ElementsAre(testing::FieldsAre("7", AssetId{"7"}, Vec2{110, 100}, Vec2{340, 180}, 1,
                                                                  Vec2{-2, 2}, colors::red, 3, Rect{1, 1, 2, 2})));
    EXPECT_THAT(list.shapes(), ElementsAre(testing::FieldsAre(Vec2{5, 6}, Vec2{8, 8}, colors::white, -2)));
    EXPECT_THAT(list.texts(),
                ElementsAre(testing::FieldsAre("Score 12", Vec2{8, 8}, Vec2{8, 8}, 16, colors::white, 3)));
    EXPECT_TRUE(list.says("Score 12"));
    EXPECT_FALSE(list.says("Paused"));
}

TEST_F(Painting, NamesAMissingSpriteAndLogsItOnce) {
    Painter c(list, art);
    testing::internal::CaptureStderr();
    c.sprite("ship", {1, 2});
    c.sprite("coin", {3, 4});
    c.sprite("ship", {5, 6});
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: there is no sprite 'ship'; add assets/ship.png\n"
              "warning: there is no sprite 'coin'; add assets/coin.png\n");
    c.sprite(AssetId{}, {});
    EXPECT_EQ(list.sprites().size(), 4);
    EXPECT_EQ(list.sprites("ship").at(1).pos, (Vec2{5, 6}));
    EXPECT_EQ(list.sprites().at(1).name, "coin");
}

TEST_F(Painting, TakesTextInEveryForm) {
    Painter c(list, art);
    TextOptions large{.size = 32};
    const std::string typed = "{not a format}";
    c.text({}, "Paused");
    c.text({}, typed);
    c.text({}, typed, large);
    c.text({}, "Paused", {.size = 8});
    c.text({}, {.size = 8}, "Paused");
    c.text({}, large, "{} of {:.1f}", typed.size(), 2.25);
    const auto texts = list.texts();
    EXPECT_EQ(texts.at(1).text, typed);
    EXPECT_EQ(texts.at(2).size, 32);
    EXPECT_EQ(texts.at(5).text, "14 of 2.2");
}

TEST_F(Painting, NestsTransformsAndPutsThemBack) {
    Painter c(list, art, {10, 0});
    {
        const auto body = c.transform({100, 50}, {.angle = 90_deg, .scale = 2});
        const auto arm = c.transform({5, 0});
        c.layer(4);
        c.sprite("0", {1, 0});
    }
    c.sprite("0", {1, 0});
    EXPECT_THAT(list.sprites().at(0).in_view, test::near({110, 62}));
    EXPECT_EQ(list.sprites().at(1).in_view, (Vec2{11, 0}));
    EXPECT_EQ(c.layer(), 0);
}

TEST(Measuring, CountsLinesAndWrapsAtSpaces) {
    const Art art;
    EXPECT_EQ(art.measure(""), (Vec2{0, 20}));
    EXPECT_EQ(art.measure("a\n\nb", {.size = 32}).y, 120);
    EXPECT_EQ(art.measure("1111").x, art.measure("8080").x);
    const float two_words = art.measure("one two").x;
    EXPECT_EQ(art.measure("one two  one two one", {.wrap = two_words + 1}), (Vec2{two_words, 60}));
    EXPECT_EQ(art.measure("mmm", {.wrap = 1}), (Vec2{art.measure("m").x, 60}));
    EXPECT_EQ(art.measure("\xFF"), art.measure("\uFFFD"));
    EXPECT_EQ(art.measure("é"), art.measure("e"));
}

}  // namespace
