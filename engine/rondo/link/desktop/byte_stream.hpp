#pragma once

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>

#include <rondo/link/desktop/asio.hpp>
#include <rondo/link/desktop/tls_client.hpp>

namespace rondo::detail::wire {

/// A TCP connection, with or without TLS, as Beast wants its next layer. It is one type for both, and hides the types
/// of its handlers, so that Beast's WebSocket is compiled only once.
class ByteStream {
public:
    using executor_type = Tcp::socket::executor_type;
    using Done = asio::any_completion_handler<void(ErrorCode, std::size_t)>;

    ByteStream(Tcp::socket socket, std::unique_ptr<TlsClient> tls) : socket_(std::move(socket)), tls_(std::move(tls)) {}

    [[nodiscard]] executor_type get_executor() { return socket_.get_executor(); }
    [[nodiscard]] Tcp::socket& next_layer() { return socket_; }

    /// Makes the TLS handshake, if there is one to make.
    void secure(Done done);
    /// Why that failed, if it was not the connection.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        asio::mutable_buffer first;
        for (const asio::mutable_buffer one : boost::beast::buffers_range_ref(buffers)) {
            if (first.size() == 0) first = one;
        }
        read(first, std::forward<Handler>(handler));
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        writing_.resize(asio::buffer_size(buffers));
        asio::buffer_copy(asio::buffer(writing_), buffers);
        write(std::forward<Handler>(handler));
    }

    template <class Handler>
    friend void async_teardown(boost::beast::role_type /*role*/, ByteStream& stream, Handler&& handler) {
        stream.close();
        stream.finish([then = std::forward<Handler>(handler)](ErrorCode error, std::size_t) mutable { then(error); },
                      {}, 0);
    }

    void close();

private:
    void read(asio::mutable_buffer out, Done done);
    void write(Done done);
    /// Sends `writing_`, and reports `size` as written.
    void send(std::size_t size, Done done);
    /// Adds what comes next to what TLS has to read.
    void receive(Done done);
    void finish(Done done, ErrorCode error, std::size_t size);

    Tcp::socket socket_;
    std::unique_ptr<TlsClient> tls_;
    Bytes reading_;
    Bytes writing_;
    std::string refusal_;
};

}  // namespace rondo::detail::wire
