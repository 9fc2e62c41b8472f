#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rondo {

static_assert(std::endian::native == std::endian::little, "Rondo's formats and hashes assume a little-endian machine");

using Bytes = std::vector<std::byte>;         ///< Bytes that are owned.
using ByteView = std::span<const std::byte>;  ///< Bytes that are borrowed.

/// The bytes of a text, borrowed.
[[nodiscard]] inline ByteView bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }
/// Bytes as a text, borrowed.
[[nodiscard]] inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

namespace detail {

/// Builds a little-endian binary format.
class ByteWriter {
public:
    /// A number, or a struct of numbers without padding.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void put(const T& value) {
        put_bytes(std::as_bytes(std::span(&value, 1)));
    }
    void put_bytes(ByteView bytes);
    /// Seven bits a byte, low bits first (LEB128).
    void put_varint(std::uint64_t value);
    /// A varint length, then the bytes.
    void put_text(std::string_view text);
    /// Zeros up to the next multiple of `alignment`.
    void pad_to(std::size_t alignment);

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    /// What has been written. It lasts until the next write.
    [[nodiscard]] ByteView view() const { return bytes_; }
    /// Makes room for so many more bytes at once.
    void reserve_more(std::size_t count);
    [[nodiscard]] Bytes take() { return std::move(bytes_); }

private:
    Bytes bytes_;
};

/// Reads what `ByteWriter` wrote. A read past the end gives zeros and clears `ok`, so check once, after a record.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : rest_(bytes) {}

    template <class T>
        requires std::is_trivially_copyable_v<T>
    T get() {
        T value{};
        const ByteView bytes = get_bytes(sizeof value);
        if (!bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }
    ByteView get_bytes(std::uint64_t count);
    std::uint64_t get_varint();
    std::string_view get_text() { return text_of(get_bytes(get_varint())); }

    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

private:
    ByteView rest_;
    bool ok_ = true;
};

}  // namespace detail

}  // namespace rondo
