#include <cstring>

#include <rondo/state/document/integer.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

std::uint64_t largest_of(const Type& type) {
    if (type.kind == Type::Kind::boolean) return 1;
    return all_bits >> (64 - 8 * type.size + (type.kind == Type::Kind::signed_integer ? 1 : 0));
}

bool is_narrow_size(const Type& type) {
    return type.kind == Type::Kind::unsigned_integer && type.size < sizeof all_bits &&
           type.fixed_size == sizeof all_bits;
}

}  // namespace

std::int64_t integer_at(const Type& type, const void* value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, type.size);
    if (is_narrow_size(type) && bits == largest_of(type)) bits = all_bits;
    const std::size_t unused = type.kind == Type::Kind::signed_integer ? 64 - 8 * type.size : 0;
    return static_cast<std::int64_t>(bits << unused) >> unused;
}

bool set_integer(const Type& type, void* value, const Document& number) {
    const bool fits = number.kind == Document::Kind::natural
                          ? number.bits <= largest_of(type) || (is_narrow_size(type) && number.bits == all_bits)
                          : number.kind == Document::Kind::negative && type.kind == Type::Kind::signed_integer &&
                                ~number.bits <= largest_of(type);
    if (fits) std::memcpy(value, &number.bits, type.size);
    return fits;
}

Document number_document(Type::Kind kind, std::int64_t value) {
    if (kind == Type::Kind::signed_integer) return Document::integer(value);
    return {Document::Kind::natural, static_cast<std::uint64_t>(value)};
}

Document named_document(Type::Kind kind, std::size_t width, const Enumerators& enumerators, std::int64_t value) {
    if (std::string text = enumerators.text_of(value, width); !text.empty())
        return {Document::Kind::text, 0, std::move(text)};
    if (kind == Type::Kind::boolean) return {Document::Kind::boolean, static_cast<std::uint64_t>(value)};
    return number_document(kind, value);
}

}  // namespace rondo::detail
