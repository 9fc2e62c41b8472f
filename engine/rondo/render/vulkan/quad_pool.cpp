#include <algorithm>

#include <rondo/render/vulkan/quad_pool.hpp>

namespace rondo::render::vulkan {

std::shared_ptr<Buffer> QuadPool::take(std::size_t count) {
    for (const std::shared_ptr<Buffer>& buffer : buffers_) {
        if (buffer.use_count() == 1 && buffer->mapped.size() >= count * sizeof(Quad)) return buffer;
    }
    std::erase_if(buffers_, [](const std::shared_ptr<Buffer>& buffer) { return buffer.use_count() == 1; });
    const std::size_t room = std::clamp<std::size_t>(count + count / 4, 4096, QuadBuffer::max_size);
    auto made = std::make_shared<Buffer>(gpu_, room * sizeof(Quad),
                                         VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                         Buffer::Access::read_write);
    if (!gpu_->ok()) return nullptr;
    const auto size_of = [](const std::shared_ptr<Buffer>& buffer) { return buffer->mapped.size(); };
    buffers_.insert(std::ranges::upper_bound(buffers_, size_of(made), {}, size_of), made);
    return made;
}

void QuadPool::lend(QuadBuffer& quads, std::uint32_t count) {
    if (!buffers_.empty() && !buffers_[0]->cached) {
        quads.clear();
        return;
    }
    quads = {};
    if (const std::shared_ptr<Buffer> buffer = take(count); buffer && buffer->cached) {
        quads = {{reinterpret_cast<Quad*>(buffer->mapped.data()), buffer->mapped.size() / sizeof(Quad)}, buffer};
    }
}

std::shared_ptr<Buffer> QuadPool::holding(std::span<const Quad> quads) {
    if (quads.empty()) return nullptr;
    const ByteView bytes = std::as_bytes(quads);
    const auto found =
        std::ranges::find_if(buffers_, [&](const auto& buffer) { return buffer->mapped.data() == bytes.data(); });
    const bool in_place = found != buffers_.end();
    std::shared_ptr<Buffer> buffer = in_place ? *found : take(quads.size());
    if (!buffer) return nullptr;
    if (!in_place) std::ranges::copy(bytes, buffer->mapped.begin());
    buffer->flush(bytes.size());
    return buffer;
}

}  // namespace rondo::render::vulkan
