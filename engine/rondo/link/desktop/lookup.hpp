#pragma once

#include <future>

#include <rondo/base/error.hpp>
#include <rondo/link/desktop/asio.hpp>
#include <rondo/link/place.hpp>

namespace rondo::detail::wire {

using Addresses = Expected<std::vector<IpAddress>>;

/// A host's addresses, those of IPv4 first. A name is looked up on a thread that nothing waits for, since the system's
/// resolver cannot be interrupted.
[[nodiscard]] std::future<Addresses> look_up(const std::string& host);

/// The address to listen on at a place. It waits.
[[nodiscard]] Expected<IpAddress> own_address(const Place& place);

/// How others name a socket that listens at `place`, and has got this address and port.
[[nodiscard]] Place as_others_see(Place place, const IpAddress& address, std::uint16_t port);

}  // namespace rondo::detail::wire
