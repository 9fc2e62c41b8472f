#pragma once

#include <cstring>

#include <rondo/state/binary/blob.hpp>
#include <rondo/state/document/integer.hpp>

// A value's flat form is its numbers, lengths and choices in the order of its fields, with no padding. The hash and the
// stored form are both made of it.
namespace rondo::detail {

/// `gather` may write this far past what it gathers.
inline constexpr std::size_t gather_slack = 32;

/// Writes the flat form of `count` values of a `flat` type that lie side by side.
inline void gather(const Type& type, const std::byte* value, std::size_t count, std::byte* out) {
    // A move of one size is a pair of instructions, where a true length would be a call. It reads past its span, so the
    // last values of the run take the call.
    const std::span spans(type.spans);
    for (std::size_t left = count * type.size; left >= type.size + gather_slack; left -= type.size, --count) {
        for (const auto [offset, size] : spans) {
            for (std::size_t at = 0; at < size; at += gather_slack)
                std::memcpy(out + at, value + offset + at, gather_slack);
            out += size;
        }
        value += type.size;
    }
    for (; count > 0; --count, value += type.size) {
        for (const auto [offset, size] : spans) {
            std::memcpy(out, value + offset, size);
            out += size;
        }
    }
}

/// Hands the flat form of `count` values that lie side by side to a sink, which has `bytes(data, size)`,
/// `flat(type, first, count)`, `blob(blob)`, and `nested(type, element, count, walk)` for what a container holds.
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
                for (const Type::Field& field : type.fields) walk_flat(sink, *field.type, value + field.offset, 1);
                break;
            case Type::Kind::text: {
                const auto& text = *reinterpret_cast<const std::string*>(value);
                put_count(text.size());
                sink.bytes(text.data(), text.size());
                break;
            }
            case Type::Kind::blob:
                put_count(reinterpret_cast<const Blob*>(value)->size());
                sink.blob(*reinterpret_cast<const Blob*>(value));
                break;
            case Type::Kind::unmanaged:
                break;
            default: {
                const std::size_t number = type.count(value);
                const bool variant = type.kind == Type::Kind::variant;
                const Type& element = variant ? *type.fields[number].type : type.element();
                if (type.kind != Type::Kind::array) put_count(number);
                sink.nested(type, element, variant ? 1 : number, [&] {
                    type.walk(value,
                              [&](const void* run, std::size_t length) { walk_flat(sink, element, run, length); });
                });
            }
        }
    }
}

}  // namespace rondo::detail
