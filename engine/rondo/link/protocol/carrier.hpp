#pragma once

#include <memory>

#include <rondo/link/protocol/packets.hpp>

namespace rondo::detail::wire {

/// The two ways between a seat and its forwarder. The stream is a relay's WebSocket, or a call for the seat that is the
/// forwarder itself.
enum class Way : std::uint8_t { stream, udp };

/// What headers add to a packet: those of IPv4 and UDP; of IPv4, TCP and WebSocket; and of TLS 1.3.
inline constexpr std::size_t udp_overhead = 28;
inline constexpr std::size_t stream_overhead = 58;
inline constexpr std::size_t tls_overhead = 22;

struct Arrival {
    Way way = Way::stream;
    Bytes packet{};
};

/// A seat's sockets and its clock. No call waits.
class Carrier {
public:
    Carrier() = default;
    Carrier(const Carrier&) = delete;
    Carrier& operator=(const Carrier&) = delete;
    virtual ~Carrier() = default;

    [[nodiscard]] virtual Milliseconds now() = 0;
    /// What has come since the last call.
    [[nodiscard]] virtual std::vector<Arrival> receive() = 0;
    virtual void send(Way way, ByteView packet) = 0;
    /// Opens the way to a relay's UDP port, and says whether there is one.
    [[nodiscard]] virtual bool open_udp(std::uint16_t /*port*/) { return false; }

    /// Why nothing more will come; empty until then.
    std::string failure;
    TransportTraffic traffic;
};

}  // namespace rondo::detail::wire
