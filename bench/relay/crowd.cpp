#include "relay/crowd.hpp"

#include <algorithm>
#include <thread>

#include <sys/socket.h>

#include <rondo/link/desktop/web_socket.hpp>
#include <rondo/link/protocol/seat_link.hpp>

namespace bench {
namespace {

using namespace rondo;
using namespace rondo::detail::wire;
using namespace std::chrono_literals;

// On the clock of the kernel's timestamps.
std::int64_t nanoseconds() { return std::chrono::system_clock::now().time_since_epoch() / 1ns; }

// A relay cannot tell it from a sealed datagram of its size.
struct Probe {
    std::uint16_t port = 0;
    std::int64_t sent = 0;
};

// It hands its link all but the data, which it times.
class Wires final : public Carrier {
public:
    Wires(asio::io_context& io, const Place& relay, bool by_websocket, std::vector<double>& delays)
        : udp_(io, {asio::ip::address_v4::loopback(), 0}),
          stream_(
              *WebSocket::connect(io, relay, {asio::ip::address_v4::loopback()},
                                  {.opened = [] {},
                                   .received = [this](ByteView packet) { take(Way::stream, packet, nanoseconds()); },
                                   .ended = [](const std::string& reason) { exit_with({reason}); }})),
          by_websocket_(by_websocket),
          delays_(delays) {
        const int on = 1;
        setsockopt(udp_.native_handle(), SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    }

    Milliseconds now() override { return steady_milliseconds(); }

    std::vector<Arrival> receive() override {
        for (std::array<std::byte, max_packet> packet; !by_websocket_;) {
            alignas(cmsghdr) std::array<char, 64> control{};
            iovec buffer{packet.data(), packet.size()};
            msghdr message{nullptr, 0, &buffer, 1, control.data(), control.size(), 0};
            const auto size = recvmsg(udp_.native_handle(), &message, MSG_DONTWAIT);
            if (size < 0) break;
            timespec came{};
            std::memcpy(&came, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof came);
            take(Way::udp, std::span(packet).first(size), came.tv_sec * 1'000'000'000 + came.tv_nsec);
        }
        return std::exchange(arrivals_, {});
    }

    void send(Way way, ByteView packet) override {
        way == Way::udp ? send_to(relay_port_, packet) : stream_.send(packet);
    }
    void send_to(std::uint16_t port, ByteView packet) {
        udp_.send_to(asio::buffer(packet.data(), packet.size()), {asio::ip::address_v4::loopback(), port});
    }
    bool open_udp(std::uint16_t port) override { return relay_port_ = port, !by_websocket_; }
    [[nodiscard]] std::uint16_t port() const { return port_; }

private:
    void take(Way way, ByteView packet, std::int64_t came) {
        if (type_of_packet(packet) != Type::data) {
            arrivals_.push_back({way, {packet.begin(), packet.end()}});
            return;
        }
        for (ByteView rest = packet.subspan(1); const std::optional<Piece> piece = take_piece(rest);)
            delays_.push_back(static_cast<double>(came - detail::ByteReader(piece->sealed).get<Probe>().sent) / 1e6);
    }

    Udp::socket udp_;
    WebSocket stream_;
    std::uint16_t port_ = udp_.local_endpoint().port();
    std::uint16_t relay_port_ = 0;
    bool by_websocket_;
    std::vector<double>& delays_;
    std::vector<Arrival> arrivals_;
};

class Crowd {
public:
    Crowd(const Load& load, const Place& relay) : load_(load) {
        for (int room = 0; room < load.rooms; ++room) {
            const Invitation invitation{make_random<Token>(), relay};
            for (int i = 0; i < 4; ++i) {
                auto wires = std::make_unique<Wires>(io_, relay, load.by_websocket, delays);
                Wires* kept = wires.get();
                seats_.push_back({kept, std::make_unique<SeatLink>(std::move(wires), invitation,
                                                                   i == 0 ? Role::founder : Role::guest)});
                while (!poll(seats_.back())) io_.run_one_for(1ms);
            }
        }
    }

    /// Gives each seat its turns. A room's four are spread evenly over the period, so that nothing bundles by luck.
    std::int64_t run(double seconds, const std::function<void(std::size_t seat)>& turn) {
        const double per_second = static_cast<double>(seats_.size()) * load_.rate;
        const std::int64_t start = nanoseconds();
        std::int64_t turns = 0;
        for (;;) {
            const double elapsed = static_cast<double>(nanoseconds() - start) / 1e9;
            if (elapsed >= seconds) return turns;
            if (load_.by_websocket) io_.poll();
            if (static_cast<double>(turns) > elapsed * per_second) continue;
            const auto place = static_cast<std::size_t>(turns++) % seats_.size();
            const std::size_t seat = place % load_.rooms * 4 + place / load_.rooms;
            if (seat == 0) io_.poll();
            poll(seats_[seat]);
            if (turn) turn(seat);
        }
    }

    void send_probes(std::size_t seat, std::uint16_t bare_port) {
        Bytes packet;
        Bytes sealed(3 + load_.bytes + tag_size);
        for (std::size_t peer = 0; peer < 4; ++peer) {
            if (peer == seat % 4) continue;
            const Probe probe{seats_[seat / 4 * 4 + peer].wires->port(), nanoseconds()};
            std::memcpy(sealed.data(), &probe, sizeof probe);
            append_piece(packet, {static_cast<std::uint8_t>(peer + 1), sealed});
        }
        Wires& wires = *seats_[seat].wires;
        bare_port != 0 ? wires.send_to(bare_port, packet)
                       : wires.send(load_.by_websocket ? Way::stream : Way::udp, packet);
    }

    std::vector<double> delays;

private:
    struct Seat {
        Wires* wires;
        std::unique_ptr<SeatLink> link;
    };

    static bool poll(const Seat& seat) {
        bool opened = false;
        while (const std::optional<TransportEvent> event = seat.link->poll()) {
            if (event->kind == TransportEvent::Kind::closed) exit_with({event->reason});
            opened = opened || event->kind == TransportEvent::Kind::opened;
        }
        return opened;
    }

    Load load_;
    asio::io_context io_{1};
    std::vector<Seat> seats_;
};

}  // namespace

Delays measure(const Load& load, const std::string& url, double seconds, std::uint16_t bare_port) {
    Crowd crowd(load, *Place::parse(url));
    const double due = 4.0 * load.rooms * load.rate * seconds;
    std::vector<double>& delays = crowd.delays;
    delays.reserve(static_cast<std::size_t>(3.1 * due));
    crowd.run(0.6, {});  // in which the seats move to UDP
    const auto sent =
        static_cast<double>(crowd.run(seconds, [&](std::size_t seat) { crowd.send_probes(seat, bare_port); }));
    crowd.run(0.3, {});
    if (delays.empty()) exit_with({"no datagram has arrived"});
    std::ranges::sort(delays);
    return {delays[delays.size() / 2], delays[delays.size() * 99 / 100],
            1 - static_cast<double>(delays.size()) / (3 * sent), sent / due};
}

}  // namespace bench
