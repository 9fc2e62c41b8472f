#pragma once

#include <functional>
#include <map>
#include <memory>

#include <rondo/base/math/rng.hpp>
#include <rondo/base/time/duration.hpp>
#include <rondo/link/transport.hpp>

namespace test {

/// One machine's way to the forwarder. Each figure is for each direction.
struct Line {
    rondo::Duration delay{};
    rondo::Duration jitter{};  ///< A packet is sooner or later by up to this.
    float loss = 0;
    float duplicates = 0;
    bool stream = false;  ///< As TCP: what is lost is sent again, and holds up all that follows.
    bool cut = false;     ///< Nothing passes.
    /// Is shown each datagram that the machine sends. It may change it, or drop it by returning false.
    std::function<bool(rondo::SeatId to, rondo::Bytes& datagram)> filter{};
};

/// A seeded network of one room, in simulated time. It behaves as `rondo relay` does, or without `has_relay` as a
/// host's own port.
class Network {
public:
    Network(std::uint64_t seed, bool has_relay) : rng_(seed), has_relay_(has_relay) {}

    rondo::Duration now{};
    bool grants_any_claim = false;  ///< As a link of a game's own might.

    /// The first to come is the host. The line must outlast the link.
    [[nodiscard]] std::unique_ptr<rondo::Transport> connect(Line& line);
    [[nodiscard]] rondo::SeatId last_seat() const { return last_seat_; }

private:
    class Port;
    struct Seat {
        Line* line = nullptr;
        std::multimap<rondo::Duration, rondo::TransportEvent> to_forward{};
        std::multimap<rondo::Duration, rondo::TransportEvent> arriving{};
        std::size_t packet_room = 0;  // in the one that it is filling
        std::optional<rondo::Duration> packet_arrives{};
        rondo::Duration polled{};
        rondo::Duration news_until{};  // no datagram overtakes an event of another kind
        rondo::Duration up_until{};    // of a stream
        rondo::Duration down_until{};
        rondo::TransportTraffic traffic{};
        bool present = true;
        bool may_host = false;
    };

    [[nodiscard]] std::optional<rondo::Duration> cross(const Line& line, rondo::Duration start, rondo::Duration& until);
    void send(rondo::SeatId from, rondo::SeatId to, rondo::Bytes datagram);
    void forward(Seat& seat);
    void tell(rondo::SeatId to, rondo::TransportEvent event);
    void remove(rondo::SeatId seat);
    void claim(rondo::SeatId seat);

    rondo::Rng rng_;
    bool has_relay_;
    std::map<rondo::SeatId, Seat> seats_;
    rondo::SeatId last_seat_ = 0;
    rondo::SeatId host_ = 0;
    std::uint32_t epoch_ = 0;
};

}  // namespace test
