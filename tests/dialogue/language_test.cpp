// What stories say when they are played. The expected values are those of Yarn Spinner's manual.
#include <rondo/text/ordinals.hpp>

#include "dialogue/stories.hpp"

namespace {

using namespace rondo;
using test::node;
using test::said;

DialogueText first_text(std::string_view body) {
    const Catalog assets = test::story(node(body));
    DialogueRunner runner;
    Rng rng;
    runner.start("Start");
    runner.run(assets, rng);
    return runner.line() != nullptr ? runner.line()->localized(assets) : DialogueText{};
}

TEST(Yarn, OperatorsBindAsTheManualSays) {
    EXPECT_EQ(said(node("{2 + 3 * 4} {(2 + 3) * 4} {10 - 4 - 3} {7 / 2} {-7 % 4} {2 - -2} {-(1 + 1) * 0}")),
              "14 20 3 3.5 -3 4 0");
    EXPECT_EQ(said(node("{true or false and false} {1 < 2 == true} {not true == false} {true xor true}")),
              "False True True False");
    EXPECT_EQ(said(node(R"({1 lt 2} {2 lte 1} {2 gt 1} {1 gte 2} {1 eq 1} {1 neq 1} {"a" + "b" is "ab"})")),
              "True False True False True False True");
    EXPECT_EQ(said(node("{0.1 + 0.2} {10000000} {false and 1 / 0 > 1}")), "0.3 10,000,000 False");
    EXPECT_EQ(said(node("{7.5 % 2} {6.5 % 4} {5 % 2.5} {-7.4 % 4}")), "0 2 1 -3");
}

TEST(Yarn, BuiltInFunctionsRoundAndConvert) {
    EXPECT_EQ(
        said(node("{floor(-1.5)} {ceil(-1.5)} {int(-1.5)} {inc(2)} {inc(2.1)} {dec(2)} {dec(2.1)} {decimal(7.23)}")),
        "-2 -1 -1 3 3 1 2 0.23");
    EXPECT_EQ(said(node("{decimal(-1.25)} {decimal(-0.5)} {decimal(-2)}")), "-0.25 -0.5 0");
    EXPECT_EQ(said(node("{round(2.6)} {round(2.5)} {round_places(3.14159, 2)} {min(2, 1)} {max(2, 1)}")),
              "3 2 3.14 1 2");
    EXPECT_EQ(
        said(
            node(R"({number("2.5") * 2} {bool("TRUE")} {bool(0)} {number(true)} {string(1) + format_invariant(0.5)})")),
        "5 True False 1 10.5");
    EXPECT_EQ(
        said(node(
            R"({format("{0:F2}", 0.125)} {format("{0:N0}", -1234567)} {format("{0:D3}", 7)} {format("{0:P0}", 0.25)})")),
        "0.13 -1,234,567 007 25%");
    EXPECT_EQ(said(node(R"({format("{{{0:#.0#}}}", 0.5)} {format("<{0,3}>", "a")})")), "{.5} <  a>");
}

TEST(Yarn, RandomNumbersReachBothEndsOfTheirRangeAndNoFurther) {
    for (const auto& [call, all] : {std::pair("dice(3)", "123"),
                                    {"random_range(4, 6)", "456"},
                                    {"floor(random() * 2)", "01"},
                                    {"floor(random_range_float(7, 9))", "78"}}) {
        const std::string rolls =
            said(node(format_text("{{{}}}\n<<if visited_count(\"Start\") < 60>>\n<<jump Start>>\n<<endif>>", call)));
        std::set<char> seen(rolls.begin(), rolls.end());
        seen.erase('|');
        EXPECT_EQ(std::string(seen.begin(), seen.end()), all);
    }
}

TEST(Yarn, VariablesAreDeclaredAnywhereOrInferredFromAnyUse) {
    EXPECT_EQ(said(node("{$late} {$a} {$b} ({$s})\n<<set $a to $b>>\n<<set $b += 7>><<set $b %= 4>>\n{$b}\n<<set $s = "
                        "$s + \"x\">>") +
                   node("<<declare $late = -2 as Number>>", "Unused")),
              "-2 0 0 ()|3");
    EXPECT_EQ(said(node("<<declare $größe = 1>>\n<<declare $大 = $größe > 1>>\n{$大}\n<<set $größe = 2>>\n{$大}")),
              "False|True");
}

TEST(Yarn, AnEnumsCaseIsKnownByItsUseAndPassesAsItsRawValue) {
    const std::string enums = node(
        "<<enum Pet>>\n<<case Cat>>\n<<case Fox>>\n<<endenum>>\n"
        "<<enum Foe>>\n<<case Fox = \"red\">>\n<<case Bat = \"black\">>\n<<endenum>>",
        "Types");
    EXPECT_EQ(
        said(enums +
             node("{$x}\n<<set $x = .Fox>>\n{$x} {$x == .Bat} {max(Pet.Fox, 0)}\n<<declare $y = .Fox as Pet>>\n{$y}")),
        "red|red False 1|1");
}

TEST(Yarn, OptionsNestByIndentationAndConditionsDoNot) {
    const std::string text = node(
        "-> A\n\t-> A1 <<if false>>\n\t-> A2\n\t\tdeep\n// aside\n\tin A\n-> B\n  <<if false>>\n  no\n\n  <<elseif "
        "true>>\n  yes\n  <<else>>\n  no\n  <<endif>>\nend");
    EXPECT_EQ(said(text, {0, 1}), ">A|>B|xA1|>A2|deep|in A|end");
    EXPECT_EQ(said(text, {1}), ">A|>B|yes|end");
    EXPECT_EQ(said(node("-> A\n\n-> B\n// aside\n-> C"), {0}), ">A|>B|>C");
}

TEST(Yarn, ADetourComesBackUnlessItJumps) {
    const std::string others = node("in\n<<detour Two>>\n<<return>>\nnever", "One") + node("two", "Two") +
                               node("<<jump {\"T\" + \"wo\"}>>", "Away");
    EXPECT_EQ(said(others + node("<<detour One>>\n{visited_count(\"One\")}\n<<detour Away>>\nnever")), "in|two|1|two");
    EXPECT_EQ(said(node("{visited_count(\"Start\")} {visited(\"Inner\")}\n<<detour Inner>>") +
                       node("<<stop>>\nnever", "Inner"),
                   {}, 2),
              "0 False / 1 True");
    EXPECT_EQ(said(node("{visited(\"Start\")}\n<<return>>\nnever", "Start", "tracking: never\n"), {}, 2),
              "False / False");
}

TEST(Yarn, OnceHoldsForBlocksLinesAndOptions) {
    EXPECT_EQ(
        said(node("<<once>>\nnew\n<<else>>\nold\n<<endonce>>\nhi <<once>>\nhi <<once if visited(\"Start\")>>"), {}, 3),
        "new|hi / old|hi / old");
    EXPECT_EQ(said(node("-> A <<once>>\n-> B <<once>>"), {1}, 2), ">A|>B / >A|xB");
}

TEST(Yarn, EachSaliencyChoosesInItsOwnWay) {
    const std::string lines =
        node("=> none <<if false>>\n=> plain\n=> both <<if true and true>>\n    more\n=> one <<if true>>");
    EXPECT_EQ(said(lines, {}, 2, Saliency::first), "plain / plain");
    EXPECT_EQ(said(lines, {}, 2, Saliency::best), "both|more / both|more");
    EXPECT_EQ(said(lines, {}, 4, Saliency::best_least_recent), "both|more / one / plain / both|more");

    EXPECT_EQ(said(node("=> plain <<if true>>\n=> negated <<if not !true>>"), {}, 1, Saliency::best), "plain");

    std::set<std::string> orders;
    const Catalog assets = test::story(node("=> a\n=> b\n=> c\n<<jump Start>>"));
    DialogueRunner runner;
    Rng rng;
    runner.start("Start");
    for (int round = 0; round < 40; ++round) {
        std::string order;
        for (int i = 0; i < 3; ++i, runner.advance()) {
            runner.run(assets, rng);
            order += runner.line()->localized(assets).text;
        }
        orders.insert(order);
    }
    EXPECT_THAT(orders, testing::ElementsAre("abc", "acb", "bac", "bca", "cab", "cba"));
}

TEST(Yarn, ANodeGroupRunsOneMemberAndCountsItAndItself) {
    const std::string group =
        node("first", "G", "when: once\nsubtitle: Hello\n") + node("rich", "G", "when: $n > 1\nwhen: $n < 3\n");
    EXPECT_EQ(said(group + node("{has_any_content(\"G\")}\n<<detour G>>\n<<set $n += 1>>\n{visited_count(\"G.Hello\")} "
                                "{visited_count(\"G\")}"),
                   {}, 3),
              "True|first|1 1 / False|1 2 / True|rich|1 3");
}

TEST(Yarn, EscapesCommentsAndTagsLeaveTheWordsAsWritten) {
    EXPECT_EQ(said(node(R"(\{\}'\{' l'{1}'' a\{b \#1 \<\<x>> a/b\/\/c \\ :[ ] >:( {"#//"} #tag // note)")),
              R"({}'{' l'1'' a{b #1 <<x>> a/b//c \ :[ ] >:( #//)");
    EXPECT_EQ(said(node("<<stop music>>\n<< set-scene {1 + 1}x >> #tag\n<<if true>>on one line\n<<endif>>")),
              "!stop music|!set-scene 2x|on one line");
}

TEST(Yarn, NoBreakAndFullWidthSpacesAreSpacesOutsideALinesText) {
    const std::string text =
        "title:~Start~\n~---~\n~->~A~<<if~$n~==~0>>~#line:a~#mood\n~~<<set~$n~to~1>>~\n~~//~note\n~~<<pay~1~\"a~b\">>\n"
        "~->~B\n~\n<<if~$n~>~0>>\n<<jump~End>>\n<<endif~>>\n~===~\n\uFEFFtitle: End\n---\nend #line:end~\n===";
    for (const std::string space : {"\u00A0", "\u3000", "\u202F"}) {
        const auto spaced = [&](std::string_view tildes) {
            std::string all;
            for (const char letter : tildes) all += letter == '~' ? space : std::string(1, letter);
            return all;
        };
        EXPECT_EQ(said(spaced(text), {0}), spaced(">A~|>B|!pay 1 \"a~b\"|end"));
    }
    EXPECT_EQ(said(node("-> A\n\u00A0\u00A0in\n-> B\nend"), {1}), ">A|>B|end");
    EXPECT_EQ(said(node("\u3000朝だ。\n-> A\n    \u3000中。\n\u3000外。"), {0}),
              "\u3000朝だ。|>A|\u3000中。|\u3000外。");
}

TEST(Yarn, AHeaderKeepsAnAddressAndDropsAComment) {
    const Catalog assets = test::story(node("x", "Start", "image: https://a.b/c.png // note\n"));
    DialogueRunner runner;
    Rng rng;
    runner.start("Start");
    runner.run(assets, rng);
    EXPECT_EQ(runner.header(assets, "image"), "https://a.b/c.png");
}

TEST(Markup, RangesHaveTheirPlacesAndTypedProperties) {
    const DialogueText text =
        first_text(R"(Zoë: [a=2 b=x c="3" d=true]one [e]two[/a] [f/] three[/] [nomarkup][g][/nomarkup])");
    EXPECT_EQ(text.text, "Zoë: one two three [g]");
    EXPECT_EQ(text.speaker, "Zoë");
    EXPECT_EQ(text.speech(), "one two three [g]");
    std::string ranges;
    for (const MarkupRange& range : text.ranges)
        ranges += format_text("{}({})", range.name, text.text.substr(range.start, range.length));
    ASSERT_EQ(ranges, "character(Zoë: )a(one two)e(two three)f()nomarkup([g])");
    const MarkupRange& a = text.ranges[1];
    EXPECT_TRUE(*a.property("a") == 2 && *a.property("b") == "x" && *a.property("c") == "3" &&
                *a.property("d") == true);
    EXPECT_EQ(first_text("A [f trimwhitespace=false/] B").text, "A  B");
    EXPECT_EQ(first_text("A[f/] B").text, "A B");
    EXPECT_EQ(first_text("A[f trimwhitespace=true/] B").text, "AB");
    EXPECT_EQ(first_text("Zoë\u00A0: Oui").speaker, "Zoë");
    EXPECT_EQ(first_text(R"(Note\: this)").speaker, "");
    EXPECT_EQ(first_text(R"([character name="Bo"/]At 5: tea)").speaker, "Bo");
}

TEST(Markup, AValueIsAlwaysPlain) {
    const std::string name = R"(<<declare $name = "[AFK] \"A\": 5% \\">>)"
                             "\n";
    const DialogueText text =
        first_text(name + R"(Hi {$name}, [select value={$name} other="<%>"/][select value={""} a=b other=c/])");
    EXPECT_EQ(text.text, R"(Hi [AFK] "A": 5% \, <[AFK] "A": 5% \>c)");
    EXPECT_EQ(text.speaker, "");
    EXPECT_EQ(first_text(name + "{$name}: Hi").speech(), "Hi");
    EXPECT_EQ(first_text(R"(So {"[b]bold[/b]"})").text, "So [b]bold[/b]");
    const DialogueText turned = first_text(R"(Hi {"שלום"}, [select value={"שלום"} other="<%>"/])");
    EXPECT_EQ(turned.text, "Hi שלום, <שלום>");
    EXPECT_THAT(turned.values, testing::ElementsAre(testing::Pair(3, 8)));
}

TEST(Markup, PluralsAndOrdinalsFollowUnicodesRules) {
    const auto with = [](const char* form, const char* number) {
        return first_text(format_text(R"([{} value={{{}}} one="%a" two="%b" few="%c" other="%\%"/] x)", form, number))
            .text;
    };
    EXPECT_EQ(with("plural", "1") + with("plural", "2") + with("plural", "1.5"), "1a x2% x1.5% x");
    EXPECT_EQ(with("ordinal", "21") + with("ordinal", "12") + with("ordinal", "102") + with("ordinal", "3"),
              "21a x12% x102b x3c x");
    EXPECT_EQ(detail::ordinal_category("fr-CA", 1), "one");
    EXPECT_EQ(detail::ordinal_category("it", 80), "many");
    EXPECT_EQ(detail::ordinal_category("de", 1), "other");
}

TEST(Yarn, AMistakeThatOnlyRunningShowsEndsItWithItsLine) {
    const std::pair<std::string, const char*> stories[] = {
        {node("<<jump Start>>"), "line 3: is in an endless loop"},
        {node("<<detour Start>>"), "line 3: is in an endless loop of detours"},
        {node("{1 / (1 - 1)}"), "line 3: divides by 0"},
        {node("{5 % 0.5}"), "line 3: divides by 0, since % rounds 0.5"},
        {node("<<set $x = $x * 1000 + 1>><<jump Start>>"), "line 3: comes to a number that is too large"},
        {node("<<set $s = $s + $s + \"x\">><<jump Start>>"), "line 3: makes a string of over 65536 bytes"},
        {node("{number(\"many\")}"), "line 3: cannot make a number of \"many\""},
        {node("{dice(0)}"), "line 3: has no whole number"},
        {node("<<jump {\"No\" + \"where\"}>>"), "line 3: goes to the node 'Nowhere'"},
        {node("{luck()}"), "line 3: calls 'luck', which the game does not offer"},
        {node("x", "Start", "when: has_any_content(\"Start\")\n"),
         "line 2: has a condition that asks for its own result"},
    };
    for (const auto& [text, cause] : stories)
        EXPECT_THAT(said(text), testing::StartsWith(format_text("?a.yarn: {}", cause)));
}

}  // namespace
