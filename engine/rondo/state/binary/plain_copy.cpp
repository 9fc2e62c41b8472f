#include <rondo/state/binary/plain_copy.hpp>

namespace rondo::detail {

std::optional<PlainCopy> PlainCopy::of(const Schema& schema, const StoredType& stored, const Type& type) {
    PlainCopy copy(type);
    if (!schema.is_unedited(stored, type) || !copy.plan(type, 0)) return {};
    return copy;
}

bool PlainCopy::plan(const Type& part, std::size_t offset) {
    if (part.well_formed != nullptr) return false;
    if (part.kind == Type::Kind::boolean) booleans_.push_back(offset);
    for (const Type::Field& field : part.fields) {
        if (!plan(*field.type, offset)) return false;
        offset += *field.type->fixed_size;
    }
    for (std::size_t i = 0; i < part.length; ++i) {
        const std::size_t before = booleans_.size();
        if (!plan(part.element(), offset + i * *part.element().fixed_size)) return false;
        if (booleans_.size() == before) break;
    }
    return true;
}

bool PlainCopy::read(ByteView flat, void* first, std::size_t count) const {
    const std::size_t stride = *type_->fixed_size;
    if (flat.size() != stride * count) return false;
    for (const std::size_t offset : booleans_) {
        std::byte bits{};
        for (std::size_t at = offset; at < flat.size(); at += stride) bits |= flat[at];
        if (bits > std::byte{1}) return false;
    }
    auto* value = static_cast<std::byte*>(first);
    if (type_->dense()) {
        if (count > 0) std::memcpy(value, flat.data(), flat.size());
        return true;
    }
    for (const std::byte* next = flat.data(); count > 0; --count, value += type_->size) {
        for (const auto [offset, size] : type_->spans) {
            std::memcpy(value + offset, next, size);
            next += size;
        }
    }
    return true;
}

}  // namespace rondo::detail
