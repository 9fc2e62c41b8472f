// `rondo talk`.
#include "dialogue/stories.hpp"
#include "support/shell.hpp"

namespace {

using test::node;
using testing::HasSubstr;

class Talk : public testing::Test {
protected:
    test::Outcome talk(std::vector<std::string> words) const {
        words.insert(words.begin(), {RONDO, "talk", file});
        return test::run(words);
    }

    test::TempDir folder;
    std::string file =
        folder.write("inn.yarn", node("Ada: [b]Hi[/b]\n<<bow {1 + 1}>>\n-> Shut <<if false>>\nSo?\n-> "
                                      "No <<if $rich>>\n-> Yes\n  <<jump Start>>\n<<declare $rich = false>>"));
};

TEST_F(Talk, PrintsEachLineOptionAndCommandUntilTheChoicesRunOut) {
    folder.write("beside.yarn", node("Outside an assets folder, a file is alone."));
    const std::string round =
        "line: Ada: Hi\ncommand: bow 2\noption: Shut [disabled]\nline: So?\noption: No [disabled]\noption: Yes\n";
    EXPECT_EQ(talk({"--choose", ""}).out, round);
    const test::Outcome twice = talk({"--choose", "2"});
    EXPECT_EQ(twice.out, round + round);
    EXPECT_EQ(twice.status, 0);
    EXPECT_THAT(talk({"--choose", "1", "--set", "$rich=true"}).out, testing::EndsWith("option: No\noption: Yes\n"));
}

TEST_F(Talk, AsksAgainUntilAnOptionIsTyped) {
    const test::Outcome outcome = test::run({"sh", "-c", R"(printf 'x\n1\n2\n' | "$0" talk "$1")", RONDO, file});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("  2. Yes\n> Type the.*\n> Type the.*\n> Ada: Hi\n<<bow 2>>"));
}

TEST_F(Talk, EachKindOfWrongStartIsOneLine) {
    const auto expect = [&](const std::vector<std::string>& words, int status, const char* cause) {
        const test::Outcome outcome = talk(words);
        EXPECT_EQ(outcome.status, status);
        EXPECT_THAT(test::lines_of(outcome.err), testing::ElementsAre(HasSubstr(cause)));
    };
    expect({"--choose", "1"}, 1, "has no option 1 that can be chosen");
    expect({"--choose", "2,x"}, 2, "--choose takes");
    expect({"--node", "End"}, 1, "has no node 'End'; give --node one of: Start");
    expect({"--language", "de"}, 1, "has no string table in 'de'");
    expect({"--set", "rich=true"}, 1,
           "uses no variable or function of the game's called 'rich'; give --set one of: $rich");
    expect({"--set", "$poor=true"}, 1, "called '$poor'");
    expect({"--set", "=true"}, 1, "needs a name, = and a value");
    expect({"--set", "$rich"}, 1, "needs a name, = and a value");
    folder.write("inn.yarn", node("{dice(6)}"));
    expect({"--set", "dice=1"}, 1, "called 'dice'; remove that --set");
    folder.write("inn.yarn", node("{1 +}"));
    expect({}, 1, "inn.yarn: line 3: has \"}\" where a value should be");
    folder.write("inn.yarn", node("Again\n<<jump Start>>"));
    expect({"--choose", ""}, 1, "inn.yarn: is in an endless loop in the node Start");
    file = folder / "none.yarn";
    expect({}, 1, "none.yarn");
}

TEST_F(Talk, SaysHowToStandInForAFunctionOfTheGames) {
    folder.write("inn.yarn", node("{coins()} {luck()}"));
    const test::Outcome outcome = talk({"--set", "coins=1"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(test::lines_of(outcome.err),
                testing::ElementsAre(HasSubstr("inn.yarn: line 3: calls 'luck'"), HasSubstr("--set luck=VALUE")));
}

TEST_F(Talk, InAnAssetsFolderItHasTheOtherFilesAndTheStringTables) {
    file = folder.write("assets/story/a.yarn", node("Say \"{coins()}\" #line:say\n<<jump Far>>"));
    folder.write("assets/b.yarn", node("Far", "Far"));
    folder.write("assets/strings.csv", "key,de\nline:say,Sag {0}\n");
    EXPECT_EQ(talk({"--choose", "", "--language", "de", "--set", "coins=4"}).out, "line: Sag 4\nline: Far\n");
    EXPECT_EQ(talk({"--strings"}).out, "key,#original\nline:say,\"Say \"\"{0}\"\"\"\n");
}

}  // namespace
