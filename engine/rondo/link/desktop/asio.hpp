#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>

#include <rondo/link/protocol/packets.hpp>

// Boost.Asio, for this folder alone.
namespace rondo::detail::wire {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using IpAddress = asio::ip::address;
using Tcp = asio::ip::tcp;
using Udp = asio::ip::udp;

[[nodiscard]] inline Milliseconds steady_milliseconds() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
}

/// An IPv4 address is mapped into IPv6.
[[nodiscard]] inline asio::ip::address_v6 widened(const IpAddress& address) {
    return address.is_v4() ? make_address_v6(asio::ip::v4_mapped, address.to_v4()) : address.to_v6();
}
[[nodiscard]] inline IpAddress narrowed(const asio::ip::address_v6& address) {
    return address.is_v4_mapped() ? IpAddress(make_address_v4(asio::ip::v4_mapped, address)) : IpAddress(address);
}

}  // namespace rondo::detail::wire
