#include <deque>

#include <boost/asio/connect.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <rondo/link/desktop/byte_stream.hpp>
#include <rondo/link/desktop/web_socket.hpp>

namespace rondo::detail::wire {

namespace beast = boost::beast;

class WebSocket::Session : public std::enable_shared_from_this<Session> {
public:
    Session(Tcp::socket socket, std::unique_ptr<TlsClient> tls, Owner owner)
        : stream_(std::move(socket), std::move(tls)), owner_(std::move(owner)) {
        stream_.binary(true);
        stream_.auto_fragment(false);
        stream_.read_message_max(max_packet);
        stream_.write_buffer_bytes(max_packet);
    }

    void connect(const Place& relay, const std::vector<Tcp::endpoint>& endpoints) {
        relay_ = relay;
        asio::async_connect(socket(), endpoints, [self = shared_from_this()](ErrorCode error, const Tcp::endpoint&) {
            if (self->fails(error, "cannot be reached ({}); check the address, and that the relay is running")) return;
            self->tune();
            self->stream_.next_layer().secure(self->then(&Session::ask));
        });
    }

    void accept() {
        tune();
        stream_.set_option(beast::websocket::stream_base::timeout{beast::websocket::stream_base::none(),
                                                                  std::chrono::minutes(1), true});
        request_ = std::make_unique<Request>();
        request_->header_limit(16 << 10);
        beast::http::async_read(stream_.next_layer(), buffer_, *request_, then(&Session::answer));
    }

    void send(ByteView packet) {
        if (!open_ || queued_ + packet.size() > max_queued) return;
        queued_ += packet.size();
        queue_.emplace_back(packet.begin(), packet.end());
        if (queue_.size() == 1) write();
    }

    void abandon() {
        ended_ = true;
        open_ = false;
        stream_.next_layer().close();
    }

    Tcp::socket& socket() { return stream_.next_layer().next_layer(); }

private:
    using Request = beast::http::request_parser<beast::http::empty_body>;
    using Step = void (Session::*)(ErrorCode);

    // One type of handler for every step.
    struct Next {
        std::shared_ptr<Session> session;
        Step step;
        void operator()(ErrorCode error, std::size_t /*size*/ = 0) const { (*session.*step)(error); }
    };
    Next then(Step step) { return {shared_from_this(), step}; }

    bool fails(const ErrorCode& error, fmt::format_string<const std::string&> words) {
        if (ended_ || !error) return ended_;
        abandon();
        const std::string& refusal = stream_.next_layer().refusal();
        const std::string cause = error.message();
        owner_.ended(refusal.empty() ? format_text<const std::string&>(words, cause) : refusal);
        return true;
    }

    void tune() {
        ErrorCode ignored;
        socket().set_option(Tcp::no_delay(true), ignored);
        socket().set_option(Tcp::socket::send_buffer_size(max_queued), ignored);
    }

    void ask(ErrorCode error) {
        if (fails(error, "has closed the connection ({}); check whether it is ws:// or wss://")) return;
        authority_ = relay_.authority();
        stream_.async_handshake(authority_, relay_.path, then(&Session::begin));
    }

    void answer(ErrorCode error) {
        if (fails(error, "has sent no request ({})")) return;
        const auto real_address = request_->get()["X-Real-IP"];
        if (owner_.admits({real_address.data(), real_address.size()}))
            stream_.async_accept(request_->get(), then(&Session::begin));
    }

    void begin(ErrorCode error) {
        if (fails(error, "is not a relay, or is full ({}); check the URL")) return;
        request_.reset();
        buffer_ = {};
        open_ = true;
        owner_.opened();
        read();
    }

    void read() {
        if (!ended_) stream_.async_read(buffer_, then(&Session::take));
    }

    void take(ErrorCode error) {
        if (fails(error, "the connection to the relay is lost ({}); join again")) return;
        owner_.received({static_cast<const std::byte*>(buffer_.data().data()), buffer_.size()});
        buffer_.clear();
        read();
    }

    void write() { stream_.async_write(asio::const_buffer(asio::buffer(queue_.front())), then(&Session::written)); }

    // A failure is left for the read to find, since there may be last words to read first.
    void written(ErrorCode error) {
        open_ = open_ && !error;
        queued_ -= queue_.front().size();
        queue_.pop_front();
        if (open_ && !queue_.empty()) write();
    }

    beast::websocket::stream<ByteStream, false> stream_;
    Owner owner_;
    Place relay_;
    std::string authority_;
    std::unique_ptr<Request> request_;
    beast::flat_buffer buffer_;
    std::deque<Bytes> queue_;
    std::size_t queued_ = 0;
    bool open_ = false;
    bool ended_ = false;
};

Expected<WebSocket> WebSocket::connect(asio::io_context& io, const Place& relay,
                                       const std::vector<IpAddress>& addresses, Owner owner) {
    auto tls = relay.scheme == Place::Scheme::wss ? TlsClient::open(relay.host) : nullptr;
    if (!tls) return fail(tls.error());
    std::vector<Tcp::endpoint> endpoints;
    endpoints.reserve(addresses.size());
    for (const IpAddress& address : addresses) endpoints.emplace_back(address, relay.port);
    auto session = std::make_shared<Session>(Tcp::socket(io), *std::move(tls), std::move(owner));
    session->connect(relay, endpoints);
    return WebSocket(std::move(session));
}

WebSocket WebSocket::accept(Tcp::socket socket, Owner owner) {
    auto session = std::make_shared<Session>(std::move(socket), nullptr, std::move(owner));
    session->accept();
    return WebSocket(std::move(session));
}

WebSocket::~WebSocket() {
    if (session_) session_->abandon();
}

void WebSocket::send(ByteView packet) { session_->send(packet); }

IpAddress WebSocket::peer() const {
    ErrorCode ignored;
    return session_->socket().remote_endpoint(ignored).address();
}

}  // namespace rondo::detail::wire
