#include <set>

#include <rondo/dialogue.hpp>

#include "print_shop.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;

struct Placard {
    Phrase words;
    float reveal = 1;
    float wrap = 0;
    TextAlign align = TextAlign::left;
    bool rebinds = false;

    void update(Tick& t) {
        if (std::exchange(rebinds, false)) t.rebind("fire", Keyboard::left_shift);
    }
    void draw(Canvas& c) const { c.text({100, 100}, words, {.align = align, .wrap = wrap, .reveal = reveal}); }
};

class Marks : public test::PrintShop {
protected:
    [[nodiscard]] Sim<Placard> showing(Placard placard) const {
        return Sim<Placard>(std::move(placard), {.assets = assets});
    }

    [[nodiscard]] static std::vector<detail::Quad> quads_of(const DrawList& list) {
        std::vector<detail::Quad> quads;
        for (const detail::Quad& quad : detail::drawing_of(list).quads.all()) {
            if (quad.kind() == detail::QuadKind::glyph || quad.kind() == detail::QuadKind::font_glyph)
                quads.push_back(quad);
        }
        return quads;
    }
    /// A letter for the colour of each glyph: Red, Blue or White.
    [[nodiscard]] std::string inks(const Phrase& words) const {
        std::string all;
        for (const detail::Quad& quad : quads_of(showing({words}).draw())) {
            const auto color = std::bit_cast<Color>(quad.color);
            all += color == colors::red ? 'R' : color == colors::blue ? 'B' : color == colors::white ? 'W' : '?';
        }
        return all;
    }
};

TEST_F(Marks, NestAndOverlapAndChangeNeitherWidthNorBreaks) {
    const Phrase words = rich_text("a[color=red]b [wave]c[color=#0000ff]d[/color]e[/color] f[/wave] [bold][shake]g[/]");
    EXPECT_EQ(inks(words), "WRRBRWW");
    for (const float wrap : {0.0f, 20.0f, 45.0f})
        EXPECT_EQ(assets.measure(words, {.wrap = wrap}), assets.measure("ab cde f g", {.wrap = wrap}));
    EXPECT_EQ(showing({words}).draw().texts().at(0).text, "ab cde f g");
}

TEST_F(Marks, OfSizeAndFontShareABaselineAndMakeRoom) {
    add_wide_font();
    EXPECT_EQ(assets.measure(rich_text("[size=2]big[/size]")), assets.measure("big", {.size = 32}));
    EXPECT_EQ(assets.measure(rich_text("[font=wide]big[/font]")), assets.measure("big", {.font = "wide"}));
    EXPECT_EQ(assets.measure(rich_text("a[size=2]b[/size]\nc")).y, 60);
    const auto quads = quads_of(showing({rich_text("a[size=2]b[/size]")}).draw());
    EXPECT_EQ(quads.at(0).pos.y, 130);
    EXPECT_EQ(quads.at(1).pos.y, 130);
    EXPECT_EQ(quads.at(1).scale, quads.at(0).scale * 2);
}

TEST_F(Marks, AreNeverReadInAnArgumentOrInPlainText) {
    save("strings.csv",
         "key,en\nhail,[color=red]{name}[/color]!\nkey,[{control}] \\[wave] [Enter] [icon] "
         "C:\\x\nsword,[color=blue]ab[/color]\ntint,[color={tint}]a[/color]\n"
         "coins,\"{n, plural, other {[color=#ff0000]#[/color]}}\"\n");
    assets = cooked();
    for (const std::string name : {"[/color]", "[color=blue]x[/color]", "x\\", "\xFD[/]", "{name}"}) {
        EXPECT_EQ(inks(phrase("hail", {{"name", name}})), std::string(name.size(), 'R') + 'W') << name;
    }
    EXPECT_EQ(inks("[color=red]"), std::string(11, 'W'));
    EXPECT_EQ(inks("[wave]" + phrase("sword")), "WWWWWWBB");
    EXPECT_THAT(lines(phrase("key", {{"control", "wave"}})), ElementsAre("[wave] [wave] [Enter] [icon] C:\\x"));
    EXPECT_EQ(inks(phrase("hail", {{"name", phrase("sword")}})), "BBW") << "a table's marks are live at any depth";
    EXPECT_EQ(inks(phrase("tint", {{"tint", "blue"}})), "B");
    EXPECT_EQ(inks(phrase("coins", {{"n", 12}})), "RR");
}

