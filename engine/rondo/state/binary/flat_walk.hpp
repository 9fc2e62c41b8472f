#pragma once

#include <cstring>

#include <rondo/base/always_inline.hpp>
#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/state/document/integer.hpp>

// A value's flat form is its numbers, lengths and choices in the order of its fields, with no padding. The hash and the
// stored form are both made of it.
namespace rondo::detail {

/// Writes the flat form of `count` values of a `flat` type that lie side by side.
void gather(const Type& type, const std::byte* value, std::size_t count, std::byte* out);

template <class Sink>
void walk_flat(Sink& sink, const Type& type, const void* first, std::size_t count);

RONDO_ALWAYS_INLINE inline void put_flat_count(auto& sink, std::size_t number) {
    const auto narrow = static_cast<std::uint32_t>(number);  // the same width in a browser
    sink.bytes(&narrow, sizeof narrow);
}

template <class Sink>
void walk_elements_flat(Sink& sink, const Type& type, const std::byte* value, std::size_t number) {
    const bool variant = type.kind == Type::Kind::variant;
    const Type& element = variant ? *type.fields[number].type : type.element();
    sink.nested(type, element, variant ? 1 : number, [&] {
        type.walk(value, [&](const void* run, std::size_t length) {
            element.dense() ? sink.bytes(run, element.size * length) : walk_flat(sink, element, run, length);
        });
    });
}

/// One value that is neither `flat` nor a record.
template <class Sink>
RONDO_ALWAYS_INLINE inline void walk_part_flat(Sink& sink, const Type& type, const std::byte* value) {
    if (type.kind == Type::Kind::text) {
        const auto& text = *reinterpret_cast<const std::string*>(value);
        put_flat_count(sink, text.size());
        sink.bytes(text.data(), text.size());
    } else if (type.chunked) {
        sink.chunked(type.element(), chunk_table(value));
    } else if (type.count != nullptr) {
        const std::size_t number = type.count(value);
        if (type.kind != Type::Kind::array) put_flat_count(sink, number);
        if (number > 0 || type.kind == Type::Kind::variant) walk_elements_flat(sink, type, value, number);
    } else if (type.kind == Type::Kind::blob) {
        sink.blob(*reinterpret_cast<const Blob*>(value));
    } else if (type.kind != Type::Kind::unmanaged) {  // an integer that is narrower here than on other machines
        const std::int64_t wide = integer_at(type, value);
        sink.bytes(&wide, *type.fixed_size);
    }
}

/// Hands the flat form of `count` values that lie side by side to a sink, which has `bytes(data, size)`,
/// `flat(type, first, count)`, and `nested(type, element, count, walk)` for what a container holds. `blob(blob)` and
/// `chunked(element, table)` stand for those values whole, their counts included.
template <class Sink>
void walk_flat(Sink& sink, const Type& type, const void* first, std::size_t count) {
    const auto* value = static_cast<const std::byte*>(first);
    if (type.dense()) return sink.bytes(value, type.size * count);
    if (type.flat) return sink.flat(type, value, count);

    const Type::Part whole{{}, &type};
    const auto parts = type.kind == Type::Kind::record ? std::span(type.parts) : std::span(&whole, 1);
    for (const std::size_t stride = type.size; count > 0; --count, value += stride) {
        for (const auto [span, part] : parts) {
            if (part == nullptr) {
                sink.bytes(value + span.offset, span.size);
            } else {
                walk_part_flat(sink, *part, value + span.offset);
            }
        }
    }
}

/// As `gather`, for any type that has a `fixed_size`.
void gather_fixed(const Type& type, const void* first, std::size_t count, std::byte* out);

}  // namespace rondo::detail
