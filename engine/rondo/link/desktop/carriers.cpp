#include <rondo/link/carriers.hpp>
#include <rondo/link/desktop/lookup.hpp>
#include <rondo/link/desktop/udp_socket.hpp>
#include <rondo/link/desktop/web_socket.hpp>

namespace rondo::detail::wire {
namespace {

// Of datagrams or handlers in one poll, so that a flood cannot hold up a frame.
constexpr int most_at_once = 4096;

// Of a seat whose forwarder is on another machine.
class RemoteCarrier final : public Carrier {
public:
    explicit RemoteCarrier(Place place) : place_(std::move(place)), lookup_(look_up(place_.host)) {}

    Milliseconds now() override { return steady_milliseconds(); }

    std::vector<Arrival> receive() override {
        if (lookup_.valid() && lookup_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) connect();
        run();
        // UDP goes first: a seat's last datagram comes that way, and the news of its going may come by the stream.
        std::vector<Arrival> arrivals;
        udp_.drain(most_at_once, [&](const Address& /*from*/, ByteView packet) {
            traffic.received += packet.size() + udp_overhead;
            arrivals.push_back({Way::udp, {packet.begin(), packet.end()}});
        });
        if (!place_.is_relay()) watch_refusals(!arrivals.empty());
        for (Bytes& packet : std::exchange(streamed_, {})) arrivals.push_back({Way::stream, std::move(packet)});
        if (!ending_.empty()) failure = ending_;
        return arrivals;
    }

    void send(Way way, ByteView packet) override {
        if (way == Way::udp && udp_.is_open()) {
            traffic.sent += packet.size() + udp_overhead;
            udp_.send(packet);
        } else if (way == Way::stream && stream_) {
            traffic.sent += packet.size() + overhead();
            stream_->send(packet);
            run();
        }
    }

    bool open_udp(std::uint16_t port) override { return stream_ && !udp_.connect({stream_->peer(), port}); }

private:
    void connect() {
        const Addresses found = lookup_.get();
        if (!found) {
            ending_ = found.error().message;
        } else if (place_.is_relay()) {
            const auto take = [this](ByteView packet) {
                traffic.received += packet.size() + overhead();
                if (streamed_.size() < most_at_once) streamed_.emplace_back(packet.begin(), packet.end());
            };
            const auto end = [this](std::string reason) { ending_ = std::move(reason); };
            auto stream = WebSocket::connect(io_, place_, *found, {.opened = [] {}, .received = take, .ended = end});
            if (!stream) ending_ = stream.error().message;
            if (stream) stream_.emplace(*std::move(stream));
        } else if (const ErrorCode error = udp_.connect({found->front(), place_.port})) {
            ending_ = format_text("cannot be reached ({}); check the network", error.message());
        }
    }

    void run() {
        io_.restart();
        for (int left = most_at_once; left > 0 && io_.poll_one() > 0;) --left;
    }

    // One refusal may be a router's passing fault. A second of nothing else is a host that has gone.
    void watch_refusals(bool heard) {
        const bool refused = udp_.was_refused();
        if (heard) {
            refused_since_.reset();
        } else if (refused && !refused_since_) {
            refused_since_ = now();
        } else if (refused && now() - *refused_since_ >= 1000) {
            ending_ = "nobody is hosting there; ask the host for a new invitation";
        }
    }

    [[nodiscard]] std::size_t overhead() const {
        return stream_overhead + (place_.scheme == Place::Scheme::wss ? tls_overhead : 0);
    }

    Place place_;
    std::future<Addresses> lookup_;
    asio::io_context io_{1};
    UdpSocket udp_{io_};
    std::optional<WebSocket> stream_;
    std::vector<Bytes> streamed_;
    std::string ending_;  ///< It becomes the failure once all that came before it has been handed over.
    std::optional<Milliseconds> refused_since_;
};

// Of a host with no relay. Its stream leads to a forwarder of its own.
class OwnCarrier final : public Carrier {
public:
    OwnCarrier() { forwarder_.greet(own.stream); }

    [[nodiscard]] Expected<> listen(Invitation& invitation) {
        const Expected<IpAddress> address = own_address(invitation.place);
        if (!address) return fail(address.error());
        if (const ErrorCode error = udp_.listen({*address, invitation.place.port})) {
            return fail("{}: cannot be hosted on ({}); give an address of this machine, and a free port or 0",
                        invitation.place.text(), error.message());
        }
        invitation.place = as_others_see(invitation.place, *address, udp_.port());
        invitation.host = fingerprint(forwarder_.key());
        return {};
    }

    Milliseconds now() override { return steady_milliseconds(); }

    std::vector<Arrival> receive() override {
        const Milliseconds time = now();
        udp_.drain(most_at_once, [&](const Address& from, ByteView packet) {
            traffic.received += packet.size() + udp_overhead;
            forwarder_.receive(from, packet, time);
        });
        forwarder_.sweep(time);
        forwarder_.flush(time);
        return std::exchange(arrivals_, {});
    }

    void send(Way /*way*/, ByteView packet) override {
        forwarder_.receive(own, packet, now());
        forwarder_.flush(now());
    }

private:
    static constexpr Address own{.stream = 1};

    void deliver(const Address& to, ByteView packet) {
        if (to.is_stream()) {
            arrivals_.push_back({Way::stream, {packet.begin(), packet.end()}});
        } else {
            traffic.sent += packet.size() + udp_overhead;
            udp_.send(to, packet);
        }
    }

    asio::io_context io_{1};
    UdpSocket udp_{io_};
    std::vector<Arrival> arrivals_;
    Forwarder forwarder_{{.direct = true}, [this](const Address& to, ByteView packet) { deliver(to, packet); }};
};

std::unexpected<Error> no_sockets(const boost::system::system_error& error) {
    return fail("the network cannot be used ({})", error.code().message());
}

}  // namespace

Expected<std::unique_ptr<Carrier>> connect_to(const Place& place) try {
    return std::make_unique<RemoteCarrier>(place);
} catch (const boost::system::system_error& error) {
    return no_sockets(error);
}

Expected<std::unique_ptr<Carrier>> listen_for(Invitation& invitation) try {
    auto carrier = std::make_unique<OwnCarrier>();
    if (const Expected<> listening = carrier->listen(invitation); !listening) return fail(listening.error());
    return carrier;
} catch (const boost::system::system_error& error) {
    return no_sockets(error);
}

std::string page_address() { return ""; }

}  // namespace rondo::detail::wire
