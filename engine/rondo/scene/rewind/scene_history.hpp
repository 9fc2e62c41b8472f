#pragma once

#include <vector>

#include <rondo/state/binary/blob.hpp>

namespace rondo::detail {

/// The moments that `t.rewind` can go back to. It holds the newest whole, and each older one as its difference from
/// the next, so what stood still or only moved along takes no room.
class SceneHistory {
public:
    [[nodiscard]] bool empty() const { return newest_.empty(); }
    /// How many moments there are before the newest.
    [[nodiscard]] int depth() const { return static_cast<int>(steps_.size()); }
    [[nodiscard]] ByteView newest() const { return newest_.bytes(); }

    /// Adds a moment, and keeps at most `depth` before it.
    void add(Bytes moment, int depth);
    /// Forgets the newest `count` moments, of which there must be more. False if one was malformed.
    [[nodiscard]] bool drop(int count);

    /// Of its moments, whichever way their differences are written. Use it in place of `hash_of`.
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed = 0) const;

    void reflect(auto& field) {
        field("newest", newest_);
        field("steps", steps_);
    }

private:
    Blob newest_;
    std::vector<Blob> steps_;  // oldest first
};

}  // namespace rondo::detail
