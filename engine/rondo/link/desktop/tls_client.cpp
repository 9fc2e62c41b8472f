#include <algorithm>
#include <array>
#include <cstdlib>

#include <mbedtls/error.h>
#include <mbedtls/ssl.h>
#include <psa/crypto.h>

#include <rondo/link/desktop/tls_client.hpp>
#include <rondo/link/protocol/crypto.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/network.hpp>

namespace rondo::detail::wire {
namespace {

std::unexpected<Error> tls_failure(int code) {
    std::array<char, 200> words{};
    mbedtls_strerror(code, words.data(), words.size());
    return fail("TLS has failed ({}); check that the relay is behind a server with a certificate", words.data());
}

int put_outgoing(void* client, const unsigned char* bytes, std::size_t size) {
    Bytes& outgoing = static_cast<TlsClient*>(client)->outgoing;
    const ByteView view = std::as_bytes(std::span(bytes, size));
    outgoing.insert(outgoing.end(), view.begin(), view.end());
    return static_cast<int>(size);
}

int take_incoming(void* client, unsigned char* out, std::size_t size) {
    Bytes& incoming = static_cast<TlsClient*>(client)->incoming;
    if (incoming.empty()) return MBEDTLS_ERR_SSL_WANT_READ;
    size = std::min(size, incoming.size());
    std::memcpy(out, incoming.data(), size);
    incoming.erase(incoming.begin(), incoming.begin() + static_cast<std::ptrdiff_t>(size));
    return static_cast<int>(size);
}

}  // namespace

struct TlsClient::Library {
    Library() {
        mbedtls_x509_crt_init(&roots);
        mbedtls_ssl_config_init(&config);
        mbedtls_ssl_init(&session);
    }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() {
        mbedtls_ssl_free(&session);
        mbedtls_ssl_config_free(&config);
        mbedtls_x509_crt_free(&roots);
    }

    mbedtls_x509_crt roots{};
    mbedtls_ssl_config config{};
    mbedtls_ssl_context session{};
};

TlsClient::TlsClient() : library_(std::make_unique<Library>()) {}
TlsClient::~TlsClient() = default;

Expected<std::unique_ptr<TlsClient>> TlsClient::open(const std::string& host) {
    if (psa_crypto_init() != PSA_SUCCESS) return fail("TLS could not start");
    auto client = std::make_unique<TlsClient>();
    client->host_ = host;
    auto& [roots, config, session] = *client->library_;

    const char* chosen = std::getenv("SSL_CERT_FILE");
    const std::string path = chosen != nullptr && *chosen != '\0' ? chosen : platform::root_certificate_file();
    client->asks_system_ = path.empty();
    if (!path.empty()) {
        const Expected<Bytes> file = platform::read_file(path, 16 << 20);
        if (!file) return fail(file.error());
        const std::string pem(text_of(*file));
        // Above zero is the number of roots that it has no use for.
        if (mbedtls_x509_crt_parse(&roots, reinterpret_cast<const unsigned char*>(pem.c_str()), pem.size() + 1) < 0)
            return fail("{}: has no certificate; give SSL_CERT_FILE a PEM file of roots", path);
    }

    int code = mbedtls_ssl_config_defaults(&config, MBEDTLS_SSL_IS_CLIENT, MBEDTLS_SSL_TRANSPORT_STREAM,
                                           MBEDTLS_SSL_PRESET_DEFAULT);
    // The handshake notes what is wrong with a certificate, and `check_certificate` refuses it.
    mbedtls_ssl_conf_authmode(&config, MBEDTLS_SSL_VERIFY_OPTIONAL);
    mbedtls_ssl_conf_ca_chain(&config, &roots, nullptr);
#if MBEDTLS_VERSION_MAJOR < 4
    const auto draw = [](void* /*state*/, unsigned char* out, std::size_t size) {
        fill_random(std::as_writable_bytes(std::span(out, size)));
        return 0;
    };
    mbedtls_ssl_conf_rng(&config, draw, nullptr);
#endif
    if (code == 0) code = mbedtls_ssl_setup(&session, &config);
    if (code == 0) code = mbedtls_ssl_set_hostname(&session, host.c_str());
    if (code != 0) return tls_failure(code);
    mbedtls_ssl_set_bio(&session, client.get(), put_outgoing, take_incoming, nullptr);
    return client;
}

Expected<bool> TlsClient::shake_hands() {
    const int code = mbedtls_ssl_handshake(&library_->session);
    if (code == MBEDTLS_ERR_SSL_WANT_READ) return false;
    if (code != 0) return tls_failure(code);
    return check_certificate().transform([] { return true; });
}

Expected<> TlsClient::check_certificate() const {
    const std::uint32_t faults = mbedtls_ssl_get_verify_result(&library_->session);
    std::vector<ByteView> chain;
    for (const mbedtls_x509_crt* one = mbedtls_ssl_get_peer_cert(&library_->session); one != nullptr; one = one->next)
        chain.push_back(std::as_bytes(std::span(one->raw.p, one->raw.len)));
    if (!chain.empty() && (asks_system_ ? platform::system_trusts(chain, host_) : faults == 0)) return {};

    const char* cause = "it is not signed by an authority that this machine trusts";
    if ((faults & (MBEDTLS_X509_BADCERT_EXPIRED | MBEDTLS_X509_BADCERT_FUTURE)) != 0)
        cause = "it is out of date, or this machine's clock is wrong";
    if ((faults & MBEDTLS_X509_BADCERT_CN_MISMATCH) != 0) cause = "it is for another host";
    return fail("its certificate is refused, since {}", cause);
}

Expected<std::size_t> TlsClient::read(std::span<std::byte> out) {
    int code = MBEDTLS_ERR_SSL_RECEIVED_NEW_SESSION_TICKET;
    while (code == MBEDTLS_ERR_SSL_RECEIVED_NEW_SESSION_TICKET ||
           (code == MBEDTLS_ERR_SSL_WANT_READ && !incoming.empty()))
        code = mbedtls_ssl_read(&library_->session, reinterpret_cast<unsigned char*>(out.data()), out.size());
    if (code < 0 && code != MBEDTLS_ERR_SSL_WANT_READ) return tls_failure(code);
    return static_cast<std::size_t>(std::max(code, 0));
}

Expected<> TlsClient::write(ByteView bytes) {
    while (!bytes.empty()) {
        const int code =
            mbedtls_ssl_write(&library_->session, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        if (code < 0) return tls_failure(code);
        bytes = bytes.subspan(static_cast<std::size_t>(code));
    }
    return {};
}

}  // namespace rondo::detail::wire
