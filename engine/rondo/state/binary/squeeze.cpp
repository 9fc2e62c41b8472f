#include <algorithm>
#include <utility>

#include <rondo/state/binary/squeeze.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t group_size = 8;
constexpr std::size_t longest_run = 256;  // of groups that are all zero, or that have no zero

std::uint8_t mask_at(ByteView bytes, std::size_t at) {
    std::uint64_t word = 0;
    if (bytes.size() - at >= group_size) {
        std::memcpy(&word, &bytes[at], group_size);
    } else {
        std::memcpy(&word, &bytes[at], bytes.size() - at);
    }
    // Sets the top bit of each byte that is not zero; the product then collects those bits in the top byte.
    constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    const std::uint64_t tops = (((word & low_bits) + low_bits) | word) & ~low_bits;
    return static_cast<std::uint8_t>(((tops >> 7) * 0x0102040810204080) >> 56);
}

}  // namespace

void squeeze(ByteView bytes, ByteWriter& out) {
    out.put_varint(bytes.size());
    squeeze_groups(bytes, out);
}

void squeeze_groups(ByteView bytes, ByteWriter& out) {
    Bytes packed(bytes.size() + bytes.size() / 4 + 2 * group_size);
    std::byte* next = packed.data();
    for (std::size_t at = 0; at < bytes.size();) {
        const std::uint8_t mask = mask_at(bytes, at);
        *next++ = std::byte{mask};
        std::size_t groups = 1;
        if (mask == 0 || mask == 0xFF) {
            while (groups < longest_run && at + groups * group_size < bytes.size() &&
                   mask_at(bytes, at + groups * group_size) == mask) {
                ++groups;
            }
            *next++ = static_cast<std::byte>(groups - 1);
            if (mask != 0) next = std::copy_n(&bytes[at], groups * group_size, next);
        } else {
            for (unsigned left = mask; left != 0; left &= left - 1) *next++ = bytes[at + std::countr_zero(left)];
        }
        at += groups * group_size;
    }
    out.put_bytes({packed.data(), next});
}

std::optional<Bytes> unsqueeze(ByteReader& in, std::size_t max_size) {
    const std::uint64_t size = in.get_varint();
    if (!in.ok() || size > max_size || size / (longest_run * group_size) > in.remaining() / 2) return {};
    Bytes bytes((static_cast<std::size_t>(size) + group_size - 1) / group_size * group_size);
    const ByteView rest = in.get_bytes(in.remaining());
    const std::byte* next = rest.data();
    const std::byte* const end = next + rest.size();
    for (std::byte *out = bytes.data(), *const full = out + bytes.size(); out < full;) {
        if (end - next < 2) return {};
        const auto mask = std::to_integer<unsigned>(*next++);
        if (mask == 0 || mask == 0xFF) {
            const auto length = static_cast<std::ptrdiff_t>(group_size * (std::to_integer<std::size_t>(*next++) + 1));
            if (length > full - out || (mask != 0 && length > end - next)) return {};
            if (mask != 0) std::copy_n(std::exchange(next, next + length), length, out);
            out += length;
            continue;
        }
        for (unsigned left = mask; left != 0; left &= left - 1) {
            if (next == end) return {};
            out[std::countr_zero(left)] = *next++;
        }
        out += group_size;
    }
    if (next != end) return {};
    bytes.resize(static_cast<std::size_t>(size));
    return bytes;
}

}  // namespace rondo::detail
