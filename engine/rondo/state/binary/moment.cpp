#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/deferred.hpp>
#include <rondo/state/binary/delta.hpp>
#include <rondo/state/binary/flat_size.hpp>
#include <rondo/state/binary/flat_walk.hpp>
#include <rondo/state/binary/list_digest.hpp>
#include <rondo/state/binary/moment.hpp>

namespace rondo::detail {

// A sink for `walk_flat`. Where it cuts depends on the flat form alone, since the moment's hash is of its pieces. It
// cuts around each large list, so that one which grows does not move the cuts in the others.
class Moment::Cutter {
public:
    explicit Cutter(std::vector<Piece>& old) : old_(old), found_(old.size(), none) { pieces.reserve(old.size()); }

    std::vector<Piece> pieces;
    std::vector<TypedList> lists;
    std::uint64_t hash = 0;
    std::uint64_t size = 0;  // with the lists'
    bool too_deep = false;

    void value(const Type& type, const std::byte* first) {
        if (type.fixed_size >= large_size) cut();
        if (type.kind != Type::Kind::record || (type.fixed_size && !type.has_kept))
            return walk_flat(*this, type, first, 1);
        for (const Type::Field& field : type.fields) {
            if (field.keep == nullptr) value(*field.type, first + field.offset);
        }
    }
    void put(auto number) { bytes(&number, sizeof number); }
    void cut() {
        if (used_ > 0) add_piece({buffer_.data(), std::exchange(used_, 0)});
    }

    void bytes(const void* data, std::size_t count) {
        size += count;
        for (ByteView rest(static_cast<const std::byte*>(data), count); !rest.empty() && size <= max_flat_size;) {
            const ByteView part = rest.first(std::min(rest.size(), piece_size - used_));
            rest = rest.subspan(part.size());
            if (part.size() == piece_size) {
                add_piece(part);
                continue;
            }
            std::memcpy(&buffer_[used_], part.data(), part.size());
            used_ += part.size();
            if (used_ == piece_size) cut();
        }
    }
    void flat(const Type& type, const std::byte* first, std::size_t count) {
        const std::size_t stride = *type.fixed_size;
        for (std::size_t at = 0; at < count && stride > 0;) {
            const std::size_t run = std::min(count - at, piece_size / stride + 1);
            if (gathered_.size() < run * stride) gathered_.resize(run * stride);
            gather(type, first + at * type.size, run, gathered_.data());
            bytes(gathered_.data(), run * stride);
            at += run;
        }
    }
    void blob(const Blob& blob) {
        put(static_cast<std::uint32_t>(blob.size()));
        bytes(blob.bytes().data(), blob.size());
    }
    void chunked(const Type& element, const ChunkTable& list) {
        put(static_cast<std::uint32_t>(lists.size()));
        size += std::uint64_t{*element.fixed_size} * list.size();
        if (size <= max_flat_size) put(digest_of(element, list).hash);
        lists.push_back({&element, &list});
    }
    void nested(const Type& type, const Type& element, std::size_t count, auto walk) {
        constexpr std::size_t likely_size = 16;
        const bool large =
            type.kind != Type::Kind::array && count * element.fixed_size.value_or(likely_size) >= large_size;
        // An array is shown here on only some machines.
        const int level = type.kind == Type::Kind::array ? 0 : 1;
        too_deep = too_deep || depth_ + level > Document::max_depth;
        if (too_deep) return;
        depth_ += level;
        if (large) cut();
        walk();
        if (large) cut();
        depth_ -= level;
    }

    // Each run of old pieces that was not found is set against the new ones between its neighbours.
    void put_step(ByteWriter& out) const {
        DeltaWriter delta(offset_);
        for (std::size_t at = 0, next = 0; at < old_.size();) {
            if (found_[at] != none) {
                delta.keep(offsets_[found_[at]], old_[at].size);
                next = found_[at++] + 1;
                continue;
            }
            const std::size_t first = at;
            while (at < old_.size() && found_[at] == none) ++at;
            const std::size_t likely = std::min(next + at - first, pieces.size());
            std::size_t end = at < old_.size() ? found_[at] : pieces.size();
            if (end < next || end - next > 2 * (at - first) + lookahead) end = likely;
            delta.change(next < pieces.size() ? offsets_[next] : offset_,
                         joined(std::span(pieces).subspan(next, end - next)),
                         joined(std::span(old_).subspan(first, at - first)));
        }
        delta.finish(out);
    }

private:
    static constexpr std::size_t piece_size = 4096;
    static constexpr std::size_t large_size = 1024;
    static constexpr std::size_t least_sought = 256;  // a smaller piece is too likely to be found in another's place
    static constexpr std::size_t lookahead = 16;
    static constexpr std::size_t none = SIZE_MAX;

    void add_piece(ByteView bytes) {
        Piece piece{checksum(bytes), bytes.size()};
        const auto is_it = [&](std::size_t at) {
            return at < old_.size() && old_[at].hash == piece.hash && old_[at].size == piece.size;
        };
        const std::size_t place = is_it(expected_) || piece.size < least_sought ? expected_ : seek(piece.hash);
        if (!is_it(place)) {
            piece.bytes = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
            expected_ += 1;
        } else if (found_[place] != none) {
            piece.bytes = pieces[found_[place]].bytes;
            expected_ += 1;
        } else {
            piece.bytes = std::move(old_[place].bytes);
            found_[place] = pieces.size();
            // One that is like many others, such as all zeros, says nothing of what comes next.
            expected_ = (place + lookahead < expected_ || place > expected_ + lookahead ? expected_ : place) + 1;
        }
        hash = (std::rotl(hash, 29) ^ piece.hash) * 0x9E3779B97F4A7C15;
        offsets_.push_back(std::exchange(offset_, offset_ + piece.size));
        pieces.push_back(std::move(piece));
    }

