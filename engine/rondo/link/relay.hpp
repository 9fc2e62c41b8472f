#pragma once

#include <functional>
#include <memory>

#include <rondo/base/error.hpp>

namespace rondo::detail::wire {

struct RelayOptions {
    std::string listen{};  ///< `ADDRESS:PORT`, for WebSockets; port 0 for any.
    std::string udp{};     ///< Likewise for UDP, where that is to be elsewhere.
    std::size_t max_rooms = 1000;
    std::size_t max_connections = 4000;
    /// From one IPv4 address, or one IPv6 network of 64 bits. The relay's own machine has no such limit, and is
    /// believed when it names a client in `X-Real-IP`.
    std::size_t max_per_address = 64;
};

/// `rondo relay`: a `Forwarder` with its sockets, on one thread. A desktop has it, and a browser does not.
class Relay {
public:
    [[nodiscard]] static Expected<Relay> open(const RelayOptions& options);

    /// The `ws://` URL that reaches it.
    [[nodiscard]] std::string url() const;
    /// Serves until `stops`, which is asked ten times a second, says so.
    void run(const std::function<bool()>& stops);

private:
    class Server;
    std::shared_ptr<Server> server_;
};

}  // namespace rondo::detail::wire
