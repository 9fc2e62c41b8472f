#include <algorithm>
#include <utility>

#include <rondo/state/binary/alignment.hpp>
#include <rondo/state/binary/delta.hpp>
#include <rondo/state/binary/squeeze.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t shortest_copy = 64;  // a shorter run of zeros is cheaper to squeeze than to describe

// The base is taken to go on with zeros.
ByteView part_of(ByteView base, std::uint64_t from, std::uint64_t size) {
    base = base.subspan(static_cast<std::size_t>(std::min<std::uint64_t>(from, base.size())));
    return base.first(static_cast<std::size_t>(std::min<std::uint64_t>(size, base.size())));
}

// As a long list of things that all move has. A search for what has shifted would take many passes, and find nothing.
bool changed_in_place(ByteView base, ByteView wanted) {
    constexpr std::size_t least_size = std::size_t{256} << 10;
    constexpr std::size_t stride = 251;
    if (base.size() != wanted.size() || base.size() < least_size) return false;
    std::size_t set = 0;
    std::size_t same = 0;
    for (std::size_t at = 0; at < base.size(); at += stride) {
        set += base[at] != std::byte{0} ? 1 : 0;
        same += base[at] != std::byte{0} && base[at] == wanted[at] ? 1 : 0;
    }
    return 2 * same > set;
}

}  // namespace

void xor_into(std::span<std::byte> bytes, ByteView other) {
    const std::size_t size = std::min(bytes.size(), other.size());
    std::size_t at = 0;
    for (std::uint64_t a = 0, b = 0; at + sizeof a <= size; at += sizeof a) {
        std::memcpy(&a, &bytes[at], sizeof a);
        std::memcpy(&b, &other[at], sizeof b);
        a ^= b;
        std::memcpy(&bytes[at], &a, sizeof a);
    }
    for (; at < size; ++at) bytes[at] ^= other[at];
}

void DeltaWriter::keep(std::uint64_t from, std::uint64_t size) {
    if (edits_.empty() || edits_.back().changed > 0 || edits_.back().from + edits_.back().same != from)
        edits_.push_back({from});
    edits_.back().same += size;
}

void DeltaWriter::add(std::uint64_t from, ByteView source, ByteView wanted) {
    const auto same_at = [&](std::size_t at) {
        return at + shortest_copy <= source.size() && std::memcmp(&source[at], &wanted[at], shortest_copy) == 0;
    };
    for (std::size_t at = 0; at < wanted.size();) {
        const std::size_t start = at;
        while (same_at(at)) at += shortest_copy;
        const std::size_t changes = at;
        while (at < wanted.size() && !same_at(at)) at = std::min(at + shortest_copy, wanted.size());
        keep(from + start, changes - start);
        edits_.back().changed = at - changes;

        const ByteView changed = wanted.subspan(changes, at - changes);
        differences_.insert(differences_.end(), changed.begin(), changed.end());
        xor_into(std::span(differences_).last(changed.size()), part_of(source, changes, changed.size()));
    }
}

void DeltaWriter::change(std::uint64_t from, ByteView base, ByteView wanted) {
    if (changed_in_place(base, wanted)) return add(from, base, wanted);
    for (const AlignedRange& range : align_bytes(base, wanted)) {
        const ByteView source = part_of(base, range.from, range.size);
        const ByteView part = wanted.subspan(range.start, range.size);
        add(from + range.from, source, part.first(source.size()));
        add(base_size_, {}, part.subspan(source.size()));
    }
}

void DeltaWriter::finish(ByteWriter& out) const {
    out.put_varint(edits_.size());
    std::uint64_t next = 0;
    for (const auto [from, same, changed] : edits_) {
        out.put_varint(from >= next ? 2 * (from - next) : 2 * (next - from) - 1);
        out.put_varint(same);
        out.put_varint(changed);
        next = from + same + changed;
    }
    squeeze(differences_, out);
}

bool apply_delta(Bytes& bytes, ByteReader& in, std::size_t max_size) {
    std::vector<DeltaWriter::Edit> edits;
    std::uint64_t size = 0;
    std::uint64_t changed = 0;
    bool moves = false;
    for (std::uint64_t left = in.get_varint(), next = 0; left > 0; --left) {
        const std::uint64_t jump = in.get_varint();
        const DeltaWriter::Edit edit{jump % 2 == 0 ? next + jump / 2 : next - jump / 2 - 1, in.get_varint(),
                                     in.get_varint()};
        if (!in.ok() || edit.same > max_size - size || edit.changed > max_size - size - edit.same) return false;
        moves = moves || edit.from != size;
        size += edit.same + edit.changed;
        changed += edit.changed;
        next = edit.from + edit.same + edit.changed;
        edits.push_back(edit);
    }
    const auto differences = unsqueeze(in, max_size);
    if (!differences || differences->size() != changed) return false;

    const Bytes base = moves ? std::exchange(bytes, {}) : Bytes();
    bytes.resize(static_cast<std::size_t>(size));
    std::span<std::byte> rest(bytes);
    ByteReader unused(*differences);
    for (const DeltaWriter::Edit& edit : edits) {
        std::ranges::copy(part_of(base, edit.from, edit.same + edit.changed), rest.begin());
        rest = rest.subspan(static_cast<std::size_t>(edit.same));
        xor_into(rest, unused.get_bytes(edit.changed));
        rest = rest.subspan(static_cast<std::size_t>(edit.changed));
    }
    return true;
}

}  // namespace rondo::detail
