#pragma once

#include <memory>
#include <vector>

#include <rondo/render/plan.hpp>
#include <rondo/render/vulkan/memory.hpp>

namespace rondo::render::vulkan {

/// Mapped vertex buffers. One is free when no draw list and no frame in flight holds it.
class QuadPool {
public:
    explicit QuadPool(std::shared_ptr<Gpu> gpu) : gpu_(std::move(gpu)) {}

    /// Empties `quads` and points it at a free buffer, unless reading that back for a sort would be slow.
    void lend(QuadBuffer& quads, std::uint32_t count);
    /// A buffer that holds `quads`, ready for the GPU: the one that they are in, or else a copy. Null if there are
    /// none.
    std::shared_ptr<Buffer> holding(std::span<const Quad> quads);

private:
    std::shared_ptr<Buffer> take(std::size_t count);

    std::shared_ptr<Gpu> gpu_;
    std::vector<std::shared_ptr<Buffer>> buffers_;  // smallest first
};

}  // namespace rondo::render::vulkan
