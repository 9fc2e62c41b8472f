#include <thread>

#include <rondo/base/parse.hpp>
#include <rondo/dialogue.hpp>
#include <rondo/text/direction.hpp>

#include "print_shop.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;

class Setting : public test::PrintShop {};

TEST_F(Setting, ACombiningAccentLooksAsTheWholeLetterDoes) {
    for (const char* font : {"", "wide"}) {
        if (*font != 0) add_wide_font();
        const TextOptions style{.font = *font != 0 ? HashedName(font) : HashedName()};
        EXPECT_EQ(shapes("cafe\u0301 nai\u0308ve d\u030C", style), shapes("café naïve ď", style)) << font;
        EXPECT_EQ(assets.measure("cafe\u0301", style), assets.measure("café", style)) << font;
    }
}

TEST_F(Setting, AnAccentThatMakesNoLetterSitsOverItsBaseAndOverOtherAccents) {
    EXPECT_EQ(assets.measure("q\u0302\u0301"), assets.measure("q"));
    const auto stacked = glyphs("q\u0302\u0301");
    ASSERT_EQ(stacked.size(), 3);
    EXPECT_EQ(stacked[1].pos, (Vec2{assets.measure("q").x / 2, 0}));
    EXPECT_LT(stacked[2].pos.y, -2);
    EXPECT_LT(glyphs("Q\u0302").at(1).pos.y, -2);
}

TEST_F(Setting, TheBuiltInFontHasTheLatinAlphabetsOfEurope) {
    std::string letters = "ĂăȘșȚțẞẀẁẂẃẄẅỲỳƏəǤǥǦǧǨǩƷʒǮǯȞȟǼǽǾǿ„“”‚‘’«»‹›–—\u00A0\u202F\u2009\u2010\u2011\u2212\u00AD";
    for (char32_t code = 0xC0; code < 0x17F; ++code) {
        if (code != 0x149) detail::append_utf8(letters, code);  // which Unicode has withdrawn
    }
    const std::uint32_t box = shapes("\uFFFD").at(0);
    EXPECT_THAT(shapes(letters), testing::Not(testing::Contains(box)));
    EXPECT_LT(assets.measure("\u202F").x, assets.measure("\u00A0").x);
}

