#pragma once

#include <array>
#include <optional>

#include <rondo/base/bytes.hpp>

// The four primitives that the protocol uses. They are libsodium's on a desktop, and the noble libraries' in a browser.
namespace rondo::detail::wire {

using Key = std::array<std::byte, 32>;
using Token = std::array<std::byte, 16>;
inline constexpr std::size_t tag_size = 16;

/// Under one key, no two messages may have the same.
struct Nonce {
    std::uint32_t domain = 0;
    std::uint32_t count_low = 0;
    std::uint32_t count_high = 0;
};

/// From the system's secure generator.
void fill_random(std::span<std::byte> out);

/// X25519. Any 32 bytes are a secret key.
[[nodiscard]] Key public_key(const Key& secret);
/// Nothing if theirs is one of the few keys that would fix the result.
[[nodiscard]] std::optional<Key> shared_secret(const Key& secret, const Key& their_public_key);

/// BLAKE2b, with a key of 16 to 64 bytes.
[[nodiscard]] Key keyed_hash(ByteView key, ByteView message);

/// ChaCha20-Poly1305, as in RFC 8439. The result is longer by `tag_size`.
[[nodiscard]] Bytes seal(const Key& key, Nonce nonce, ByteView message);
/// Nothing unless it is exactly what `seal` made with this key and nonce.
[[nodiscard]] std::optional<Bytes> unseal(const Key& key, Nonce nonce, ByteView sealed);

template <class T>
[[nodiscard]] T make_random() {
    T value{};
    fill_random(std::as_writable_bytes(std::span(&value, 1)));
    return value;
}

[[nodiscard]] inline Token shortened(const Key& hash) { return ByteReader(hash).get<Token>(); }

}  // namespace rondo::detail::wire
