#include <algorithm>

#include <rondo/state/binary/delta.hpp>
#include <rondo/state/binary/flat_walk.hpp>
#include <rondo/state/binary/snapshot.hpp>
#include <rondo/state/binary/spare_buffers.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t least_put_off = 256;  // bytes of a list

// Neighbours are much alike, so this leaves mostly zeros.
void xor_with_neighbours(std::span<std::byte> elements, std::size_t stride) {
    std::size_t end = elements.size();
    for (std::uint64_t word = 0, before = 0; end >= stride + sizeof word; end -= sizeof word) {
        std::memcpy(&word, &elements[end - sizeof word], sizeof word);
        std::memcpy(&before, &elements[end - sizeof word - stride], sizeof word);
        word ^= before;
        std::memcpy(&elements[end - sizeof word], &word, sizeof word);
    }
    for (; end > stride; --end) elements[end - 1] ^= elements[end - 1 - stride];
}

void append_bytes(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

}  // namespace

class Snapshot::Taker {
public:
    explicit Taker(Snapshot& snapshot) : out_(snapshot) {}

    void bytes(const void* data, std::size_t size) {
        if (size > 0) std::memcpy(extend(size), data, size);
    }
    void flat(const Type& type, const std::byte* value, std::size_t count) {
        gather(type, value, count, extend(*type.fixed_size * count));
    }
    void blob(const Blob& blob) {
        if (!blob.ready() || blob.size() >= least_shared_blob || !blob.outcome())
            return out_.marks_.push_back({.at = out_.used_, .blob = blob});
        put_count(blob.size());
        bytes(blob.bytes().data(), blob.size());
    }
    void chunked(const Type& element, const ChunkTable& list) {
        put_count(list.size());
        if (list.size() * *element.fixed_size > 0)
            out_.marks_.push_back({.at = out_.used_, .stride = *element.fixed_size, .element = &element, .list = list});
    }
    void nested(const Type& type, const Type& element, std::size_t /*count*/, auto walk) {
        const std::size_t start = out_.used_;
        walk();
        if (type.kind == Type::Kind::array || type.kind == Type::Kind::variant || !element.fixed_size) return;
        const std::size_t length = out_.used_ - start;
        if (length >= least_put_off) return out_.marks_.push_back({start, *element.fixed_size, length});
        xor_with_neighbours(std::span(out_.plain_).subspan(start, length), *element.fixed_size);
    }

private:
    void put_count(std::size_t count) {
        const auto narrow = static_cast<std::uint32_t>(count);
        bytes(&narrow, sizeof narrow);
    }
    // The buffer is large enough, unless a blob has become ready since the value was measured.
    std::byte* extend(std::size_t size) {
        const std::size_t needed = out_.used_ + size;
        if (needed > out_.plain_.size()) out_.plain_.resize(needed);
        return out_.plain_.data() + std::exchange(out_.used_, out_.used_ + size);
    }

    Snapshot& out_;
};

Snapshot::Snapshot(const Type& type, const void* value, const FlatSize& size)
    : plain_(take_buffer(static_cast<std::size_t>(size.copied))) {
    Taker taker(*this);
    walk_flat(taker, type, value, 1);
}

Snapshot::~Snapshot() { give_back_buffer(std::move(plain_)); }

const Blob* Snapshot::waits_for() const {
    for (const Mark& mark : marks_) {
        if (mark.blob && (!mark.blob->ready() || !mark.blob->outcome()))
            return mark.blob->ready() ? nullptr : &*mark.blob;
    }
    return nullptr;
}

Expected<std::uint64_t> Snapshot::size() const {
    std::uint64_t size = used_;
    for (const Mark& mark : marks_) {
        if (mark.list) size += std::uint64_t{mark.stride} * mark.list->size();
        if (!mark.blob) continue;
        if (const Expected<> made = mark.blob->outcome(); !made) return fail(made.error());
        size += sizeof(std::uint32_t) + mark.blob->size();
    }
    return size;
}

bool Snapshot::read_elements(const Mark& mark, Bytes& out, std::size_t most) {
    const std::size_t size = std::min(most, mark.length - in_mark_);
    const std::size_t first = std::min(size, mark.stride - std::min(mark.stride, in_mark_));  // has none before it
    append_bytes(out, ByteView(plain_).subspan(next_, size));
    if (size > first)
        xor_into(std::span(out).last(size - first), ByteView(plain_).subspan(next_ + first - mark.stride));
    next_ += size;
    in_mark_ += size;
    return in_mark_ == mark.length;
}

bool Snapshot::read_list(const Mark& mark, Bytes& out, std::size_t most) {
    const ChunkTable& list = *mark.list;
    const std::size_t count = std::min(most / mark.stride + 1, list.size() - in_mark_);
    const std::size_t start = out.size();
    const std::size_t end = start + count * mark.stride;
    out.resize(end + mark.stride);
    std::byte* next = &out[start];
    list.walk(in_mark_, count, [&](const void* first, std::size_t run) {
        gather_fixed(*mark.element, first, run, next);
        next += run * mark.stride;
    });
    const std::span elements = std::span(out).subspan(start, end - start);
    xor_with_neighbours(elements, mark.stride);
    if (in_mark_ > 0) {
        gather_fixed(*mark.element, list.at(in_mark_ - 1, list.layout()), 1, next);
        xor_into(elements, {next, mark.stride});
    }
    out.resize(end);
    in_mark_ += count;
    return in_mark_ == list.size();
}

bool Snapshot::read_blob(const Blob& blob, Bytes& out, std::size_t most) {
    const auto count = static_cast<std::uint32_t>(blob.size());
    if (in_mark_ == 0) append_bytes(out, std::as_bytes(std::span(&count, 1)));
    const std::size_t size = std::min(most, blob.size() - in_mark_);
    append_bytes(out, blob.bytes().subspan(in_mark_, size));
    in_mark_ += size;
    return in_mark_ == blob.size();
}

void Snapshot::read(Bytes& out, std::size_t size) {
    while (out.size() < size && (next_ < used_ || next_mark_ < marks_.size())) {
        const std::size_t most = size - out.size();
        const std::size_t end = next_mark_ < marks_.size() ? marks_[next_mark_].at : used_;
        if (next_ < end) {
            append_bytes(out, ByteView(plain_).subspan(next_, std::min(most, end - next_)));
            next_ += std::min(most, end - next_);
            continue;
        }
        Mark& mark = marks_[next_mark_];
        if (mark.blob   ? read_blob(*mark.blob, out, most)
            : mark.list ? read_list(mark, out, most)
                        : read_elements(mark, out, most)) {
            mark = {};  // so that the game need no longer copy what it writes to
            next_mark_ += 1;
            in_mark_ = 0;
        }
    }
}

}  // namespace rondo::detail
