#include <algorithm>
#include <utility>

#include <rondo/state/binary/deferred.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/snapshot.hpp>
#include <rondo/state/binary/squeeze.hpp>

namespace rondo::detail {
namespace {

// Squeezes a snapshot, a slice at a time.
class ValuePacker final : public BlobMaker {
public:
    ValuePacker(const Type& type, Snapshot snapshot, ByteView schema) : type_(type), snapshot_(std::move(snapshot)) {
        out_.put_text(text_of(schema));
    }

    std::optional<Expected<Bytes>> step(std::size_t most) override {
        if (const Blob* part = left_ ? nullptr : snapshot_.waits_for()) {
            part->advance(most);
            return {};
        }
        if (!left_) {
            const Expected<std::uint64_t> size = snapshot_.size();
            if (!size) return fail(size.error());
            if (*size > max_flat_size) return too_large(max_flat_size);
            left_ = static_cast<std::size_t>(*size);
            out_.put_varint(*size);
        }
        for (int i = 0; i < slices_in_a_step && *left_ > 0; ++i) {
            const std::size_t size = std::min(slice_size, *left_);
            snapshot_.read(flat_, size);
            squeeze_groups(ByteView(flat_).first(size), out_);
            flat_.erase(flat_.begin(), flat_.begin() + static_cast<std::ptrdiff_t>(size));
            *left_ -= size;
        }
        // One growing buffer would for a moment take three times its size.
        size_ += out_.size();
        parts_.emplace_back(out_.view().begin(), out_.view().end());
        out_ = {};
        if (size_ > most) return too_large(most);
        if (*left_ > 0) return {};
        if (parts_.size() == 1) return std::move(parts_[0]);
        out_.reserve_more(size_);
        for (Bytes& part : parts_) out_.put_bytes(std::exchange(part, {}));
        return out_.take();
    }

private:
    static constexpr std::size_t slice_size = std::size_t{64} << 10;
    static constexpr int slices_in_a_step = 8;

    [[nodiscard]] Expected<Bytes> too_large(std::size_t limit) const {
        return fail("{} is larger than the limit of {} MiB", type_.name, limit >> 20);
    }

    const Type& type_;
    Snapshot snapshot_;
    std::optional<std::size_t> left_;
    Bytes flat_;
    ByteWriter out_;
    std::vector<Bytes> parts_;
    std::size_t size_ = 0;
};

}  // namespace

Expected<Bytes> flatten(const Type& type, const void* value) {
    return measure(type, value).transform([&](const FlatSize& size) {
        Bytes flat;
        flat.reserve(static_cast<std::size_t>(size.whole));
        Snapshot(type, value, size).read(flat, 2 * max_flat_size);
        return flat;
    });
}

Expected<Blob> pack(const Type& type, const void* value) {
    const Expected<FlatSize> size = measure(type, value);
    if (!size) return fail(size.error());
    const Bytes schema = Schema::describe(type);
    if (!Schema::read(schema)) return fail("{} nests more than {} structs deep", type.name, Schema::max_depth);
    Snapshot snapshot(type, value, *size);
    const bool small = size->whole < least_deferred && snapshot.waits_for() == nullptr;
    Blob packed(std::make_unique<ValuePacker>(type, std::move(snapshot), schema));
    if (!small) return packed;
    return packed.outcome().transform([&] { return packed; });
}

}  // namespace rondo::detail
