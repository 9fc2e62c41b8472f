#include "net/network.hpp"

#include <algorithm>

namespace test {

using namespace rondo;
using Kind = LinkEvent::Kind;

namespace {

// What Rondo's own links add to a datagram, down to IP, and spend on keeping alive.
constexpr std::uint64_t udp_overhead = 50;
constexpr std::uint64_t websocket_overhead = 105;
constexpr float keep_alive_rate = 300;

}  // namespace

class Network::Port final : public Link {
public:
    Port(Network& network, SeatId id)
        : network_(network), id_(id), seat_(network.seats_.at(id)), opened_(network.now) {}
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;
    ~Port() override { network_.remove(id_); }

    std::optional<LinkEvent> poll() override {
        if (seat_.line->cut) return {};
        seat_.polled = network_.now;
        if (seat_.arriving.empty() || seat_.arriving.begin()->first > network_.now) return {};
        return std::move(seat_.arriving.extract(seat_.arriving.begin()).mapped());
    }
    void send(SeatId to, ByteView datagram) override {
        RONDO_ASSERT(datagram.size() <= max_datagram, "a datagram of {} bytes", datagram.size());
        network_.send(id_, to, {datagram.begin(), datagram.end()});
    }
    void flush() override {}
    void drop(SeatId seat) override {
        if (network_.host_ != id_) return;
        network_.tell(seat, {.reason = "the host has removed you"});
        network_.remove(seat);
    }
    [[nodiscard]] bool can_migrate() const override { return network_.has_relay_; }
    void claim_host() override { network_.claim(id_); }
    [[nodiscard]] std::string invitation() const override { return "the invitation"; }
    [[nodiscard]] LinkTraffic traffic() const override {
        const auto idle = static_cast<std::uint64_t>((network_.now - opened_).seconds() * keep_alive_rate);
        return {seat_.traffic.sent + idle, seat_.traffic.received + idle};
    }

private:
    Network& network_;
    SeatId id_;
    Seat& seat_;
    Duration opened_;
};

std::unique_ptr<Link> Network::connect(Line& line) {
    const SeatId id = ++last_seat_;
    // A link takes three round trips to open.
    seats_[id] = {.line = &line, .polled = now, .news_until = now + line.delay * 6};
    if (std::ranges::none_of(seats_, [&](const auto& seat) { return seat.first != id && seat.second.present; })) {
        host_ = id;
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
    const auto size_on = [&](const Seat& seat) {
        return datagram.size() + (seat.line->stream ? websocket_overhead : udp_overhead);
    };
    sender.traffic.sent += size_on(sender);
    const auto found = seats_.find(to);
    if (found == seats_.end() || !found->second.present || !sender.present) return;
    Seat& receiver = found->second;
    if (sender.line->cut || receiver.line->cut || now - receiver.polled > 3_s) return;
    if (sender.line->filter && !sender.line->filter(to, datagram)) return;

    for (int copies = rng_.chance(sender.line->duplicates) ? 2 : 1; copies > 0; --copies) {
        const auto arrival = cross(*sender.line, now, sender.up_until).and_then([&](Duration forwarded) {
            return cross(*receiver.line, forwarded, receiver.down_until);
        });
        if (!arrival) continue;
        receiver.traffic.received += size_on(receiver);
        receiver.arriving.emplace(std::max(*arrival, receiver.news_until),
                                  LinkEvent{Kind::datagram, from, 0, datagram});
    }
}

void Network::tell(SeatId to, LinkEvent event) {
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
    host_ = seat;
    epoch_ += 1;
    for (const auto& other : seats_) tell(other.first, {Kind::host, host_, epoch_});
}

}  // namespace test
