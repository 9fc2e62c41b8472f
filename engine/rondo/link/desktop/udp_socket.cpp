#include <boost/asio/ip/v6_only.hpp>

#include <rondo/link/desktop/udp_socket.hpp>

namespace rondo::detail::wire {

ErrorCode UdpSocket::open(const Udp::endpoint& like) {
    v6_ = like.address().is_v6();
    ErrorCode error;
    socket_.open(like.protocol(), error);
    if (!error) socket_.non_blocking(true, error);
    // Wishes, which the system may cut down or refuse. The room is for a late joiner's world, or a relay's busy moment.
    ErrorCode ignored;
    socket_.set_option(Udp::socket::receive_buffer_size(4 << 20), ignored);
    socket_.set_option(Udp::socket::send_buffer_size(4 << 20), ignored);
    if (v6_) socket_.set_option(asio::ip::v6_only(false), ignored);
    return error;
}

ErrorCode UdpSocket::listen(const Udp::endpoint& at) {
    ErrorCode error = open(at);
    if (!error) socket_.bind(at, error);
    if (error) socket_ = Udp::socket(socket_.get_executor());
    return error;
}

ErrorCode UdpSocket::connect(const Udp::endpoint& to) {
    ErrorCode error = open(to);
    if (!error) socket_.connect(to, error);
    if (error) socket_ = Udp::socket(socket_.get_executor());
    return error;
}

void UdpSocket::send(const Address& to, ByteView packet) {
    const asio::ip::address_v6 wide(to.ip);
    ErrorCode ignored;
    socket_.send_to(asio::buffer(packet.data(), packet.size()), {v6_ ? wide : narrowed(wide), to.port}, 0, ignored);
}

void UdpSocket::send(ByteView packet) {
    ErrorCode error;
    socket_.send(asio::buffer(packet.data(), packet.size()), 0, error);
    note(error);
}

int UdpSocket::drain(int most, const std::function<void(const Address&, ByteView)>& take) {
    std::array<std::byte, max_packet + 1> packet;  // so that one which is too long shows as such
    int taken = 0;
    for (; taken < most && is_open(); ++taken) {
        Udp::endpoint from;
        ErrorCode error;
        const std::size_t size = socket_.receive_from(asio::buffer(packet), from, 0, error);
        if (error == asio::error::would_block) break;
        note(error);
        if (!error)
            take({.port = from.port(), .ip = widened(from.address()).to_bytes()}, std::span(packet).first(size));
    }
    return taken;
}

std::uint16_t UdpSocket::port() const {
    ErrorCode ignored;
    return socket_.local_endpoint(ignored).port();
}

// Windows calls it a reset.
void UdpSocket::note(const ErrorCode& error) {
    refused_ = refused_ || error == asio::error::connection_refused || error == asio::error::connection_reset;
}

}  // namespace rondo::detail::wire
