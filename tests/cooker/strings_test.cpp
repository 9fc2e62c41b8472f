#include <rondo/assets/art/art_contents.hpp>
#include <rondo/assets/localized.hpp>
#include <rondo/text/message.hpp>
#include <rondo/text/plurals.hpp>

#include "kitchen.hpp"

namespace {

using namespace rondo;
using testing::ElementsAre;
using testing::HasSubstr;

using Strings = test::Kitchen;

Catalog in_language(const Catalog& assets, std::string_view wishes) {
    return detail::with_state(assets, {.language = std::string(detail::strings_of(assets).choose(wishes))}).value();
}

std::string filled(std::string_view text, std::initializer_list<MessageArgument> arguments = {},
                   const char* tag = "en") {
    const auto result = detail::fill_message({text, tag}, arguments);
    return result ? result->text : result.error().message;
}

TEST_F(Strings, AHeadingThatOnlyLooksLikeALanguageIsRefused) {
    save("strings.csv", "id,key,haw,en\n1,hi,Aloha,Hello\n");
    EXPECT_THAT(errors(), testing::AllOf(HasSubstr("\"haw\" may not be a language"), HasSubstr("\"id\" may not")));
    save("strings.csv", "key,id,haw,en\nhi,Halo,Aloha,Hello\n");
    save("rondo.json", R"({"files": {"strings.csv": {"languages": ["haw"]}}})");
    EXPECT_THAT(cooked().languages(), ElementsAre("en", "haw", "id"));
}

TEST_F(Strings, MayBeRepeatedWordForWord) {
    save("strings.csv", "key,en,de\nplay,Play,Spielen\nquit,Quit,Ende\nplay,Play,Spielen\n");
    save("strings/de.json", R"({"quit": "Ende"})");
    EXPECT_EQ(localized(in_language(cooked(), "de"), "play"), "Spielen");
    save("strings/de.json", R"({"quit": "Beenden"})");
    EXPECT_THAT(errors(), HasSubstr(R"(de.json: "quit" in 'de' has another text in)"));
}

TEST_F(Strings, HaveTheSameArgumentsInEveryLanguage) {
    const auto with = [&](std::string_view english, std::string_view german) {
        save("strings.csv", format_text("key,en,fr\nhi,\"{0}\",\"{0}\"\n", english));
        save("strings/de.json", format_text(R"({{"hi": "{}"}})", german));
        return errors();
    };
    EXPECT_THAT(with("Hi, {name}", "Hallo, {nmae}"),
                testing::AllOf(HasSubstr(R"(de.json: "hi" in 'de' has {nmae})"), HasSubstr("it has {name}")));
    EXPECT_THAT(with("Hi, {nmae}", "Hallo, {name}"), HasSubstr("it has {nmae}"));
    EXPECT_THAT(with("{n} {who}", "{n, plural, one {# {who}} other {# {woh}}}"), HasSubstr("has {woh}"));
    EXPECT_THAT(with("{n, plural, other {coins}}", "{m, plural, other {Geld}}"), HasSubstr("has {m}"));
    EXPECT_EQ(with("{n, plural, one {a coin} other {coins}}", "{n} Münzen"), "");
    EXPECT_EQ(with("Dear {name}", "{sex, select, f {Liebe} other {Lieber}} {name}"), "");
    EXPECT_THAT(cook().notes, ElementsAre());
    EXPECT_EQ(with("Hi, {name}", "Hallo"), "");
    EXPECT_THAT(cook().notes, ElementsAre(HasSubstr("in 'de' leaves out {name}")));
}

TEST_F(Strings, InTraditionalChineseGoToAllWhoReadThat) {
    save("strings.csv", "key,en,zh_CN,zh_TW\nplay,Play,开始,開始\n");
    const Catalog assets = cooked();
    for (const char* wish : {"zh-HK", "zh-Hant", "zh-Hant-TW", "zh-TW"})
        EXPECT_EQ(in_language(assets, wish).language(), "zh-TW") << wish;
    EXPECT_EQ(in_language(assets, "zh-SG").language(), "zh-CN");
}

TEST_F(Strings, ComeFromJsonAndSpreadsheetsAndFallBack) {
    save("strings/en.json", R"({"menu": {"play": "Play", "quit": "Quit"}, "bus": "Bus"})");
    save("strings/pt_br/menu.json", R"({"bus": "Ônibus"})");
    save("strings.csv", "Our game;;\nkey;pt;# notes\nmenu.play;Jogar;a verb\nmenu.quit;;\nbus;Autocarro;\n");
    const Catalog assets = cooked();
    EXPECT_THAT(assets.languages(), ElementsAre("en", "pt", "pt-BR"));
    EXPECT_EQ(localized(assets, "menu.play"), "Play");
    const Catalog brazil = in_language(assets, "pt-BR");
    EXPECT_THAT((std::array{localized(brazil, "bus"), localized(brazil, "menu.play"), localized(brazil, "menu.quit")}),
                ElementsAre("Ônibus", "Jogar", "Quit"));
    EXPECT_EQ(in_language(assets, "fr-FR,pt-PT,en").language(), "pt");
    EXPECT_EQ(in_language(assets, "fr").language(), "en");
    save("rondo.json", R"({"language": "pt"})");
    EXPECT_EQ(cooked().language(), "pt");
}

TEST_F(Strings, TheKeysMayBeInAnyColumnButNotInNone) {
    save("strings.csv", "en,fr,Key\nYes,Oui,yes\n");
    EXPECT_EQ(localized(cooked(), "yes"), "Yes");
    save("strings.csv", "en,fr\nYes,Oui\n");
    EXPECT_THAT(errors(), HasSubstr("row 1: has no column of keys"));
}

TEST_F(Strings, AMissingKeyOrArgumentShowsItselfAndIsLoggedOnce) {
    save("strings/en.json", R"({"hi": "Hi, {name}"})");
    const Catalog assets = cooked();
    testing::internal::CaptureStderr();
    for (int i = 0; i < 2; ++i)
        EXPECT_EQ(localized(assets, "bye") + localized(assets, "hi", {{"nom", 1}}), "byeHi, {name}");
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_EQ(std::ranges::count(log, '\n'), 2) << log;
}

TEST_F(Strings, EveryBadMessageIsReported) {
    save("strings/a.csv", "key,en,fr\none,{n,l'{n}\ntwo,a,b\ntwo,c,\n,d,\nthree,Hello, you,x\n");
    save("strings/b.csv", "key,English\n");
    save("strings/de.json", R"({"x": "1", "y": 2})");
    save("strings/es.json", R"({"x": "1"})");
    save("strings/es/more.json", R"({"x": "2"})");
    const std::string lines = errors();
    for (const char* line : {R"(a.csv: row 2: "one" in 'en' has an argument that is not {n})",
                             R"(row 2: "one" in 'fr' has an apostrophe)", R"(row 4: has "two" in 'en' twice)",
                             "row 5: has no key", "row 6: has a cell under no heading", "b.csv: names no language",
                             R"(de.json: "y" is not a text)", R"(more.json: "x" in 'es' has another text in)"}) {
        EXPECT_THAT(lines, HasSubstr(line));
    }
}

TEST_F(Strings, CutNothingFromAFontAndANewLetterDoesNotCookItAgain) {
    save("font.ttf", test::content_of(FONT));
    save("rondo.json", R"({"files": {"font.ttf": {"ranges": ["U+0150-0151"]}}})");
    save("strings/pl.json", R"({"a": "mały"})");
    const Catalog assets = cooked();
    for (const char32_t code : std::u32string_view(U"Aéłőệ"))
        EXPECT_TRUE(detail::contents_of(assets).fonts.at(0).has(code));
    EXPECT_LT(std::filesystem::file_size(pak), std::filesystem::file_size(FONT));
    save("strings/pl.json", R"({"a": "małe źdźbło"})");
    EXPECT_EQ(cook().imported, 1U);
    save("rondo.json", R"({"files": {"font.ttf": {"ranges": ["Greek"]}}})");
    EXPECT_THAT(errors(), HasSubstr(R"(ranges[0]: "Greek" is not a range)"));
}

TEST(Messages, FollowIcu) {
    EXPECT_EQ(filled("{b} { a }, it's #1 '{'{b}'}' '' 5%", {{"a", "x"}, {"b", 1.5}}), "1.5 x, it's #1 {1.5} ' 5%");
    constexpr auto guests =
        "{who, select, she {Her} other {Their}} {n, plural, =0 {none} one {# '#' {who}} other {# guests}}";
    EXPECT_EQ(filled(guests, {{"who", "she"}, {"n", 0}}), "Her none");
    EXPECT_EQ(filled(guests, {{"who", "Al"}, {"n", 1}}), "Their 1 # Al");
    EXPECT_EQ(filled(guests, {{"who", "{n}"}, {"n", -1}}), "Their -1 # {n}");
    EXPECT_EQ(filled(guests, {{"who", ""}, {"n", 1.5}}), "Their 1.5 guests");
    EXPECT_EQ(filled("{n, plural, =0 {none} one {# life} other {# lives}}", {{"n", 1.0f}}), "1 life");
    EXPECT_EQ(filled("{n, plural, =0 {none} one {# life} other {# lives}}", {{"n", 0.0}}), "none");

    EXPECT_EQ(filled("l''{item} d'or a'{'", {{"item", "épée"}}), "l'épée d'or a{");
    EXPECT_EQ(filled("{who}'{x}'", {{"who", "Al"}}), "Al{x}");
    EXPECT_THAT(filled("l'{item} d'or"), HasSubstr("has an apostrophe just before"));
    EXPECT_THAT(filled("a } b"), HasSubstr("closes nothing"));
    EXPECT_THAT(filled("{}"), HasSubstr("no name"));
    EXPECT_THAT(filled("{n, plural, one {a}}"), HasSubstr("no \"other\""));
    EXPECT_THAT(filled("{n, plural, single {a} other {b}}"), HasSubstr("the plural form \"single\""));
    EXPECT_THAT(filled("{n, plural, other {b}"), HasSubstr("never closed"));
    EXPECT_THAT(filled("{n, plural, one {a} other {b}}", {}, "tlh"), HasSubstr("the rules of 'tlh' are not known"));
}

TEST(Plurals, AreThoseOfUnicode) {
    // For 0, 1, 2, 5, 11, 21, 22, 101 and 1,000,000; `1` is one, and `-` is other.
    const std::pair<const char*, const char*> expected[] = {
        {"en", "-1-------"}, {"fr", "11------m"}, {"pt-BR", "11------m"}, {"pt-PT", "-1------m"}, {"ja", "---------"},
        {"ru", "m1fmm1f1m"}, {"pl", "m1fmmmfmm"}, {"cs", "-1f------"},    {"ar", "z1tfmmm--"}};
    for (const auto& [language, letters] : expected) {
        std::string found;
        for (const std::uint64_t count : {0, 1, 2, 5, 11, 21, 22, 101, 1'000'000}) {
            const std::string_view category = detail::plural_category(language, count).value_or("?");
            found += category == "one" ? '1' : category == "other" ? '-' : category[0];
        }
        EXPECT_EQ(found, letters) << language;
    }
}

}  // namespace
