#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>

#include <rondo/link/desktop/lookup.hpp>
#include <rondo/link/desktop/udp_socket.hpp>
#include <rondo/link/desktop/web_socket.hpp>
#include <rondo/link/relay.hpp>
#include <rondo/platform/network.hpp>

namespace rondo::detail::wire {

class Relay::Server {
public:
    explicit Server(RelayOptions options) : options_(std::move(options)) {}

    [[nodiscard]] Expected<> listen() {
        const Expected<Tcp::endpoint> for_streams = endpoint_of(options_.listen);
        const Expected<Tcp::endpoint> for_udp = options_.udp.empty() ? for_streams : endpoint_of(options_.udp);
        if (!for_streams || !for_udp) return fail(for_streams ? for_udp.error() : for_streams.error());
        const auto refuse = [](const std::string& place, const ErrorCode& error) {
            return fail("{}: cannot be listened on ({}); give an address of this machine, and a free port or 0", place,
                        error.message());
        };
        // The port that the system picks for TCP may be taken for UDP.
        for (int tries = for_streams->port() == 0 ? 20 : 1; !udp_.is_open(); --tries) {
            if (const ErrorCode error = open_acceptor(*for_streams)) return refuse(options_.listen, error);
            const std::uint16_t port = options_.udp.empty() ? acceptor_.local_endpoint().port() : for_udp->port();
            if (const ErrorCode error = udp_.listen({for_udp->address(), port}); error && tries == 1)
                return refuse(options_.udp.empty() ? options_.listen : options_.udp, error);
        }
        Place place =
            as_others_see(*Place::parse(options_.listen), for_streams->address(), acceptor_.local_endpoint().port());
        place.scheme = Place::Scheme::ws;
        place.path = "/";
        url = place.text();
        forwarder_.emplace(Forwarder::Options{.max_rooms = options_.max_rooms, .udp_port = udp_.port()},
                           [this](const Address& to, ByteView packet) { deliver(to, packet); });
        await_udp();
        return {};
    }

    void run(const std::function<bool()>& stops) {
        while (!stops()) {
            sweep();
            io_.run_for(std::chrono::milliseconds(100));
        }
    }

    std::string url;

private:
    /// For a connection to enter a room, or to close after it has left one.
    static constexpr Milliseconds grace = 15'000;
    /// Of datagrams, before the WebSockets have their turn.
    static constexpr int batch = 64;

    using Origin = asio::ip::address_v6::bytes_type;
    struct Connection {
        WebSocket socket;
        Milliseconds deadline = 0;
        bool seated = false;  ///< At the last deadline.
        std::optional<Origin> origin{};
    };

    static Expected<Tcp::endpoint> endpoint_of(const std::string& text) {
        const Expected<Place> place = Place::parse(text);
        if (!place || place->is_relay()) return fail("'{}' is not an address to listen on; give ADDRESS:PORT", text);
        return own_address(*place).transform(
            [&](const IpAddress& address) { return Tcp::endpoint(address, place->port); });
    }

    ErrorCode open_acceptor(const Tcp::endpoint& at) {
        acceptor_ = Tcp::acceptor(io_);
        ErrorCode error;
        acceptor_.open(at.protocol(), error);
        if (!error) acceptor_.set_option(Tcp::acceptor::reuse_address(true), error);
        if (!error && at.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false), error);
        if (!error) acceptor_.bind(at, error);
        if (!error) acceptor_.listen(Tcp::acceptor::max_listen_connections, error);
        return error;
    }

    // After a failure, such as too many open files, it waits for the next sweep.
    void await_connection() {
        accepting_ = true;
        acceptor_.async_accept([this](ErrorCode error, Tcp::socket socket) {
            accepting_ = false;
            if (error) return;
            if (connections_.size() < options_.max_connections) adopt(std::move(socket));
            await_connection();
        });
    }

