#pragma once

#include <functional>

#include <rondo/link/desktop/asio.hpp>
#include <rondo/link/place.hpp>

namespace rondo::detail::wire {

/// Either end of a WebSocket whose messages are packets. Its owner hears of it while the `io_context` runs.
class WebSocket {
public:
    /// More than this, waiting to be sent, is dropped as a full network would drop it.
    static constexpr std::size_t max_queued = 128 << 10;

    /// None is called after `ended`, or once the WebSocket is destroyed, which any of them may do.
    struct Owner {
        /// For a server: it is given the request's `X-Real-IP`, and says whether to go on.
        std::function<bool(std::string_view real_address)> admits{};
        std::function<void()> opened{};
        std::function<void(ByteView packet)> received{};
        std::function<void(std::string reason)> ended{};
    };

    /// Tries each address in turn.
    [[nodiscard]] static Expected<WebSocket> connect(asio::io_context& io, const Place& relay,
                                                     const std::vector<IpAddress>& addresses, Owner owner);
    /// It pings a client that is quiet, and gives up on one that has not answered for a minute.
    [[nodiscard]] static WebSocket accept(Tcp::socket socket, Owner owner);

    WebSocket(WebSocket&&) noexcept = default;
    WebSocket& operator=(WebSocket&&) = delete;
    ~WebSocket();

    void send(ByteView packet);
    [[nodiscard]] IpAddress peer() const;

private:
    class Session;
    explicit WebSocket(std::shared_ptr<Session> session) : session_(std::move(session)) {}

    std::shared_ptr<Session> session_;  ///< Shared with the operations that are under way.
};

}  // namespace rondo::detail::wire
