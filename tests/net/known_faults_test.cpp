// Faults that other libraries have shipped.
#include "net/matches.hpp"

namespace match_test {
namespace {

TEST(KnownFault, ACorrectionThatComesWhileThePredictionWindowIsFullIsNotLost) {
    Party party(game(400), 1);
    party.gather(3, line_for(40_ms));
    for (Machine& machine : party.machines()) machine.has_bot = false;
    party.run(2_s);
    // The third player's silence fills the window, and the second's press is held back until it has.
    bool held_back = true;
    party[2].line.cut = true;
    party[1].line.filter = [&](SeatId to, Bytes& /*datagram*/) { return !held_back || to != party[0].seat_id; };
    party[1].input().tap("confirm");
    const std::uint64_t stalls = party[0].match().stats().stalls;
    ASSERT_TRUE(party.run_until([&] { return party[0].match().stats().stalls > stalls; }, 1_s));
    const std::uint64_t stalled_at = party[0].game.ticks();
    EXPECT_EQ(party[0].game.find<Tug>()->presses[1], 0);
    held_back = false;
    ASSERT_TRUE(party.run_until([&] { return party[0].game.find<Tug>()->presses[1] == 1; }, 200_ms));
    EXPECT_EQ(party[0].game.ticks(), stalled_at);
    party[2].line.cut = false;
    expect_one_ending(party, {0, 1, 2}, 400);
    EXPECT_EQ(tug_at(party[2]).presses[1], 1);
}

TEST(KnownFault, AWrongGuessThatHasYetToBeRunAgainIsNoDesync) {
    Party party(game(900), 1);
    party.gather(2, line_for(200_ms, 80_ms, 0.1f));
    // At a low frame rate a wrong guess, its correction and the host's hash of that tick all come in one frame.
    party[1].frame_time = 110_ms;
    expect_one_ending(party, {0, 1}, 900);
    EXPECT_GT(party[1].stats.rollbacks, 100U);
}

TEST(KnownFault, AllRollBackToALeaversLastInputEvenIfOneHeardMoreOfIt) {
    for (const int deaf : {0, 1}) {
        Party party(game(400), 1);
        party.gather(3, line_for(100_ms));
        party[2].has_bot = false;
        party.run(2_s);
        party[2].line.filter = [&](SeatId to, Bytes& /*datagram*/) { return to != party[deaf].seat_id; };
        party[2].input().tap("confirm");
        party.run(120_ms);
        party[2].vanish();
        ASSERT_TRUE(party.run_until([&] { return party[1 - deaf].game.find<Tug>()->presses[2] == 1; }, 200_ms));
        expect_one_ending(party, {0, 1}, 400);
        EXPECT_EQ(tug_at(party[1]).presses[2], deaf == 0 ? 0 : 1) << "what the host has heard counts";
    }
}

TEST(KnownFault, ASpectatorWhoLagsOrLeavesCostsThePlayersNothing) {
    Party party(game(1500), 1);
    party.gather(2, line_for(150_ms));
    party.run(2_s);
    for (int i = 0; i < 3; ++i) party.add(line_for(1200_ms, 300_ms, 0.3f)).watch();
    party.run(10_s);
    for (const int spectator : {2, 3, 4}) EXPECT_GT(party[spectator].game.ticks(), 0U);
    party[2].vanish();
    party[3].hidden = true;
    party.run(6_s);
    party[3].hidden = false;
    party[3].line = party[4].line = line_for(100_ms);
    expect_one_ending(party, {0, 1, 3, 4}, 1500);
    for (const int player : {0, 1}) {
        EXPECT_EQ(party[player].stats.stalls, 0U);
        EXPECT_EQ(party[player].stats.longest_delay, 3);
    }
    EXPECT_THAT(tug_at(party[0]).news, ElementsAre("0 joined", "1 joined"));
}

TEST(KnownFault, AHiddenSeatCatchesUpHoweverLongItWasGone) {
    for (const Duration gone : {600_ms, 20_s, 70_s}) {
        Party party(game(), 1);
        party.gather(2, line_for(150_ms, 30_ms, 0.05f));
        party.run(2_s);
        party[1].hidden = true;
        party.run(gone);
        party[1].hidden = false;
        party.run(2500_ms);
        EXPECT_NEAR(ticks_between(party[0].game.ticks(), party[1].game.ticks()), 0, 3) << gone.seconds();
        EXPECT_EQ(roster_at(party[0]).players[1], PlayerPresence::here) << gone.seconds();
        EXPECT_EQ(party[1].skips, gone > 60_s ? 2 : 1) << "it runs what it has missed, unless the host has forgotten";
        EXPECT_EQ(party[1].match().stats().desyncs, 0U);
    }
}

TEST(KnownFault, ASecondMatchOwesNothingToTheFirst) {
    Party party(game(), 1);
    party.gather(3, line_for(150_ms, 30_ms, 0.05f));
    for (int host = 0; host < 3; ++host) {
        party.run(5_s);
        for (Machine& machine : party.machines()) {
            EXPECT_EQ(roster_at(machine).count(), 3);
            machine.goes_home = true;
            machine.leave();
        }
        party.run(3_s);
        for (Machine& machine : party.machines()) {
            EXPECT_GT(machine.stats.rollbacks, 0U);
            EXPECT_EQ(machine.stats.desyncs, 0U);
            ASSERT_FALSE(machine.game.roster().online());
        }
        party[(host + 1) % 3].host();
        party.run(500_ms);
        party[host].join();
        party[(host + 2) % 3].join();
    }
}

}  // namespace
}  // namespace match_test
