#include <array>

#include <rondo/state/binary/flat_walk.hpp>

namespace rondo::detail {
namespace {

// A move of one size is a pair of instructions, where a true length would be a call.
struct Move {
    std::size_t from;
    std::size_t to;
};
constexpr std::size_t most_moves = 48;

// With their number known, the moves stay in registers.
template <std::size_t... I>
void make_moves(const Move* moves, const Type& type, const std::byte* value, std::size_t count, std::byte* out) {
    const std::array own{moves[I]...};
    const std::size_t size = type.size;
    const std::size_t flat_size = *type.fixed_size;
    for (; count > 0; --count, value += size, out += flat_size)
        (std::memcpy(out + own[I].to, value + own[I].from, gather_slack), ...);
}

// Gives how many values it has written. A move reads past its span, so that is never the last of them.
std::size_t gather_by_moves(const Type& type, const std::byte* value, std::size_t count, std::byte* out) {
    const std::size_t unsafe = (gather_slack + type.size - 1) / type.size;
    if (count <= unsafe) return 0;
    count -= unsafe;
    std::array<Move, most_moves> moves;
    std::size_t used = 0;
    std::size_t flat_size = 0;
    for (const auto [offset, size] : type.spans) {
        for (std::size_t at = 0; at < size; at += gather_slack) {
            if (used == most_moves) return 0;
            moves[used++] = {offset + at, flat_size + at};
        }
        flat_size += size;
    }
    if (used >= 1 && used <= 4) {
        constexpr std::array few{make_moves<0>, make_moves<0, 1>, make_moves<0, 1, 2>, make_moves<0, 1, 2, 3>};
        few[used - 1](moves.data(), type, value, count, out);
        return count;
    }
    const std::size_t size = type.size;
    for (std::size_t i = 0; i < count; ++i, value += size, out += flat_size) {
        for (const Move move : std::span(moves).first(used))
            std::memcpy(out + move.to, value + move.from, gather_slack);
    }
    return count;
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

void gather(const Type& type, const std::byte* value, std::size_t count, std::byte* out) {
    const std::size_t done = gather_by_moves(type, value, count, out);
    out += done * *type.fixed_size;
    for (value += done * type.size; count > done; --count, value += type.size) {
        for (const auto [offset, size] : type.spans) {
            std::memcpy(out, value + offset, size);
            out += size;
        }
    }
}

void gather_fixed(const Type& type, const void* first, std::size_t count, std::byte* out) {
    FixedSink sink{out};
    walk_flat(sink, type, first, count);
}

}  // namespace rondo::detail
