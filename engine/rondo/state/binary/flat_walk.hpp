#pragma once

#include <cstring>

#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/state/binary/blob.hpp>
#include <rondo/state/document/integer.hpp>

// A value's flat form is its numbers, lengths and choices in the order of its fields, with no padding. The hash and the
// stored form are both made of it.
namespace rondo::detail {

/// `gather` may write this far past what it gathers.
inline constexpr std::size_t gather_slack = 16;

/// Writes the flat form of `count` values of a `flat` type that lie side by side.
void gather(const Type& type, const std::byte* value, std::size_t count, std::byte* out);

/// Hands the flat form of `count` values that lie side by side to a sink, which has `bytes(data, size)`,
/// `flat(type, first, count)`, and `nested(type, element, count, walk)` for what a container holds. `blob(blob)` and
/// `chunked(element, table)` stand for those values whole, their counts included.
template <class Sink>
void walk_flat(Sink& sink, const Type& type, const void* first, std::size_t count) {
    const auto put_count = [&](std::size_t number) {
        const auto narrow = static_cast<std::uint32_t>(number);  // the same width in a browser
        sink.bytes(&narrow, sizeof narrow);
    };
    const auto* value = static_cast<const std::byte*>(first);
    if (type.dense()) return sink.bytes(value, type.size * count);
    if (type.flat) return sink.flat(type, value, count);

    for (; count > 0; --count, value += type.size) {
        switch (type.kind) {
            case Type::Kind::signed_integer:
            case Type::Kind::unsigned_integer: {  // one that is narrower here than on other machines
                const std::int64_t wide = integer_at(type, value);
                sink.bytes(&wide, *type.fixed_size);
                break;
            }
            case Type::Kind::record:
                for (const auto& [span, part] : type.parts) {
                    if (part == nullptr) {
                        sink.bytes(value + span.offset, span.size);
                    } else {
                        walk_flat(sink, *part, value + span.offset, 1);
                    }
                }
                break;
            case Type::Kind::text: {
                const auto& text = *reinterpret_cast<const std::string*>(value);
                put_count(text.size());
                sink.bytes(text.data(), text.size());
                break;
            }
            case Type::Kind::blob:
                sink.blob(*reinterpret_cast<const Blob*>(value));
                break;
            case Type::Kind::unmanaged:
                break;
            default: {
                if (type.chunked) {
                    sink.chunked(type.element(), chunk_table(value));
                    break;
                }
                const std::size_t number = type.count(value);
                const bool variant = type.kind == Type::Kind::variant;
                if (type.kind != Type::Kind::array) put_count(number);
                if (number == 0 && !variant) break;
                const Type& element = variant ? *type.fields[number].type : type.element();
                sink.nested(type, element, variant ? 1 : number, [&] {
                    type.walk(value,
                              [&](const void* run, std::size_t length) { walk_flat(sink, element, run, length); });
                });
            }
        }
    }
}

/// As `gather`, for any type that has a `fixed_size`.
void gather_fixed(const Type& type, const void* first, std::size_t count, std::byte* out);

}  // namespace rondo::detail
