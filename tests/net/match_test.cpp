#include <rondo/net/protocol/profiles.hpp>
#include <rondo/replay/format/recording_format.hpp>

#include "net/tug.hpp"
#include "support/print.hpp"
#include "support/world.hpp"

namespace match_test {
namespace {

using namespace rondo;
using namespace test::tug;
using detail::Datagram;
using test::line_for;
using test::Machine;
using test::Party;
using testing::ElementsAre;
using testing::HasSubstr;

int ticks_between(std::uint64_t from, std::uint64_t to) { return static_cast<int>(to - from); }
const Tug& tug_at(Machine& machine) { return *machine.confirmed().view().find<Tug>(); }
const MatchRoster& roster_at(Machine& machine) { return machine.confirmed().state().seat.roster; }

// All who are named end on the last tick, with the hash of a plain replay.
void expect_one_ending(Party& party, std::initializer_list<int> stayers, test::TickNumber last) {
    ASSERT_TRUE(party.run_out(1_s * (static_cast<double>(last) / 30 + 10)));
    const auto replayed = party.replay(party[*stayers.begin()].confirmed());
    for (const int index : stayers) {
        EXPECT_EQ(party[index].game.ticks(), last) << index << ": " << party[index].online().ending().trouble;
        EXPECT_EQ(party[index].game.hash(), replayed) << index;
        EXPECT_EQ(party[index].stats.desyncs, 0U) << index;
    }
}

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

TEST(Match, AGuestCanSendOnlyTheirOwnInput) {
    Party party(game(400), 1);
    party.gather(3, line_for(50_ms));
    for (Machine& machine : party.machines()) machine.has_bot = false;
    // It adds a frame for every player there can be, and rules as a host would.
    party[2].line.filter = [](SeatId /*to*/, Bytes& bytes) {
        Datagram datagram = *Datagram::read(bytes);
        if (!datagram.run) return true;
        for (detail::Controls& controls : datagram.run->ticks)
            controls.resize(max_players, {.down = ~0U, .pressed = ~0U});
        datagram.run->ruled = ~0U;
        datagram.verdict = {1e6, 0, 1};
        datagram.last = true;
        bytes = datagram.write();
        return true;
    };
    party.run(2_s);
    party[2].input().reply(replies::PlayerLeft{1});
    party[1].input().player(0).tap("confirm");
    expect_one_ending(party, {0, 1}, 400);
    EXPECT_THAT(tug_at(party[0]).presses, testing::Each(0));
    EXPECT_THAT(tug_at(party[0]).news, ElementsAre("0 joined", "1 joined", "2 joined"));
}

TEST(Match, AGuestThatSendsOnlyToTheHostDoesNotStopTheOthers) {
    Party party(game(), 1);
    party.gather(3, line_for(100_ms));
    party[2].line.filter = [&](SeatId to, Bytes& /*datagram*/) { return to == party[0].seat_id; };
    party.run(4_s);
    const std::uint64_t stalls = party[1].match().stats().stalls;
    party.run(20_s);
    EXPECT_LE(party[1].match().stats().stalls - stalls, 36U);
    EXPECT_EQ(party[1].match().stats().desyncs, 0U);
}

// Says these things to the host, through a link with no game behind it.
void speak(Transport& link, std::initializer_list<detail::MatchMessage> messages, int repeats_of_last = 0) {
    detail::Channel channel;
    for (const detail::MatchMessage& message : messages) channel.send(write_match_message(message));
    for (int i = 0; i < repeats_of_last; ++i) channel.send(write_match_message(*std::prev(messages.end())));
    for (detail::Channel::Chunk& chunk : channel.take_due({}, {}, 48))
        link.send(1, Datagram{.epoch = 1, .chunk = std::move(chunk)}.write());
    link.flush();
}

bool is_put_out(Transport& link) {
    while (const auto event = link.poll()) {
        if (event->kind == TransportEvent::Kind::closed) return true;
    }
    return false;
}

TEST(Match, ASeatThatTakesAllNumbersAndNeverPlaysIsPutOut) {
    Party party(game(), 1);
    party.gather(1, {});
    party.run(100_ms);
    test::Line line;
    const std::unique_ptr<Transport> idler = party.connect(line);
    speak(*idler,
          {detail::GameVersion(), detail::messages::Hello{7, -1, *write_profiles(detail::SharedState(), 7, {})}});
    party.run(25_s);
    EXPECT_FALSE(is_put_out(*idler));
    party.run(6_s);
    EXPECT_TRUE(is_put_out(*idler));
}

TEST(Match, ASpectatorThatSendsThousandsOfMessagesIsPutOut) {
    Party party(game(), 1);
    party.gather(1, {});
    party.run(100_ms);
    test::Line line;
    for (const int count : {100, 2500}) {
        const std::unique_ptr<Transport> talker = party.connect(line);
        speak(*talker, {detail::GameVersion(), detail::messages::Hello(), detail::messages::Groups()}, count);
        party.run(100_ms);
        EXPECT_EQ(is_put_out(*talker), count > 100);
    }
}

TEST(Match, ItOutlivesItsHostThoughASpectatorAndAStrangerAskForThatPlaceFirst) {
    Party party(game(600), 1);
    party.gather(3, line_for(50_ms));
    party.run(3_s);
    test::Line line;
    const std::array others{party.connect(line), party.connect(line)};
    speak(*others[0], {detail::GameVersion(), detail::messages::Hello()});
    party.run(200_ms);
    party[0].vanish();
    for (const std::unique_ptr<Transport>& other : others) other->claim_host();
    expect_one_ending(party, {1, 2}, 600);
}

TEST(Match, NobodyFollowsAHostThatWasNeverLetInEvenIfTheLinkDoes) {
    Party party(game(), 1);
    party.grant_any_claim();
    party.gather(3, line_for(50_ms));
    party.run(3_s);
    test::Line line;
    const std::unique_ptr<Transport> stranger = party.connect(line);
    party[0].vanish();
    stranger->claim_host();
    party.run(500_ms);
    for (const int guest : {1, 2})
        EXPECT_THAT(party[guest].online().ending().trouble, HasSubstr("made itself the host"));
}

TEST(Match, ItStaysLockedUnderANewHostButForThoseWhoWereIn) {
    Party party(game(), 1);
    party.gather(2, line_for(50_ms));
    party.run(500_ms);
    party.add().watch();
    party.run(1_s);
    party[0].ask(requests::LockMatch{});
    party.run(1_s);
    Machine& outsider = party.add();
    outsider.line.filter = [](SeatId to, Bytes& /*datagram*/) { return to != 1; };
    outsider.join();
    party.run(1_s);
    party[0].vanish();
    party.run(3_s);
    EXPECT_EQ(outsider.online().ending().trouble, "the host has locked the match");
    EXPECT_NEAR(ticks_between(party[2].game.ticks(), party[1].game.ticks()), 0, 30);
}

TEST(Match, AHostThatIsCutOffPlaysNoGameOfItsOwn) {
    Party party(game(), 1);
    party.gather(2, line_for(50_ms));
    party.run(2_s);
    party[0].line.cut = true;
    const std::uint64_t tick = party[0].confirmed().ticks();
    party.run(10_s);
    EXPECT_LE(ticks_between(tick, party[0].confirmed().ticks()), 10);
    party[0].line.cut = false;
    party.run(2_s);
    EXPECT_EQ(roster_at(party[0]), (MatchRoster{{PlayerPresence::here, PlayerPresence::here}, 1}));
}

TEST(Match, AJoinerWaitsForAHostWhoseTabIsHiddenAndAPlayerCanLeaveOneThatHasStopped) {
    Party party(game(), 1, false);
    party.gather(1, {});
    party.run(1_s);
    party[0].hidden = true;
    party.add().join();
    party.run(40_s);
    party[0].hidden = false;
    ASSERT_TRUE(party.run_until([&] { return party[1].plays(); }, 2_s));
    party[0].hidden = true;
    party.run(6_s);
    party[1].input().tap("back");
    party.run(100_ms);
    EXPECT_TRUE(party[1].over());
}

TEST(Match, AGuestThatFloodsTheHostIsRemoved) {
    Party party(game(900), 1);
    party.gather(3, line_for(50_ms));
    party.run(2_s);
    struct Essay {
        std::string text;
    };
    for (int i = 0; i < 200 && !party[2].over(); ++i) {
        party[2].input().reply(Essay{std::string(20'000, 'x')});
        party.run(20_ms);
    }
    expect_one_ending(party, {0, 1}, 900);
    EXPECT_EQ(party[2].online().ending().trouble, "the host has removed you");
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

// Faults that other libraries have shipped.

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
