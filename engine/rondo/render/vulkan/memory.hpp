#pragma once

#include <memory>
#include <span>

#include <rondo/base/bytes.hpp>
#include <rondo/render/vulkan/gpu.hpp>

// What takes GPU memory. If one cannot be made, its `Gpu` has failed.
namespace rondo::render::vulkan {

inline constexpr VkFormat rgba = VK_FORMAT_R8G8B8A8_UNORM;

[[nodiscard]] inline VkExtent2D extent_of(Vec2i size) {
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

/// A buffer, which keeps its `Gpu` alive.
class Buffer {
public:
    /// What the CPU does with it.
    enum class Access { none, write, read_write };

    Buffer(std::shared_ptr<Gpu> gpu, std::size_t size, VkBufferUsageFlags usage, Access access);
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { vmaDestroyBuffer(gpu_->allocator, handle, allocation_); }

    /// Lets the GPU see the first `size` bytes that the CPU wrote.
    void flush(std::size_t size) const { gpu_->call(vmaFlushAllocation, gpu_->allocator, allocation_, 0, size); }
    /// Lets the CPU see what the GPU wrote.
    void invalidate() const { gpu_->call(vmaInvalidateAllocation, gpu_->allocator, allocation_, 0, VK_WHOLE_SIZE); }

    VkBuffer handle{};
    std::span<std::byte> mapped;
    bool cached = false;  ///< Whether the CPU can read it at full speed.

private:
    std::shared_ptr<Gpu> gpu_;
    VmaAllocation allocation_{};
};

/// An image with its view: an array of RGBA pages, or else a single plane.
class Image {
public:
    Image(Gpu& gpu, Vec2i pixels, std::uint32_t layers, VkFormat format, VkImageUsageFlags usage, int level_count = 1);
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image();

    /// Records a change of layout, which waits for all earlier use.
    void become(VkCommandBuffer commands, VkImageLayout next);
    /// Records the making of each further level from the one before, in every layer.
    void make_mipmaps(VkCommandBuffer commands);

    Vec2i size;
    int levels;
    VkImage handle{};
    Owned<VkImageView> view;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;

private:
    Gpu& gpu_;
    std::uint32_t layers_;
    VmaAllocation allocation_{};
};

/// A view of the first levels of an image.
[[nodiscard]] Owned<VkImageView> make_view(Gpu& gpu, VkImage image, VkImageViewType type, VkFormat format,
                                           int levels = 1);
/// A framebuffer of one attachment.
[[nodiscard]] Owned<VkFramebuffer> make_framebuffer(Gpu& gpu, VkRenderPass pass, VkImageView view, Vec2i size);
/// The copy between a rectangle of one layer and tight rows at `offset` in a buffer.
[[nodiscard]] VkBufferImageCopy copy_of(std::size_t offset, Vec2i corner, Vec2i size, std::uint32_t layer = 0);

}  // namespace rondo::render::vulkan
