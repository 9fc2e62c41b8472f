#include <algorithm>

#include <rondo/state/binary/flat_walk.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/squeeze.hpp>

namespace rondo::detail {
namespace {

// It keeps the reader's limits, so that nothing is stored that could not be read back.
class Flattener {
public:
    void bytes(const void* data, std::size_t size) {
        if (size > 0) std::memcpy(extend(size), data, size);
    }
    void flat(const Type& type, const std::byte* value, std::size_t count) {
        gather(type, value, count, extend(*type.fixed_size * count));
    }
    void blob(const Blob& blob) { bytes(blob.bytes().data(), blob.size()); }

    void nested(const Type& type, const Type& element, std::size_t count, auto walk) {
        const bool in_place = type.kind == Type::Kind::array || type.kind == Type::Kind::variant;
        if (!in_place) memory_ += std::uint64_t{element.size} * count;
        deepest_ = std::max(deepest_, ++depth_);
        const std::size_t start = used_;
        if (depth_ <= Document::max_depth) walk();
        --depth_;
        if (in_place || !element.fixed_size) return;
        // Neighbours are much alike, so this leaves mostly zeros.
        const std::size_t stride = *element.fixed_size;
        std::byte* first = out_.data() + start;
        std::size_t end = used_ - start;
        for (; stride >= 8 && end >= stride + 8; end -= 8) {
            std::uint64_t word = 0;
            std::uint64_t before = 0;
            std::memcpy(&word, first + end - 8, 8);
            std::memcpy(&before, first + end - 8 - stride, 8);
            word ^= before;
            std::memcpy(first + end - 8, &word, 8);
        }
        for (; end > stride; --end) first[end - 1] ^= first[end - 1 - stride];
    }

    void without_kept(const Type& type, const std::byte* value) {
        if (!type.has_kept) return walk_flat(*this, type, value, 1);
        for (const Type::Field& field : type.fields) {
            if (field.keep == nullptr) without_kept(*field.type, value + field.offset);
        }
    }

    Expected<Bytes> finish() {
        if (deepest_ > Document::max_depth) return fail("nests more than {} containers deep", Document::max_depth);
        if (used_ > max_flat_size || memory_ > max_unpacked_size) {
            return fail("is larger than the limit of {} MiB", max_flat_size >> 20);
        }
        out_.resize(used_);
        return std::move(out_);
    }

private:
    std::byte* extend(std::size_t size) {
        const std::size_t needed = used_ + size + gather_slack;
        if (needed > out_.size()) out_.resize(std::max({needed, 2 * out_.size(), std::size_t{512}}));
        return out_.data() + std::exchange(used_, used_ + size);
    }

    Bytes out_;
    std::size_t used_ = 0;
    std::uint64_t memory_ = 0;
    int depth_ = 0;
    int deepest_ = 0;
};

}  // namespace

Expected<Bytes> flatten(const Type& type, const void* value, KeptFields kept) {
    Flattener sink;
    if (kept == KeptFields::left_out) {
        sink.without_kept(type, static_cast<const std::byte*>(value));
    } else {
        walk_flat(sink, type, value, 1);
    }
    return sink.finish();
}

Expected<Blob> pack(const Type& type, const void* value) {
    const auto flat = flatten(type, value);
    if (!flat) return fail("{} {}", type.name, flat.error().message);
    const Bytes schema = Schema::describe(type);
    if (!Schema::read(schema)) return fail("{} nests more than {} structs deep", type.name, Schema::max_depth);
    ByteWriter out;
    out.put_text(text_of(schema));
    squeeze(*flat, out);
    return Blob(out.take());
}

}  // namespace rondo::detail
