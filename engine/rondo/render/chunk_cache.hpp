#pragma once

#include <cstdint>
#include <vector>

#include <rondo/render/plan.hpp>

namespace rondo::render {

/// Keeps chunks of tiles in the GPU's cell texture between frames. It knows them by their contents, so a game may edit,
/// replace or rewind a map and need tell nobody.
class ChunkCache {
public:
    /// Finds a slot for each of the frame's chunks and writes it in the chunk's row; plans an upload for the new ones.
    void place(detail::Drawing& drawing, Plan& plan);

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint64_t last_frame = 0;  // 0 if it was never filled
        std::uint32_t next = 0;        // in its bucket
    };
    static constexpr std::uint32_t none = ~0U;

    std::uint32_t& bucket(std::uint64_t hash) { return buckets_[hash & (buckets_.size() - 1)]; }
    std::uint32_t evict();

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> buckets_;
    std::uint32_t across_ = 1;
    std::uint32_t hand_ = 0;
    std::uint64_t frame_ = 0;
};

}  // namespace rondo::render
