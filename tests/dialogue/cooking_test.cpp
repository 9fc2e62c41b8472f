// `.yarn` files among a game's other assets.
#include <rondo/kit/dialogue/script/story.hpp>

#include "cooker/kitchen.hpp"
#include "dialogue/stories.hpp"

namespace {

using namespace rondo;
using test::node;
using testing::HasSubstr;

class CookedDialogue : public test::Kitchen {
protected:
    static DialogueLine first_line(const Catalog& assets) {
        DialogueRunner runner;
        Rng rng;
        runner.start("Start");
        runner.run(assets, rng);
        return runner.line() != nullptr ? *runner.line() : DialogueLine{};
    }
    [[nodiscard]] std::string notes() const {
        std::string lines;
        for (const std::string& note : cook().notes) lines += note + '\n';
        return lines;
    }
};

TEST_F(CookedDialogue, AllFilesAreOneStoryAndAreCheckedAgainstEachOther) {
    save("a.yarn", node("<<set $n += 1>>\n<<jump Far>>"));
    save("deep/b.yarn", "\xEF\xBB\xBFtitle: Far\r\n---\r\n<<declare $n = 4>>\r\n{$n}\r\n===\r\n");
    const Catalog assets = cooked();
    EXPECT_EQ(first_line(assets).localized(assets).text, "5");
    save("deep/b.yarn", node("<<declare $n = \"four\">>", "Far"));
    EXPECT_THAT(errors(), HasSubstr("assets/a.yarn: line 3: adds a string and a number"));
    save("deep/b.yarn", node("x"));
    EXPECT_THAT(errors(), testing::ContainsRegex("b.yarn: line 1: has the title Start, as line 1 of .*a.yarn has"));
    save("deep/b.yarn", node("{", "Far"));
    EXPECT_EQ(cook().errors.size(), 1);
}

TEST_F(CookedDialogue, TheManifestsListsCatchMisspeltNamesAndLetCasesPassAsStrings) {
    save("rondo.json", R"json({"files": {"**.yarn": {"functions": ["has(string): bool"], "commands": ["pay"]}}})json");
    const std::string enums = "<<enum A>><<case X = \"x\">><<endenum>><<enum B>><<case Y = \"y\">><<endenum>>";
    save("a.yarn", node(enums + "<<set $x = has(A.X) == has(.Y)>><<pay 1>><<wait 1>>"));
    EXPECT_EQ(errors(), "");
    save("a.yarn", node("{hsa(\"x\")}\n<<pya 1>>\n{has(1)}"));
    EXPECT_THAT(errors(), testing::AllOf(HasSubstr("line 3: calls 'hsa'"), HasSubstr("line 4: has the command 'pya'"),
                                         HasSubstr("line 5: gives a function a number")));
    save("rondo.json", R"({"files": {"**.yarn": {"functions": ["has string"]}}})");
    EXPECT_THAT(errors(), HasSubstr("a.yarn: has the function \"has string\""));
}

TEST_F(CookedDialogue, EachLanguageHasItsOwnWordsSpeakerAndPluralsForOneLine) {
    save("a.yarn", node("Gran: {3} [b]pies[/b] #line:pies\nUntranslated"));
    save("strings/pl.json", R"({"line:pies": "Babcia: [plural value={0} few=\"% ciasta\" many=\"% ciast\"/]"})");
    save("strings/ja.json", R"({"line:pies": "祖母：パイ{0}個"})");
    save("strings/de.json", R"({"line:pies": "{0, plural, one {Ein Kuchen} other {# Kuchen}}"})");
    const Catalog assets = cooked();
    const DialogueLine line = first_line(assets);
    const auto in = [&](const char* language) {
        const DialogueText text = line.localized(assets, language);
        return format_text("{}/{}", text.speaker, text.speech());
    };
    EXPECT_EQ(in("en") + in("pl") + in("ja") + in("de"), "Gran/3 piesBabcia/3 ciasta祖母/パイ3個Gran/3 Kuchen");
    EXPECT_THAT(assets.languages(), testing::ElementsAre("de", "en", "ja", "pl"));
}

TEST_F(CookedDialogue, LinesAreInTheManifestsLanguage) {
    save("rondo.json", R"({"language": "fr"})");
    save("a.yarn", node("[plural value={0} one=\"% pomme\" other=\"% pommes\"/] #line:a"));
    save("strings/en.json", R"({"line:a": "Look: {0} apples"})");
    const Catalog assets = cooked();
    EXPECT_EQ(first_line(assets).localized(assets).text, "0 pomme");
    EXPECT_EQ(first_line(assets).localized(assets, "en").speech(), "Look: 0 apples");
}

TEST_F(CookedDialogue, TranslationsAreCheckedAgainstTheirLines) {
    save("a.yarn", node("Hi {1} #line:hi"));
    save("strings.csv", "key,de\nline:hi,Hallo {1}\n");
    EXPECT_THAT(errors(), HasSubstr("row 2: \"line:hi\" in 'de' has {1}"));
    save("strings.csv", "key,de\nline:hi,[b]Hallo {0}\n");
    EXPECT_THAT(errors(), HasSubstr("row 2: \"line:hi\" in 'de' never closes [b]"));
    save("strings.csv", "key,de\nline:ho,Hallo\n");
    EXPECT_THAT(notes(), HasSubstr("\"line:ho\" in 'de' is of no line of the dialogue"));
}

TEST_F(CookedDialogue, WhatIsLegalButUnlikelyToBeMeantGetsANote) {
    save("a.yarn", node("-> A\n    in\n\n    out\n{visited(\"Strat\")}\n<wave>>"));
    EXPECT_THAT(notes(), HasSubstr("a.yarn: line 8: ends in >>"));
    EXPECT_THAT(notes(), testing::AllOf(HasSubstr("a.yarn: line 6: is indented, but"),
                                        HasSubstr("a.yarn: line 7: asks after the node 'Strat'")));
}

TEST_F(CookedDialogue, ASlipThatTheLanguageAllowsGetsANote) {
    const std::pair<std::string, std::string> slips[] = {
        {"<<set $Gold = 5>>{$Gold}",
         "has $Gold, which differs from another variable only in its capitals; write $gold"},
        {"<<if $glod > 2>><<endif>>", "has $glod, which is read, and never declared or set; write $gold"},
        {"<<set $golf = $golf + 1>>", "has $golf, which is set, and never declared or read; write $gold"},
        {"You have $gold.", "says the letters $gold; write {$gold}"},
        {"<<pay $gold>>", "gives the game the letters $gold; write {$gold}"},
        {"set $foo = 5", "looks like a command"},
        {"jump Start", "looks like a command"},
        {"wait 2", "looks like a command"},
        {"<some command>", "looks like a command"},
        {"→ Yes", "looks like an option"},
        {"when: once", "looks like a header"},
        {"<<Jump Start>>", "has <<Jump>>, which goes to the game as its own command; write <<jump>>"},
        {"<<goto Start>>", "has <<goto>>, which goes to the game as its own command; write <<jump>>"},
        {"<<esle>>", "has <<esle>>, which goes to the game as its own command; write <<else>>"},
        {"Go to http://x.com now", "is cut short at ://"},
        {"We are #1!", "ends in #1!, which is a tag and is not said"},
        {"Go #link:http://x.com", "is cut short at ://"},
    };
    for (const auto& [slip, cause] : slips) {
        save("a.yarn", node("<<declare $gold = 1>>\n" + slip));
        EXPECT_THAT(cook().notes, testing::ElementsAre(HasSubstr("a.yarn: line 4: " + cause))) << slip;
    }
    save("a.yarn", node("<<declare $gold = 1>>\n{$glod}"));  // whose error is only that it has no type
    EXPECT_THAT(notes(), HasSubstr("line 4: has $glod, which is read, and never declared or set; write $gold"));
    save("a.yarn", node("x", "Start", "When: false\n"));
    EXPECT_THAT(notes(), HasSubstr(R"(a.yarn: line 2: has the header "When:", which does nothing; write "when:")"));
}

TEST_F(CookedDialogue, WhatOnlyResemblesASlipGetsNoNote) {
    save("a.yarn", node("<<set $seen = true>>{$seen}\nset sail, and jump in\njump Start #line:meant\n<b>Bold</b>\n"
                        "It is $5 or US$ten: // note\nhttp:\\/\\/x.com\n<<shop>><<pump "
                        "3>><<sit>><<if-ready>><<end>><<stop music>>\n-> stop",
                        "Start", "then: Inn\nsubtitles: on\n"));
    EXPECT_EQ(errors() + notes(), "");
    save("rondo.json", R"({"files": {"**.yarn": {"commands": ["Jump", "ask"]}}})");
    save("a.yarn", node("<<Jump Start>><<ask $name>>"));
    EXPECT_EQ(errors() + notes(), "");
}

TEST_F(CookedDialogue, TheFontsAreCheckedForTheCharactersOfLines) {
    save("a.yarn", node("Ω #line:ж\n// 字"));
    const cook::Products products =
        cook::import_with(std::array{&cook::dialogue}, cook::Source::under(folder / "assets", "a.yarn"), {});
    std::string shown;
    for (const auto& each : products.translations) shown += each.text;
    EXPECT_TRUE(shown.contains("Ω"));
    EXPECT_FALSE(shown.contains("ж") || shown.contains("字"));
}

TEST_F(CookedDialogue, ARawFileIsKeptAsItIs) {
    save("rondo.json", R"({"files": {"old.yarn": {"raw": true}}})");
    save("old.yarn", "[[Not|Yarn]]");
    EXPECT_EQ(text_of(cooked().file("old.yarn").value_or(ByteView())).size(), 12);
}

TEST_F(CookedDialogue, ALiveCookTakesAnEditAndKeepsTheOldStoryWhileTheFileIsBroken) {
    cook::Cooker cooker({.folder = folder / "assets", .output = pak, .draft = true});
    DialogueRunner runner;
    runner.start("Start");
    const auto after_saving = [&](std::string_view body, std::size_t mistakes) {
        save("a.yarn", node(body));
        EXPECT_EQ(cooker.cook().errors.size(), mistakes);
        const Catalog assets = open_assets(pak).value();
        Rng rng;
        runner.run(assets, rng);
        return runner.line() != nullptr ? runner.line()->localized(assets).text : runner.error();
    };
    EXPECT_EQ(after_saving("Helo\nBye", 0), "Helo");
    EXPECT_EQ(after_saving("Hello {\nBye", 1), "Helo");
    EXPECT_EQ(after_saving("Hello {$who}\nBye", 1), "Helo");
    EXPECT_EQ(after_saving("Hello {1}\nBye", 0), "Hello 1");
}

// Paks hold the format, and saves the hashes that lines are known by.
TEST_F(CookedDialogue, AStoryComesOutAsItDidWhenTheFuzzersSeedWasMade) {
    save("all.yarn", test::content_of(SOURCE_DIR "/tests/fuzz/seeds/yarn/all.yarn"));
    const Catalog assets = cooked();
    const ByteView entry = detail::pak_of(assets).find(detail::story_kind, detail::story_name)->bytes;
    EXPECT_TRUE(text_of(entry) == test::content_of(SOURCE_DIR "/tests/fuzz/seeds/story/all.bin"));
}

}  // namespace
