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
    /// What `rondo strings -o` writes.
    [[nodiscard]] std::string exported(const std::string& name, const std::string& language = {}) const {
        std::vector<std::string> words{"-o", folder / name};
        if (!language.empty()) words.insert(words.end(), {"--language", language});
        const test::Outcome outcome = strings(words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return test::content_of(folder / name);
    }
    void save_german(const std::string& entries) const {
        save("de.po", "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n != 1;\\n\"\n" + entries);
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

TEST_F(Translators, NumbersInDialogueFollowTheLanguageButNotInAProperty) {
    save("a.yarn", "title: Start\n---\n{1} #line:a\n{1} #line:b\n===\n");
    const std::string line = cook::guarded_cell(
        R"([own n={0}]{0}[/own] [plural value={0} one="eins" other="% {0}"/] {0, plural, one {a} other {#}})");
    save("strings.csv", format_text("key,de,fa\nline:a,{0},{0}\nline:b,{{0}}\n", line));
    assets = cooked();
    const auto said = [&](const char* key, const DialogueValue& value, const char* language) {
        return DialogueLine{key, {value}}.localized(assets, language);
    };
    EXPECT_EQ(said("line:a", 12500.5, "en").text, "12,500.5");
    EXPECT_EQ(said("line:a", 12500.5, "de").text, "12.500,5 12.500,5 12.500,5 12.500,5");
    EXPECT_EQ(said("line:a", 12500.5, "de").ranges.at(0).properties.at(0).value, DialogueValue(12500.5));
    EXPECT_EQ(said("line:a", 1, "fa").text, "۱ eins a");
    EXPECT_EQ(said("line:b", "12500.5", "de").text, "12500.5");
}

TEST_F(Translators, AnEntryThatIsNotTranslatedKeepsItsOriginalAndIsMissing) {
    save_german(R"(msgctxt "hi"
msgid "Hi"
msgstr "Hallo"
msgctxt "quit"
msgid "Quit the game"
msgstr ""
#, fuzzy
msgctxt "play"
msgid "Play"
msgstr "Spiel"
msgid "Score {0:>5}"
msgstr ""
)");
    assets = cooked();
    for (const char* language : {"en", "de"}) {
        EXPECT_EQ(phrase("quit").localized(assets, language), "Quit the game");
        EXPECT_EQ(phrase("play").localized(assets, language), "Play");
    }
    EXPECT_THAT(notes(), HasSubstr("de.po: line 13: the msgid cannot stand in"));
    const test::Outcome report = strings();
    EXPECT_EQ(report.status, 1);
    EXPECT_THAT(report.out, HasSubstr("de: 1 of 3 translated"));
    EXPECT_THAT(exported("game.pot"), HasSubstr("msgctxt \"quit\"\nmsgid \"Quit the game\"\nmsgstr \"\"\n"));
}

TEST_F(Translators, APluralCountsTheNumberWhereverItStands) {
    const auto german = [&](const char* number) {
        save_german(format_text(R"(msgctxt "a"
msgid "{{name}} has one coin"
msgid_plural "{{name}} has {0} coins"
msgstr[0] "{{name}} hat eine Münze"
msgstr[1] "{{name}} hat {0} Münzen"
msgctxt "b"
msgid "one life"
msgid_plural "{{n, number}} lives"
msgstr[0] "ein Leben"
msgstr[1] "{{n}} Leben"
)",
                                number));
        assets = cooked();
        return phrase("a", {{"name", "Ada"}, {"count", 1}}).localized(assets, "de") + ", " +
               phrase("a", {{"name", "Ada"}, {"count", 2}}).localized(assets, "de") + ", " +
               phrase("b", {{"n", 1}}).localized(assets, "de");
    };
    for (const char* number : {"{count}", "%d"})
        EXPECT_EQ(german(number), "Ada hat eine Münze, Ada hat 2 Münzen, ein Leben");
}

TEST_F(Translators, APluralFormKeepsItsApostrophes) {
    const std::pair<const char*, const char*> forms[] = {
        {"un po'", "un po'"}, {"l'%d", "l'8"}, {"%d'", "8'"},     {"l''%d", "l'8"},      {"d'or", "d'or"},
        {"l'#%d", "l'#8"},    {"#'s", "#'s"},  {"## %d", "## 8"}, {"%d '{x}'", "8 {x}"},
    };
    std::string entries;
    for (int i = 0; const auto& [form, shown] : forms)
        entries += format_text("msgid \"k{0}\"\nmsgid_plural \"{1}\"\nmsgstr[0] \"a\"\nmsgstr[1] \"{1}\"\n", i++, form);
    save_german(entries);
    assets = cooked();
    for (int i = 0; const auto& [form, shown] : forms) {
        const std::string key = format_text("k{}", i++);
        for (const char* language : {"en", "de"})
            EXPECT_EQ(phrase(HashedName(key), {{"count", 8}}).localized(assets, language), shown) << form;
    }
}

TEST_F(Translators, AVariantOfGettextsIsALanguageOfItsOwn) {
    for (const char* locale : {"sr", "sr_RS.UTF-8@latin", "uz@cyrillic", "ca@valencia", "de_DE@euro"})
        save(format_text("{}/game.po", hash_name(locale)),
             format_text("msgid \"\"\nmsgstr \"Language: {0}\\n\"\nmsgid \"hi\"\nmsgstr \"{0}\"\n", locale));
    save("sr@latin.po", "msgid \"hi\"\nmsgstr \"Zdravo\"\n");
    assets = cooked();
    EXPECT_THAT(assets.languages(),
                testing::ElementsAre("ca-valencia", "de-DE", "en", "sr", "sr-Latn", "sr-Latn-RS", "uz-Cyrl"));
    EXPECT_EQ(phrase("hi").localized(assets, "sr-Latn"), "Zdravo");
}

TEST_F(Translators, ATranslationWaitsWhileItsOriginalHasOtherArguments) {
    save("strings.csv", "key,en\nhi,Hello {name}\nbye,Bye {name}\n");
    save_german(
        "msgctxt \"hi\"\nmsgid \"Hello {name}\"\nmsgstr \"Hallo {name}\"\n"
        "msgctxt \"bye\"\nmsgid \"Bye {name}\"\nmsgstr \"Ade {name}\"\n");
    EXPECT_EQ(phrase("hi", {{"name", "Ada"}}).localized(cooked(), "de"), "Hallo Ada");
    save("strings.csv", "key,en\nhi,Hello {player}\nbye,Farewell {name}\n");
    assets = cooked();
    EXPECT_EQ(phrase("hi", {{"player", "Ada"}}).localized(assets, "de"), "Hello Ada");
    EXPECT_EQ(phrase("bye", {{"name", "Ada"}}).localized(assets, "de"), "Ade Ada");
    EXPECT_THAT(notes(), HasSubstr("de.po: line 4: \"hi\" in 'de' translates an earlier text with other arguments"));
    EXPECT_THAT(strings().out, testing::AllOf(HasSubstr("outdated: de: \"hi\""), HasSubstr("de: 1 of 2 translated")));
    EXPECT_THAT(exported("de.po", "de"),
                HasSubstr("#, fuzzy\nmsgctxt \"hi\"\nmsgid \"Hello {player}\"\nmsgstr \"Hallo {name}\"\n"));

    // A spreadsheet does not say what it translates, so there it is a mistake, which translators must be able to mend.
    save("strings/fr.csv", "key,fr\nhi,Salut {name}\nbye,Adieu {name}\n");
    EXPECT_THAT(errors(), HasSubstr("give both the same names"));
    EXPECT_THAT(exported("fr.po", "fr"), HasSubstr("msgstr \"Salut {name}\""));
    const test::Outcome report = strings({"--language", "fr"});
    EXPECT_EQ(report.status, 1);
    EXPECT_THAT(report.out, HasSubstr("fr: 2 of 2 translated"));
}

TEST_F(Translators, AMsgidThatIsOnlyANameIsNeverOutdated) {
    save("en.po", "msgctxt \"hi\"\nmsgid \"GREETING\"\nmsgstr \"Hello {name}\"\n");
    save("de.po", "msgctxt \"hi\"\nmsgid \"GREETING\"\nmsgstr \"Hallo {name}\"\n");
    EXPECT_EQ(phrase("hi", {{"name", "Ada"}}).localized(cooked(), "de"), "Hallo Ada");
    EXPECT_EQ(strings().out, "de: 1 of 1 translated\n");
}

TEST_F(Translators, AnExportKeepsDraftsAndLeavesARegionsGapsEmpty) {
    save("strings.csv", "key,en,pt,pt-BR\nhi,Hello,Olá,\nbye,Bye,Adeus,Tchau\n");
    save_german(
        "#, fuzzy\nmsgctxt \"hi\"\nmsgid \"Hello\"\nmsgstr \"Hallo du\"\n"
        "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"ein\"\nmsgstr[1] \"\"\n");
    const std::string german = exported("de.po", "de");
    EXPECT_THAT(german, HasSubstr("#, fuzzy\nmsgctxt \"hi\"\nmsgid \"Hello\"\nmsgstr \"Hallo du\"\n"));
    EXPECT_THAT(german, HasSubstr("msgstr \"{count, plural, one {ein} other {}}\"\n"));
    EXPECT_THAT(exported("pt-BR.po", "pt-BR"), HasSubstr("msgid \"Hello\"\nmsgstr \"\"\n"));
    const std::string sheet = exported("all.csv");
    EXPECT_THAT(sheet, HasSubstr("key,en,de,#de draft,pt,pt-BR\r\n"));
    const auto cell = cook::guarded_cell;
    EXPECT_THAT(sheet, HasSubstr(format_text("{},,{},{},\r\n", cell("Hello"), cell("Hallo du"), cell("Olá"))));

    save("de.po", german);
    EXPECT_EQ(phrase("hi").localized(cooked(), "de"), "Hello");
    EXPECT_THAT(exported("again.po", "de"),
                HasSubstr("#, fuzzy\nmsgctxt \"hi\"\nmsgid \"Hello\"\nmsgstr \"Hallo du\"\n"));
}

TEST_F(Translators, TheCookerNamesTheDigitsOfALanguageThatNoFontHas) {
    save("strings.csv", "key,en,fa,bn,sv\na,x,x,x,x\nb,{n},{n},,{n}\n");
    EXPECT_THAT(cook().notes,
                testing::ElementsAre(testing::AllOf(HasSubstr("row 3: \"b\" in 'fa' writes a number with"),
                                                    HasSubstr("U+06F0"), HasSubstr("U+06F9"), HasSubstr("U+066B"))));
    add_wide_font();
    EXPECT_EQ(notes(), "");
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
        {"msgid \"{a} {b}\"\nmsgid_plural \"{a} {b}s\"\nmsgstr[0] \"\"",
         "line 1: has plural forms, and several arguments"},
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

TEST_F(Translators, AFileThatComesBackKeepsItsKeysAndItsOriginals) {
    const std::string entry = "msgctxt \"menu\"\nmsgid \"Open\"\nmsgstr \"Öffnen\"\n";
    save("rondo.json", R"({"files": {"*.po": {"context_is_key": false}}})");
    for (const std::string name : {"de.po", "strings.csv"}) {
        save_german(entry);
        const std::string file = exported(name, "de");
        remove("de.po");
        save(name, file);
        if (name != "de.po") remove("rondo.json");
        const Catalog game = cooked();
        EXPECT_EQ(phrase("menu|Open").localized(game, "de"), "Öffnen") << name;
        EXPECT_EQ(phrase("menu|Open").localized(game, "en"), "Open") << name;
    }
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
    for (std::size_t row = 0; row < 12; ++row)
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
