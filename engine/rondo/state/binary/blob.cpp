#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/blob.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view blob_digits = "0123456789abcdef";

}  // namespace

Blob::Blob(Bytes bytes) {
    if (bytes.empty()) return;
    bytes.shrink_to_fit();
    hash_ = checksum(bytes);
    bytes_ = std::make_shared<const Bytes>(std::move(bytes));
}

std::string Blob::hex() const {
    std::string text;
    for (const std::byte byte : bytes()) {
        text += blob_digits[std::to_integer<std::size_t>(byte) / 16];
        text += blob_digits[std::to_integer<std::size_t>(byte) % 16];
    }
    return text;
}

std::optional<Blob> Blob::from_hex(std::string_view digits) {
    if (digits.size() % 2 != 0 || digits.find_first_not_of(blob_digits) != std::string_view::npos) return {};
    Bytes bytes(digits.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<std::byte>(blob_digits.find(digits[2 * i]) * 16 + blob_digits.find(digits[2 * i + 1]));
    }
    return Blob(std::move(bytes));
}

}  // namespace rondo::detail
