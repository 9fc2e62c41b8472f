#pragma once

#include <memory>
#include <vector>

#include <rondo/state/binary/blob.hpp>

namespace rondo::detail {

class Moment;

/// The moments that `t.rewind` can go back to. It holds the newest whole, and each older one as its difference from
/// the next, so what stood still or only moved along takes no room.
class SceneHistory {
public:
    SceneHistory();
    SceneHistory(const SceneHistory& other);
    SceneHistory(SceneHistory&& other) noexcept;
    SceneHistory& operator=(const SceneHistory& other);
    SceneHistory& operator=(SceneHistory&& other) noexcept;
    ~SceneHistory();

    [[nodiscard]] bool empty() const { return hashes.empty(); }
    /// How many moments there are before the newest.
    [[nodiscard]] int depth() const { return static_cast<int>(steps.size()); }
    /// Of its moments, whichever way their differences are written.
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed = 0) const;
    /// The bytes of its steps.
    [[nodiscard]] std::uint64_t size() const;
    /// Forgets the oldest moments, until its steps take no more than this.
    void shorten_to(std::uint64_t bytes);

    std::unique_ptr<Moment> newest;     ///< Null if it is empty.
    std::vector<Blob> steps;            ///< Oldest first.
    std::vector<std::uint64_t> hashes;  ///< Of each moment, likewise.
};

}  // namespace rondo::detail
