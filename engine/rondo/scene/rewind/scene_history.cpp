#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/scene/rewind/scene_history.hpp>
#include <rondo/state/binary/delta.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/squeeze.hpp>

// A step is in one of two forms. The plain one is the older moment XORed with the newer, and squeezed. The other starts
// with a zero, as no plain one does, and has the plain one's size and hash, and then a delta. So the game's hash is the
// same whichever form a step has, and however well its delta was found.
namespace rondo::detail {
namespace {

constexpr std::size_t step_digest_size = sizeof(std::uint32_t) + sizeof(std::uint64_t);

bool has_delta(const Blob& step) { return step.size() > step_digest_size && step.bytes()[0] == std::byte{0}; }

void put_digest(ByteWriter& out, const Blob& blob) {
    out.put(static_cast<std::uint32_t>(blob.size()));
    out.put(blob.hash());
}

Blob step_back(ByteView newer, ByteView older) {
    constexpr std::size_t small_enough = 64;
    Bytes difference(older.begin(), older.end());
    xor_into(difference, newer);
    ByteWriter out;
    squeeze(difference, out);
    Blob plain(out.take());
    if (plain.size() <= small_enough) return plain;

    ByteWriter delta;
    delta.put(std::byte{0});
    put_digest(delta, plain);
    encode_delta(newer, older, delta);
    return delta.size() < plain.size() ? Blob(delta.take()) : std::move(plain);
}

std::optional<Bytes> moment_before(ByteView newer, const Blob& step) {
    ByteReader in(step.bytes().subspan(has_delta(step) ? 1 + step_digest_size : 0));
    if (has_delta(step)) return apply_delta(newer, in, max_flat_size);
    auto older = unsqueeze(in, max_flat_size);
    if (older) xor_into(*older, newer);
    return older;
}

}  // namespace

void SceneHistory::add(Bytes moment, int depth) {
    if (!empty()) steps_.push_back(step_back(moment, newest()));
    steps_.erase(steps_.begin(), steps_.end() - std::min(depth, this->depth()));
    newest_ = Blob(std::move(moment));
}

bool SceneHistory::drop(int count) {
    for (; count > 0; --count) {
        auto older = moment_before(newest(), steps_.back());
        if (!older) return false;
        newest_ = Blob(*std::move(older));
        steps_.pop_back();
    }
    return true;
}

std::uint64_t SceneHistory::hash(std::uint64_t seed) const {
    ByteWriter out;
    put_digest(out, newest_);
    out.put(static_cast<std::uint32_t>(steps_.size()));
    for (const Blob& step : steps_) {
        if (has_delta(step)) {
            out.put_bytes(step.bytes().subspan(1, step_digest_size));
        } else {
            put_digest(out, step);
        }
    }
    return checksum(out.take(), seed);
}

}  // namespace rondo::detail
