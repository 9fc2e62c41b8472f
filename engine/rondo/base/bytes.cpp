#include <algorithm>

#include <rondo/base/bytes.hpp>

namespace rondo::detail {

void ByteWriter::put_bytes(ByteView bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

void ByteWriter::reserve_more(std::size_t count) {
    if (count > bytes_.capacity() - size()) bytes_.reserve(size() + std::max(count, size()));
}

void ByteWriter::put_varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<std::byte>((value & 0x7F) | 0x80));
    bytes_.push_back(static_cast<std::byte>(value));
}

void ByteWriter::put_text(std::string_view text) {
    put_varint(text.size());
    put_bytes(bytes_of(text));
}

void ByteWriter::pad_to(std::size_t alignment) { bytes_.resize((size() + alignment - 1) / alignment * alignment); }

ByteView ByteReader::get_bytes(std::uint64_t count) {
    if (!ok_ || count > rest_.size()) {
        ok_ = false;
        return {};
    }
    const ByteView bytes = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(bytes.size());
    return bytes;
}

std::uint64_t ByteReader::get_varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto next = get<std::uint8_t>();
        value |= std::uint64_t{next & 0x7FU} << shift;
        if (next < 0x80) return value;
    }
    ok_ = false;
    return 0;
}

}  // namespace rondo::detail
