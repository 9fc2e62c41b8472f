#include <rondo/render/vulkan/memory.hpp>

namespace rondo::render::vulkan {
namespace {

VkImageSubresourceRange all_layers(int levels) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, 0, static_cast<std::uint32_t>(levels), 0, VK_REMAINING_ARRAY_LAYERS};
}

}  // namespace

Buffer::Buffer(std::shared_ptr<Gpu> gpu, std::size_t size, VkBufferUsageFlags usage, Access access)
    : gpu_(std::move(gpu)) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VmaAllocationCreateInfo memory{.usage = VMA_MEMORY_USAGE_AUTO};
    if (access == Access::write) {
        memory.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT;
    } else if (access == Access::read_write) {
        memory.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
        memory.usage = VMA_MEMORY_USAGE_AUTO_PREFER_HOST;
    }
    VmaAllocationInfo made{};
    constexpr VkDeviceSize cache_line = 64;
    if (!gpu_->call(vmaCreateBufferWithAlignment, gpu_->allocator, &info, &memory, cache_line, &handle, &allocation_,
                    &made)) {
        return;
    }
    if (access != Access::none) mapped = {static_cast<std::byte*>(made.pMappedData), size};
    VkMemoryPropertyFlags flags = 0;
    vmaGetAllocationMemoryProperties(gpu_->allocator, allocation_, &flags);
    cached = (flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT) != 0;
}

Image::Image(Gpu& gpu, Vec2i pixels, std::uint32_t layers, VkFormat format, VkImageUsageFlags usage, int level_count)
    : size(pixels), levels(level_count), gpu_(gpu), layers_(layers) {
    if (levels > 1) usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = {extent_of(size).width, extent_of(size).height, 1},
                                 .mipLevels = static_cast<std::uint32_t>(levels),
                                 .arrayLayers = layers,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT};
    const VmaAllocationCreateInfo memory{.usage = VMA_MEMORY_USAGE_AUTO};
    gpu.call(vmaCreateImage, gpu.allocator, &info, &memory, &handle, &allocation_, nullptr);
    view = make_view(gpu, handle, format == rgba ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D, format, levels);
}

Image::~Image() {
    view = {};
    vmaDestroyImage(gpu_.allocator, handle, allocation_);
}

void Image::become(VkCommandBuffer commands, VkImageLayout next) {
    constexpr VkPipelineStageFlags stages = VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_READ_BIT,
        .oldLayout = std::exchange(layout, next),
        .newLayout = next,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = handle,
        .subresourceRange = all_layers(levels)};
    gpu_.vkCmdPipelineBarrier(commands, stages, stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

void Image::make_mipmaps(VkCommandBuffer commands) {
    for (std::uint32_t level = 1; level < static_cast<std::uint32_t>(levels); ++level) {
        become(commands, VK_IMAGE_LAYOUT_GENERAL);  // which also waits for the level before
        const Vec2i half{size.x >> level, size.y >> level};
        const VkImageBlit blit{{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, layers_},
                               {{}, {2 * half.x, 2 * half.y, 1}},
                               {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, layers_},
                               {{}, {half.x, half.y, 1}}};
        gpu_.vkCmdBlitImage(commands, handle, layout, handle, layout, 1, &blit, VK_FILTER_LINEAR);
    }
}

Owned<VkImageView> make_view(Gpu& gpu, VkImage image, VkImageViewType type, VkFormat format, int levels) {
    return gpu.make(gpu.vkCreateImageView, gpu.vkDestroyImageView,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                     .image = image,
                     .viewType = type,
                     .format = format,
                     .subresourceRange = all_layers(levels)});
}

Owned<VkFramebuffer> make_framebuffer(Gpu& gpu, VkRenderPass pass, VkImageView view, Vec2i size) {
    return gpu.make(gpu.vkCreateFramebuffer, gpu.vkDestroyFramebuffer,
                    {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                     .renderPass = pass,
                     .attachmentCount = 1,
                     .pAttachments = &view,
                     .width = extent_of(size).width,
                     .height = extent_of(size).height,
                     .layers = 1});
}

VkBufferImageCopy copy_of(std::size_t offset, Vec2i corner, Vec2i size, std::uint32_t layer) {
    return {.bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, layer, 1},
            .imageOffset = {corner.x, corner.y, 0},
            .imageExtent = {extent_of(size).width, extent_of(size).height, 1}};
}

}  // namespace rondo::render::vulkan