TEST_F(Marks, ThatAreWrongAreNotedWithTheirFileAndRow) {
    save("strings.csv",
         "key,en,de\na,[color=red]x[/color],[color=red]x\nb,x[/wave]\nc,[size=24]x[/size]\nd,[color=rot]x[/"
         "color]\ne,[icon=key\n"
         "f,\"{n, plural, one {[wave]#} other {[wave]#[/wave]}}\"\ng,[control=fire/],[control=feuer/]\n");
    const std::string all = notes();
    for (const char* line :
         {"strings.csv: row 2: \"a\" in 'de' never closes [color]; add [/color]",
          "row 3: \"b\" in 'en' closes [wave], which is not open", "row 4: \"c\" in 'en' gives [size] a wrong amount",
          "row 5: \"d\" in 'en' has the colour \"rot\"", "row 6: \"e\" in 'en' has no ] to end [icon",
          "row 7: \"f\" in 'en' never closes [wave]"}) {
        EXPECT_THAT(all, HasSubstr(line));
    }
    EXPECT_THAT(cook().notes, testing::Contains(HasSubstr("row 8: \"g\" in 'de' leaves out [control=fire/]")));

    testing::internal::CaptureStderr();
    EXPECT_EQ(inks(rich_text("a[color=red]b")), "WR");
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("the text 'a[color=red]b' never closes [color]"));
}

TEST_F(Marks, ATableThatUsesBracketsInItsOwnWayCooksAndReadsAsItIsWritten) {
    const std::string texts[] = {"Press [shake] to roll",
                                 "[color=gold]G[/color]",
                                 "[size=20]Big[/size]",
                                 "[color=red]Danger",
                                 "C:\\[x]",
                                 "[icon=own/]"};
    std::string table = "key,en\n";
    for (const std::string& text : texts) table += format_text("{0},{0}\n", text);
    save("strings.csv", table);
    assets = cooked();
    for (const std::string& text : texts) EXPECT_EQ(localized(assets, HashedName(text)), text);
    EXPECT_THAT(notes(), HasSubstr("strings.csv: row 5: \"[color=red]Danger\" in 'en' never closes [color]"));
    save("rondo.json", R"({"files": {"strings.csv": {"check_marks": false}}})");
    EXPECT_EQ(notes(), "");
    save("other.txt", "so that the table comes from the cache");
    EXPECT_EQ(notes(), "");
}

TEST_F(Marks, TheCookerNotesANameThatIsNoAssetAndAMarkThatIsLost) {
    save("key.png", test::png_of({2, 2}, colors::white));
    save("wide.ttf", test::content_of(WIDE_FONT));
    save("rondo.json", R"({"renamed": {"old_key": "key"}})");
    save("strings.csv",
         "key,en,de\nfine,[icon=key/][icon=old_key/][icon=gem{n}/][font=wide]x[/font]\n"
         "a,[icon=nosuch/]\nb,[font=key]x[/font]\nc,[icon=/]\nd,[color=red]Hot[/color],[Farbe=red]Heiss[/Farbe]\n"
         "line:hi,,Hallo [icon=lost/]\n");
    save("a.yarn", "title: Start\n---\n[b]Hi[/b] [icon=lost/] #line:hi\n===\n");
    save("fr.po", "msgid \"[wave]Hi[/wave]\"\nmsgstr \"Salut\"\n");
    EXPECT_THAT(cook().notes,
                testing::UnorderedElementsAre(HasSubstr("strings.csv: row 3: \"a\" names the sprite \"nosuch\""),
                                              HasSubstr("row 4: \"b\" names the font \"key\""),
                                              HasSubstr("row 5: \"c\" names the sprite \"\""),
                                              HasSubstr("row 6: \"d\" in 'de' leaves out [color]"),
                                              HasSubstr("row 7: \"line:hi\" in 'de' leaves out [bold]"),
                                              HasSubstr("a.yarn: line 3: \"line:hi\" names the sprite \"lost\""),
                                              HasSubstr("in 'fr' leaves out [wave]")));
}

TEST_F(Marks, TakeANumberWithoutItsLanguagesDigits) {
    save("strings.csv",
         "key,fa\nall,\"[size={s}]{n}[/size][icon=gem{n}/][icon={n, plural, other {g#}}/][{n, plural, =0 {} other "
         "{#}}] \\[a={n}]\"\n"
         "big,[size={s}]a[/size]\n");
    assets = cooked();
    EXPECT_EQ(phrase("all", {{"s", 1.5}, {"n", 2}}).localized(assets),
              "[size=1.5]۲[/size][icon=gem2/][icon=g2/][۲] \\[a=۲]");
    EXPECT_EQ(assets.measure(phrase("big", {{"s", 2}})).x, assets.measure("a", {.size = 32}).x);
}

TEST_F(Marks, AnIconIsOneLetterAnEmHigh) {
    save("key.png", test::png_of({20, 10}, colors::white));
    assets = cooked();
    const Phrase words = rich_text("a[icon=key/]b");
    EXPECT_FLOAT_EQ(assets.measure(words).x, assets.measure("ab").x + 32);
    EXPECT_EQ(assets.count_letters(words), 3);
    const DrawnSprite icon = showing({words}).draw().sprites("key").at(0);
    EXPECT_FLOAT_EQ(icon.pos.x, 100 + assets.measure("a").x + 16);
    EXPECT_EQ(icon.scale, (Vec2{1.6f, 1.6f}));
    EXPECT_TRUE(showing({words, 0.5f}).draw().sprites("key").empty());
}

