#pragma once

#include <memory>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace rondo::detail::wire {

/// The client's half of TLS 1.2 or 1.3, by Mbed TLS, over two buffers that its owner connects to a socket. It trusts
/// the system's roots, or else only those of the file that `SSL_CERT_FILE` names.
class TlsClient {
public:
    [[nodiscard]] static Expected<std::unique_ptr<TlsClient>> open(const std::string& host);
    TlsClient();
    TlsClient(const TlsClient&) = delete;
    TlsClient& operator=(const TlsClient&) = delete;
    ~TlsClient();

    /// Goes as far as `incoming` allows. True once it is over, and the server has proved who it is.
    [[nodiscard]] Expected<bool> shake_hands();
    /// How many bytes it has put in `out`; none if it needs more in `incoming`.
    [[nodiscard]] Expected<std::size_t> read(std::span<std::byte> out);
    [[nodiscard]] Expected<> write(ByteView bytes);

    Bytes incoming;
    Bytes outgoing;

private:
    [[nodiscard]] Expected<> check_certificate() const;

    struct Library;
    std::unique_ptr<Library> library_;
    std::string host_;
    bool asks_system_ = false;
};

}  // namespace rondo::detail::wire
