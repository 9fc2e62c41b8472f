#include <csignal>
#include <filesystem>

#include "replay/stranger_run.hpp"
#include "support/x_server.hpp"

namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Crash : public test::StrangerRun {
protected:
    // An ordinary run in a window, which nobody asked to record.
    [[nodiscard]] test::Outcome in_window(const std::string& fault) const {
        return test::run(
            {STRANGER, "--script", script, "--data-dir", awkward, "--size", "64x36", "--fault", fault, "--at", "12"});
    }
    [[nodiscard]] std::string recorded() const {
        return std::filesystem::directory_iterator(awkward + "/recordings")->path();
    }

    test::XServer server{{64, 36}};
    const std::string awkward = folder / "it's $HOME";
};

TEST_F(Crash, TheMessageIsACommandThatFailsInTheSameWay) {
    for (const std::string fault : {"assert", "crash", "overflow"}) {
        const test::Outcome live = in_window(fault);
        EXPECT_NE(live.status, 0);
        const std::string_view lead = "to play it again: ";
        ASSERT_THAT(live.err, HasSubstr(lead)) << fault;
        const std::string command =
            test::lines_of(live.err.substr(live.err.find(lead) + lead.size())).at(0) + " --headless";

        EXPECT_THAT(test::run({"sh", "-c", command}).out, StartsWith("tick=12 "));
        const test::Outcome again =
            test::run({"sh", "-c", rondo::format_text("{} --at 12 --fault {}", command, fault)});
        EXPECT_EQ(again.status, live.status) << fault;
        EXPECT_EQ(again.err.contains("the stranger has 1 shots"), fault == "assert");
    }
}

TEST_F(Crash, AKilledGameLeavesEveryTick) {
    EXPECT_EQ(in_window("kill").status, 128 + SIGKILL);
    EXPECT_THAT(play({"--replay", recorded()}),
                testing::FieldsAre(0, StartsWith("tick=12 "), HasSubstr("did not end")));
}

}  // namespace
