#include <array>
#include <cstring>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <rondo/state/hash.hpp>

namespace rondo::detail {
namespace {

class Hasher {
public:
    explicit Hasher(std::uint64_t seed) {
        XXH3_INITSTATE(&state_);
        XXH3_64bits_reset_withSeed(&state_, seed);
    }

    // `count` values that lie side by side.
    void add(const Type& type, const void* first, std::size_t count) {
        const auto* value = static_cast<const std::byte*>(first);
        if (type.dense()) return add_bytes(value, type.size * count);
        for (std::size_t i = 0; i < count; ++i, value += type.size) {
            if (type.flat) {
                for (const Type::Span& span : type.spans) add_bytes(value + span.offset, span.size);
            } else {
                add_parts(type, value);
            }
        }
    }

    std::uint64_t finish() {
        flush();
        return XXH3_64bits_digest(&state_);
    }

private:
    void add_parts(const Type& type, const std::byte* value) {
        switch (type.kind) {
            case Type::Kind::record:
                for (const Type::Field& field : type.fields) add(*field.type, value + field.offset, 1);
                break;
            case Type::Kind::text: {
                const auto& text = *reinterpret_cast<const std::string*>(value);
                add_count(text.size());
                add_bytes(text.data(), text.size());
                break;
            }
            case Type::Kind::unmanaged:
                break;
            default: {
                const std::size_t count = type.count(value);
                const Type& element = type.kind == Type::Kind::variant ? *type.fields[count].type : type.element();
                add_count(count);
                type.walk(value, [&](const void* first, std::size_t run) { add(element, first, run); });
            }
        }
    }

    void add_count(std::size_t count) {
        const auto narrow = static_cast<std::uint32_t>(count);  // the same width in a browser
        add_bytes(&narrow, sizeof narrow);
    }

    // Small pieces are gathered first, since XXH3 is at its fastest on long ones.
    void add_bytes(const void* bytes, std::size_t size) {
        if (size > gathered_.size() - used_) flush();
        if (size >= gathered_.size() / 4 && used_ == 0) {
            XXH3_64bits_update(&state_, bytes, size);
        } else if (size > 0) {
            std::memcpy(&gathered_[used_], bytes, size);
            used_ += size;
        }
    }

    void flush() {
        XXH3_64bits_update(&state_, gathered_.data(), used_);
        used_ = 0;
    }

    XXH3_state_t state_;
    std::array<std::byte, 4096> gathered_;
    std::size_t used_ = 0;
};

}  // namespace

std::uint64_t hash_value(const Type& type, const void* value, std::uint64_t seed) {
    Hasher hasher(seed);
    hasher.add(type, value, 1);
    return hasher.finish();
}

}  // namespace rondo::detail
