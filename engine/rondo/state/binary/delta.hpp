#pragma once

#include <optional>
#include <vector>

#include <rondo/base/bytes.hpp>

// Bytes as their difference from others that are much like them, even where parts have moved. The method is bsdiff's:
// each range is set against the place in the base that it is most like, and what still differs is squeezed.
namespace rondo::detail {

/// Writes what turns a base into the bytes that are wanted, which it is told in order, a part at a time.
class DeltaWriter {
public:
    explicit DeltaWriter(std::uint64_t base_size) : base_size_(base_size) {}

    /// The next bytes are the base's, from this place.
    void keep(std::uint64_t from, std::uint64_t size);
    /// The next bytes are `wanted`. They are much like `base`, which lies at `from`. The time is linear in the sizes.
    void change(std::uint64_t from, ByteView base, ByteView wanted);
    /// Appends the delta, which takes about the bytes that changed.
    void finish(ByteWriter& out) const;

    /// A part of the result: so many bytes of the base from a place, of which the last are XORed with differences.
    struct Edit {
        std::uint64_t from = 0;
        std::uint64_t same = 0;
        std::uint64_t changed = 0;
    };

private:
    void add(std::uint64_t from, ByteView source, ByteView wanted);

    std::uint64_t base_size_;
    std::vector<Edit> edits_;
    Bytes differences_;
};

/// Applies all that `in` has left, in place if nothing has moved. False if that is malformed, or would pass `max_size`.
[[nodiscard]] bool apply_delta(Bytes& bytes, ByteReader& in, std::size_t max_size);

/// XORs the start of `bytes` with as much of `other` as they have in common.
void xor_into(std::span<std::byte> bytes, ByteView other);

}  // namespace rondo::detail
