#include <sodium.h>

#include <rondo/base/error.hpp>
#include <rondo/link/protocol/crypto.hpp>

namespace rondo::detail::wire {
namespace {

static_assert(sizeof(Nonce) == crypto_aead_chacha20poly1305_ietf_NPUBBYTES);
static_assert(tag_size == crypto_aead_chacha20poly1305_ietf_ABYTES);

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    RONDO_ASSERT(started, "libsodium could not start");
}

const unsigned char* raw(const void* bytes) { return static_cast<const unsigned char*>(bytes); }
unsigned char* raw_out(void* bytes) { return static_cast<unsigned char*>(bytes); }

}  // namespace

void fill_random(std::span<std::byte> out) {
    start_sodium();
    randombytes_buf(out.data(), out.size());
}

Key public_key(const Key& secret) {
    start_sodium();
    Key key{};
    crypto_scalarmult_base(raw_out(key.data()), raw(secret.data()));
    return key;
}

std::optional<Key> shared_secret(const Key& secret, const Key& their_public_key) {
    start_sodium();
    Key key{};
    if (crypto_scalarmult(raw_out(key.data()), raw(secret.data()), raw(their_public_key.data())) != 0)
        return std::nullopt;
    return key;
}

Key keyed_hash(ByteView key, ByteView message) {
    start_sodium();
    Key hash{};
    crypto_generichash(raw_out(hash.data()), hash.size(), raw(message.data()), message.size(), raw(key.data()),
                       key.size());
    return hash;
}

Bytes seal(const Key& key, Nonce nonce, ByteView message) {
    start_sodium();
    Bytes sealed(message.size() + tag_size);
    crypto_aead_chacha20poly1305_ietf_encrypt(raw_out(sealed.data()), nullptr, raw(message.data()), message.size(),
                                              nullptr, 0, nullptr, raw(&nonce), raw(key.data()));
    return sealed;
}

std::optional<Bytes> unseal(const Key& key, Nonce nonce, ByteView sealed) {
    start_sodium();
    if (sealed.size() < tag_size) return std::nullopt;
    Bytes message(sealed.size() - tag_size);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(raw_out(message.data()), nullptr, nullptr, raw(sealed.data()),
                                                  sealed.size(), nullptr, 0, raw(&nonce), raw(key.data())) != 0) {
        return std::nullopt;
    }
    return message;
}

}  // namespace rondo::detail::wire
