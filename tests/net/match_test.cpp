// A match keeps one world, and keeps time.
#include <rondo/replay/format/recording_format.hpp>

#include "net/matches.hpp"

namespace match_test {
namespace {

TEST(Match, EndsOnTheHashOfAPlainReplayWhateverTheNetworkAndThePlayersDo) {
    for (std::uint64_t seed = 0; seed < 16; ++seed) EXPECT_EQ(trial(seed), "") << "seed " << seed;
}

TEST(Match, FourAt150MillisecondsWithJitterAndLossMeetTheTargets) {
    constexpr int ticks = 3600;
    Party party(game(ticks), 1);
    party.gather(4, line_for(150_ms, 30_ms, 0.05f));
    expect_one_ending(party, {0, 1, 2, 3}, ticks);
    for (Machine& machine : party.machines()) {
        EXPECT_GT(machine.stats.rollbacks, 1000U);
        EXPECT_EQ(machine.ticks_with_away, 0);
        EXPECT_LE(machine.stats.stalls, ticks / 100U);
        EXPECT_LE(machine.stats.longest_delay, 3);
        EXPECT_LE(machine.stats.deepest_rollback, 12);
    }
    const TransportTraffic& guests = party[3].traffic;  // the others' include their wait for it
    EXPECT_LE(std::max(guests.sent, guests.received), 12'000U * ticks / 60);
}

TEST(Match, CountsAsStalledEachTickThatAPlayerSeesStandStill) {
    Party party(game(), 1, false);
    party.gather(2, line_for(50_ms));
    party.run(3_s);
    party[0].line.cut = true;
    std::array<int, 2> still{};
    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 20) party[0].line.cut = false;
        const std::array before{party[0].game.ticks(), party[1].game.ticks()};
        party.run(party[0].frame_time);
        for (const int seat : {0, 1}) still[seat] += party[seat].game.ticks() == before[seat] ? 1 : 0;
    }
    for (const int seat : {0, 1}) {
        EXPECT_GE(still[seat], 6) << "the outage is of 20 ticks, and the window of 12";
        EXPECT_NEAR(static_cast<int>(party[seat].match().stats().stalls), still[seat], 2) << seat;
    }
}

TEST(Match, InputDelayFollowsTheConnection) {
    Party party(game(), 1);
    party.gather(2, line_for(4_ms));
    party.run(4_s);
    EXPECT_EQ(party[1].match().delay(), 1);
    party[1].line = line_for(300_ms);
    party.run(4_s);
    EXPECT_EQ(party[1].match().delay(), 3);
    EXPECT_NEAR(party[1].game.match().pings[1], 152 + 17, 20);  // each seat looks once a frame
    party[1].line = line_for(4_ms);
    party.run(4_s);
    EXPECT_EQ(party[1].match().delay(), 1);
}

TEST(Match, ClocksThatDriftAreSteeredSoThatNoSeatIsAhead) {
    Party party(game(), 1);
    party.gather(3, line_for(150_ms, 20_ms));
    party[1].clock_rate = 1.02;
    party[2].clock_rate = 0.98;
    party.run(5_s);
    for (int second = 0; second < 30; ++second) {
        party.run(1_s);
        for (const int guest : {1, 2})
            EXPECT_NEAR(ticks_between(party[0].game.ticks(), party[guest].game.ticks()), 0, 2);
    }
}

TEST(Match, NoSeatBearsMoreOfTheRollbacksThoughItsClockIsFast) {
    Party party(game(), 1);
    party.gather(2, line_for(150_ms));
    party[1].clock_rate = 1.02;
    party.run(5_s);
    const std::uint64_t before = test::updates_run();
    const std::uint64_t guests_before = party[1].updates;
    party.run(30_s);
    const auto share =
        static_cast<double>(party[1].updates - guests_before) / static_cast<double>(test::updates_run() - before);
    EXPECT_NEAR(share, 0.5, 0.08);
}

TEST(Match, AGameTooHeavyToRollBackTakesDelayAndKeepsItsPace) {
    Party party(game(), 1);
    party.gather(3, line_for(150_ms, 20_ms, 0.02f));
    for (Machine& machine : party.machines()) machine.tick_cost = 9_ms;
    party.run(20_s);
    const detail::MatchStats before = party[1].match().stats();
    const std::uint64_t tick = party[1].game.ticks();
    party.run(20_s);
    EXPECT_NEAR(ticks_between(tick, party[1].game.ticks()), 1200, 10);
    EXPECT_EQ(party[1].match().stats().rollbacks, before.rollbacks);
    EXPECT_LE(party[1].match().stats().stalls - before.stalls, 36U);
    EXPECT_THAT(party[1].match().delay(), testing::AllOf(testing::Gt(8), testing::Le(20)));
}

TEST(Match, OneSlowMachineCostsTheOthersNoDelay) {
    Party party(game(), 1);
    party.gather(3, line_for(150_ms));
    party[2].tick_cost = 9_ms;
    party.run(30_s);
    EXPECT_GT(party[2].match().delay(), 8);
    EXPECT_EQ(party[1].match().delay(), 3);
    EXPECT_EQ(roster_at(party[0]).players[2], PlayerPresence::here);
}

TEST(Match, ADesyncNamesItsTickAndFieldAtBothSeatsLeavesTwoSavesAndHeals) {
    Party party(game(600), 1);
    party.gather(3, line_for(150_ms, 30_ms, 0.05f));
    party.run(4_s);
    const std::string when = format_text("desync at tick {}: ", party[1].confirmed().ticks() + 1);
    const_cast<Tug&>(tug_at(party[1])).held[7] = 1234;
    testing::internal::CaptureStderr();
    ASSERT_TRUE(party.run_out(20_s));
    const std::string log = testing::internal::GetCapturedStderr();
    const std::string both = ".*" + when + ".*player 1 differ: Tug.held\\[7\\][^\n]*1234";
    EXPECT_THAT(log, testing::ContainsRegex(both + both));

    for (Machine& machine : party.machines()) EXPECT_EQ(machine.game.hash(), party.replay(party[0].confirmed()));
    EXPECT_EQ(party[2].stats.desyncs, 0U);
    for (const int index : {0, 1}) {
        EXPECT_EQ(party[index].stats.desyncs, 1U);
        std::vector<int> kept;
        for (const auto& [name, file] : party[index].saves) {
            Sim<Tug> sim;
            ASSERT_TRUE(sim.load(file)) << name;
            kept.push_back(sim.scene<Tug>().held[7]);
        }
        EXPECT_THAT(kept, ElementsAre(1234, 0));
    }
}

TEST(Match, IsAnOrdinaryRecordingAtEverySeat) {
    Party party(game(600), 1);
    party.gather(2, line_for(150_ms, 30_ms, 0.05f));
    party.run(3_s);
    party.add(party[0].line).join();
    party.add(party[0].line).watch();
    expect_one_ending(party, {0, 1, 2, 3}, 600);
    for (Machine& machine : party.machines()) {
        const detail::Recording& run = machine.recording();
        Sim<Tug> sim;
        EXPECT_EQ(test::error_of(sim.replay(write_recording(run.part(run.first_tick(), 600, machine.confirmed())))),
                  "(no error)");
        EXPECT_EQ(sim.hash(), party[0].game.hash());
    }
}

}  // namespace
}  // namespace match_test
