#include <algorithm>
#include <map>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/text/shaping/harfbuzz_font.hpp>

#include "studio.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::HasSubstr;

std::string words(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
    return bytes;
}
std::string long_word(std::size_t value) {
    return words({static_cast<int>(value >> 16), static_cast<int>(value & 0xFFFF)});
}

struct Block {
    int left, bottom, right, top;
};

// A TrueType font of 1000 units to the em, in which lines are 800 up and 200 down. Its characters follow `first`, and
// each is some blocks, 1000 wide in all. GPOS draws the second 250 nearer when it follows the first.
std::string make_font(int first, const std::vector<std::vector<Block>>& characters,
                      const std::map<std::string, std::string>& more = {}) {
    const int count = static_cast<int>(characters.size());
    std::string outlines;
    std::string places = long_word(0) + long_word(0);
    std::string widths = words({1000, 0});
    for (const std::vector<Block>& blocks : characters) {
        const int loops = static_cast<int>(blocks.size());
        std::string ends, xs, ys;
        Vec2i pen;
        for (int loop = 0; const auto& [left, bottom, right, top] : blocks) {
            ends += words({4 * loop++ + 3});
            xs += words({left - pen.x, 0, right - left, 0});
            ys += words({bottom - pen.y, top - bottom, 0, bottom - top});
            pen = {right, bottom};
        }
        outlines += words({loops, 0, 0, 1000, 1000});
        outlines += ends;
        outlines += words({0}).append(blocks.size() * 4, '\1').append(xs).append(ys);
        places += long_word(outlines.size());
        widths += words({1000, 0});
    }
    const std::string scripts = words({1}) + "DFLT" + words({8, 4, 0, 0, 0xFFFF, 1, 0});
    const std::string features = words({1}) + "kern" + words({8, 0, 1, 0});
    const std::string lookups = words({1, 4, 2, 0, 1, 8, 1, 18, 4, 0, 1, 12, 1, 2, -250, 1, 1, 1});
    std::map<std::string, std::string> tables{
        {"GPOS", words({1, 0, 10, 30, 44}) + scripts + features + lookups},
        {"cmap", words({0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, first, 0, first + count - 1, 0, 1})},
        {"glyf", outlines},
        {"head", words({1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000}) + std::string(30, '\0') + words({1, 0})},
        {"hhea", words({1, 0, 800, -200}) + std::string(26, '\0') + words({count + 1})},
        {"hmtx", widths},
        {"loca", places},
        {"maxp", words({0, 0x5000, count + 1})},
    };
    for (const auto& [tag, body] : more) tables[tag] = body;
    std::string directory = words({1, 0, static_cast<int>(tables.size()), 128, 3, 0});
    std::string bodies;
    for (const auto& [tag, body] : tables) {
        directory += tag + long_word(0) + long_word(12 + 16 * tables.size() + bodies.size()) + long_word(body.size());
        bodies += body + std::string((4 - body.size() % 4) % 4, '\0');
    }
    return directory + bodies;
}

// A is a square. B is a cross of two bars that overlap. C is a square of two halves that only touch.
Asset blocks() {
    return {"blocks.ttf", make_font('A', {{{100, 0, 600, 500}},
                                          {{0, 200, 600, 400}, {200, 0, 400, 600}},
                                          {{100, 0, 300, 500}, {300, 0, 600, 500}}})};
}

class Fonts : public Studio {};
ON_BOTH_BACKENDS(Fonts);

TEST(CookedFonts, MeasureWithTheirOwnAdvancesLinesAndKerning) {
    const Art art = *cook_art({blocks()});
    EXPECT_EQ(art.measure("BA", {.size = 20, .font = "blocks"}), (Vec2{40, 20}));
    EXPECT_EQ(art.measure("AB", {.size = 20, .font = "blocks"}), (Vec2{35, 20}));
    EXPECT_EQ(art.measure("ABA\nAC", {.size = 20, .line_spacing = 1.5f, .font = "blocks"}), (Vec2{55, 50}));
    EXPECT_EQ(art.measure("z", {.font = "blocks"}).x, Art{}.measure("z").x) << "from the built-in font";
    EXPECT_EQ(art.measure("A", {.font = "nothing"}), Art{}.measure("A"));
}

