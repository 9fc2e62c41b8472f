#pragma once

#include <memory>
#include <optional>
#include <string>

#include <rondo/base/bytes.hpp>

namespace rondo::detail {

/// Bytes that never change, as a state value. Copying and hashing it cost the same however large it is.
class Blob {
public:
    Blob() = default;
    explicit Blob(Bytes bytes);

    [[nodiscard]] ByteView bytes() const { return bytes_ ? ByteView(*bytes_) : ByteView(); }
    [[nodiscard]] std::size_t size() const { return bytes().size(); }
    [[nodiscard]] bool empty() const { return !bytes_; }
    /// Of the bytes; 0 if there are none.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// Two hex digits for each byte: its form in a document.
    [[nodiscard]] std::string hex() const;
    [[nodiscard]] static std::optional<Blob> from_hex(std::string_view digits);

private:
    std::shared_ptr<const Bytes> bytes_;
    std::uint64_t hash_ = 0;
};

}  // namespace rondo::detail
