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
