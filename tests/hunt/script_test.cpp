#include <rondo/hunt/findings/edits.hpp>

#include "support/print.hpp"
#include "support/shell.hpp"

namespace scripts {
namespace {

using namespace rondo;
using namespace detail::hunt;
using detail::InputScript;
using testing::HasSubstr;

Expected<InputScript> parsed(std::string_view text) {
    return InputScript::parse(bytes_of(text), "a.txt", detail::ActionMap());
}

Run run_of(std::string_view text) {
    Run run{.lines = parsed(text).value().lines()};
    run.last_tick = run.lines.back().tick;
    return run;
}

std::string text_after(const std::optional<Run>& run) { return run ? script_text(*run) : "(nothing)"; }

TEST(ScriptLines, EachVerbIsWrittenAsItIsRead) {
    const std::string text =
        "0 seed 18446744073709551615\n1 press fire\n2 release fire\n3 player 7 tap back\n4 axis move -0.1 1\n5 pointer "
        "1 2\n"
        "6 click 3.5 4\n7 pointer_down 5 6\n8 pointer_up 7 8\n9 wheel 0 -1\n10 window 390 844\n11 player 1 type a # b\n"
        "12 erase\n13 key left_shift\n14 device touch\n15 unfocus\n16 reload\n17 wait\n";
    std::string written;
    for (const detail::hunt::Run run = run_of(text); const detail::ScriptLine& line : run.lines)
        written += line.to_text() + '\n';
    EXPECT_EQ(written, text);
}

TEST(ScriptLines, ThePointerCanBeHeldAndTextErased) {
    const detail::ActionMap map;
    detail::InputLatch latch;
    InputScript script = parsed("1 pointer_down 5 6\n2 erase\n2 key f1\n3 pointer_up 7 8").value();
    const auto frame = [&](std::uint64_t tick) {
        script.play(tick, {latch, map});
        return latch.take();
    };
    EXPECT_TRUE(frame(1).player(0).pointer.pressed);
    const detail::InputFrame second = frame(2);
    EXPECT_TRUE(second.player(0).pointer.down);
    EXPECT_EQ(second.player(0).text.typed, "\b");
    EXPECT_EQ(second.control, InputControl(Keyboard::f1));
    const PointerInput last = frame(3).player(0).pointer;
    EXPECT_TRUE(last.released && last.pos == (Vec2{7, 8}));
}

TEST(ScriptLines, AWrongOperandIsAnError) {
    EXPECT_THAT(test::error_of(parsed("1 window 0 5")), HasSubstr("at least one pixel"));
    EXPECT_THAT(test::error_of(parsed("1 key nope")), HasSubstr("found 'nope' instead of a key"));
    EXPECT_THAT(test::error_of(parsed("5 seed 1")), HasSubstr("write '0 seed N'"));
}

TEST(ScriptLines, TheEngineReloadsAndResizesAsAScriptSays) {
    const test::TempDir folder;
    std::string stairs;
    for (int tick = 1; const char door : std::string_view("accbabcab"))
        stairs += format_text("{} tap {}\n", tick++, door);
    const auto play = [&](const std::string& rest) {
        return test::run({PLANTED, "--bug", "tower", "--headless", "--ticks", "20", "--script",
                          folder.write("a.txt", stairs + rest)});
    };
    EXPECT_THAT(play("12 reload\n14 window 360 720").err, HasSubstr("does not fit in a view of (640, 1280)"));
    EXPECT_EQ(play("12 reload").status, 0);
    EXPECT_EQ(play("14 window 360 720").status, 0);
}

TEST(ScriptLines, ASeedIsTheGamesUnlessAFlagGivesOne) {
    const test::TempDir folder;
    const auto hash = [&](const std::string& script, std::vector<std::string> flags) {
        flags.insert(flags.begin(), {PLANTED, "--bug", "sound", "--headless", "--ticks", "1", "--script",
                                     folder.write("a.txt", script)});
        return test::run(flags).out;
    };
    EXPECT_EQ(hash("0 seed 7", {}), hash("", {"--seed", "7"}));
    EXPECT_EQ(hash("0 seed 7", {"--seed", "0"}), hash("", {}));
    EXPECT_NE(hash("0 seed 7", {}), hash("", {}));
}

TEST(Edits, LinesThatDoNothingAreDropped) {
    detail::hunt::Run run = run_of(
        "1 release fire\n2 press fire\n3 press fire\n4 axis move 0 0\n5 axis move 1 0\n6 axis move 1 0\n7 tap fire");
    drop_idle_lines(run);
    EXPECT_EQ(script_text(run), "2 press fire\n5 axis move 1 0\n7 tap fire\n");
}

TEST(Edits, ACutMayTakeItsTimeAlongAndLeaveWhatItHeld) {
    const detail::hunt::Run run = run_of("10 axis move 0 1\n20 axis move 1 0\n30 tap fire");
    EXPECT_EQ(text_after(without_lines(run, 0, 2, Cut::lines_alone)), "30 tap fire\n");
    EXPECT_EQ(text_after(without_lines(run, 0, 2, Cut::with_time)), "10 tap fire\n");
    EXPECT_EQ(text_after(without_lines(run, 0, 2, Cut::but_holds)), "10 axis move 1 0\n10 tap fire\n");
    EXPECT_EQ(text_after(without_control(run, 0)), "30 tap fire\n");
    EXPECT_EQ(text_after(shifted(run, 1, -11)), "(nothing)");
}

TEST(Edits, TwoLinesOfOneControlBecomeOne) {
    EXPECT_EQ(text_after(merged(run_of("1 press fire\n2 tap back\n3 release fire"), 0, true)),
              "2 tap back\n3 tap fire\n");
    EXPECT_EQ(text_after(merged(run_of("1 type ab\n2 type c"), 0, false)), "1 type abc\n");
    EXPECT_EQ(text_after(plainer(run_of("1 type éé"), 0, 0)), "1 type é\n");
}

TEST(Edits, ALineThatIsMovedSoonerGetsATickOfItsOwn) {
    const detail::hunt::Run run = run_of("1 tap back\n2 tap back\n2 tap pause\n5 tap fire\n6 tap fire");
    EXPECT_EQ(text_after(moved_sooner(run, 3, 1)), "1 tap back\n2 tap fire\n3 tap back\n3 tap pause\n7 tap fire\n");
    EXPECT_EQ(text_after(moved_sooner(run, 3, 2)), "(nothing)");
    EXPECT_EQ(text_after(moved_sooner(run, 4, 1)), "(nothing)");
}

TEST(Edits, AScriptSaysItsSeedAndALongWait) {
    EXPECT_EQ(script_text({.start = {4}, .last_tick = 5000}), "0 seed 4\n5000 wait\n");
}

}  // namespace
}  // namespace scripts
