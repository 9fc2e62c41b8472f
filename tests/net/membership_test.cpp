// Who is in a match: joining, leaving, falling silent and changing hosts.
#include "net/matches.hpp"

namespace match_test {
namespace {

TEST(Match, ALateJoinerPlaysWithinTwoSecondsAndAllAreToldOnOneTick) {
    Party party(game(900), 1);
    party.gather(3, line_for(150_ms, 30_ms, 0.05f));
    party.run(5_s);
    Machine& late = party.add(party[0].line);
    late.join();
    EXPECT_TRUE(party.run_until([&] { return late.plays(); }, 2_s));
    party[1].leave();
    party.run(1_s);
    party[1].online().go_home(true);
    party[1].join();
    expect_one_ending(party, {0, 1, 2, 3}, 900);
    EXPECT_THAT(tug_at(late).news, ElementsAre("0 joined", "1 joined", "2 joined", "3 joined", "1 left", "1 joined"));
}

struct Porch {
    static constexpr bool local = true;
};

struct Doorman {
    std::vector<std::string> news;

    void load(Tick& t) const { t.push(Porch{}); }
    void update(Tick& t) {
        for (const auto& one : t.replies<replies::PlayerJoined>()) news.push_back(format_text("{} joined", one.player));
        for (const auto& one : t.replies<replies::PlayerLeft>()) news.push_back(format_text("{} left", one.player));
        for (const auto& one : t.replies<replies::HostChanged>()) news.push_back(format_text("{} hosts", one.player));
    }
};

TEST(SimRoster, TellsTheScenesOnceOfEachChangeUnderALocalSceneToo) {
    using enum PlayerPresence;
    Sim<Doorman, Porch> sim;
    for (const MatchRoster& roster :
         {MatchRoster{{here, here}}, MatchRoster{{here, away}}, MatchRoster{{none, here}, 1}}) {
        sim.set_roster(roster);
        sim.tick(3);
        EXPECT_EQ(sim.roster(), roster);
    }
    EXPECT_THAT(sim.scene<Doorman>().news, ElementsAre("0 joined", "1 joined", "0 left", "1 hosts"));
}

struct Aimer {
    CameraRig rig{.bounds = Rect{0, 0, 2000, 360}};
    Vec2 aim;
    bool aims = false;

