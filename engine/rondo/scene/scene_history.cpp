#include <algorithm>

#include <rondo/scene/scene_history.hpp>
#include <rondo/state/pack.hpp>
#include <rondo/state/squeeze.hpp>

namespace rondo::detail {
namespace {

void xor_into(Bytes& bytes, ByteView other) {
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

}  // namespace

void SceneHistory::add(Bytes moment, int depth) {
    if (!empty()) {
        Bytes difference(newest().begin(), newest().end());
        xor_into(difference, moment);
        ByteWriter step;
        squeeze(difference, step);
        steps_.emplace_back(step.take());
    }
    steps_.erase(steps_.begin(), steps_.end() - std::min(depth, this->depth()));
    newest_ = Blob(std::move(moment));
}

bool SceneHistory::drop(int count) {
    for (; count > 0; --count) {
        ByteReader step(steps_.back().bytes());
        auto older = unsqueeze(step, max_flat_size);
        if (!older) return false;
        xor_into(*older, newest());
        newest_ = Blob(*std::move(older));
        steps_.pop_back();
    }
    return true;
}

}  // namespace rondo::detail
