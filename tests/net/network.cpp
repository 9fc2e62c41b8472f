#include "net/network.hpp"

#include <algorithm>

namespace test {

using namespace rondo;
using Kind = TransportEvent::Kind;

namespace {

// What Rondo's own links add to a datagram, down to IP, and spend on keeping alive.
constexpr std::uint64_t datagram_overhead = 21;
constexpr std::uint64_t udp_overhead = 29;  // of a packet, which may hold several
constexpr std::uint64_t websocket_overhead = 84;
constexpr std::size_t packet_room = 1200;
// A browser's packets are so much larger that the relay sends it at most one a tick.
constexpr Duration bundling = 1_s / 60;
constexpr std::uint64_t keep_alive_size = 75;
constexpr Duration keep_alive_interval = 250_ms;

}  // namespace

class Network::Port final : public Transport {
public:
    Port(Network& network, SeatId id)
        : network_(network), id_(id), seat_(network.seats_.at(id)), kept_alive_(network.now) {}
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;
    ~Port() override { network_.remove(id_); }

    std::optional<TransportEvent> poll() override {
        if (seat_.line->cut) return {};
        if (network_.now - kept_alive_ >= keep_alive_interval) {
            kept_alive_ = network_.now;
            seat_.traffic.sent += keep_alive_size;
            seat_.traffic.received += keep_alive_size;
        }
        seat_.polled = network_.now;
        network_.forward(seat_);
        if (seat_.arriving.empty() || seat_.arriving.begin()->first > network_.now) return {};
        return std::move(seat_.arriving.extract(seat_.arriving.begin()).mapped());
    }
    void send(SeatId to, ByteView datagram) override {
        RONDO_ASSERT(datagram.size() <= max_datagram, "a datagram of {} bytes", datagram.size());
        network_.send(id_, to, {datagram.begin(), datagram.end()});
    }
    void flush() override { seat_.packet_room = 0; }
    void drop(SeatId seat) override {
        if (network_.host_ != id_) return;
        network_.tell(seat, {.reason = "the host has removed you"});
        network_.remove(seat);
    }
    [[nodiscard]] bool can_migrate() const override { return network_.has_relay_; }
    void name_heir(SeatId seat) override { network_.seats_.at(seat).may_host |= network_.host_ == id_; }
    void claim_host() override { network_.claim(id_); }
    [[nodiscard]] std::string invitation() const override { return "the invitation"; }
    [[nodiscard]] TransportTraffic traffic() const override { return seat_.traffic; }

private:
    Network& network_;
    SeatId id_;
    Seat& seat_;
    Duration kept_alive_;
};

std::unique_ptr<Transport> Network::connect(Line& line) {
    const SeatId id = ++last_seat_;
    // A link takes three round trips to open.
    seats_[id] = {.line = &line, .polled = now, .news_until = now + line.delay * 6};
    if (std::ranges::none_of(seats_, [&](const auto& seat) { return seat.first != id && seat.second.present; })) {
        host_ = id;
        seats_[id].may_host = true;
        epoch_ += 1;
    }
    tell(id, {Kind::opened, id});
    if (seats_.at(host_).present) tell(id, {Kind::host, host_, epoch_});
    for (const auto& [other, seat] : seats_) {
        if (other == id || !seat.present) continue;
        tell(id, {Kind::joined, other});
        tell(other, {Kind::joined, id});
    }
    return std::make_unique<Port>(*this, id);
}

std::optional<Duration> Network::cross(const Line& line, Duration start, Duration& until) {
    Duration end = start + std::max(line.delay + line.jitter * rng_.range(-1, 1), {});
    if (!line.stream) return rng_.chance(line.loss) ? std::nullopt : std::optional(end);
    // The sender learns of a loss a round trip after a later packet, and of a second only by a timeout.
    for (Duration wait = line.delay * 2.5 + 35_ms; rng_.chance(line.loss); wait = line.delay * 2 + 200_ms) end += wait;
    until = std::max(until, end);
    return until;
}

void Network::send(SeatId from, SeatId to, Bytes datagram) {
    Seat& sender = seats_.at(from);
    const std::size_t size = datagram.size() + datagram_overhead;
    if (size > sender.packet_room) {
        sender.packet_room = packet_room;
        sender.traffic.sent += sender.line->stream ? websocket_overhead : udp_overhead;
        sender.packet_arrives = cross(*sender.line, now, sender.up_until);
    }
    sender.packet_room -= size;
    sender.traffic.sent += size;
    const auto found = seats_.find(to);
    if (found == seats_.end() || !found->second.present || !sender.present) return;
    Seat& receiver = found->second;
    if (sender.line->cut || receiver.line->cut || now - receiver.polled > 3_s) return;
    if (sender.line->filter && !sender.line->filter(to, datagram)) return;
    for (int copies = rng_.chance(sender.line->duplicates) ? 2 : 1; copies > 0 && sender.packet_arrives; --copies) {
        const Duration wait = receiver.line->stream ? bundling - *sender.packet_arrives % bundling : Duration{};
        receiver.to_forward.emplace(*sender.packet_arrives + wait, TransportEvent{Kind::datagram, from, 0, datagram});
    }
}

// What leaves the forwarder at one moment is one packet.
void Network::forward(Seat& seat) {
    while (!seat.to_forward.empty() && seat.to_forward.begin()->first <= now) {
        const Duration start = seat.to_forward.begin()->first;
        const std::optional<Duration> arrival = cross(*seat.line, start, seat.down_until);
        if (arrival) seat.traffic.received += seat.line->stream ? websocket_overhead : udp_overhead;
        for (std::size_t size = 0; size < packet_room / 2 && seat.to_forward.contains(start);) {
            TransportEvent datagram = std::move(seat.to_forward.extract(seat.to_forward.begin()).mapped());
            size += datagram.bytes.size() + datagram_overhead;
            if (!arrival) continue;
            seat.traffic.received += datagram.bytes.size() + datagram_overhead;
            seat.arriving.emplace(std::max(*arrival, seat.news_until), std::move(datagram));
        }
    }
}

void Network::tell(SeatId to, TransportEvent event) {
    Seat& seat = seats_.at(to);
    if (!seat.present) return;
    seat.news_until = std::max(seat.news_until, now + seat.line->delay * 2);
    seat.arriving.emplace(seat.news_until, std::move(event));
}

void Network::remove(SeatId seat) {
    if (!std::exchange(seats_.at(seat).present, false)) return;
    for (const auto& other : seats_) {
        tell(other.first, {Kind::left, seat});
        if (seat == host_ && !has_relay_) tell(other.first, {.reason = "the host has left"});
    }
}

void Network::claim(SeatId seat) {
    const Seat& host = seats_.at(host_);
    const Seat& claimant = seats_.at(seat);
    if (!has_relay_ || !claimant.present || claimant.line->cut || (host.present && now - host.polled < 750_ms)) return;
    if (!claimant.may_host && !grants_any_claim) return;
    host_ = seat;
    epoch_ += 1;
    for (const auto& other : seats_) tell(other.first, {Kind::host, host_, epoch_});
}

}  // namespace test
