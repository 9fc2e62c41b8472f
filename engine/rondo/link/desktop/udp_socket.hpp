#pragma once

#include <functional>

#include <rondo/link/desktop/asio.hpp>
#include <rondo/link/protocol/forwarder.hpp>

namespace rondo::detail::wire {

/// A UDP socket that never waits. What it cannot send is lost, as any datagram may be.
class UdpSocket {
public:
    explicit UdpSocket(asio::io_context& io) : socket_(io) {}

    /// For a forwarder. It listens for IPv4 too, at IPv6's `::`.
    [[nodiscard]] ErrorCode listen(const Udp::endpoint& at);
    /// For a seat, which then hears nobody else.
    [[nodiscard]] ErrorCode connect(const Udp::endpoint& to);

    void send(const Address& to, ByteView packet);
    void send(ByteView packet);
    /// Hands over what has come, up to `most` datagrams, and says how many those were.
    int drain(int most, const std::function<void(const Address& from, ByteView packet)>& take);
    /// Whether the system has said, since the last call, that nothing listens where this sends.
    [[nodiscard]] bool was_refused() { return std::exchange(refused_, false); }

    [[nodiscard]] bool is_open() const { return socket_.is_open(); }
    [[nodiscard]] std::uint16_t port() const;
    /// For waiting until there is something to drain.
    [[nodiscard]] Udp::socket& socket() { return socket_; }

private:
    [[nodiscard]] ErrorCode open(const Udp::endpoint& like);
    void note(const ErrorCode& error);

    Udp::socket socket_;
    bool v6_ = false;
    bool refused_ = false;
};

}  // namespace rondo::detail::wire
