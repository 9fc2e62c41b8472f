#include "project/stand_in.hpp"

namespace {

using testing::HasSubstr;

class LinkedWindows : public test::StandIn {
protected:
    void write_script(std::string_view script) const {
        folder.write("mon jeu/game.cpp", std::string("#!/bin/sh\n").append(script));
    }
};

TEST_F(LinkedWindows, TheFirstHostsAndTheOthersJoinWithTheLagAndDataOfTheirOwn) {
    write_script(R"sh(
        printf invi; sleep 0.1; echo te=abc@127.0.0.1:9; echo "$*" >> calls
        for _ in $(seq 500); do [ "$(wc -l < calls)" = 3 ] && break; sleep 0.02; done)sh");
    const test::Outcome outcome =
        rondo({"run", project, "--players", "3", "--", "--lag", "150", "--record=a.replay", "--bot", "--seed", "4"});
    EXPECT_EQ(outcome.status, 0) << outcome;
    const auto guest = [](const std::string& number) {
        return testing::MatchesRegex("--lag 150 --bot --join abc@127.0.0.1:9 --data-dir .*/players/game/" + number);
    };
    EXPECT_THAT(test::lines_of(test::content_of(folder / "calls")),
                testing::UnorderedElementsAre("--record=a.replay --bot --seed 4 --host 127.0.0.1:0 --players 3",
                                              guest("2"), guest("3")));
}

TEST_F(LinkedWindows, AHostThatFailsEndsItWithThatStatus) {
    write_script("echo \"$*\" >> calls; exit 2\n");
    EXPECT_EQ(rondo({"run", project, "--players", "2", "--", "--host", "nowhere"}).status, 2);
    EXPECT_EQ(test::content_of(folder / "calls"), "--host nowhere --players 2\n");
    EXPECT_THAT(rondo({"run", project, "--players", "9"}).err, HasSubstr("--players"));
}

}  // namespace
