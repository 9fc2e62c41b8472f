// Seats that do what they should not.
#include <rondo/net/protocol/profiles.hpp>

#include "net/matches.hpp"

namespace match_test {
namespace {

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

}  // namespace
}  // namespace match_test
