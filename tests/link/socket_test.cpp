#include <atomic>

#include <gmock/gmock.h>

#include <rondo/link/relay.hpp>

#include "link/sockets.hpp"

namespace linked {
namespace {

using detail::wire::Relay;
using testing::ElementsAre;
using testing::HasSubstr;

class RunningRelay {
public:
    explicit RunningRelay(const detail::wire::RelayOptions& options) : relay_(Relay::open(options).value()) {}
    RunningRelay(const RunningRelay&) = delete;
    RunningRelay& operator=(const RunningRelay&) = delete;
    ~RunningRelay() {
        stops_ = true;
        thread_.join();
    }
    [[nodiscard]] std::string url() const { return relay_.url(); }

private:
    Relay relay_;
    std::atomic<bool> stops_ = false;
    std::thread thread_{[this] { relay_.run([this] { return stops_.load(); }); }};
};

TEST(Sockets, GuestsMeetAtAHostsOwnPort) {
    for (const std::string address : {"127.0.0.1", "localhost"}) {
        Sockets all;
        Seat& host = all.host(address + ":0");
        ASSERT_EQ(host.closed, "");
        const std::string invitation = host.link->invitation();
        EXPECT_EQ(invitation.substr(52, address.size() + 2), "@" + address + ":");
        all.join(invitation);
        Seat& guest = all.join(invitation);
        EXPECT_EQ(guest.id, 3U);
        EXPECT_TRUE(all.all_hear_each_other());
        EXPECT_GT(guest.link->traffic().received, 2 * Transport::max_datagram);
        EXPECT_THAT(all.host(invitation.substr(53)).closed, HasSubstr("a free port"));

        host.link.reset();
        EXPECT_TRUE(all.until([&] { return guest.closed.contains("host has left"); })) << guest.closed;
        EXPECT_THAT(all.join(invitation).closed, HasSubstr("nobody is hosting there"));
    }
}

TEST(Sockets, AMatchAtARelayMovesToUdpAndOutlivesItsHost) {
    auto relay = std::make_unique<RunningRelay>(detail::wire::RelayOptions{.listen = "127.0.0.1:0"});
    Sockets all;
    Seat& host = all.host(relay->url());
    ASSERT_EQ(host.closed, "");
    const std::string invitation = host.link->invitation();
    EXPECT_EQ(invitation.substr(26), "@" + relay->url());
    Seat& heir = all.join(invitation);
    EXPECT_TRUE(all.all_hear_each_other());
    // An empty datagram is 22 bytes, and UDP's headers are 28.
    EXPECT_TRUE(all.until([&] {
        const std::uint64_t before = heir.link->traffic().sent;
        heir.say(host, "");
        return heir.link->traffic().sent - before == 50;
    }));

    host.link->name_heir(heir.id);
    host.link.reset();
    EXPECT_TRUE(all.until([&] { return heir.link->claim_host(), heir.host == heir.id; }));
    Seat& late = all.join(invitation);
    EXPECT_EQ(late.host, heir.id);
    EXPECT_THAT(late.peers, ElementsAre(heir.id));
    EXPECT_TRUE(all.all_hear_each_other());

    relay.reset();
    EXPECT_TRUE(all.until([&] { return late.closed.contains("connection to the relay is lost"); })) << late.closed;
    EXPECT_THAT(all.join(invitation).closed, HasSubstr("cannot be reached"));
}

TEST(Sockets, ARelayKeepsToItsLimitsAndFreesWhatHasGone) {
    const RunningRelay relay({.listen = "127.0.0.1:0", .max_rooms = 1, .max_connections = 2});
    Sockets all;
    const std::string invitation = all.host(relay.url()).link->invitation();
    EXPECT_THAT(all.host(relay.url()).closed, HasSubstr("relay is full"));
    EXPECT_TRUE(all.until([&] { return all.join(invitation).id != 0; }));
    EXPECT_THAT(all.join(invitation).closed, HasSubstr("or is full"));
}

TEST(Sockets, TlsToARelayWithoutItFailsInOneLine) {
    const RunningRelay relay({.listen = "127.0.0.1:0"});
    Sockets all;
    EXPECT_THAT(all.host("wss" + relay.url().substr(2)).closed, HasSubstr("ws:// or wss://"));
}

}  // namespace
}  // namespace linked
