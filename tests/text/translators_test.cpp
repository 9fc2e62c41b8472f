#include <rondo/dialogue.hpp>
#include <rondo/text/numbers.hpp>

#include "cook/csv.hpp"
#include "print_shop.hpp"
#include "support/shell.hpp"

namespace {

using namespace rondo;
using testing::Contains;
using testing::HasSubstr;

class Translators : public test::PrintShop {
protected:
    [[nodiscard]] test::Outcome strings(std::vector<std::string> words = {}) const {
        words.insert(words.begin(), {RONDO, "strings", folder.path()});
        return test::run(words);
    }
};

// The right values are those of ICU 78, through JavaScript's Intl.NumberFormat.
TEST(Numbers, AreWrittenAsEachLanguageWritesThem) {
    using enum detail::NumberStyle;
    const std::pair<const char*, const char*> wanted[] = {
        {"en", "-12,345,678.5 1,000 50%"},      {"de", "-12.345.678,5 1.000 50\u00A0%"},
        {"de-CH", "-12'345'678.5 1'000 50%"},   {"fr", "-12\u202F345\u202F678,5 1\u202F000 50\u00A0%"},
        {"es", "-12.345.678,5 1000 50\u00A0%"}, {"es-MX", "-12,345,678.5 1,000 50%"},
        {"pt-BR", "-12.345.678,5 1.000 50%"},   {"sv", "\u221212\u00A0345\u00A0678,5 1\u00A0000 50\u00A0%"},
        {"tr", "-12.345.678,5 1.000 %50"},      {"hi", "-1,23,45,678.5 1,000 50%"},
        {"bn", "-১,২৩,৪৫,৬৭৮.৫ ১,০০০ ৫০%"},     {"fa", "\u200E\u2212۱۲٬۳۴۵٬۶۷۸٫۵ ۱٬۰۰۰ ۵۰٪"},
    };
    for (const auto& [tag, text] : wanted) {
        EXPECT_EQ(format_text("{} {} {}", detail::number_in(tag, "-12345678.5", usual),
                              detail::number_in(tag, "1000", usual), detail::number_in(tag, "0.5", percent)),
                  text);
    }
    EXPECT_EQ(detail::number_in("de", "1e+30", usual), "1e+30");
    EXPECT_EQ(detail::number_in("en", "9007199254740993", integer), "9,007,199,254,740,993");
}

TEST_F(Translators, NumbersInMessagesFollowTheLanguageAndTextsDoNot) {
    save("strings.csv",
         "key,en,de\nall,x{a}{b}{c}{d}{e},\"{a} {b} {c} {b, number} {d, number, integer} {a, number, percent} {e, "
         "plural, other {#}}\"\n");
    const Phrase all = phrase("all", {{"a", 1.5f}, {"b", 1492}, {"c", "12345.5"}, {"d", 2.7}, {"e", 12345}});
    EXPECT_EQ(all.localized(cooked(), "de"), "1,5 1492 12345.5 1.492 3 150\u00A0% 12.345");
    save("strings.csv", "key,en\nall,\"{a, number, currency}\"\n");
    EXPECT_THAT(errors(), HasSubstr("row 2: \"all\" in 'en' has a number of no known style"));
}

TEST_F(Translators, APoFileGivesContextsPluralsAndTheOriginalsButNoGuesses) {
    save("locale/game.po", test::content_of(RUSSIAN_PO));
    save("locale/game.pot", "msgid \"Quit\"\nmsgstr \"\"\n");
    assets = cooked();
    EXPECT_THAT(assets.languages(), testing::ElementsAre("en", "ru"));
    EXPECT_EQ(phrase("greeting", {{"name", "Ада"}}).localized(assets, "ru"), "Привет, \"Ада\"!");
    EXPECT_EQ(phrase("greeting", {{"name", "Ada"}}).localized(assets), "Hello, Ada!");
    const auto coins = [&](int count, const char* tag) {
        return phrase("%d coin", {{"count", count}}).localized(assets, tag);
    };
    EXPECT_EQ(coins(21, "ru"), "21 монета");
    EXPECT_EQ(coins(3, "ru"), "3 монеты");
    EXPECT_EQ(coins(11, "ru"), "[color=#ff0000]11[/color] монет");
    EXPECT_EQ(coins(1, "en") + ", " + coins(2, "en"), "1 coin, 2 coins");
    EXPECT_EQ(phrase("Quit").localized(assets, "ru"), "Quit");
}

TEST_F(Translators, APoFileMayBeInItsOwnCharsetAndNamedForItsLanguage) {
    save("de/LC_MESSAGES/game.po",
         "msgid \"\"\r\nmsgstr \"Content-Type: text/plain; charset=ISO-8859-1\\n\"\r\n\r\n  msgid \"door\"\r\n  msgstr "
         "\"\" \r\n\"T\xFCr\"");
    EXPECT_EQ(phrase("door").localized(cooked(), "de"), "Tür");
}

TEST_F(Translators, ABrokenPoFileIsRefusedWithItsLine) {
    const std::pair<const char*, const char*> cases[] = {
        {"msgid \"a\"\nmsgstr \"b", "line 2: never closes its quote"},
        {"msgid \"a\"\nmsgstr \"say \"hi\" now\"", "line 2: has text outside its quotes"},
        {"msgid \"a\"\nmsgid \"b\"\nmsgstr \"c\"", "line 2: has msgid out of its place"},
        {"msgid \"a\"\n", "ends before its last msgstr"},
        {"<html>", "line 1: is no part of a .po file"},
        {"\nmsgid \"a\"\nmsgstr \"[wave]b\"", "line 2: \"a\" in 'de' never closes [wave]"},
        {"msgid \"{n}\"\nmsgstr \"{m}\"", "line 1: \"{n}\" in 'de' has {m}"},
        {"msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"", "line 1: has plural forms, and no sound rule"},
        {"msgctxt \"m\"\nmsgid \"a\"\nmsgstr \"b\"\nmsgctxt \"m\"\nmsgid \"c\"\nmsgstr \"d\"",
         "line 5: has the msgctxt \"m\" again"},
    };
    for (const auto& [file, error] : cases) {
        save("de.po", file);
        EXPECT_THAT(errors(), HasSubstr(std::string("de.po: ") + error));
    }
    save("rondo.json", R"({"files": {"*.po": {"context_is_key": false}}})");
    EXPECT_EQ(phrase("m|c").localized(cooked(), "de"), "d");
}

TEST_F(Translators, AFontsWrongChecksumIsNotedUnlessItsToolGotThemAllWrong) {
    std::string font = test::content_of(WIDE_FONT);
    font[font.find("glyf") + 4] ^= 1;
    save("wide.ttf", font);
    EXPECT_THAT(cook().notes,
                testing::ElementsAre(HasSubstr("wide.ttf: its table 'glyf' does not match its checksum")));
    font[font.find("maxp") + 4] ^= 1;
    save("wide.ttf", font);
    EXPECT_THAT(cook().notes, testing::IsEmpty());
}

TEST_F(Translators, TheCookerNamesEachCharacterThatNoFontHas) {
    std::string table = "key,en,ja\na,œ e\u0301 \u2011,日本\nb,b,本語\n";
    for (int row = 0; row < 12; ++row)
        table += format_text("k{},x,{}\n", row, std::string_view("一二三四五六七八九十百千").substr(3 * row, 3));
    save("strings.csv", table);
    save("a.yarn", "title: Start\n---\nשלום\n===\n");
    const std::vector<std::string> notes = cook().notes;
    EXPECT_EQ(notes.size(), 12);
    EXPECT_THAT(notes,
                Contains(HasSubstr("strings.csv: row 2: \"a\" has 日 (U+65E5), 本 (U+672C), which no font has")));
    EXPECT_THAT(notes, Contains(HasSubstr("row 3: \"b\" has 語 (U+8A9E), which")));
    EXPECT_THAT(notes, Contains(HasSubstr("千 (U+5343)")));
    EXPECT_THAT(notes, Contains(testing::ContainsRegex("a.yarn: line 3: .*U.05E9")));
    add_wide_font();
    EXPECT_EQ(cook().notes.size(), 11);
}

TEST_F(Translators, ThePseudoLanguageIsLongerAndKeepsArgumentsAndMarks) {
    save("strings.csv",
         "key,en\nplay,Play\ncoins,\"[color=red]{name}[/color] has {n, plural, one {# coin} other {# coins}} "
         "'{'x'}'\"\n");
    save("a.yarn", "title: Start\n---\nGran: Sit [b]down[/b] #line:sit\n===\n");
    save("rondo.json", R"({"pseudo_language": true})");
    assets = cooked();
    EXPECT_EQ(assets.language(), "en");
    EXPECT_EQ(phrase("play").localized(assets, "qps"), "«Płåååý»");
    EXPECT_THAT(phrase("coins", {{"name", "Ada"}, {"n", 1}}).localized(assets, "qps"),
                testing::MatchesRegex("«\\[color=red\\]Ada\\[/color\\] ĥ.* 1 çö.*ñ(·)* \\{x\\}(·)*»"));
    EXPECT_THAT(DialogueLine{"line:sit"}.localized(assets, "qps").text, HasSubstr("đö"));
    EXPECT_THAT(cook().notes, testing::ElementsAre(HasSubstr("before you ship")));
}

TEST_F(Translators, TheReportNamesWhatIsMissingOutdatedAndUnused) {
    save("strings.csv",
         "key,en,fr\nplay,Play,Jouer\nquit,Quit,\nold,Old,Vieux\nitem.axe,Axe,Hache\nboss,Boss,Chef\nstray,,Perdu\n");
    save("de.po", "msgctxt \"play\"\nmsgid \"Start\"\nmsgstr \"Los\"\n");
    save("foes.json", R"({"name": {"key": "boss"}})");
    folder.write("main.cpp",
                 "// \"old\"\nphrase(\"play\"); localized(c, \"quit\");\nphrase(\"item.\" + name); phrase(\"tpyo\", "
                 "{}); words.localized(assets, \"de\");\n");
    const test::Outcome report = strings();
    EXPECT_EQ(report.status, 1);
    std::string all = report.out;
    for (std::size_t at = 0; (at = all.find(folder.path())) != std::string::npos;) all.erase(at, folder.path().size());
    EXPECT_THAT(test::lines_of(all),
                testing::IsSupersetOf({"missing: en: \"tpyo\" (/main.cpp:3)",
                                       "unused: en: \"old\" (/assets/strings.csv: row 4) is named by no code or data",
                                       "outdated: de: \"play\" (/assets/de.po: line 2) translates an earlier text",
                                       "de: 1 of 5 translated", "missing: fr: \"quit\" (/assets/strings.csv: row 3)",
                                       "unused: fr: \"stray\" (/assets/strings.csv: row 7) is not in 'en'",
                                       "fr: 4 of 5 translated"}));
    EXPECT_EQ(test::lines_of(all).size(), 11) << all;
}

TEST_F(Translators, WhatIsWrittenForThemComesBackTheSame) {
    const std::string tricky[] = {
        "=1+1", "-5 HP", " @home", "'+a", "\"a\",\tb\nc \\ d", "{n, plural, one {# x} other {# y}}"};
    std::string table = "key,en,fr\n";
    for (int i = 0; const std::string& text : tricky)
        table += format_text("\"'=k{0}\",{1},{1}\n", i++, cook::guarded_cell(text));
    save("strings.csv", table);
    const auto texts = [&] {
        const Catalog all = cooked();
        std::vector<std::string> found;
        for (std::size_t i = 0; i < std::size(tricky); ++i) {
            const auto message = detail::strings_of(all).find("fr", hash_name(format_text("=k{}", i)));
            found.emplace_back(message && message->language == "fr" ? message->text : "");
        }
        return found;
    };
    EXPECT_THAT(texts(), testing::ElementsAreArray(tricky));

    ASSERT_EQ(strings({"-o", folder / "all.csv"}).status, 0);
    ASSERT_EQ(strings({"-o", folder / "fr.po", "--language", "fr"}).status, 0);
    ASSERT_EQ(strings({"-o", folder / "game.pot"}).status, 0);
    EXPECT_THAT(strings({"-o", folder / "fr.po", "--language", "fr"}).err, HasSubstr("may hold a translator's work"));
    EXPECT_THAT(test::content_of(folder / "game.pot"),
                HasSubstr("#: strings.csv:3\nmsgctxt \"=k1\"\nmsgid \"-5 HP\"\nmsgstr \"\"\n"));
    const std::string sheet = test::content_of(folder / "all.csv");
    EXPECT_THAT(sheet, HasSubstr("\r\n\"'=k0\",\"'=1+1\",\"'=1+1\"\r\n\"'=k1\",\"'-5 HP\""));

    save("strings.csv", sheet);
    EXPECT_THAT(texts(), testing::ElementsAreArray(tricky));
    remove("strings.csv");
    save("fr.po", test::content_of(folder / "fr.po"));
    EXPECT_THAT(texts(), testing::ElementsAreArray(tricky));
}

}  // namespace