    // In a table of the old pieces' places, by their hashes.
    std::size_t seek(std::uint64_t wanted) {
        const auto entry_for = [&](std::uint64_t key) -> std::uint32_t& {
            for (auto at = static_cast<std::size_t>(key);; ++at) {
                std::uint32_t& entry = table_[at & (table_.size() - 1)];
                if (entry == 0 || old_[entry - 1].hash == key) return entry;
            }
        };
        if (table_.empty()) {
            table_.resize(std::bit_ceil(2 * old_.size() + 1));
            for (std::size_t at = old_.size(); at > 0; --at)
                entry_for(old_[at - 1].hash) = static_cast<std::uint32_t>(at);
        }
        return std::size_t{entry_for(wanted)} - 1;
    }

    std::vector<Piece>& old_;
    std::vector<std::size_t> found_;    // each old piece's place among the new
    std::vector<std::size_t> offsets_;  // of the new
    std::vector<std::uint32_t> table_;
    std::size_t expected_ = 0;
    std::size_t offset_ = 0;
    std::array<std::byte, piece_size> buffer_;
    std::size_t used_ = 0;
    Bytes gathered_;
    int depth_ = 0;
};

Bytes Moment::joined(std::span<const Piece> pieces) {
    std::size_t size = 0;
    for (const Piece& piece : pieces) size += piece.size;
    Bytes bytes;
    bytes.reserve(size);
    for (const Piece& piece : pieces) bytes.insert(bytes.end(), piece.bytes->begin(), piece.bytes->end());
    return bytes;
}

Expected<> Moment::become(TypedValue first, TypedValue second, Blob* step) {
    Cutter cutter(pieces_);
    cutter.value(first.type, static_cast<const std::byte*>(first.value));
    cutter.value(second.type, static_cast<const std::byte*>(second.value));
    cutter.cut();
    if (cutter.lists.size() > max_moment_lists) {
        *this = {};
        return fail("{} has more than {} chunked lists and grids", first.type.name, max_moment_lists);
    }
    if (cutter.too_deep || cutter.size > max_flat_size) {
        *this = {};
        const Expected<FlatSize> size = measure(first.type, first.value);
        return size ? fail("{} is larger than the limit of {} MiB", first.type.name, max_flat_size >> 20)
                    : fail(size.error());
    }

    if (step != nullptr) {
        ByteWriter out;
        put_lists(cutter.lists, out);
        cutter.put_step(out);
        *step = Blob(out.take());
    }
    pieces_ = std::move(cutter.pieces);
    hash_ = cutter.hash;
    lists_.clear();
    for (const auto [element, table] : cutter.lists)
        lists_.push_back({element, digest_of(*element, *table).hash, ChunkCheckpoint(*table)});
    return {};
}

OpenMoment Moment::open() const {
    OpenMoment open{joined(pieces_)};
    for (const List& list : lists_) open.lists.push_back({list.checkpoint.table()});
    return open;
}

Blob Moment::flat() const {
    std::size_t size = 0;
    for (const Piece& piece : pieces_) size += piece.size;
    return *defer({}, size, [pieces = pieces_]() -> Expected<Bytes> { return joined(pieces); });
}

// For each list: one more than its base's place, or 0; and as a text its size, its runs as a text, and their elements.
void Moment::put_lists(std::span<const TypedList> from, ByteWriter& out) const {
    out.put_varint(lists_.size());
    Bytes flat;
    for (std::size_t number = 0; number < lists_.size(); ++number) {
        const List& list = lists_[number];
        const auto fits = [&](const TypedList& other) { return other.element == list.element; };
        const auto is_it = [&](const TypedList& other) {
            return fits(other) &&
                   (list.checkpoint.follows(*other.table) || digest_of(*other.element, *other.table).hash == list.hash);
        };
        std::size_t base = number;
        if (base >= from.size() || !is_it(from[base])) base = std::ranges::find_if(from, is_it) - from.begin();
        if (base == from.size() && number < from.size() && fits(from[number])) base = number;

        ByteWriter runs;
        const std::size_t stride = *list.element->fixed_size;
        std::size_t used = 0;
        const ChunkTable nothing(list.checkpoint.layout());
        list.checkpoint.each_change(base < from.size() ? *from[base].table : nothing,
                                    [&](std::size_t index, const void* first, std::size_t count) {
                                        runs.put_varint(index);
                                        runs.put_varint(count);
                                        const std::size_t needed = used + count * stride;
                                        if (needed > flat.size()) flat.resize(2 * needed);
                                        gather_fixed(*list.element, first, count, flat.data() + used);
                                        used += count * stride;
                                    });
        ByteWriter edits;
        edits.put_varint(list.checkpoint.size());
        edits.put_text(text_of(runs.take()));
        edits.put_bytes(ByteView(flat).first(used));
        out.put_varint(base < from.size() ? base + 1 : 0);
        out.put_text(text_of(edits.take()));
    }
}

}  // namespace rondo::detail