    void update(Tick& t) {
        rig.follow(t, {10, 180});
        aim = rig.pointer(t);
        aims = rig.has_pointer(t);
    }
};

TEST(OwnView, APointerAimsAtWhatItsOwnSeatShows) {
    Sim<Aimer> sim;
    test::GivenInput given;
    given.frame.view = {0, 0, 640, 360};
    detail::PlayerFrame& player = given.frame.use_player(0);
    player.screen = detail::SeatScreen{.view = {-100, 0, 840, 360}};
    player.pointer.pos = {-90, 50};
    ASSERT_TRUE(detail::Runner(detail::SimulationParts::world(sim), given).tick());
    // The camera is against the left bound, so the view's left edge is the world's.
    EXPECT_EQ(sim.scene<Aimer>().aim, (Vec2{10, 50}));
    EXPECT_TRUE(sim.scene<Aimer>().aims);
}

TEST(Match, TheHostHoldsTheFirstTickUntilThereAreEnough) {
    Party party(game(), 1);
    party.add().host(3);
    party.run(100_ms);
    party.add().join();
    party.add().watch();
    party.run(5_s);
    for (Machine& machine : party.machines()) {
        EXPECT_EQ(machine.game.ticks(), 0U);
        EXPECT_EQ(machine.match().wait(), detail::Match::Wait::players);
    }
    party.add().join();
    ASSERT_TRUE(party.run_until([&] { return party[0].confirmed().ticks() > 0; }, 1_s));
    EXPECT_EQ(roster_at(party[0]).count(), 3);
}

TEST(Match, TakesEightPlayersAndNoNinth) {
    Party party(game(900), 1);
    party.gather(7, line_for(60_ms, 10_ms, 0.02f));
    party.run(1_s);
    party.add().join(2);
    party.run(1_s);
    party.add().join();
    party.run(1_s);
    party.add().join();
    expect_one_ending(party, {0, 1, 2, 3, 4, 5, 6, 8}, 900);
    EXPECT_EQ(roster_at(party[0]).count(), 8);
    for (const int refused : {7, 9}) EXPECT_EQ(party[refused].online().ending().trouble, "the match is full");
}

TEST(Match, ThroughARelayItSurvivesItsHostHoweverThatGoes) {
    for (const bool says_so : {true, false}) {
        Party party(game(600), 1);
        party.gather(3, line_for(150_ms, 30_ms, 0.05f));
        party.run(3_s);
        party.add(party[0].line).watch();
        party.run(2_s);
        says_so ? party[0].leave() : party[0].vanish();
        expect_one_ending(party, {1, 2, 3}, 600);
        EXPECT_THAT(tug_at(party[3]).news, testing::UnorderedElementsAre("0 joined", "1 joined", "2 joined", "0 left",
                                                                         testing::EndsWith("hosts")));
        EXPECT_EQ(party[1].skips + party[2].skips, 2) << "each has only joined";
    }
}

TEST(Match, ASilentHostIsReplacedAndComesBackAsAGuest) {
    Party party(game(900), 1);
    party.gather(3, line_for(100_ms));
    party.run(3_s);
    party[0].hidden = true;
    party.run(2_s);
    const std::uint64_t tick = party[1].confirmed().ticks();
    party.run(1_s);
    EXPECT_NEAR(ticks_between(tick, party[1].confirmed().ticks()), 60, 4);
    EXPECT_EQ(roster_at(party[1]).players[0], PlayerPresence::away);
    party[0].hidden = false;
    expect_one_ending(party, {0, 1, 2}, 900);
    EXPECT_NE(roster_at(party[0]).host, 0);
    EXPECT_EQ(roster_at(party[0]).players[0], PlayerPresence::here);
}

TEST(Match, PlayersHaveTheirHandsBackSoonUnderAHostThatHasSleptAndHasAnOldWorld) {
    Party party(game(), 1);
    party.gather(3, line_for(100_ms));
    for (Machine& machine : party.machines()) machine.has_bot = false;
    party.run(2_s);
    party[2].hidden = true;
    party.run(20_s);
    party[0].hidden = party[1].hidden = true;
    party.run(1_s);
    party[2].hidden = false;
    party.run(3_s);
    ASSERT_TRUE(party[2].match().hosting());
    party[0].hidden = party[1].hidden = false;
    party.run(2_s);
    for (const int player : {0, 1}) party[player].input().tap("confirm");
    party.run(500_ms);
    for (const int player : {0, 1}) {
        EXPECT_EQ(tug_at(party[2]).presses[player], 1);
        EXPECT_EQ(party[player].carried_out<Trophy>().size(), 1U);
    }
    party.run(25_s);
    EXPECT_EQ(party[2].match().stats().desyncs, 0U);
}

TEST(Match, WithNoRelayItEndsWithItsHostOnOneTick) {
    Party party(game(), 1, false);
    party.gather(3, line_for(150_ms, 30_ms, 0.2f));
    party.run(5_s);
    party[0].leave();
    expect_one_ending(party, {0, 1, 2}, party[0].confirmed().ticks());
    EXPECT_EQ(party[1].online().ending().trouble, "the host has ended the match");
    EXPECT_FALSE(party[1].online().ending().failed);
}

TEST(Match, RepliesReachTheWorldOnceAndInOrderEvenIfTheHostGoes) {
    Party party(game(600), 1);
    party.gather(3, line_for(150_ms, 30_ms, 0.2f));
    party[2].has_bot = false;
    party.run(3_s);
    std::vector<int> said;
    for (int serial = 0; serial < 40; ++serial) {
        party[2].input().reply(Word{said.emplace_back(serial)});
        if (serial == 20) party[0].vanish();
        party.run(50_ms);
    }
    expect_one_ending(party, {1, 2}, 600);
    EXPECT_EQ(tug_at(party[1]).words[party[2].player()], said);
}

TEST(Match, OnlyTheHostCanRemoveAPlayerOrLockIt) {
    Party party(game(), 1);
    party.gather(3, line_for(50_ms));
    party.run(1_s);
    party[1].ask(requests::RemovePlayer{2});
    party[1].ask(requests::LockMatch{});
    party.run(1_s);
    EXPECT_EQ(roster_at(party[1]), (MatchRoster{{PlayerPresence::here, PlayerPresence::here, PlayerPresence::here}}));

    party[0].ask(requests::RemovePlayer{2});
    party[0].ask(requests::LockMatch{});
    party.add().join();
    party.add().watch();
    party.run(1_s);
    EXPECT_EQ(roster_at(party[1]), (MatchRoster{{PlayerPresence::here, PlayerPresence::here}, 0, true}));
    EXPECT_EQ(party[2].online().ending().trouble, "the host has removed you");
    for (const int late : {3, 4}) EXPECT_EQ(party[late].online().ending().trouble, "the host has locked the match");

    party[0].ask(requests::LockMatch{false});
    party.add().join();
    party.run(1_s);
    EXPECT_EQ(roster_at(party[1]).count(), 3);
}

TEST(Match, ASeatThatFallsSilentSoonGetsNeutralInput) {
    Party party(game(), 1);
    party.gather(3, line_for(150_ms));
    party[2].has_bot = false;
    party.run(2_s);
    party[2].input().press("fire");
    party.run(1_s);
    party[2].hidden = true;
    party.run(1_s);
    const int held = tug_at(party[1]).held[2];
    const std::uint64_t tick = party[1].game.ticks();
    party.run(2_s);
    EXPECT_EQ(tug_at(party[1]).held[2], held);
    EXPECT_NEAR(ticks_between(tick, party[1].game.ticks()), 120, 8);
    EXPECT_LE(party[1].match().stats().stalls, 30U);
}

TEST(Match, ASeatThatLosesAFewDatagramsInARowIsAskedAgainAndNotSentAway) {
    Party party(game(), 1);
    party.gather(3, line_for(220_ms));
    party.run(3_s);
    party[2].line.filter = [](SeatId /*to*/, Bytes& /*datagram*/) { return false; };
    party.run(270_ms);
    party[2].line.filter = {};
    party.run(2_s);
    EXPECT_EQ(party[0].ticks_with_away, 0);
    EXPECT_GT(party[0].match().stats().stalls, 18U) << "which is as long as it would wait for a silent one";
}

TEST(Match, ASeatThatComesAndGoesCannotKeepStoppingTheRest) {
    Party party(game(), 1);
    party.gather(3, line_for(100_ms));
    party.run(2_s);
    const std::uint64_t tick = party[1].game.ticks();
    for (int i = 0; i < 120; ++i) {
        party[2].line.cut = i % 2 == 0;
        party.run(500_ms);
    }
    EXPECT_GE(party[1].game.ticks() - tick, 3500U);
    EXPECT_LE(party[1].match().stats().stalls, 100U);
}

TEST(Match, AnotherVersionIsRefusedBeforePlayWithWhatDiffers) {
    Party party(game(), 1);
    party.add({}, {"Tug", "0.2.0", 1, 2}).host();
    party.run(100_ms);
    party.add({}, {"Tug", "0.2.0", 1, 3}).join();
    party.add({}, {"Tug", "0.3.0", 5, 2}).join();
    party.add({}, {"Pong", "0.2.0", 1, 2}).watch();
    party.run(1_s);
    EXPECT_THAT(party[1].online().ending().trouble, HasSubstr("differs in its assets; "));
    EXPECT_THAT(party[2].online().ending().trouble,
                HasSubstr("its engine (Rondo 0.2.0 there, 0.3.0 here), and in its sources; "));
    EXPECT_EQ(party[3].online().ending().trouble, "that match is of Tug, and this is Pong");
    EXPECT_EQ(party[1].game.ticks(), 0U);
    EXPECT_THAT(tug_at(party[0]).news, ElementsAre("0 joined"));
}

}  // namespace
}  // namespace match_test
