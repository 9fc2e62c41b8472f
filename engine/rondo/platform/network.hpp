#pragma once

#include <span>
#include <string>

#include <rondo/base/bytes.hpp>

// What the socket and TLS libraries leave to the system. It is a part of rondo_link.
namespace rondo::platform {

/// An IPv4 address by which others on this machine's network can reach it; the loopback's if it has no other.
[[nodiscard]] std::string local_address();

/// Lets this process open as many sockets as the system will allow it.
void allow_many_sockets();

/// The file of the root certificates that the system trusts; empty where the system must be asked instead.
[[nodiscard]] std::string root_certificate_file();

/// Whether the system vouches for a TLS server's certificates, in DER and its own first, as those of this host.
[[nodiscard]] bool system_trusts(std::span<const ByteView> chain, const std::string& host);

}  // namespace rondo::platform
