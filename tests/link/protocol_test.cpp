#include <gmock/gmock.h>

#include "link/network.hpp"

namespace linked {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// With a host's own forwarder, and with a relay.
class EitherWay : public testing::TestWithParam<bool> {
protected:
    Network net{GetParam()};
    std::deque<Seat>& seats = net.seats;
};
INSTANTIATE_TEST_SUITE_P(Link, EitherWay, testing::Bool(),
                         [](const auto& one) { return one.param ? "direct" : "relay"; });

bool is_data(const Network::Flight& flight) { return type_of_packet(flight.packet) == Type::data; }

TEST_P(EitherWay, SeatsMeetOnABadNetworkAndNoDatagramComesTwice) {
    net.jitter = 60;
    net.mishaps = 0.15f;
    net.fill(4);
    for (int round = 0; round < 100; ++round, net.run(15)) {
        for (const Seat& from : seats) {
            for (const Seat& to : seats) from.say(to, format_text("{} {} {}", from.id, to.id, round));
        }
    }
    net.run(500);
    for (Seat& seat : seats) {
        EXPECT_EQ(seat.host, 1U);
        ASSERT_EQ(seat.peers.size(), 3U);
        for (const SeatId peer : seat.peers) {
            const std::vector<std::string>& got = seat.got[peer];
            EXPECT_THAT(got, testing::Each(testing::StartsWith(format_text("{} {} ", peer, seat.id))));
            EXPECT_EQ(std::set(got.begin(), got.end()).size(), got.size());
            EXPECT_GT(got.size(), 55U) << "of 100, when each of two hops loses 15%";
        }
    }
}

TEST_P(EitherWay, DatagramsOfEverySizeArriveWhole) {
    net.fill(2);
    std::vector<std::string> sent;
    for (std::size_t size = 0; size <= Transport::max_datagram; ++size) {
        seats[1].link->send(1, bytes_of(sent.emplace_back(size, static_cast<char>(size))));
        if (size % 20 == 0) net.run(20);
    }
    net.run(100);
    EXPECT_EQ(seats[0].got[2], sent);
}

TEST_P(EitherWay, LastWordsComeBeforeALeavingAndBeforeADrop) {
    net.fill(4);
    seats[1].link->send(3, bytes_of("bye"));
    seats[1].link.reset();
    seats[0].link->send(4, bytes_of("out"));
    seats[0].link->drop(4);
    seats[2].link->drop(1);  // which a guest cannot
    net.run(200);
    EXPECT_THAT(seats[2].got[2], ElementsAre("bye"));
    EXPECT_THAT(seats[3].got[1], ElementsAre("out"));
    EXPECT_THAT(seats[3].closed, HasSubstr("removed you"));
    EXPECT_THAT(seats[0].peers, ElementsAre(3));
    EXPECT_THAT(seats[2].peers, ElementsAre(1));
    EXPECT_EQ(net.add().id, 5U);
}

TEST_P(EitherWay, ARoomHoldsTwentyFourAndNoIdIsUsedTwice) {
    net.step = 20;
    net.fill(Transport::max_seats);
    EXPECT_THAT(net.add().closed, HasSubstr("no more room"));
    for (std::size_t i = 2; i < seats.size(); ++i) seats[i].link.reset();
    net.run(100);
    // Enough to come round to the low bytes of the two who stay.
    for (SeatId last = 24; last < 256; net.run(60)) {
        Seat& visitor = net.add();
        ASSERT_EQ(visitor.id, ++last);
        visitor.link.reset();
    }
    Seat& late = net.add();
    net.run(100);
    late.say(seats[1], "hello");
    net.run(100);
    EXPECT_EQ(late.id, 259U);
    EXPECT_THAT(seats[1].got[259], ElementsAre("hello"));
}

TEST_P(EitherWay, ASeatThatSleepsIsSparedTheBacklogAndLearnsWhatChanged) {
    net.fill(3);
    seats[1].asleep = true;
    net.step = 50;
    for (int i = 0; i < 400; ++i, net.run(100)) seats[0].say(seats[1], "stale");
    seats[2].link.reset();
    net.add();
    seats[1].asleep = false;
    net.run(500);
    seats[0].say(seats[1], "fresh");
    net.run(200);
    EXPECT_THAT(seats[1].peers, ElementsAre(1, 4));
    EXPECT_LE(seats[1].got[1].size(), 33U);
    EXPECT_EQ(seats[1].got[1].back(), "fresh");
}

TEST_P(EitherWay, ASeatWhoseAddressChangesGoesOn) {
    net.fill(2);
    net.ports[2] = 77;
    net.run(600);
    net.filter = [](const Network::Flight& flight) { return flight.seat.stream != 2; };
    seats[0].say(seats[1], "down");
    seats[1].say(seats[0], "up");
    net.run(100);
    EXPECT_THAT(seats[1].got[1], ElementsAre("down"));
    EXPECT_THAT(seats[0].got[2], ElementsAre("up"));
}

TEST_P(EitherWay, AGuestOfFourStaysUnderTwelveKilobytesASecondAtSixtyPacketsOfThirtyBytes) {
    net.fill(4);
    net.step = 1;
    const TransportTraffic before = seats[3].link->traffic();
    for (int tick = 0; tick < 1200; ++tick) {
        for (const Seat& from : seats) {
            for (const SeatId to : from.peers) from.link->send(to, Bytes(30));
            from.link->flush();
            net.run(from.id == 1 && tick % 3 != 0 ? 5 : 4);
        }
    }
    net.run(50);
    const TransportTraffic after = seats[3].link->traffic();
    EXPECT_LT(after.sent - before.sent, 240'000U) << "in 20 seconds";
    EXPECT_LT(after.received - before.received, 240'000 + Forwarder::eager_rate);
    EXPECT_EQ(seats[3].got[2].size(), 1200U);
}

TEST(Relayed, DataGoesByUdpAndByTheStreamWhileUdpIsCutEitherWay) {
    for (const bool cut_upward : {true, false}) {
        Network net(false);
        net.fill(2);
        bool cut = false;
        std::set<bool> ways;
        net.filter = [&](const Network::Flight& flight) {
            if (is_data(flight)) ways.insert(flight.seat.is_stream());
            return flight.seat.is_stream() || !cut || flight.up != cut_upward;
        };
        for (const bool now_cut : {false, true, false}) {
            cut = now_cut;
            net.run(2500);
            ways.clear();
            net.seats[0].say(net.seats[1], "hello");
            net.run(100);
            EXPECT_THAT(ways, ElementsAre(cut));
        }
        EXPECT_EQ(net.seats[1].got[1].size(), 3U);
    }
}

TEST(Relayed, ASeatWithOnlyAStreamGetsUnderTwelveKilobytesASecondToo) {
    Network net(false);
    net.filter = [](const Network::Flight& flight) { return flight.seat != Address{.port = 4}; };
    net.fill(4);
    net.step = 1;
    const Seat& browser = net.seats[3];
    const std::uint64_t before = browser.link->traffic().received;
    // Each of the three sends 70 bytes, 30 times a second, for 20 seconds.
    for (int turn = 0; turn < 1800; ++turn, net.run(11)) net.seats[turn % 3].say(browser, std::string(70, 'x'));
    net.run(200);
    EXPECT_LT(browser.link->traffic().received - before, 240'000U);
    EXPECT_EQ(browser.got.at(2).size(), 600U);
}

TEST(Relayed, OnlyAHostThatIsSilentOrGoneIsReplacedAndByOneSeat) {
    Network net(false);
    net.fill(3);
    auto& seats = net.seats;
    const auto claim_for = [&](Milliseconds time) {
        for (; time > 0; time -= 20, net.run(20)) {
            for (const int i : {1, 2}) {
                if (seats[i].host == 1) seats[i].link->claim_host();
            }
        }
    };
    for (const SeatId heir : {2U, 3U}) seats[0].link->name_heir(heir);
    claim_for(3000);
    EXPECT_EQ(seats[1].host, 1U);
    net.now += 5000;  // the whole machine of the relay has paused
    seats[0].asleep = true;
    claim_for(600);
    EXPECT_EQ(seats[1].host, 1U);
    claim_for(500);
    seats[0].asleep = false;
    net.run(200);
    const SeatId second = seats[0].host;
    ASSERT_NE(second, 1U);
    for (const Seat& seat : seats) EXPECT_EQ(std::pair(seat.host, seat.epoch), std::pair(second, 2U));

    seats[second - 1].link.reset();
    net.run(100);
    seats[0].link->claim_host();
    net.run(100);
    const Seat& late = net.add();
    EXPECT_EQ(std::pair(late.host, late.epoch), std::pair(1U, 3U));
}

TEST(Relayed, OnlyASeatThatTheHostHasNamedCanTakeItsPlace) {
    Network net(false);
    net.fill(3);
    auto& seats = net.seats;
    seats[0].link->name_heir(3);
    seats[2].link->name_heir(2);
    seats[0].link.reset();
    for (int i = 0; i < 100; ++i, net.run(20)) seats[1].link->claim_host();
    EXPECT_EQ(seats[2].epoch, 1U);
    seats[2].link->claim_host();
    net.run(100);
    EXPECT_EQ(std::pair(seats[1].host, seats[1].epoch), std::pair(3U, 2U));
}

TEST(Relayed, ARoomEndsWithItsLastSeatAndMakesRoomForAnother) {
    Network net(false, 1);
    net.fill(1);
    const Invitation first = std::exchange(net.invitation, {make_random<Token>(), net.invitation.place});
    EXPECT_THAT(net.add(Role::founder).closed, HasSubstr("relay is full"));
    net.forwarder.lose(1, net.now);
    EXPECT_EQ(net.add(Role::founder).id, 1U);
    net.invitation = first;
    EXPECT_THAT(net.add().closed, HasSubstr("has ended"));
}

TEST(Direct, TheMatchEndsWithItsHostWhomNobodyCanReplace) {
    Network net(true);
    net.fill(2);
    net.seats[0].asleep = true;
    for (int i = 0; i < 100; ++i, net.run(20)) net.seats[1].link->claim_host();
    EXPECT_EQ(net.seats[1].host, 1U);
    net.seats[0].link.reset();
    net.run(100);
    EXPECT_THAT(net.seats[1].closed, HasSubstr("host has left"));
}

TEST(Direct, BothEndsGiveUpAfterAMinuteOfSilence) {
    Network net(true);
    net.fill(2);
    net.step = 100;
    net.filter = [](const Network::Flight& flight) { return flight.seat.is_stream(); };
    net.run(55'000);
    EXPECT_THAT(net.seats[0].peers, ElementsAre(2));
    EXPECT_EQ(net.seats[1].closed, "");
    net.run(6000);
    EXPECT_THAT(net.seats[0].peers, IsEmpty());
    EXPECT_THAT(net.seats[1].closed, HasSubstr("stopped answering"));
    EXPECT_THAT(net.add().closed, HasSubstr("a.test:9: does not answer"));
}

}  // namespace
}  // namespace linked