    void adopt(Tcp::socket socket) {
        ErrorCode gone;
        const IpAddress peer = narrowed(widened(socket.remote_endpoint(gone).address()));
        if (gone) return;
        const std::uint64_t stream = ++last_stream_;
        const auto admits = [this, stream, peer](std::string_view real_address) {
            ErrorCode absent;
            const IpAddress client = asio::ip::make_address(std::string(real_address), absent);
            return !peer.is_loopback() || absent || count(stream, client);
        };
        const auto received = [this, stream](ByteView packet) {
            forwarder_->receive({.stream = stream}, packet, steady_milliseconds());
            flush();
        };
        const auto ended = [this, stream](const std::string& /*reason*/) { end(stream); };
        WebSocket::Owner owner{admits, [this, stream] { forwarder_->greet(stream); }, received, ended};
        connections_.emplace(
            stream, Connection{WebSocket::accept(std::move(socket), std::move(owner)), steady_milliseconds() + grace});
        if (!peer.is_loopback()) count(stream, peer);
    }

    // Charges a connection to an address, or ends it if that has too many.
    bool count(std::uint64_t stream, const IpAddress& client) {
        Origin origin = widened(client).to_bytes();
        if (!widened(client).is_v4_mapped()) std::fill(origin.begin() + 8, origin.end(), 0);
        connections_.at(stream).origin = origin;
        if (++by_origin_[origin] <= options_.max_per_address) return true;
        end(stream);
        return false;
    }

    void end(std::uint64_t stream) {
        if (forwarder_->has_seat(stream)) drain_udp();  // where its last words may be
        forwarder_->lose(stream, steady_milliseconds());
        const auto connection = connections_.find(stream);
        if (const auto& origin = connection->second.origin; origin && --by_origin_[*origin] == 0)
            by_origin_.erase(*origin);
        connections_.erase(connection);
    }

    void await_udp() {
        if (drain_udp() == batch) {
            asio::post(io_, [this] { await_udp(); });
        } else {
            udp_.socket().async_wait(Udp::socket::wait_read, [this](ErrorCode /*error*/) { await_udp(); });
        }
    }

    int drain_udp() {
        const Milliseconds now = steady_milliseconds();
        const int taken =
            udp_.drain(batch, [&](const Address& from, ByteView packet) { forwarder_->receive(from, packet, now); });
        flush();
        return taken;
    }

    void flush() {
        if (!forwarder_->flush(steady_milliseconds()) || std::exchange(holding_, true)) return;
        timer_.expires_after(std::chrono::milliseconds(1));
        timer_.async_wait([this](ErrorCode /*error*/) {
            holding_ = false;
            flush();
        });
    }

    void deliver(const Address& to, ByteView packet) {
        if (!to.is_stream()) {
            udp_.send(to, packet);
        } else if (const auto connection = connections_.find(to.stream); connection != connections_.end()) {
            connection->second.socket.send(packet);
        }
    }

    void sweep() {
        const Milliseconds now = steady_milliseconds();
        forwarder_->sweep(now);
        if (!accepting_) await_connection();
        std::vector<std::uint64_t> idle;
        for (auto& [stream, connection] : connections_) {
            if (now < connection.deadline) continue;
            // A seat that has only just gone must still get its goodbye.
            const bool seated = forwarder_->has_seat(stream);
            if (!seated && !connection.seated) idle.push_back(stream);
            connection.seated = seated;
            connection.deadline = now + grace;
        }
        for (const std::uint64_t stream : idle) end(stream);
    }

    RelayOptions options_;
    asio::io_context io_{1};
    Tcp::acceptor acceptor_{io_};
    UdpSocket udp_{io_};
    asio::steady_timer timer_{io_};
    std::optional<Forwarder> forwarder_;
    std::map<std::uint64_t, Connection> connections_;
    std::map<Origin, std::size_t> by_origin_;
    std::uint64_t last_stream_ = 0;
    bool accepting_ = false;
    bool holding_ = false;
};

Expected<Relay> Relay::open(const RelayOptions& options) {
    platform::allow_many_sockets();
    Relay relay;
    relay.server_ = std::make_shared<Server>(options);
    return relay.server_->listen().transform([&] { return relay; });
}

std::string Relay::url() const { return server_->url; }

void Relay::run(const std::function<bool()>& stops) { server_->run(stops); }

}  // namespace rondo::detail::wire