TEST_F(Marks, AControlFollowsTheDeviceAndTheBindingsAndKeepsItsWidth) {
    save("controls/gamepad/left_stick.png", test::png_of({8, 8}, colors::white));
    assets = cooked();
    Sim<Placard> sim = showing({rich_text("[control=fire/][control=move/][control=move side=left/]x")});
    const auto labels = [&] {
        std::vector<std::string> all;
        for (const DrawnText& text : sim.draw().texts()) all.push_back(text.text);
        return std::vector(all.begin() + 1, all.end());
    };
    const Vec2 last = quads_of(sim.draw()).at(0).pos;
    EXPECT_THAT(labels(), ElementsAre("Space", "WASD", "A"));
    sim.scene<Placard>().rebinds = true;
    sim.tick(2);
    EXPECT_THAT(labels(), ElementsAre("Shift", "WASD", "A"));
    sim.input().device(InputDevice::gamepad);
    sim.tick();
    EXPECT_THAT(labels(), testing::Not(testing::Contains("Shift")));
    EXPECT_EQ(sim.draw().sprites("controls/gamepad/left_stick").size(), 1);
    EXPECT_EQ(quads_of(sim.draw()).at(0).pos, last);
}

TEST_F(Marks, AWaveMovesOnlyItsOwnLettersAndOnlyALittle) {
    Sim<Placard> sim = showing({rich_text("a[wave]b[/wave][shake]c[/shake]")});
    const auto still = quads_of(showing({"abc"}).draw());
    const auto before = quads_of(sim.draw());
    sim.tick(10);
    const auto after = quads_of(sim.draw());
    EXPECT_EQ(after.at(0).pos, still.at(0).pos);
    for (const std::size_t i : {1, 2}) {
        EXPECT_NE(after.at(i).pos, before.at(i).pos);
        EXPECT_LT(distance(after.at(i).pos, still.at(i).pos), 3);
    }
}

TEST_F(Marks, EachLetterIsRevealedWhereItWillStay) {
    add_wide_font();
    for (const char* text : {"one two three four", "سلام عليكم يا صديق"}) {
        Placard placard{rich_text(text), 1, 70, TextAlign::center};
        std::set<std::pair<float, float>> whole;
        for (const detail::Quad& quad : quads_of(showing(placard).draw())) whole.emplace(quad.pos.x, quad.pos.y);
        const int letters = assets.count_letters(placard.words);
        std::size_t shown = 0;
        for (int count = 0; count <= letters; ++count) {
            placard.reveal = static_cast<float>(count) / static_cast<float>(letters);
            const DrawList frame = showing(placard).draw();
            EXPECT_EQ(assets.count_letters(frame.texts().at(0).text), count);
            EXPECT_GE(quads_of(frame).size(), shown);
            shown = quads_of(frame).size();
            for (const detail::Quad& quad : quads_of(frame))
                EXPECT_TRUE(whole.contains({quad.pos.x, quad.pos.y})) << text;
        }
        EXPECT_EQ(shown, whole.size());
    }
}

TEST_F(Marks, TheStartOfArabicIsTheRightOfItsColumn) {
    add_wide_font();
    const auto left_of = [&](const char* text, TextAlign align) {
        return quads_of(showing({text, 1, 200, align}).draw()).at(0).pos.x;
    };
    EXPECT_EQ(left_of("abc", TextAlign::start), 100);
    EXPECT_FLOAT_EQ(left_of("abc", TextAlign::end), 300 - assets.measure("abc").x);
    EXPECT_FLOAT_EQ(left_of("سلام", TextAlign::start), 300 - assets.measure("سلام").x);
    EXPECT_EQ(left_of("سلام", TextAlign::end), 100);
}

TEST_F(Marks, OfADialogueAreRichTextAndItsValuesAreNot) {
    save("a.yarn",
         "title: Start\n---\nGran: [color=red]a{\"x\"}[/color][mood=glad]b[/mood][size=99]c[/size] #line:hi\n===\n");
    assets = cooked();
    const DialogueText text = DialogueLine{"line:hi", {DialogueValue("[color=blue]")}}.localized(assets);
    EXPECT_EQ(inks(text.rich_speech()), std::string(13, 'R') + "WW");
    EXPECT_EQ(inks(text.rich()), "WWWWW" + std::string(13, 'R') + "WW");
    EXPECT_THAT(cook().notes,
                testing::Contains(HasSubstr("a.yarn: line 3: \"line:hi\" in 'en' gives [size] a wrong amount")));
}

}  // namespace
