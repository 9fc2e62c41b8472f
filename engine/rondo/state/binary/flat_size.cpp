#include <algorithm>

#include <rondo/state/binary/blob.hpp>
#include <rondo/state/binary/flat_size.hpp>
#include <rondo/state/document/diff.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t count_size = sizeof(std::uint32_t);

void add_size(FlatSize& size, const Type& type, const std::byte* value, int depth) {
    const auto add = [&](std::uint64_t bytes, bool shared) {
        size.whole += bytes;
        size.copied += shared ? 0 : bytes;
    };
    size.visits += 1;
    if (type.fixed_size) return add(*type.fixed_size, false);
    if (type.kind != Type::Kind::record && type.kind != Type::Kind::array && type.kind != Type::Kind::unmanaged)
        add(count_size, false);

    if (type.kind == Type::Kind::record) {
        for (const Type::Field& field : type.fields) add_size(size, *field.type, value + field.offset, depth);
    } else if (type.kind == Type::Kind::text) {
        add(reinterpret_cast<const std::string*>(value)->size(), false);
    } else if (type.kind == Type::Kind::blob) {
        const Blob& blob = *reinterpret_cast<const Blob*>(value);
        if (blob.ready()) add(blob.size(), blob.size() >= least_shared_blob);
    } else if (type.walk != nullptr) {
        const std::uint64_t count = type.count(value);
        const bool variant = type.kind == Type::Kind::variant;
        const Type& element = variant ? *type.fields[static_cast<std::size_t>(count)].type : type.element();
        size.depth = std::max(size.depth, depth + 1);
        if (!variant && type.kind != Type::Kind::array) size.memory += count * element.size;
        if (element.fixed_size) return add((variant ? 1 : count) * *element.fixed_size, type.chunked);
        if (depth >= Document::max_depth) return;
        type.walk(value, [&](const void* first, std::size_t length) {
            for (std::size_t i = 0; i < length; ++i)
                add_size(size, element, static_cast<const std::byte*>(first) + i * element.size, depth + 1);
        });
    }
}

FlatSize size_of(const Type& type, const void* value) {
    FlatSize size;
    add_size(size, type, static_cast<const std::byte*>(value), 0);
    return size;
}

// Goes down through the largest field of each struct, for as long as that is most of it.
std::string largest_field(const Type& type, const std::byte* value, std::uint64_t FlatSize::* kind, bool top) {
    const Type::Field* largest = nullptr;
    std::uint64_t most = 0;
    for (const Type::Field& field : type.fields) {
        const std::uint64_t size =
            type.kind == Type::Kind::record ? size_of(*field.type, value + field.offset).*kind : 0;
        if (size > most) largest = &field;
        most = std::max(most, size);
    }
    const std::uint64_t whole = size_of(type, value).*kind;
    if (largest == nullptr || (!top && most < whole / 2)) return format_text(" takes {} MiB", whole >> 20);
    return path_step(type, largest->name) + largest_field(*largest->type, value + largest->offset, kind, false);
}

}  // namespace

Expected<FlatSize> measure(const Type& type, const void* value) {
    const FlatSize size = size_of(type, value);
    if (size.depth > Document::max_depth)
        return fail("{} nests more than {} containers deep", type.name, Document::max_depth);
    const bool stored = size.whole > max_flat_size;
    if (!stored && size.memory <= max_unpacked_size) return size;
    return fail(
        "{0} is larger than the limit of {1} MiB{2}, as {0}{3}", type.name,
        (stored ? max_flat_size : max_unpacked_size) >> 20, stored ? "" : " in memory",
        largest_field(type, static_cast<const std::byte*>(value), stored ? &FlatSize::whole : &FlatSize::memory, true));
}

}  // namespace rondo::detail
