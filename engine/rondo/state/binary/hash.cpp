#include <algorithm>
#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <rondo/base/always_inline.hpp>
#include <rondo/base/checksum.hpp>
#include <rondo/base/checksum_avx2.hpp>
#include <rondo/state/binary/flat_walk.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/binary/list_digest.hpp>

namespace rondo::detail {
namespace {

// Most pieces are a number or two, for which a call would cost more than the copy.
RONDO_ALWAYS_INLINE inline void copy_few(std::byte* to, const std::byte* from, std::size_t size) {
    if (size >= 8 && size <= 16) {
        std::memcpy(to, from, 8);
        std::memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4 && size < 8) {
        std::memcpy(to, from, 4);
        std::memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        std::memcpy(to, from, size);
    }
}

// Small pieces are gathered first, since XXH3 is at its fastest on long ones.
class Hasher {
public:
    explicit Hasher(std::uint64_t seed) : seed_(seed) {}

    RONDO_ALWAYS_INLINE void bytes(const void* data, std::size_t size) {
        const std::size_t used = used_;
        if (size > room - used || size > long_piece) return long_bytes(data, size);
        used_ = used + size;
        copy_few(gathered_.data() + used, static_cast<const std::byte*>(data), size);
    }

    void flat(const Type& type, const std::byte* value, std::size_t count) {
        const std::size_t size = *type.fixed_size;
        while (count > 0 && size > 0) {
            if (size > room - used_) flush();
            const std::size_t run = std::clamp<std::size_t>((room - used_) / size, 1, count);
            if (size > room) {
                for (const Type::Span& span : type.spans) bytes(value + span.offset, span.size);
            } else {
                gather(type, value, run, &gathered_[used_]);
                used_ += run * size;
            }
            value += run * type.size;
            count -= run;
        }
    }

    void blob(const Blob& blob) { digested(blob.size(), blob.hash()); }
    void chunked(const Type& element, const ChunkTable& list) { digested(list.size(), digest_of(element, list).hash); }

    static void nested(const Type& /*type*/, const Type& /*element*/, std::size_t /*count*/, auto walk) { walk(); }

    std::uint64_t finish() {
        if (!streaming_) return checksum({gathered_.data(), used_}, seed_);
        flush();
        return XXH3_64bits_digest(&state_);
    }

private:
    static constexpr std::size_t room = 8192;
    static constexpr std::size_t long_piece = 2048;  // which is hashed where it lies

    void long_bytes(const void* data, std::size_t size) {
        flush();
        if (size > long_piece) return update(data, size);
        std::memcpy(gathered_.data(), data, size);
        used_ = size;
    }

    void digested(std::size_t count, std::uint64_t hash) {
        const auto narrow = static_cast<std::uint32_t>(count);
        bytes(&narrow, sizeof narrow);
        bytes(&hash, sizeof hash);
    }

    void update(const void* data, std::size_t size) {
#ifdef RONDO_CHECKSUM_AVX2
        if (checksum_takes_avx2(size)) return update_checksum_avx2(&state_, data, size);
#endif
        XXH3_64bits_update(&state_, data, size);
    }

    void flush() {
        if (!std::exchange(streaming_, true)) {
            XXH3_INITSTATE(&state_);
            XXH3_64bits_reset_withSeed(&state_, seed_);
        }
        update(gathered_.data(), std::exchange(used_, 0));
    }

    XXH3_state_t state_;
    std::array<std::byte, room> gathered_;
    std::size_t used_ = 0;
    std::uint64_t seed_;
    bool streaming_ = false;
};

}  // namespace

std::uint64_t hash_value(const Type& type, const void* value, std::uint64_t seed) {
    Hasher hasher(seed);
    walk_flat(hasher, type, value, 1);
    return hasher.finish();
}

}  // namespace rondo::detail
