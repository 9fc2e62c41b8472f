#include <gmock/gmock.h>

#include "link/by_hand.hpp"
#include "link/network.hpp"

namespace linked {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A match of three, and all that has been sent in it.
class Guarded : public testing::TestWithParam<bool> {
protected:
    Guarded() {
        net.filter = [this](const Network::Flight& flight) { return seen.push_back(flight), passing; };
        net.fill(3);
    }

    std::vector<Network::Flight> seen;
    bool passing = true;
    Network net{GetParam()};
    std::deque<Seat>& seats = net.seats;
};
INSTANTIATE_TEST_SUITE_P(Link, Guarded, testing::Bool(),
                         [](const auto& one) { return one.param ? "direct" : "relay"; });

TEST_P(Guarded, NeitherTheWordsNorTheSecretCrossTheWire) {
    seats[1].say(seats[2], "a plain sentence");
    net.run(100);
    ASSERT_THAT(seats[2].got[2], ElementsAre("a plain sentence"));
    for (const Network::Flight& flight : seen) {
        EXPECT_FALSE(text_of(flight.packet).contains("plain"));
        EXPECT_FALSE(text_of(flight.packet).contains(text_of(net.invitation.secret)));
    }
}

TEST_P(Guarded, AWrongInvitationIsRefusedAndNobodyHearsOfIt) {
    net.invitation.secret[3] ^= std::byte{1};
    EXPECT_THAT(net.add().closed, HasSubstr("the invitation is wrong"));
    net.run(500);
    EXPECT_THAT(seats[0].peers, ElementsAre(2, 3));
}

TEST_P(Guarded, TheRoomsNameAsItIsOverheardLetsNobodyIn) {
    const auto overheard =
        std::ranges::find_if(seen, [](const auto& one) { return read_entry(one.packet).has_value(); });
    const Key room = read_entry(overheard->packet)->room;
    const Address stranger = GetParam() ? Address{.port = 99} : Address{.stream = 99};
    GetParam() ? net.inject({true, stranger, write_knock()}) : net.forwarder.greet(99);
    net.run(100);
    ByHand hand(Token{}, Role::guest, *read_challenge(net.last_to(stranger)));
    hand.entry.room = room;
    const Key with_seat = *shared_secret(hand.secret, net.forwarder.key());
    net.inject({true, stranger, write_entry(hand.entry, hop_key(hand.entry, with_seat, with_seat))});
    net.run(500);
    EXPECT_THAT(seats[0].peers, ElementsAre(2, 3));
}

TEST_P(Guarded, AGuestCannotPassItsDatagramOffAsAnothers) {
    seen.clear();
    passing = false;
    seats[2].say(seats[0], "forged");
    passing = true;
    Network::Flight forged = seen.front();
    ASSERT_EQ(type_of_packet(forged.packet), Type::data);
    net.inject({true, {.port = 2}, forged.packet});  // from the other's address
    forged.packet[1] = std::byte{2};
    net.inject({false, {.stream = 1}, forged.packet});  // as if the forwarder named the other
    net.run(100);
    EXPECT_THAT(seats[0].got, IsEmpty());
    net.inject(seen.front());
    net.run(100);
    EXPECT_THAT(seats[0].got[3], ElementsAre("forged"));
}

TEST_P(Guarded, ReplayingEverythingChangesNothing) {
    seats[0].say(seats[1], "once");
    seats[1].say(seats[0], "once");
    seats[2].link.reset();
    net.run(200);
    for (const Network::Flight& flight : std::vector(seen)) net.inject(flight);
    net.run(1000);
    EXPECT_THAT(seats[0].peers, ElementsAre(2));
    EXPECT_THAT(seats[1].peers, ElementsAre(1));
    EXPECT_THAT(seats[0].got[2], ElementsAre("once"));
    EXPECT_THAT(seats[1].got[1], ElementsAre("once"));
}

TEST_P(Guarded, APacketWithAnyBitChangedIsDropped) {
    net.step = 1;
    seen.clear();
    passing = false;
    seats[1].say(seats[0], "true");
    seats[1].link.reset();
    passing = true;
    const std::vector<Network::Flight> held = seen;
    for (const Network::Flight& flight : held) {
        for (std::size_t bit = 0; bit < 8 * flight.packet.size(); ++bit, net.run(1)) {
            Network::Flight altered = flight;
            altered.packet[bit / 8] ^= static_cast<std::byte>(1 << bit % 8);
            net.inject(altered);
        }
    }
    net.run(100);
    EXPECT_THAT(seats[0].got, IsEmpty());
    EXPECT_THAT(seats[2].got, IsEmpty());
    EXPECT_THAT(seats[0].peers, ElementsAre(2, 3));
    for (const Network::Flight& flight : held) net.inject(flight);
    net.run(100);
    EXPECT_THAT(seats[0].got[2], ElementsAre("true"));
    EXPECT_THAT(seats[0].peers, ElementsAre(3));
}

TEST_P(Guarded, AnAddressThatHasNotAskedGetsNoMoreThanWasSentInItsName) {
    const Address bystander{.port = 99};
    std::size_t spent = 0;
    std::size_t got = 0;
    const auto count = [&](const Network::Flight& flight) {
        if (!flight.up && flight.seat == bystander) got += flight.packet.size();
        return true;
    };
    net.filter = count;
    for (const Network::Flight& flight : seen) {
        net.inject({true, bystander, flight.packet});
        net.run(5);
        EXPECT_LE(std::exchange(got, 0), flight.packet.size());
    }
    // A true member writes the bystander's address on all that it sends, while another floods it.
    net.filter = [&](const Network::Flight& flight) {
        if (!flight.up || flight.seat != Address{.port = 3}) return count(flight);
        spent += flight.packet.size();
        net.inject({true, bystander, flight.packet});
        return false;
    };
    for (int i = 0; i < 100; ++i, net.run(20)) seats[0].say(seats[2], std::string(1000, 'x'));
    EXPECT_GT(got, 0U);
    EXPECT_LE(got, spent);
}

TEST_P(Guarded, ASeatThatFloodsIsCutToItsRateAndHarmsNobodyElse) {
    for (int i = 0; i < 100; ++i, net.run(10)) {
        for (int j = 0; j < 40; ++j) seats[1].link->send(1, Bytes(1000));
        seats[2].say(seats[0], "calm");
    }
    net.run(100);
    EXPECT_NEAR(static_cast<double>(seats[0].got[2].size()), 1.5 * (1 << 20) / 1019, 30) << "a second's, and a burst";
    EXPECT_EQ(seats[0].got[3].size(), 100U);
}

TEST(Direct, AGuestCannotPoseAsTheHost) {
    Network net(true);
    net.fill(1);
    net.invitation.host = fingerprint(public_key(make_random<Key>()));
    EXPECT_THAT(net.add().closed, HasSubstr("the invitation is wrong"));
    EXPECT_THAT(net.seats[0].peers, IsEmpty());
}

TEST(Relayed, OneOfAnotherVersionIsNamedAsSuch) {
    Network net(false);
    net.inject({false, {.stream = 1}, {static_cast<std::byte>(Type::challenge), std::byte{7}}});
    EXPECT_THAT(net.add(Role::founder).closed, HasSubstr("speaks version 7"));
}

}  // namespace
}  // namespace linked
