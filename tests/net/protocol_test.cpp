#include <rondo/net/lagging_link.hpp>
#include <rondo/net/protocol/profiles.hpp>

#include "net/tug.hpp"
#include "support/print.hpp"

namespace protocol_test {
namespace {

using namespace rondo;
using namespace rondo::detail;

PlayerFrame any_frame(Rng& rng) {
    const auto any_point = [&] { return Vec2(Vec2i{rng.integer(-16'000'000, 16'000'000), rng.integer(-99, 99)}) / 16; };
    PlayerFrame frame{.down = rng.bits(), .pressed = rng.bits(), .released = rng.chance(0.5f) ? rng.bits() : 0};
    frame.axes[rng.integer(0, 7)] = {static_cast<std::int8_t>(rng.integer(-120, 120)), 5};
    frame.has_gamepad = rng.chance(0.5f);
    frame.device = static_cast<InputDevice>(rng.integer(0, 3));
    frame.pointer = {any_point(), any_point(), rng.chance(0.5f), rng.chance(0.5f), rng.chance(0.5f), rng.chance(0.5f)};
    if (rng.chance(0.3f)) frame.text = {"né\b", "に"};
    if (rng.chance(0.3f)) frame.control = rng.chance(0.5f) ? InputControl(Keyboard::f3) : InputControl(Gamepad::north);
    return frame;
}

TEST(Datagram, CarriesEveryPartOfAFrame) {
    Rng rng(1);
    for (int i = 0; i < 200; ++i) {
        Datagram sent{.confirmed = 100, .run = Datagram::Run{.first = 90 + rng.bits() % 20}};
        for (int tick = 0; tick < 4; ++tick) sent.run->ticks.push_back({any_frame(rng), any_frame(rng)});
        const auto read = Datagram::read(sent.write());
        ASSERT_TRUE(read);
        EXPECT_EQ(read->run->first, sent.run->first);
        EXPECT_EQ(hash_of(read->run->ticks), hash_of(sent.run->ticks));
    }
}

TEST(Datagram, RefusesInputThatNoDeviceCouldGive) {
    for (const PlayerFrame& frame : {PlayerFrame{.control = Keyboard{1}}, PlayerFrame{.text = {"\xFF"}},
                                     PlayerFrame{.screen = detail::SeatScreen{.fingertip = -1}},
                                     PlayerFrame{.text = {std::string(max_typed + 1, 'a')}}}) {
        EXPECT_FALSE(Datagram::read(Datagram{.run = Datagram::Run{1, {{frame}}}}.write()));
    }
}

TEST(Message, ThatNamesAPlayerWhoCannotBeIsRefused) {
    EXPECT_TRUE(read_match_message(write_match_message(messages::Welcome{{7}})));
    EXPECT_FALSE(read_match_message(write_match_message(messages::Welcome{{8}})));
    EXPECT_FALSE(read_match_message(write_match_message(messages::Notice{1, {.joined = {{1, {-1}}}}})));
    EXPECT_FALSE(read_match_message(write_match_message(messages::Notice{1, {.joined = {{1, {}}}}})));
    EXPECT_FALSE(read_match_message(write_match_message(messages::Notice{1, {.profiles = {{9}}}})));
}

TEST(Profiles, ThatAreCutShortAreRefused) {
    SharedState shared;
    shared.get<test::tug::Medals>().won = 5;
    const Blob whole = *write_profiles(shared, 1, {});
    SharedState match;
    match.bring_profiles(*read_profiles(whole.bytes(), std::array{3}), {});
    EXPECT_EQ(match.get<test::tug::Medals>(3).won, 5);
    EXPECT_FALSE(read_profiles(whole.bytes().first(whole.size() - 1), std::array{3}));
}

TEST(Channel, DeliversEachMessageOnceAndInOrderThroughLossAndReordering) {
    Rng rng(1);
    Channel from;
    Channel to;
    std::vector<Bytes> sent;
    std::vector<Bytes> received;
    for (const std::size_t size : {0, 1, 996, 997, 300'000, 5}) {
        for (std::byte& byte : sent.emplace_back(size)) byte = static_cast<std::byte>(rng.bits());
        from.send(sent.back());
    }
    std::vector<Channel::Chunk> on_the_way;
    for (Duration now{}; from.backlog() > 0; now += 16_ms) {
        ASSERT_LT(now, 60_s);
        for (const Channel::Chunk& chunk : from.take_due(now, 50_ms, 64))
            on_the_way.insert(on_the_way.end(), rng.integer(0, 2), chunk);
        rng.shuffle(on_the_way);
        for (std::size_t left = on_the_way.size() / 3; on_the_way.size() > left; on_the_way.pop_back())
            to.take_in(on_the_way.back());
        while (std::optional<Bytes> message = *to.receive(300'000)) received.push_back(*message);
        if (const auto ack = to.take_ack(); ack && rng.chance(0.7f)) from.take_in(*ack);
    }
    EXPECT_TRUE(received == sent);
}

TEST(Channel, RefusesAMessagePastTheLimitAtItsFirstChunk) {
    Channel from;
    Channel to;
    from.send(Bytes(5000));
    to.take_in(from.take_due({}, 50_ms, 1).at(0));
    EXPECT_FALSE(to.receive(4999));
}

TEST(RoundTrip, IsNotMovedByPacketsThatWereHeldUpTogether) {
    RoundTrip trip;
    Duration now{};
    for (; now < 2_s; now += 33_ms) trip.add(150_ms, now);
    for (int i = 0; i < 50; ++i) trip.add(2400_ms, now);
    EXPECT_EQ(trip.get(), 150_ms);
}

TEST(LaggingLink, AddsItsRoundTripJitterAndLoss) {
    test::Network network(1, true);
    test::Line line;
    LaggingLink slow(network.connect(line), {150_ms, 30_ms, 0.1f}, [&] { return network.now; }, 1);
    const std::unique_ptr<Transport> mirror = network.connect(line);
    std::vector<float> trips;
    for (; network.now < 3_s; network.now += 1_ms) {
        if (network.now < 2_s) slow.send(2, std::as_bytes(std::span(&network.now, 1)));
        slow.flush();
        while (const auto event = mirror->poll()) {
            if (event->kind == TransportEvent::Kind::datagram) mirror->send(1, event->bytes);
        }
        while (const auto event = slow.poll()) {
            if (event->kind == TransportEvent::Kind::datagram)
                trips.push_back((network.now - ByteReader(event->bytes).get<Duration>()) / 1_ms);
        }
    }
    EXPECT_NEAR(static_cast<double>(trips.size()), 2000 * 0.9 * 0.9, 60);
    EXPECT_NEAR(std::ranges::min(trips), 121, 4);
    EXPECT_NEAR(std::ranges::max(trips), 181, 4);
}

struct Rests {
    static constexpr auto shared_for = SharedFor::profile;
    Timer nap;
};

TEST(Profiles, BringNoTimerOfSomeOtherScene) {
    SharedState shared;
    shared.get<Rests>().nap = Timer({5_s, 99, Clock::scene}, 1_s, false);
    SharedState match;
    match.bring_profiles(*read_profiles(write_profiles(shared, 1, {})->bytes(), std::array{3}), {});
    EXPECT_TRUE(match.get<Rests>(3).nap.done(Clocks{}));
}

}  // namespace
}  // namespace protocol_test