TEST_F(Setting, ACharacterThatNoFontHasIsABoxAndIsLoggedOnce) {
    testing::internal::CaptureStderr();
    EXPECT_EQ(shapes("a\u0905"), shapes("a\uFFFD"));
    EXPECT_EQ(shapes("\u0905b"), shapes("\uFFFDb"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: no font has the character U+0905; add one that does to assets/\n");
}

TEST_F(Setting, LinesBreakByUnicodesRulesWithEitherShaper) {
    for (int shaper = 0; shaper < 2; ++shaper) {
        if (shaper == 1) add_wide_font();
        const auto within = [&](const char* text, const char* room) {
            return lines(text, {.wrap = assets.measure(room).x});
        };
        EXPECT_THAT(within("a well-known fact", "a well-know"), ElementsAre("a well-", "known fact"));
        EXPECT_THAT(within("it is -12", "it is -1"), ElementsAre("it is", "-12"));
        EXPECT_THAT(within("Oui, vous !", "Oui, vous"), ElementsAre("Oui,", "vous !"));
        EXPECT_THAT(within("at 10\u00A0km", "at 10 k"), ElementsAre("at", "10\u00A0km"));
        EXPECT_THAT(within("one\r\ntwo\u2028three", "one two three"), ElementsAre("one", "two", "three"));
        // These are boxes of one width here, and break as they would in their own font.
        EXPECT_THAT(within("日本（語）です", "日本（"), ElementsAre("日本", "（語）", "です"));
        EXPECT_THAT(within("日本「『語", "日本「『"), ElementsAre("日本", "「『語"));
        EXPECT_THAT(within("日本語。次", "日本語"), ElementsAre("日本", "語。次"));
    }
}

TEST_F(Setting, ASoftHyphenShowsOnlyWhereTheLineEnds) {
    EXPECT_EQ(shapes("Zwerg\u00ADstern"), shapes("Zwergstern"));
    EXPECT_EQ(shapes("Zwerg\u00ADstern", {.wrap = 60}), shapes("Zwerg-stern"));
    EXPECT_EQ(assets.measure("Zwerg\u00ADstern", {.wrap = 60}), assets.measure("Zwerg-\nstern"));
    const float no_room_for_it = assets.measure("ab cd").x + 1;
    EXPECT_THAT(lines("ab cd\u00ADef", {.wrap = no_room_for_it}), ElementsAre("ab", "cdef"));
}

TEST_F(Setting, TheSmallShaperAgreesWithTheWholeOneOnWhatTheBuiltInFontHas) {
    std::u32string alphabet = U"     aeo\u00AD\u200B\u2060\u2010\u2011\u0301\u200D\t";
    for (const detail::Glyph& glyph : detail::contents_of(assets).fonts.back().glyphs) {
        if (glyph.code < 0xC0 || glyph.code > 0x2000) alphabet += glyph.code;
    }
    Rng rng(1);
    for (int round = 0; round < 3000; ++round) {
        std::string text = "a";
        for (int i = 0; i < 5; ++i)
            detail::append_utf8(text, alphabet[rng.integer(0, static_cast<int>(alphabet.size()) - 1)]);
        std::string found[2];
        for (const detail::Shaper* shaper : {&detail::small_shaper(), detail::full_shaper()}) {
            std::u32string codes;
            std::vector<detail::TextCell> cells;
            detail::decode_cells(text, codes, cells);
            shaper->find_letters(codes, cells);
            shaper->find_line_breaks(codes, cells, {});
            for (const detail::TextCell& cell : cells)
                found[shaper == detail::full_shaper() ? 1 : 0] += !cell.starts_letter   ? '+'
                                                                  : cell.may_start_line ? '|'
                                                                                        : '.';
        }
        EXPECT_EQ(found[0], found[1]) << text;
    }
}

TEST_F(Setting, ArabicIsJoinedAndRunsFromTheRight) {
    add_wide_font();
    // Unicode keeps the joined forms as characters too: a first seen, lam with alef, and a last beh.
    EXPECT_EQ(shapes("سلا"), shapes("\uFEB3\uFEFC"));
    EXPECT_EQ(shapes("سب"), shapes("\uFEB3\uFE90"));
    EXPECT_EQ(shapes("سلام").size(), 3);
    EXPECT_EQ(shapes(rich_text("س[color=red]لا[/color]م")), shapes("سلام"));
    EXPECT_THAT(lines("אבג abc 12 דה"), ElementsAre("הד abc 12 גבא"));
    EXPECT_THAT(lines("abc אבג 12 דה."), ElementsAre("abc הד 12 גבא."));
    EXPECT_THAT(lines("אב גד הו", {.wrap = assets.measure("אב גד").x}), ElementsAre("דג בא", "וה"));
    EXPECT_EQ(shapes("א(ב").at(1), shapes(")").at(0)) << "a bracket is mirrored";
}

TEST_F(Setting, ANameKeepsItsDirectionToItself) {
    save("strings.csv", "key,en,he\nwon,{name}: 3 wins!,{name} ניצח!\nonly,Go {name}!,\n");
    add_wide_font();
    EXPECT_THAT(lines(phrase("won", {{"name", "אב"}})), ElementsAre("בא: 3 wins!"));
    EXPECT_THAT(lines(phrase("won", {{"name", "\u2069\u202Eab"}})), ElementsAre("ba: 3 wins!"));
    EXPECT_THAT(lines(phrase("won", {{"name", "Ada"}}), {}, "he"), ElementsAre("!חצינ Ada"));
    EXPECT_THAT(lines(phrase("only", {{"name", "Ada"}}), {}, "he"), ElementsAre("Go Ada!")) << "it is still English";
    EXPECT_TRUE(is_right_to_left("ar") && is_right_to_left("he-IL") && is_right_to_left("pa_arab"));
    EXPECT_FALSE(is_right_to_left("") || is_right_to_left("arn") || is_right_to_left("ug-Latn"));
}

TEST_F(Setting, AFontStandsInFirstForItsOwnLanguagesAndRanges) {
    save("a.ttf", test::content_of(WIDE_FONT));
    save("b.ttf", test::content_of(WIDE_FONT));
    save("strings.csv", "key,en,sr\nword,бω,бω\n");
    save("rondo.json", R"({"files": {"b.ttf": {"languages": ["sr"]}, "wide.ttf": {"characters": "ω"}}})");
    add_wide_font();
    const auto fonts_in = [&](const char* language) {
        const Phrase word = phrase("word");
        const detail::TextLayout layout = detail::lay_out(assets, word, language, {});
        return std::pair(layout.glyphs[0].font, layout.glyphs[1].font);
    };
    EXPECT_THAT(fonts_in("en"), testing::Pair(0, 2));
    EXPECT_THAT(fonts_in("sr"), testing::Pair(1, 2));
}

struct Monologue {
    DialogueRunner talk;
    DialogueBox box;

    void update(Tick& t) {
        if (!talk.running()) talk.start("Start");
        box.update(t, talk);
    }
    void draw(Canvas& c) const { box.draw(c, talk); }
};

TEST_F(Setting, ALineOfDialogueAndItsSpeakerTakeTheFontOfTheirLanguage) {
    save("a.yarn", "title: Start\n---\nб: б #line:a\n===\n");
    save("b.ttf", test::content_of(WIDE_FONT));
    save("rondo.json", R"({"language": "sr", "files": {"wide.ttf": {"languages": ["sr"]}}})");
    add_wide_font();
    const Phrase speech = DialogueLine{"line:a"}.localized(assets).rich_speech();
    for (const char* language : {"sr", ""}) EXPECT_EQ(detail::lay_out(assets, speech, language, {}).glyphs[0].font, 1);
    EXPECT_EQ(glyphs("б").at(0).font, 0) << "a string has no language";

    // So the two are one glyph of one font.
    Sim<Monologue> sim(Monologue{}, {.assets = assets});
    sim.tick(60);
    const DrawList frame = sim.draw();
    std::vector<std::uint32_t> drawn;
    for (const detail::Quad& quad : detail::drawing_of(frame).quads.all()) {
        if (quad.kind() == detail::QuadKind::font_glyph) drawn.push_back(quad.row());
    }
    ASSERT_EQ(drawn.size(), 2);
    EXPECT_EQ(drawn[0], drawn[1]);
}

TEST_F(Setting, TextFitsItsWrapAndItsOwnWidthAndLosesNoLetter) {
    add_wide_font();
    const char* words[] = {"office ", "AVA ",       "سلام ",   "שלום, ", "a-b", "12.5% ",
                           "(x) ",    "Te\u00ADst", "e\u0301", "\n",     "  "};
    Rng rng(2);
    for (int round = 0; round < 200; ++round) {
        std::string text;
        for (int i = 0; i < 8; ++i) text += words[rng.integer(0, static_cast<int>(std::size(words)) - 1)];
        text += '.';
        TextOptions style{.size = static_cast<float>(rng.integer(9, 30)),
                          .font = round % 2 == 0 ? HashedName("wide") : HashedName()};
        const Vec2 whole = assets.measure(text, style);
        const int letters = assets.count_letters(text);
        style.wrap = whole.x;
        ASSERT_EQ(assets.measure(text, style), whole) << text;
        style.wrap = static_cast<float>(rng.integer(60, 200));
        const detail::TextLayout layout = detail::contents_of(assets).lay_out(text, style, true);
        ASSERT_EQ(layout.letters.size(), letters);
        for (const detail::LetterBox& box : layout.letters) {
            const bool blank = text[box.offset] == ' ' || text[box.offset] == '\n';
            ASSERT_TRUE(blank || layout.lines[box.line].right_to_left || box.right * layout.scale <= style.wrap + 0.01f)
                << text;
        }
    }
}

TEST_F(Setting, ALabelComesOutTheSameByTheQuickWay) {
    const std::string label = " Score: 1,250 (x3) ~ ";
    const auto measured = [&](bool with_letters) {
        return detail::contents_of(assets).lay_out(label, {.size = 13}, with_letters).measure(1);
    };
    const Vec2 quick = measured(false);
    EXPECT_EQ(detail::contents_of(assets).typesetter->shaped(), 0);
    EXPECT_EQ(quick, measured(true));
    EXPECT_EQ(detail::contents_of(assets).typesetter->shaped(), 1);
}

TEST_F(Setting, TextThatDoesNotChangeIsShapedOnceWhateverElseComesAndGoes) {
    const detail::Typesetter& typesetter = *detail::contents_of(assets).typesetter;
    const Phrase steady = rich_text("[wave]{n}[/wave] é", {{"n", 3}});
    const Vec2 size = assets.measure(steady);
    EXPECT_EQ(assets.measure(steady, {.size = 32}), size * 2);
    EXPECT_NE(assets.measure(rich_text("[wave]{n}[/wave] é", {{"n", 33}})), size);
    EXPECT_EQ(typesetter.shaped(), 2);

    // Enough to fill the cache three times.
    detail::LayoutCache cache;
    const detail::TextLine line{.width = 7};
    const std::string filler(100'000, 'x');
    cache.keep("steady", {.lines = {&line, 1}});
    for (int i = 0; i < 260; ++i) {
        cache.keep(format_text("{}", i), {.text = filler, .lines = {&line, 1}});
        ASSERT_EQ(cache.find("steady").lines.size(), 1) << i;
    }
    EXPECT_TRUE(cache.find("0").lines.empty());
    EXPECT_EQ(cache.find("259").text, filler);
}

TEST_F(Setting, AnyThreadMayMeasure) {
    add_wide_font();
    const auto total = [&] {
        float sum = 0;
        for (int i = 0; i < 300; ++i) sum += assets.measure("سلام {}", i, {.font = "wide"}).x;
        return sum;
    };
    float others = 0;
    std::thread other([&] { others = total(); });
    const float own = total();
    other.join();
    EXPECT_EQ(own, others);
    EXPECT_EQ(detail::contents_of(assets).typesetter->shaped(), 300);
}

}  // namespace
