// Stories that the cooker refuses, each with its line and its cause.
#include "dialogue/stories.hpp"

namespace {

using test::node;

void expect_refused(const std::string& text, int line, std::string_view cause) {
    const rondo::cook::Linked pak = test::compiled(text);
    ASSERT_FALSE(pak) << text;
    EXPECT_EQ(pak.error().size(), 1) << text;
    EXPECT_THAT(pak.error()[0].message, testing::HasSubstr(rondo::format_text("a.yarn: line {}: {}", line, cause)))
        << text;
}

// The line is counted from the first of the body.
void expect_body_refused(const std::string& body, int line, std::string_view cause) {
    expect_refused(node(body), line + 2, cause);
}

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

TEST(YarnMistakes, InNodesAndHeaders) {
    expect_refused("Hello there\n", 1, "is outside a node's body");
    expect_refused("tags: a\n---\nx\n===\n", 1, "has a node with no title");
    expect_refused("title: A\n", 1, "has a node with no body");
    expect_refused("title: A\n---\nx\n", 1, "never ends the node A");
    expect_refused("title: A\n---\nx\n" + node("y"), 4, "begins a node inside A");
    expect_refused(node("x", "My node"), 1, "has the title \"My node\"");
    expect_refused(node("x", "1st"), 1, "has the title \"1st\"");
    expect_refused(node("x", "A", "subtitle: a b.c\n"), 2, "has the subtitle \"a b.c\"");
    expect_refused(node("x", "A", "title: B\n"), 2, "has a second title");
    expect_refused(node("x", "A", "when:\n"), 2, "has a when with no condition");
    expect_refused(node("x", "A", "when: 1\n"), 2, "has a number for a condition");
    expect_refused(node("x") + node("y"), 5, "has the title Start, as line 1 has");
    expect_refused(node("x", "A", "when: always\n") + node("y", "A"), 6, "has the title A");
    expect_refused(repeated(node("x", "A", "when: always\nsubtitle: s\n"), 2), 7, "has the subtitle s");
    expect_refused("title: A\n---\ncaf\xE9\n===\n", 3, "is not UTF-8");
}

TEST(YarnMistakes, InHowStatementsNest) {
    expect_body_refused("x\n<<if true>>\ny", 2, "has an <<if>> that is never closed");
    expect_body_refused("-> A\n  <<if true>>\n<<endif>>", 2,
                        "has an <<if>> that is never closed; add <<endif>>, indented");
    expect_body_refused("-> A\n\u3000\u3000x\n-> B", 2, "begins with a full-width space, just under an option");
    expect_body_refused("-> A\n    x\n\u3000\u3000y\n-> B", 3, "begins with a full-width space");
    expect_body_refused("<<endif>>", 1, "has an <<endif>> that belongs to nothing");
    expect_body_refused("<<once>>\n<<endif>>", 2, "has <<endif>> where the <<once>> of line 3 should end");
    expect_body_refused("<<if true>>\n<<else>>\n<<elseif true>>\n<<endif>>", 3, "has <<elseif>> where");
    expect_body_refused("<<if true>>\n<<else if false>>\n<<endif>>", 2, "has <<else if>>");
    expect_body_refused("-> A\n    ", 2, "is indented under an option");
}

TEST(YarnMistakes, InTheSpellingOfAKeyword) {
    for (const auto& [written, meant] : {std::pair("elif", "elseif"),
                                         {"elsif", "elseif"},
                                         {"else_if", "elseif"},
                                         {"Else If", "elseif"},
                                         {"else:", "else"},
                                         {"If", "if"},
                                         {"EndIf", "endif"},
                                         {"end if", "endif"},
                                         {"ONCE", "once"},
                                         {"Set", "set"}}) {
        expect_body_refused(rondo::format_text("<<if true>>\n<<{} $a>>\n<<endif>>", written), 2,
                            rondo::format_text("has <<{}>>; write <<{}>>", written, meant));
    }
}

TEST(YarnMistakes, InLinesAndCommands) {
    expect_body_refused("We are #1 here", 1, "goes on after its tags");
    expect_body_refused("Hi <<wave>>", 1, "has a command after its text");
    expect_body_refused("-> <<if true>>", 1, "has no text");
    expect_body_refused("-> A <<if>>", 1, "has \">>\" where a value should be");
    expect_body_refused("Two\\nlines", 1, "has a \\ before");
    expect_body_refused("Hi {1", 1, "ends where } should be");
    expect_body_refused("<<wave\n>>", 1, "ends where >> should be");
    expect_body_refused("[sighs] Yes", 1, "never closes [sighs]");
    expect_body_refused("x[/b]", 1, "closes [b], which is not open");
    expect_body_refused("[color=#fff]x[/color]", 1, "has a # inside its markup");
    expect_body_refused("[color=red", 1, "has no ] to end [color");
    expect_body_refused("[link=\"https://a.b\"]x[/link]", 1, "has // inside its markup");
    expect_body_refused("[pause\u3000/]", 1, "has a no-break or full-width space inside");
    expect_body_refused("<<wait 1>>>", 1, "ends a command with >>>");
    expect_body_refused("<<set $a = 1>>>", 1, "ends a command with >>>");
    expect_body_refused("<<<wait 1>>", 1, "begins a command with <<<");
    expect_body_refused("[plural one=a/]", 1, "has a [plural] with no value");
    expect_body_refused("<<wait long>>", 1, "has a wait with no length");
    expect_body_refused("<<jump Nowhere>>", 1, "goes to the node 'Nowhere'");
    expect_body_refused("a #line:x\nb #line:x", 2, "has the tag #line:x, as line 3 has");
    expect_body_refused("a #shadow:x", 1, "is a shadow of #line:x");
    expect_body_refused("a #line:x\nb #shadow:x", 2, "is a shadow of line 3, and has other words");
    expect_body_refused("a #line:x #shadow:y", 1, "has more than one");
}

TEST(YarnMistakes, InExpressionsAndTypes) {
    expect_body_refused("{coins}", 1, "has the bare word coins");
    expect_body_refused("<<set $a = “x”>>", 1, "has \"“x”>>\" where a value should be");
    expect_body_refused("<<if $a = 1>>", 1, "has = in a condition");
    expect_body_refused("<<set $a = null>>", 1, "has null");
    expect_body_refused("{16777217}", 1, "has 16777217, and numbers are exact only");
    expect_body_refused("{\"a\" + 1}", 1, "adds a string and a number");
    expect_body_refused("{true + true}", 1, "adds a bool");
    expect_body_refused("{\"a\" < \"b\"}", 1, "has a string beside an operator that takes a number");
    expect_body_refused("<<set $a = \"x\">>\n<<declare $a = 1>>", 1, "has a string for $a, which is a number");
    expect_body_refused("<<declare $a = 1 as String>>", 1, "has a number for $a, which is a string");
    expect_body_refused("<<declare $a = 1 as Count>>", 1, "names the type Count");
    expect_body_refused("<<declare $a = 1>>\n<<declare $a = 1>>", 2, "declares $a again, after line 3");
    expect_body_refused("<<set $a = f()>>", 1, "has $a, and nothing tells its type");
    expect_body_refused("<<declare $a = 1 + 1>>\n<<set $a = 3>>", 2, "sets $a, which is a smart variable");
    expect_body_refused("<<declare $a = (1)>>\n<<set $a = 3>>", 2, "sets $a, which is a smart variable");
    expect_body_refused("<<declare $a = $b + 1>>\n<<declare $b = $a>>", 1,
                        "makes the smart variable $a depend on itself");
    expect_body_refused("{dice()}", 1, "gives 'dice' 0 values, and it takes 1");
    expect_body_refused("{dice(\"6\")}", 1, "gives a function a string, where it takes a number");
    expect_body_refused("{f(1)}\n{f(true)}", 2, "gives 'f' a bool, where it takes a number elsewhere");
    expect_body_refused("{format(\"{0:Q}\", 1)}", 1, "has a pattern that format() cannot read");
}

TEST(YarnMistakes, InEnums) {
    const auto type = [](std::string_view name, std::string_view cases) {
        return rondo::format_text("<<enum {}>>{}<<endenum>>\n", name, cases);
    };
    const std::string two = type("A", "<<case X>>") + type("B", "<<case X>>");
    expect_body_refused(two + "{A.X == B.X}", 3, "compares a case of A and a case of B");
    expect_body_refused(two + "<<set $x = .X>>", 3, "has .X, which may be A.X or B.X");
    expect_body_refused(two + "{A.Y}", 3, "has .Y, which is not a case of A");
    expect_body_refused(two + "{.Y}", 3, "has .Y, which is not a case of any enum");
    expect_body_refused(two + "{C.X}", 3, "names the type C");
    expect_body_refused(two + type("A", "<<case Y>>"), 3, "has an enum called A");
    expect_body_refused(type("A", ""), 1, "has an enum with no cases");
    expect_body_refused(type("A", "<<case X>><<case X>>"), 1, "has the case X twice");
    expect_body_refused(type("A", "<<case X = 1>><<case Y = 1>>"), 1, "gives Y the same value as X");
    expect_body_refused(type("A", "<<case X>><<case Y = 5>>"), 1, "has cases of A with a value and without");
    expect_body_refused(type("A", "<<case X = 1>><<case Y = \"y\">>"), 1, "gives the cases of A both");
    for (const char* raw : {"1.5", "true", "f()", "A.X"}) {
        expect_body_refused(type("A", rondo::format_text("<<case X = {}>>", raw)), 1,
                            "gives the case X a value that is no");
    }
}

TEST(YarnMistakes, PastTheLimits) {
    expect_body_refused(repeated("<<if true>>\n", 1000), 64, "nests options and conditions more than 64 deep");
    expect_body_refused("{" + repeated("(", 4000), 1, "nests an expression more than 64 deep");
    expect_body_refused("{1" + repeated("+1", 2000) + "}", 1, "has an expression more than 256 operators deep");
    expect_body_refused(repeated("x", 9000), 1, "is longer than 8192 bytes");
}

TEST(YarnMistakes, EachNodeReportsItsOwn) {
    EXPECT_EQ(test::compiled(node("{", "A") + node("fine", "B") + node("<<jump>>", "C")).error().size(), 2);
}

}  // namespace
