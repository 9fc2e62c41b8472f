#pragma once

#include <rondo/link/invitation.hpp>
#include <rondo/link/protocol/carrier.hpp>

// What desktop/ and web/ each supply to open_link.cpp.
namespace rondo::detail::wire {

/// Begins to connect to a relay, or to a host's port.
[[nodiscard]] Expected<std::unique_ptr<Carrier>> connect_to(const Place& place);

/// Opens the invitation's port, with a forwarder on it, and completes the invitation with its true address and its key.
[[nodiscard]] Expected<std::unique_ptr<Carrier>> listen_for(Invitation& invitation);

/// The address of the page that the game is in, without its fragment; empty on a desktop.
[[nodiscard]] std::string page_address();

}  // namespace rondo::detail::wire
