#include <algorithm>

#include <rondo/state/binary/flat_walk.hpp>

namespace rondo::detail {
namespace {

// One span of each of some values.
struct Column {
    const std::byte* from;
    std::size_t from_stride;
    std::byte* to;
    std::size_t to_stride;
    std::size_t count;
};

// A move of a known width is a pair of instructions, where a true length would be a call. Two that overlap make any
// size up to twice that.
template <std::size_t Width>
void move_column(Column column, std::size_t size) {
    auto [from, from_stride, to, to_stride, count] = column;
    if (const std::size_t second = size - Width; second > 0) {
        for (; count > 0; --count, from += from_stride, to += to_stride) {
            std::memcpy(to, from, Width);
            std::memcpy(to + second, from + second, Width);
        }
    }
    for (; count > 0; --count, from += from_stride, to += to_stride) std::memcpy(to, from, Width);
}

void gather_column(Column column, std::size_t size) {
    if (size > 128) {
        for (std::size_t i = 0; i < column.count; ++i)
            std::memcpy(column.to + i * column.to_stride, column.from + i * column.from_stride, size);
        return;
    }
    if (size > 64) return move_column<64>(column, size);
    if (size > 32) return move_column<32>(column, size);
    if (size >= 16) return move_column<16>(column, size);
    if (size >= 8) return move_column<8>(column, size);
    if (size >= 4) return move_column<4>(column, size);
    if (size >= 2) return move_column<2>(column, size);
    if (size == 1) move_column<1>(column, size);
}

struct FixedSink {
    std::byte* out;

    void bytes(const void* data, std::size_t size) {
        if (size > 0) std::memcpy(out, data, size);
        out += size;
    }
    void flat(const Type& type, const std::byte* value, std::size_t count) {
        gather(type, value, count, out);
        out += *type.fixed_size * count;
    }
    static void nested(const Type& /*type*/, const Type& /*element*/, std::size_t /*count*/, auto walk) { walk(); }
    // No type of a fixed size holds these.
    static void blob(const Blob& /*blob*/) {}
    static void chunked(const Type& /*element*/, const ChunkTable& /*table*/) {}
};

}  // namespace

// It goes span by span, over as many values as the nearest cache holds. The inner loops then read no table, which on a
// processor that lets no load pass a store is several times as fast.
void gather(const Type& type, const std::byte* value, std::size_t count, std::byte* out) {
    const std::size_t flat_size = *type.fixed_size;
    const std::size_t block = 4096 / type.size + 1;
    for (std::size_t done = 0; done < count; done += block) {
        std::byte* to = out + done * flat_size;
        for (const auto [offset, size] : type.spans) {
            gather_column({value + done * type.size + offset, type.size, to, flat_size, std::min(block, count - done)},
                          size);
            to += size;
        }
    }
}

void gather_fixed(const Type& type, const void* first, std::size_t count, std::byte* out) {
    FixedSink sink{out};
    walk_flat(sink, type, first, count);
}

}  // namespace rondo::detail
