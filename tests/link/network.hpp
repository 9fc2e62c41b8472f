#pragma once

#include <deque>

#include <rondo/base/math/rng.hpp>
#include <rondo/link/protocol/forwarder.hpp>
#include <rondo/link/protocol/seat_link.hpp>

#include "link/seat.hpp"

namespace linked {

using namespace rondo::detail::wire;

/// A forwarder and its seats, on a simulated network. The n-th seat has the stream n, and at first the UDP port n.
class Network {
public:
    struct Flight {
        bool up = false;  ///< Towards the forwarder.
        Address seat;
        Bytes packet;
    };

    explicit Network(bool direct, std::size_t max_rooms = 1)
        : forwarder({direct, max_rooms, static_cast<std::uint16_t>(direct ? 0 : 9)},
                    [this](const Address& to, ByteView packet) { post({false, to, {packet.begin(), packet.end()}}); }) {
        invitation = {make_random<Token>(), *Place::parse(direct ? "a.test:9" : "ws://a.test:9"),
                      fingerprint(forwarder.key())};
    }
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    ~Network() {
        filter = [](const Flight&) { return false; };
        seats.clear();
    }

    /// It returns once the seat is in, or has been refused.
    Seat& add(Role role = Role::guest) {
        const std::uint64_t number = seats.size() + 1;
        Seat& seat = seats.emplace_back();
        ports[number] = static_cast<std::uint16_t>(number);
        seat.link = std::make_unique<SeatLink>(std::make_unique<Wires>(*this, number), invitation, role);
        if (invitation.place.is_relay() || role == Role::founder) forwarder.greet(number);
        while (seat.id == 0 && seat.closed.empty()) run(step);
        return seat;
    }
    void fill(int count) {
        for (int i = 0; i < count; ++i) add(i == 0 ? Role::founder : Role::guest);
        run(2000);
    }

    void run(Milliseconds time) {
        for (const Milliseconds end = now + time; now < end; now += step) {
            while (!flights_.empty() && flights_.begin()->first <= now) {
                const Flight flight = std::move(flights_.extract(flights_.begin()).mapped());
                if (flight.up) forwarder.receive(flight.seat, flight.packet, now);
                if (!flight.up) inboxes_[flight.seat].push_back(flight.packet);
            }
            forwarder.flush(now);
            forwarder.sweep(now);
            for (Seat& seat : seats) seat.poll();
        }
    }

    /// Past the filter and the losses.
    void inject(Flight flight) { flights_.emplace(now, std::move(flight)); }
    [[nodiscard]] Bytes last_to(const Address& address) { return inboxes_[address].back(); }

    Milliseconds now = 100'000;
    Milliseconds step = 5;
    int latency = 10;
    int jitter = 0;     ///< These two are UDP's alone.
    float mishaps = 0;  ///< The chance of a loss, and of a duplicate.
    /// Sees all that is sent, and says whether it goes on.
    std::function<bool(const Flight&)> filter = [](const Flight&) { return true; };
    std::map<std::uint64_t, std::uint16_t> ports;
    Forwarder forwarder;
    Invitation invitation;
    std::deque<Seat> seats;

private:
    struct Wires final : Carrier {
        Wires(Network& of, std::uint64_t n) : network(of), number(n) {}
        [[nodiscard]] Address address(Way way) const {
            return way == Way::udp ? Address{.port = network.ports[number]} : Address{.stream = number};
        }
        Milliseconds now() override { return network.now; }
        std::vector<Arrival> receive() override {
            std::vector<Arrival> arrivals;
            for (const Way way : {Way::udp, Way::stream}) {
                for (Bytes& packet : std::exchange(network.inboxes_[address(way)], {})) {
                    traffic.received += packet.size() + (way == Way::udp ? udp_overhead : stream_overhead);
                    arrivals.push_back({way, std::move(packet)});
                }
            }
            return arrivals;
        }
        void send(Way way, ByteView packet) override {
            traffic.sent += packet.size() + (way == Way::udp ? udp_overhead : stream_overhead);
            network.post({true, address(way), {packet.begin(), packet.end()}});
        }
        bool open_udp(std::uint16_t /*port*/) override { return true; }

        Network& network;
        std::uint64_t number;
    };

    void post(const Flight& flight) {
        if (!filter(flight)) return;
        const bool udp = !flight.seat.is_stream();
        for (int copies = !udp ? 1 : rng_.chance(mishaps) ? 0 : rng_.chance(mishaps) ? 2 : 1; copies > 0; --copies)
            flights_.emplace(now + latency + (udp ? rng_.integer(0, jitter) : 0), flight);
    }

    Rng rng_{1};
    std::multimap<Milliseconds, Flight> flights_;
    std::map<Address, std::vector<Bytes>> inboxes_;
};

}  // namespace linked