// Its A has CFF outlines: a line from (100, 0) to (600, 0), and one cubic back by (600, 800) and (100, 800).
TEST(CookedFonts, MayHaveCubicOutlines) {
    const std::string file = content_of(ARCH_FONT);
    EXPECT_FLOAT_EQ(cook_art({{"arch.otf", file}}).value().measure("AA", {.size = 10, .font = "arch"}).x, 14);
    float area = 0;
    for (const auto& [from, to] :
         detail::glyph_outline(detail::open_font_file(bytes_of(file), 0, 0).get(), 1, {{0.1f, 0}, {0, 0.1f}})) {
        area += cross(from, to) / 2;
    }
    EXPECT_NEAR(std::abs(area), 0.6f * 50 * 80, 25);
}

TEST(CookedFonts, ThatAreDamagedAreRefusedInOneLine) {
    const std::string whole = blocks().content;
    for (const std::string& bad :
         {std::string("not a font at all"), whole.substr(0, whole.size() - 4), whole.substr(0, 100)}) {
        EXPECT_THAT(error_of(cook_art({{"bad.ttf", bad}})),
                    HasSubstr("bad.ttf: is not a whole TrueType or OpenType font"));
    }
    EXPECT_THAT(error_of(cook_art({{"bad.ttf", ""}})), HasSubstr("bad.ttf: is empty"));
    EXPECT_THAT(error_of(cook_art({{"vast.otf", make_font('A', {{{0, 0, 30000, 500}}})}})),
                HasSubstr("U+0041 is too large"));
    EXPECT_THAT(error_of(cook_art({{"bad.ttf", make_font('A', {{{0, 0, 5, 5}}}, {{"GPOS", words({1, 0, 10})}})}})),
                HasSubstr("bad.ttf: its table 'GPOS' is damaged"));
}

TEST_P(Fonts, KeepSharpCornersAndShowNoInnerEdgesAtAnySize) {
    use({blocks()});
    for (const int size : {20, 100, 400}) {
        const auto shown = [&](const char* letter) {
            begin({size, size}).text({}, letter, {.size = static_cast<float>(size), .font = "blocks"});
            const Picture picture = shot();
            return std::ranges::count_if(picture.pixels, [](Color pixel) { return pixel.r > 200; }) * 100.0L / size /
                   size;
        };
        EXPECT_EQ(shown("A"), 25) << size;
        EXPECT_EQ(shown("B"), 20) << size;
        EXPECT_EQ(shown("C"), 25) << size;
    }
}

TEST_P(Fonts, FallBackOnEachOtherAndDrawFromSeveralPagesInOneCall) {
    // 300 squares of nearly an em need more than one page.
    std::vector<std::vector<Block>> squares(300, {{0, -200, 900, 800}});
    squares.back() = {{0, -200, 900, 300}};
    use({blocks(), {"kanji.ttf", make_font(0x4E00, squares)}});
    begin({90, 30}).text({}, "\u4E00A\u4F2B", {.size = 30, .font = "blocks"});
    const Picture picture = shot();
    EXPECT_NEAR(ink(picture), 27 * 30 + 15 * 15 + 27 * 15, 15);
    EXPECT_EQ(picture.at(10, 5), colors::white);
    EXPECT_EQ(picture.at(70, 5), colors::black);
    EXPECT_EQ(picture.at(70, 25), colors::white);
    EXPECT_EQ(renderer().stats().draw_calls, 1);

    // The rest arrive over several frames, on a page that is there and then on a new one.
    for (char32_t first = 0x4E00; first < 0x4E00 + 300; first += 100) {
        std::string hundred;
        for (char32_t code = first; code < first + 100; ++code) detail::append_utf8(hundred, code);
        begin({100, 100}).text({}, hundred, {.size = 10, .wrap = 100, .font = "blocks"});
        EXPECT_NEAR(ink(shot()), 9 * 10 * 100 - (first == 0x4EC8 ? 45 : 0), 120) << hundred;
        EXPECT_EQ(renderer().stats().draw_calls, 1);
    }
    EXPECT_EQ(art.measure("\u4E03\u4E04\u4E05", {.size = 10, .wrap = 25}), (Vec2{20, 25}))
        << "these break without spaces";
}

