#include <rondo/link/carriers.hpp>
#include <rondo/platform/web/page.hpp>

// What a page does for a link. web/page/network.js answers, and is a part of a site only if its game calls these.
extern "C" {

/// Milliseconds, on a clock that never stands still.
double page_net_now();
/// Replies with the page's address, less its fragment.
int page_net_address();
/// Gives a number for the WebSocket, which is still connecting.
int page_net_open(const char* url);
void page_net_send(int socket, const void* bytes, std::size_t size);
/// Moves the next message to `out`, and gives its size; 0 if there is none; -1 if it has closed, and -2 if it never
/// opened.
int page_net_receive(int socket, void* out, std::size_t room);
void page_net_close(int socket);

void page_net_random(void* out, std::size_t size);
/// With no `theirs`, the public key.
bool page_net_x25519(void* out, const void* secret, const void* theirs);
void page_net_hash(void* out, const void* key, std::size_t key_size, const void* message, std::size_t size);
void page_net_seal(void* out, const void* key, const void* nonce, const void* message, std::size_t size);
bool page_net_unseal(void* out, const void* key, const void* nonce, const void* sealed, std::size_t size);
}

namespace rondo::detail::wire {
namespace {

class PageCarrier final : public Carrier {
public:
    explicit PageCarrier(const Place& relay)
        : socket_(page_net_open(relay.text().c_str())),
          overhead_(stream_overhead + (relay.scheme == Place::Scheme::wss ? tls_overhead : 0)) {}
    PageCarrier(const PageCarrier&) = delete;
    PageCarrier& operator=(const PageCarrier&) = delete;
    ~PageCarrier() override { page_net_close(socket_); }

    Milliseconds now() override { return static_cast<Milliseconds>(page_net_now()); }

    std::vector<Arrival> receive() override {
        std::vector<Arrival> arrivals;
        std::array<std::byte, max_packet> packet;
        int size = 0;
        while ((size = page_net_receive(socket_, packet.data(), packet.size())) > 0) {
            traffic.received += size + overhead_;
            arrivals.push_back({Way::stream, {packet.begin(), packet.begin() + size}});
        }
        // A browser does not tell a page why.
        if (size == -1) failure = "the connection to the relay is lost; join again";
        if (size == -2) failure = "cannot be reached; check the address, and that the relay is running";
        return arrivals;
    }

    void send(Way /*way*/, ByteView packet) override {
        traffic.sent += packet.size() + overhead_;
        page_net_send(socket_, packet.data(), packet.size());
    }

private:
    int socket_;
    std::size_t overhead_;
};

}  // namespace

Expected<std::unique_ptr<Carrier>> connect_to(const Place& place) {
    if (!place.is_relay())
        return fail("{}: a browser cannot reach a host directly; the match must go through a relay", place.text());
    if (place.scheme == Place::Scheme::ws && page_address().starts_with("https:"))
        return fail("{}: a page that came by https cannot use a plain ws:// relay; give a wss:// one", place.text());
    return std::make_unique<PageCarrier>(place);
}

Expected<std::unique_ptr<Carrier>> listen_for(Invitation& invitation) {
    return fail("{}: a browser cannot open a port; give a relay's wss:// URL", invitation.place.text());
}

std::string page_address() { return platform::take_reply(page_net_address()); }

void fill_random(std::span<std::byte> out) { page_net_random(out.data(), out.size()); }

Key public_key(const Key& secret) {
    Key key{};
    page_net_x25519(key.data(), secret.data(), nullptr);
    return key;
}

std::optional<Key> shared_secret(const Key& secret, const Key& their_public_key) {
    Key key{};
    return page_net_x25519(key.data(), secret.data(), their_public_key.data()) ? std::optional(key) : std::nullopt;
}

Key keyed_hash(ByteView key, ByteView message) {
    Key hash{};
    page_net_hash(hash.data(), key.data(), key.size(), message.data(), message.size());
    return hash;
}

Bytes seal(const Key& key, Nonce nonce, ByteView message) {
    Bytes sealed(message.size() + tag_size);
    page_net_seal(sealed.data(), key.data(), &nonce, message.data(), message.size());
    return sealed;
}

std::optional<Bytes> unseal(const Key& key, Nonce nonce, ByteView sealed) {
    if (sealed.size() < tag_size) return std::nullopt;
    Bytes message(sealed.size() - tag_size);
    if (!page_net_unseal(message.data(), key.data(), &nonce, sealed.data(), sealed.size())) return std::nullopt;
    return message;
}

}  // namespace rondo::detail::wire
