#include <rondo/assets/art/art_contents.hpp>

#include "makers.hpp"

namespace {

using namespace rondo;
using namespace test;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// One font in the three forms. "é" is on a second page, and "BA" is kerned.
const std::string as_text = R"(info face="Tiny Sans" size=-4 charset="" unicode=1 padding=0, 0,0,0
common lineHeight=4 base=3 scaleW=3 scaleH=2 pages=2 packed=0
page id=0 file="tiny 0.png"
page id=1 file="tiny 1.png"
chars count=4
char id=66 letter=""" x=2 y=0 width=1 height=2 xoffset=1 yoffset=0 xadvance=3 page=0 chnl=15
char id=65   x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15
char id=32 letter=" " x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15
char id=233 x=0 y=0 width=1 height=1 xoffset=0 yoffset=3 xadvance=1 page=1 chnl=15
kernings count=2
kerning first=66 second=65 amount=-1
kerning first=66 second=90 amount=-1
)";

const std::string as_xml = R"(<?xml version="1.0"?>
<font><info face="Tiny Sans" size="4"/><common lineHeight="4" base="3"/>
<pages><page id="0" file="tiny 0.png"/><page id="1" file="tiny&#32;1.png"/></pages><chars count="4">
<char id="66" x="2" y="0" width="1" height="2" xoffset="1" yoffset="0" xadvance="3"/>
<char id="65" x="0" y="0" width="2" height="2" xoffset="0" yoffset="1" xadvance="3"/>
<char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="2"/>
<char id="233" x="0" y="0" width="1" height="1" xoffset="0" yoffset="3" xadvance="1" page="1"/>
</chars><kernings><kerning first="66" second="65" amount="-1"/></kernings></font>)";

std::string as_binary() {
    const auto block = [](int type, const std::string& data) { return u8s({type}) + u32s({std::ssize(data)}) + data; };
    const auto letter = [](int code, const std::vector<int>& measures, int page) {
        return u32s({code}) + u16s(measures) + u8s({page, 15});
    };
    return "BMF\3" + block(1, u16s({-4}) + u8s({0x40}) + std::string(11, '\0') + "Tiny Sans\0"s) +
           block(2, u16s({4, 3, 3, 2, 2}) + u8s({0, 0, 4, 4, 4})) + block(3, "tiny 0.png\0tiny 1.png\0"s) +
           block(4, letter(66, {2, 0, 1, 2, 1, 0, 3}, 0) + letter(65, {0, 0, 2, 2, 0, 1, 3}, 0) +
                        letter(32, {0, 0, 0, 0, 0, 0, 2}, 0) + letter(233, {0, 0, 1, 1, 0, 3, 1}, 1)) +
           block(5, u32s({66, 65}) + u16s({-1}));
}

cook::Products tiny(const std::string& descriptor, const std::string& file = "tiny.fnt") {
    return imported({{file, descriptor}, {"tiny 0", drawn({"R.B", "RGB"})}, {"tiny 1", drawn({"Y"})}});
}

std::string with(std::string text, std::string_view part, std::string_view other) {
    return text.replace(text.find(part), part.size(), other);
}

class BitmapText : public Studio {
protected:
    BitmapText() { art = Art::open(detail::contents_of(catalog_of(tiny(as_text))).pak).value(); }
};
ON_BOTH_BACKENDS(BitmapText);

TEST_P(BitmapText, IsDrawnPixelForPixelAtItsOwnSize) {
    begin({9, 7}, colors::clear).text({}, "BA é\nA", {.font = "tiny"});
    EXPECT_THAT(letters(shot()),
                ElementsAre(".B.......", ".BR......", "..RG.....", ".......Y.", ".........", "R........", "RG......."));
    EXPECT_THAT(list.sprites(), ElementsAre());
    EXPECT_EQ(renderer().stats().draw_calls, 1);
}

TEST_P(BitmapText, IsScaledAndCentredOnWholePixelsOfItsOwn) {
    Painter c = begin({6, 4}, colors::clear);
    c.sampling(Sampling::nearest);
    c.text({4, 4}, "A", {.size = 8, .align = TextAlign::center, .anchor = TextAnchor::baseline, .font = "tiny"});
    EXPECT_THAT(letters(shot()), ElementsAre("RR....", "RR....", "RRGG..", "RRGG.."));
}

TEST_P(BitmapText, TakesAnOutline) {
    Painter c = begin({5, 4}, colors::clear);
    c.sampling(Sampling::nearest);
    c.text({1, -5}, "é", {.size = 8, .outline = 1, .font = "tiny"});
    EXPECT_THAT(letters(shot()), ElementsAre("KKKK.", "KYYK.", "KYYK.", "KKKK."));
}

TEST(BmFont, IsMeasuredWithItsKerning) {
    const Catalog assets = catalog_of(tiny(as_text));
    EXPECT_EQ(assets.measure("AB", {.font = "tiny"}), (Vec2{6, 4}));
    EXPECT_EQ(assets.measure("BA", {.size = 12, .font = "tiny"}), (Vec2{15, 12}));
    EXPECT_EQ(assets.measure("AB AB", {.wrap = 8, .font = "tiny"}), (Vec2{6, 8}));
}

TEST(BmFont, CooksTheSameInEveryFormAndUnderEveryExtension) {
    const cook::Products expected = tiny(as_text);
    EXPECT_THAT(expected.consumed, ElementsAre("tiny 0.png", "tiny 1.png"));
    for (const cook::Products& other :
         {tiny(as_xml), tiny(as_binary()), tiny(as_xml, "tiny.XML"), tiny(as_binary(), "tiny.bin"),
          tiny("\xEF\xBB\xBF" + with(as_text, "\n", "\r\n"), "tiny.txt")}) {
        ASSERT_EQ(error_of(other), "(no error)");
        EXPECT_EQ(other.entries.at(0).bytes, expected.entries.at(0).bytes) << other.source.path;
        EXPECT_EQ(picture_of(other, "tiny#0"), picture_of(expected, "tiny#0"));
    }
    EXPECT_EQ(tiny("info on the dragon", "tiny.txt").entries.at(0).kind, detail::file_kind);
}

TEST(BmFont, FindsTheInkOfEveryKindOfPage) {
    const auto ink = [](const std::string& common, int channels, Color pixel, Color beside) {
        const std::string font = format_text(
            "common lineHeight=1 {}\npage file=a.png\n"
            "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 chnl={}",
            common, channels);
        return picture_of(imported({{"a.fnt", font}, {"a", Picture{{2, 1}, {pixel, beside}}}}), "a#0").at(0, 0);
    };
    const Color faint{255, 255, 255, 90};
    EXPECT_EQ(ink("", 15, faint, colors::clear), faint);
    EXPECT_EQ(ink("", 15, {90, 90, 90}, colors::black), faint) << "an 8-bit page";
    EXPECT_EQ(ink("", 15, {90, 90, 90, 90}, colors::clear), faint) << "the letter in every channel";
    EXPECT_EQ(ink("", 15, {90, 90, 90}, colors::clear), (Color{90, 90, 90})) << "a grey letter";
    EXPECT_EQ(ink("packed=1", 1, {1, 2, 90, 4}, colors::clear), faint);
    EXPECT_EQ(ink("packed=1", 8, {1, 2, 3, 90}, colors::clear), faint);
    EXPECT_EQ(ink("alphaChnl=2", 15, {90, 90, 90}, colors::black), (Color{0, 0, 0, 180}));
}

TEST(BmFont, WithAPageThatHasBeenEnlargedIsRefused) {
    EXPECT_THAT(error_of(tiny(with(as_text, "scaleW=3 scaleH=2", "scaleW=2 scaleH=1"))),
                HasSubstr("tiny.fnt: was made for pages of 2x1"));
}

TEST(BmFont, InAnotherEncodingNeedsTheManifestToNameIt) {
    const std::string descriptor =
        with(with(as_text, "tiny 1", "\xE9"), R"(charset="" unicode=1)", R"(charset="RUSSIAN" unicode=0)");
    const std::vector<Asset> files{{"a.fnt", descriptor}, {"tiny 0", drawn({"R.B", "RGB"})}, {"й", drawn({"Y"})}};
    EXPECT_THAT(error_of(imported(files)), HasSubstr("a.fnt: the name of page 1 is not UTF-8"));
    EXPECT_THAT(error_of(tiny(with(descriptor, "\xE9", "tiny 1"))), HasSubstr("is not in Unicode"));
    const auto products = imported(files, R"({"encoding": "windows-1251"})");
    EXPECT_NE(detail::contents_of(catalog_of(products)).fonts.at(0).find(U'й'), nullptr);
    EXPECT_THAT(products.consumed, ElementsAre("tiny 0.png", "й.png"));
}

TEST(BmFont, ThatIsBadIsRefusedWithItsCause) {
    const auto why = [](const std::string& descriptor) { return error_of(tiny(descriptor)); };
    EXPECT_THAT(why(as_text.substr(0, as_text.find(" page=1"))), HasSubstr("line 9: is cut short"));
    EXPECT_THAT(why(""), HasSubstr("tiny.fnt: is empty"));
    EXPECT_THAT(why("MZ\0\1"s), HasSubstr("tiny.fnt: is not a BMFont file"));
    EXPECT_THAT(why(with(as_text, "x=2", "x=two")), HasSubstr("tiny.fnt: line 6: has a 'char' whose x is 'two'"));
    EXPECT_THAT(why(with(as_xml, " xadvance=\"2\"", "")), HasSubstr("line 6: has a 'char' without its xadvance"));
    EXPECT_THAT(why(with(as_text, "x=2", "x=3")), HasSubstr("puts the character 66 outside"));
    EXPECT_THAT(why(with(as_text, "page=1", "page=2")), HasSubstr("on page 2, which it does not name"));
    EXPECT_THAT(why(with(as_text, "tiny 1", "gone")), HasSubstr("gone.png"));
    EXPECT_THAT(why(with(as_text, "width=1 ", "width=100000 ")), HasSubstr("a measure over 2040"));
    EXPECT_THAT(why(as_text + "distanceField fieldType=msdf"), HasSubstr("distance fields"));
    EXPECT_THAT(why(as_text.substr(0, as_text.find("char id=65"))), HasSubstr("is cut short, with 1 of 4"));
    EXPECT_THAT(why(as_xml.substr(0, 300)), HasSubstr("is not XML"));
    EXPECT_THAT(why(as_binary().substr(0, 100)), HasSubstr("cut short"));
    EXPECT_THAT(why(with(as_binary(), "BMF\3", "BMF\2")), HasSubstr("version 2"));
}

}  // namespace
