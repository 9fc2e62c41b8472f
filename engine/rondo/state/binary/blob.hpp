#pragma once

#include <memory>
#include <optional>
#include <string>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace rondo::detail {

class BlobMaker;

/// Bytes that never change, as a state value. Copying and hashing it cost the same however large it is.
///
/// A *deferred* one is still to be made. Any thread may `advance` it, and whoever reads it first does what is left.
class Blob {
public:
    Blob() = default;
    explicit Blob(Bytes bytes);
    explicit Blob(std::unique_ptr<BlobMaker> maker);

    [[nodiscard]] ByteView bytes() const;
    [[nodiscard]] std::size_t size() const { return bytes().size(); }
    [[nodiscard]] bool empty() const { return bytes().empty(); }
    /// Of the bytes; 0 if there are none.
    [[nodiscard]] std::uint64_t hash() const;

    /// Whether reading it is free.
    [[nodiscard]] bool ready() const;
    /// Does about a millisecond of the work, and says whether it is ready. It fails if the bytes would pass `most`.
    bool advance(std::size_t most = SIZE_MAX) const;
    /// Has it fail, if it is not ready, as soon as it would pass this size.
    void limit(std::size_t most) const;
    /// Whether it has been given a limit.
    [[nodiscard]] bool is_limited() const;
    /// Takes over another, so that whoever makes this one pays for freeing that.
    void take_over(Blob other) const;
    /// Makes it, and says why if that failed. It is then empty.
    [[nodiscard]] Expected<> outcome() const;

    /// Two hex digits for each byte: its form in a document.
    [[nodiscard]] std::string hex() const;
    [[nodiscard]] static std::optional<Blob> from_hex(std::string_view digits);

private:
    struct Content;
    std::shared_ptr<Content> content_;
};

}  // namespace rondo::detail
