// A dialogue as a field of a scene: hooks, time, saves, and stories that change beneath it.
#include "dialogue/stories.hpp"

namespace {

using namespace rondo;
using test::node;
using testing::HasSubstr;

struct Stall {
    static constexpr int rewind_ticks = 30;

    DialogueRunner talk;
    std::string done;
    int steps = 0;

    void load(Tick& /*t*/) { talk.start("Start"); }
    void update(Tick& t) {
        if (t.input.pressed("back")) return t.rewind(10);
        if (t.input.pressed("confirm")) talk.options().empty() ? talk.advance() : talk.choose(0);
        talk.update(t, {{"give", [&](const std::string& what, int count,
                                     bool free) { done += format_text("{} {} {};", count, what, free); }},
                        {"walk", [&](int far) { return ++steps == far; }},
                        {"switch", [&](std::string_view to) { talk.start(to); }},
                        {"is_sword", [](AssetId item) { return item == AssetId("sword"); }},
                        {"name", [] { return "Bo \"B\" Li"; }}});
    }
};

std::string shown(const Sim<Stall>& sim) {
    const DialogueRunner& talk = sim.find<Stall>()->talk;
    return talk.line() != nullptr ? talk.line()->localized(sim.assets()).text : talk.error();
}

Sim<Stall> stall(const std::string& text, int confirms = 0) {
    Sim<Stall> sim({.assets = test::story(text)});
    sim.tick();
    for (int i = 0; i < confirms; ++i) {
        sim.input().tap("confirm");
        sim.tick();
    }
    return sim;
}

// Saves after some presses in one story, and plays on from that save in another.
std::string resumed(const std::string& before, int confirms, const std::string& after,
                    const std::vector<int>& choices = {}) {
    Sim<Stall> sim({.assets = test::story(after)});
    EXPECT_TRUE(sim.load(stall(before, confirms).save()));
    DialogueRunner talk = sim.scene<Stall>().talk;
    const std::string rest = test::played(talk, sim.assets(), choices);
    return talk.error().contains("is gone") ? "gone" : rest;
}

TEST(DialogueHooks, GetTheirArgumentsAsTheTypesThatTheyAskFor) {
    auto sim =
        stall(node("<<give \"red \\\"hat\\\"\" {1 + 1} true>>\n<<give \"{name()}\" 1 "
                   "false>>\n<<unknown>>\n{is_sword(\"sword\")}"));
    EXPECT_EQ(sim.scene<Stall>().done, "2 red \"hat\" true;1 Bo \"B\" Li false;");
    EXPECT_EQ(shown(sim), "True");
    EXPECT_EQ(shown(stall(node("<<switch Other>>\nnever") + node("other", "Other"))), "other");
}

TEST(DialogueHooks, ThatDoNotFitTheStoryEndItWithTheLine) {
    EXPECT_THAT(shown(stall(node("<<give hat>>"))),
                HasSubstr("a.yarn: line 3: the game's 'give' takes 3 values, and is given 1"));
    EXPECT_THAT(shown(stall(node("<<walk 1.5>>"))), HasSubstr("takes a whole number in place 1, and is given \"1.5\""));
    EXPECT_THAT(shown(stall(node("<<set $n = name() * 2>>"))), HasSubstr("needs a number, and gets a string"));
    EXPECT_THAT(shown(stall(node("{give(\"a\", 1, true)}"))), HasSubstr("needs a value of 'give'"));
    EXPECT_THAT(shown(stall(node("x", "Other"))), HasSubstr("has no node 'Start'"));
}

TEST(DialogueRunner, WaitsForWaitAndForACommandThatIsNotDone) {
    auto sim = stall(node("<<wait 0.5>>\n<<walk 4>>\nthere"));
    sim.tick(29);
    EXPECT_EQ(sim.scene<Stall>().steps, 0);
    sim.tick(3);
    EXPECT_EQ(sim.scene<Stall>().talk.command()->text, "walk 4");
    sim.tick();
    EXPECT_EQ(shown(sim), "there");
}

TEST(DialogueRunner, PassesOptionsThatNobodyCanChooseAndStopsALoopOfThem) {
    EXPECT_EQ(shown(stall(node("-> A <<if false>>\nafter"))), "after");
    EXPECT_THAT(shown(stall(node("-> A <<if false>>\n<<jump Start>>"))), HasSubstr("endless loop"));
    EXPECT_THAT(shown(stall(node("<<give a 1 true>>\n<<jump Start>>"))), HasSubstr("endless loop"));
    EXPECT_THAT(shown(stall(node("<<switch Start>>"))), HasSubstr("endless loop"));
    auto patient = stall(node("<<wait 0>>\n<<jump Start>>"));
    patient.tick(20);
    EXPECT_EQ(patient.scene<Stall>().talk.visits("Start"), 20);
}

TEST(DialogueRunner, ReadsAndSetsVariablesByTheirTypes) {
    const Catalog assets =
        test::story(node("<<enum Pet>><<case Cat>><<case Dog>><<endenum>><<declare $pet = .Cat>>\n"
                         "<<declare $n = 2>><<declare $twice = $n * 2>>\nx #line:x #mood:glad\n-> {$pet == .Dog}",
                         "Start", "place: inn\n"));
    DialogueRunner talk;
    EXPECT_TRUE(talk.get(assets, "$pet") == "Cat" && talk.get(assets, "$twice") == 4);
    EXPECT_TRUE(talk.set(assets, "$n", 5) && talk.set(assets, "$pet", "Dog"));
    EXPECT_FALSE(talk.set(assets, "$n", "5") || talk.set(assets, "$twice", 1) || talk.set(assets, "$pet", "Eel") ||
                 talk.set(assets, "n", 1));
    EXPECT_EQ(talk.get(assets, "$twice").number(), 10);
    EXPECT_TRUE(talk.has_content(assets, "Start") && !talk.has_content(assets, "End"));

    Rng rng;
    talk.start("line:x");
    talk.run(assets, rng);
    EXPECT_EQ(talk.header(assets, "place"), "inn");
    EXPECT_TRUE(talk.line()->tag("mood") == "glad" && talk.line()->tag("lastline") && !talk.line()->tag("moo"));
    EXPECT_EQ(test::played(talk, assets), "x|>True");
}

TEST(DialogueRunner, GoesOnFromASaveOfAnyTickAsItWouldHaveAndRewinds) {
    const std::string text = node("=> a {dice(100)}\n=> b {dice(100)}\n-> go\n  <<detour Inner>>\n<<jump Start>>") +
                             node("<<wait 0.05>>\n<<set $n += random()>>\n{$n}", "Inner");
    auto sim = stall(text);
    auto loaded = sim;
    for (int tick = 0; tick < 60; ++tick) {
        ASSERT_TRUE(loaded.load(sim.save()));
        for (auto* each : {&sim, &loaded}) {
            if (tick % 5 == 0) each->input().tap("confirm");
            each->tick();
        }
        ASSERT_EQ(loaded.hash(), sim.hash());
    }
    sim.tick(12);
    const std::uint64_t before = hash_of(sim.scene<Stall>().talk);
    sim.input().tap("confirm");
    sim.tick(6);
    EXPECT_NE(hash_of(sim.scene<Stall>().talk), before);
    sim.input().tap("back");
    sim.tick();
    EXPECT_EQ(hash_of(sim.scene<Stall>().talk), before);
}

TEST(DialogueRunner, RefusesAStateThatContradictsItself) {
    using enum detail::DialogueState::Phase;
    EXPECT_TRUE((detail::DialogueState{.phase = chosen, .lines = {{}, {}}, .chosen = 1}.well_formed()));
    EXPECT_FALSE((detail::DialogueState{.phase = chosen, .lines = {{}}, .chosen = 1}.well_formed()));
    EXPECT_FALSE(detail::DialogueState{.phase = line}.well_formed());
    EXPECT_FALSE(detail::DialogueState{.phase = command}.well_formed());
    EXPECT_FALSE((detail::DialogueState{.phase = starting, .detours = {{}}}.well_formed()));
}

TEST(EditedStory, ASaveFindsItsLineAmongNewOnesAndKeepsItsValues) {
    const std::string roll = "b {dice(1000000)}";
    const std::string rolled = shown(stall(node("a\n" + roll + "\nc"), 1));
    EXPECT_EQ(resumed(node("a\n" + roll + "\nc"), 1,
                      node("x", "Earlier") + node("new\n<<if true>>\n" + roll + "\n<<endif>>\nend")),
              rolled + "|end");
    EXPECT_EQ(resumed(node("a\nb\nc"), 1, node("a #line:1\nb #line:2\nc #line:3")), "b|c");
    EXPECT_EQ(resumed(node("a\nb\nc"), 1, node("a\nb\nc", "Renamed")), "b|c");
}

TEST(EditedStory, ARewordedLineIsKnownByItsTagOrItsNeighbours) {
    EXPECT_EQ(resumed(node("a\nb #line:b\nc"), 1, node("a") + node("moved {1 + 1} #line:b\nd", "Other")), "moved 2|d");
    EXPECT_EQ(resumed(node("a\nteh b\nc"), 1, node("new\na\nthe b\nc")), "the b|c");
}

TEST(EditedStory, ALineThatIsGoneIsSaidToBe) {
    EXPECT_EQ(resumed(node("a\nb\nc"), 1, node("a\nc")), "gone");
    EXPECT_EQ(resumed(node("a\nb #line:b\nc"), 1, node("a\nother #line:other\nc")), "gone");
    EXPECT_EQ(resumed(node("a\nb\nc"), 1, node("b", "Other")), "gone");
    EXPECT_EQ(resumed(node("<<detour In>>\nz") + node("a", "In"), 0, node("z") + node("a", "In")), "gone");
}

TEST(EditedStory, ALineIsNotMistakenForAnotherWithTheSameWords) {
    const std::string before = node("a\nYes\nb\nYes\nc");
    EXPECT_EQ(resumed(before, 3, node("Yes\na\nYes\nb\nYes\nc")), "Yes|c");
    EXPECT_EQ(resumed(before, 3, node("b\nYes\nc")), "Yes|c");
    EXPECT_EQ(resumed(before, 3, node("a\nYes\nb\nc")), "gone");
    EXPECT_EQ(resumed(node("-> A\n  Yes\n  <<stop>>"), 1, node("-> B\n  Yes\n  wrong\n-> A\n  Yes\n  <<stop>>")),
              "Yes");
}

TEST(EditedStory, OptionsAreOfferedAsTheyNowAreAndDetoursStillReturn) {
    const std::string inner = node("q\n-> A\n-> B", "In");
    EXPECT_EQ(resumed(node("<<detour In>>\nz") + inner, 1,
                      node("new\n<<detour In>>\nlast") + node("q\n-> First\n  one\n-> A\n-> B", "In"), {0}),
              ">First|>A|>B|one|last");
}

TEST(EditedStory, ASetOfOptionsIsKnownByAnyOfThem) {
    for (const bool tagged : {true, false}) {
        // The lines round it change too, so that they cannot vouch for it.
        const auto set = [&](std::string_view letters) {
            std::string text = format_text("Which of {}?\n", letters);
            for (const char letter : letters)
                text += format_text("-> {0} {1}\n", letter, tagged ? format_text("#line:{}", letter) : "");
            return node(text + std::string(letters));
        };
        EXPECT_EQ(resumed(set("AB"), 1, set("NAB")), ">N|>A|>B");
        EXPECT_EQ(resumed(set("AB"), 1, set("BA")), ">B|>A");
        EXPECT_EQ(resumed(set("ABC"), 1, set("BC")), ">B|>C");
        EXPECT_EQ(resumed(set("AB"), 1, set("XY")), "gone");
    }
    EXPECT_EQ(resumed(node("-> A #line:a\n-> B\n-> C"), 0, node("-> A #line:a\n\n-> B\n-> C")), ">B|>C");
    EXPECT_EQ(resumed(node("-> A\n-> B #line:b"), 0, node("x") + node("-> N\n-> Bee #line:b", "Other")), ">N|>Bee");
}

TEST(EditedStory, ASetOfOptionsIsNotMistakenForAnotherThatSharesSome) {
    const std::string other = "Sell?\n-> Sell\n-> Leave";
    EXPECT_EQ(resumed(node("Buy?\n-> Buy\n-> Leave\n" + other), 1, node(other)), "gone");
    EXPECT_EQ(resumed(node("Q\n-> Yes #line:a\nZ"), 1, node("Q\n-> Yes #line:b\nZ")), "gone");
    const std::string second = "Two?\n-> Yes\n-> No";
    EXPECT_EQ(resumed(node("One?\n-> Yes\n-> No\n" + second), 1, node("One?\n-> No\n-> Yes\n" + second)), ">No|>Yes");
}

TEST(EditedStory, ASaveDoesNotCrossToTheSameWordsInAnotherBranch) {
    const auto text = [](std::string_view rich, std::string_view poor, std::string_view test = "true") {
        return node(format_text("<<if {}>>\n{}\nWin\n<<else>>\n{}\nLose\n<<endif>>", test, rich, poor));
    };
    EXPECT_EQ(resumed(text("Thanks. #line:rich", ""), 0, text("", "Thanks. #line:poor")), "gone");
    EXPECT_EQ(resumed(text("Thanks. #line:rich", ""), 0, text("", "Thanks.")), "gone");
    EXPECT_EQ(resumed(text("Thanks.", ""), 0, text("", "Thanks.")), "gone");
    EXPECT_EQ(resumed(text("<<wait 9>>", ""), 0, text("", "<<wait 9>>")), "gone");
    EXPECT_EQ(resumed(text("-> Go\n", ""), 0, text("", "-> Go\n")), "gone");
    EXPECT_EQ(resumed(node("a\nb #line:b\nc"), 1, node("a\nb #line:other\nc")), "gone");
    // The same tag is the same line, and a clause may get another condition.
    EXPECT_EQ(resumed(text("Thanks. #line:rich", ""), 0, text("", "Thanks. #line:rich")), "Thanks.|Lose");
    EXPECT_EQ(resumed(text("Thanks.", ""), 0, text("Thanks.", "", "1 < 2")), "Thanks.|Win");
    EXPECT_EQ(resumed(text("Thanks. #line:rich", ""), 0, text("Thanks.", "")), "Thanks.|Win");
}

TEST(EditedStory, AKeptLineWhoseValuesNoLongerFitHasNoText) {
    const DialogueLine kept = *stall(node("Pay {3} now. #line:q")).scene<Stall>().talk.line();
    const auto in = [&](const std::string& line) { return kept.localized(test::story(node(line + " #line:q"))).text; };
    EXPECT_EQ(in("Give me {3}."), "Give me 3.");
    EXPECT_EQ(in("Pay {3} or {4}."), "");
    EXPECT_EQ(in("Pay up."), "");
}

TEST(EditedStory, TheQuestionOfTheOptionsIsTheLastLineAsItNowIs) {
    const auto question = [](const std::string& before, int confirms, const std::string& after) {
        Sim<Stall> sim({.assets = test::story(node(after))});
        EXPECT_TRUE(sim.load(stall(node(before), confirms).save()));
        sim.tick();
        const DialogueLine* line = sim.scene<Stall>().talk.question();
        return line != nullptr ? line->localized(sim.assets()).text : "none";
    };
    const std::string options = "\n-> A #line:a\n-> B #line:b";
    EXPECT_EQ(question("Pay up. #line:q" + options, 1, "Pay {1 + 2} now. #line:q" + options), "Pay 3 now.");
    EXPECT_EQ(question("Pay up." + options, 1, "Pay up now." + options), "Pay up now.");
    EXPECT_EQ(question("Pay up. #line:q" + options, 1, "Other #line:o" + options), "none");
    const std::string text = "Roll {dice(1000000)}\n<<walk 1>>\n-> A\n  -> Sure?";
    EXPECT_EQ(question(text, 1, "New\n" + text), shown(stall(node(text))));
    EXPECT_EQ(question(text, 0, text), "none");
    EXPECT_EQ(question(text, 2, text), "none");
}

// What a second story says to a player who has played the first through.
std::string said_after(const std::string& before, const std::string& after) {
    DialogueRunner talk;
    talk.saliency = Saliency::first;
    talk.start("Start");
    test::played(talk, test::story(before));
    talk.start("Start");
    return test::played(talk, test::story(after));
}

TEST(EditedStory, AOnceBlockOrAGroupsNodeThatHasRunIsKnownByWhateverIsLeftOfIt) {
    const std::pair<std::string, std::string> edits[] = {
        {"Gift #line:gift\n<<pay 1>>", "Hi #line:hi\nGift #line:gift\n<<pay 1>>"},
        {"Gift\n<<pay 1>>", "Hi\nGift\n<<pay 1>>"},
        {"Gift\n<<pay 1>>", "Present\n<<pay 1>>"},
        {"Gift\n<<pay 1>>", "Hi #line:hi\nGift #line:gift"},
        {"<<pay 1>>", "Hi\n<<pay 1>>"},
        {"a #line:a\nb #line:b\nc #line:c\nd #line:d\ne #line:e", "<<if true>>\nEe #line:e\n<<endif>>"},
        {"Gift #line:gift", "Gift"},
    };
    const auto block = [](const std::string& body) { return node("<<once>>\n" + body + "\n<<endonce>>"); };
    const auto member = [](const std::string& body) { return node(body, "Start", "when: once\n"); };
    for (const auto& [before, after] : edits) {
        EXPECT_EQ(said_after(block(before), block(after)), "") << after;
        EXPECT_EQ(said_after(member(before), member(after)), "") << after;
    }
    EXPECT_EQ(said_after(block("Gift #line:gift\n<<pay 1>>"), block("Gift #line:new\n<<pay 1>>")), "Gift|!pay 1");
    EXPECT_EQ(said_after(block("Hm.\nOld"), block("Hm.\nNew\n<<endonce>>\n<<once>>\nHm.\nOld")), "Hm.|New");
    EXPECT_EQ(said_after(block("Old"), block("New\n<<once>>\nOld\n<<endonce>>")), "New");
}

TEST(EditedStory, ANewOnceDoesNotInheritTheCountOfAnotherWithItsWords) {
    const std::string old = "Halt <<once>> #line:a";
    EXPECT_EQ(said_after(node(old), node("Halt <<once>> #line:new\nthen\n" + old)), "Halt|then");
    EXPECT_EQ(said_after(node(old), node("Halt <<once>>\nthen\n" + old)), "Halt|then");
    EXPECT_EQ(said_after(node(old), node("Halt <<once>> #line:new")), "Halt");
    EXPECT_EQ(said_after(node("Halt <<once>>"), node("Halt <<once>> #line:new\nthen\nHalt <<once>>")), "Halt|then");
    EXPECT_EQ(said_after(node("Halt <<once>>\nHalt <<once>>"), node(old + "\nHalt <<once>> #line:b")), "");
}

TEST(EditedStory, MemoryOutlastsNewCasesNewTagsAndNewTypes) {
    const auto text = [](std::string_view cases, std::string_view tag, std::string_view value) {
        return node(
            format_text("<<enum E>>{}<<endenum>><<declare $v = {}>>\nhi <<once>> {}\n{{$e == .B}} {{$v}}\n<<set $e = "
                        ".B>><<set $v = $v + $v>>\n-> again\n<<jump Start>>",
                        cases, value, tag));
    };
    EXPECT_EQ(resumed(text("<<case A>><<case B>>", "", "1"), 2,
                      text("<<case A>><<case New>><<case B>>", "#line:hi", "\"s\""), {0}),
              ">again|True s|>again");
}

}  // namespace