// Its first glyph is two layers: the second glyph in red, and the third in blue.
TEST_P(Fonts, MayHaveLayersOfColourWhichFadeAndTakeNoTint) {
    const std::string layers = words({0, 1, 0, 14, 0, 20, 2, 1, 0, 2, 2, 0, 3, 1});
    const std::string palette = words({0, 2, 1, 2, 0, 14, 0, 0x0000, 0xFFFF, 0xFF00, 0x00FF});
    use({{"flag.ttf", make_font(0x2691, {{{0, -200, 1000, 800}}, {{0, -200, 1000, 800}}, {{500, -200, 1000, 800}}},
                                {{"COLR", layers}, {"CPAL", palette}})}});
    for (const int size : {12, 200}) {
        begin({size, size})
            .text({}, "\u2691", {.size = static_cast<float>(size), .color = colors::green, .font = "flag"});
        const Picture picture = shot();
        EXPECT_THAT(picture.at(size / 4, size / 2), about(colors::red)) << size;
        EXPECT_THAT(picture.at(size * 3 / 4, size / 2), about(colors::blue)) << size;
    }
    begin({40, 40}).text({}, "\u2691", {.size = 40, .color = colors::white.faded(0.5f), .outline = 2, .font = "flag"});
    EXPECT_THAT(shot().at(10, 20), about({128, 0, 0, 255}));
}

TEST_P(Fonts, MayHavePicturesForGlyphs) {
    // An sbix table of one strike, at 2 pixels to the em.
    const std::string png = Asset("a", drawn({"RG", "BY"})).content;
    const std::string strike =
        words({2, 72}) + long_word(16) + long_word(16) + long_word(24 + png.size()) + words({0, 0}) + "png " + png;
    use({{"emoji.ttf", make_font(0x2691, {{}}, {{"sbix", words({1, 1, 0, 1, 0, 12}) + strike}})}});
    begin({202, 202}).text({0, 202}, "\u2691", {.size = 202, .anchor = TextAnchor::baseline, .font = "emoji"});
    const Picture picture = shot();
    EXPECT_THAT(picture.at(50, 50), about(colors::red, 3));
    EXPECT_THAT(picture.at(151, 50), about(colors::green, 3));
    EXPECT_THAT(picture.at(151, 151), about(colors::yellow, 3));
}

TEST_P(Fonts, OfColourDrawTheOlderSymbolsThatAreEmojiByDefault) {
    const std::string png = Asset("a", drawn({"RR", "RR"})).content;
    const std::string strike =
        words({2, 72}) + long_word(16) + long_word(16) + long_word(24 + png.size()) + words({0, 0}) + "png " + png;
    use({{"emoji.ttf", make_font(0x26BD, {{}}, {{"sbix", words({1, 1, 0, 1, 0, 12}) + strike}})},
         {"plain.ttf", make_font(0x26BD, {{{0, 0, 1000, 1000}}})}});
    for (const auto& [ball, color] : {std::pair{"\u26BD", colors::red}, {"\u26BD\uFE0E", colors::white}}) {
        begin({40, 40}).text({0, 40}, std::string(ball), {.size = 40, .anchor = TextAnchor::baseline, .font = "plain"});
        EXPECT_THAT(shot().at(20, 20), about(color, 3)) << ball;
    }
}

TEST_P(Fonts, KernPastAnyCountOfCharacters) {
    std::vector<std::vector<Block>> many(2500, {{0, 0, 500, 500}});
    // As `make_font` has it, but for the last two glyphs.
    const std::string lookups = words({1, 4, 2, 0, 1, 8, 1, 18, 4, 0, 1, 12, 1, 2500, -250, 1, 1, 2499});
    const std::string pairs =
        words({1, 0, 10, 30, 44, 1}) + "DFLT" + words({8, 4, 0, 0, 0xFFFF, 1, 0, 1}) + "kern" + words({8, 0, 1, 0});
    use({{"many.ttf", make_font(0x4E00, many, {{"GPOS", pairs + lookups}})}});
    EXPECT_EQ(art.measure("\u57C2\u57C3", {.size = 20, .font = "many"}).x, 35);
}

TEST_P(Fonts, FromARealFileHaveCurvesAndItsPublishedWidth) {
    use({{"mono.ttf", content_of(RONDO_TEST_FONT)}});
    EXPECT_EQ(art.measure("Hamburg", {.size = 20, .font = "mono"}).x, 70) << "each letter of Inconsolata is half an em";
    begin({100, 200}).text({}, "O", {.size = 200, .font = "mono"});
    const std::vector<std::string> rows = letters(shot());
    EXPECT_THAT(rows[110], testing::MatchesRegex("K+[?]*W{10,20}[?]*K{40,70}[?]*W{10,20}[?]*K+"));
    EXPECT_THAT(rows[55], testing::MatchesRegex("K{15,}[?]*W+[?]*K{15,}"));
}

}  // namespace
