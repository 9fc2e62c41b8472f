#include <rondo/base/checksum.hpp>
#include <rondo/render/chunk_cache.hpp>

namespace rondo::render {

void ChunkCache::place(detail::Drawing& drawing, Plan& plan) {
    using detail::chunk_cells;
    using detail::chunk_side;
    ++frame_;
    plan.uploads.clear();
    if (drawing.chunks.size() > slots_.size()) {
        for (across_ = 16; std::size_t{across_} * across_ < drawing.chunks.size();) across_ *= 2;
        slots_.assign(std::size_t{across_} * across_, {});
        buckets_.assign(slots_.size() * 2, none);
    }
    plan.cell_side = static_cast<int>(across_) * chunk_side;

    for (std::size_t i = 0; i < drawing.chunks.size(); ++i) {
        const auto cells = std::span(drawing.cells).subspan(i * chunk_cells, chunk_cells);
        const std::uint64_t hash = detail::checksum(std::as_bytes(cells));
        std::uint32_t slot = bucket(hash);
        while (slot != none && slots_[slot].hash != hash) slot = slots_[slot].next;
        const bool is_new = slot == none;
        if (is_new) {
            slot = evict();
            slots_[slot] = {.hash = hash, .next = bucket(hash)};
            bucket(hash) = slot;
        }
        slots_[slot].last_frame = frame_;
        const Vec2i corner{static_cast<int>(slot % across_) * chunk_side,
                           static_cast<int>(slot / across_) * chunk_side};
        if (is_new) plan.uploads.push_back({corner, cells.data()});
        drawing.rows[drawing.chunks[i]] = std::bit_cast<Row>(detail::ChunkRow{.slot = corner});
    }
}

// Takes the slots in turn, passing over those that this frame shows, and while there is a choice, the last frame.
std::uint32_t ChunkCache::evict() {
    for (std::size_t tried = 0;; ++tried) {
        hand_ = (hand_ + 1) % (across_ * across_);
        const std::uint64_t last = slots_[hand_].last_frame;
        if (last == 0) return hand_;
        if (last + (tried < 64 ? 1 : 0) < frame_) break;
    }
    std::uint32_t* link = &bucket(slots_[hand_].hash);
    while (*link != hand_) link = &slots_[*link].next;
    *link = slots_[hand_].next;
    return hand_;
}

}  // namespace rondo::render
