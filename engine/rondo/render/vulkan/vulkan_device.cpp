#include <algorithm>

#include <rondo/render/device.hpp>
#include <rondo/render/vulkan/pipelines.hpp>
#include <rondo/render/vulkan/quad_pool.hpp>
#include <rondo/render/vulkan/swapchain.hpp>

namespace rondo::render {
namespace vulkan {
namespace {

constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
constexpr VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;

// A picture that shaders can read; with a framebuffer, one that passes can draw in.
struct Texture {
    std::unique_ptr<Image> image;
    Bindings bindings;
    Owned<VkImageView> attachment;  // its first level
    Owned<VkFramebuffer> framebuffer;

    [[nodiscard]] Vec2i size() const { return image ? image->size : Vec2i{}; }
};

// What one frame in flight has to itself.
struct Frame {
    Owned<VkCommandPool> pool;
    VkCommandBuffer commands{};
    Owned<VkFence> done;
    Owned<VkSemaphore> acquired;
    Bindings bindings;
    std::unique_ptr<Buffer> rows;
    std::unique_ptr<Buffer> indices;
    std::unique_ptr<Buffer> sorted;  // in the GPU's own memory: the recorded quads, and then the indices
    std::size_t sorted_size = 0;
    std::unique_ptr<Buffer> staging;
    std::shared_ptr<Buffer> recorded;
    std::shared_ptr<Buffer> arranged;
};

VkRect2D rect_of(PixelRect rect) { return {{rect.x, rect.y}, extent_of({rect.w, rect.h})}; }
VkClearValue clear_value(Color color) { return std::bit_cast<VkClearValue>(detail::premultiplied(color)); }

class VulkanDevice final : public Device {
public:
    VulkanDevice(const std::shared_ptr<Gpu>& gpu, const DeviceSetup& setup);
    VulkanDevice(const VulkanDevice&) = delete;
    VulkanDevice& operator=(const VulkanDevice&) = delete;
    ~VulkanDevice() override { gpu_.vkDeviceWaitIdle(gpu_.device); }

    [[nodiscard]] std::string name() const override { return gpu_.properties.deviceName; }
    [[nodiscard]] bool software() const override { return gpu_.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    [[nodiscard]] int max_side() const override {
        const VkPhysicalDeviceLimits& limits = gpu_.properties.limits;
        return static_cast<int>(
            std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight}));
    }
    [[nodiscard]] std::uint32_t max_indexed() const override {
        return gpu_.properties.limits.maxStorageBufferRange / std::uint32_t{sizeof(Quad)};
    }
    [[nodiscard]] bool lost() const override { return gpu_.lost(); }
    void lend(QuadBuffer& quads, std::uint32_t count) override { quads_.lend(quads, count); }
    void finish() override { gpu_.check(gpu_.vkDeviceWaitIdle(gpu_.device)); }
    Expected<> set_art(const DeviceSetup& setup) override;
    Expected<> write_glyphs(int page, int first_row, ByteView rows) override;
    Expected<bool> acquire() override;
    Expected<> prepare(const Plan& plan) override;
    Expected<> present() override;
    Expected<> capture(const Plan& plan, std::span<Color> pixels) override;

private:
    Frame& frame() { return frames_[turn_ % frames_.size()]; }
    void upload_art(const DeviceSetup& setup);
    void wait_for(Frame& frame);
    bool begin();
    void submit(bool window);
    void barrier(VkPipelineStageFlags stages, VkAccessFlags access);
    bool reserve(std::unique_ptr<Buffer>& buffer, std::size_t size, VkBufferUsageFlags usage);
    bool fill(std::unique_ptr<Buffer>& buffer, ByteView bytes, VkBufferUsageFlags usage);
    void upload_now(ByteView bytes, auto record);
    std::unique_ptr<Image> upload(const PageStack& stack, int levels);
    void resize(Texture& target, Vec2i size, bool mipmaps);
    void upload_cells(const Plan& plan);
    void upload_sorted(const Plan& plan, Pipelines::Tables& tables);
    bool record(const Plan& plan, bool window);
    void record(const Plan& plan, const Pass& pass, bool window);

    std::shared_ptr<Gpu> owner_;
    Gpu& gpu_;
    bool has_window_;
    Swapchain swapchain_;
    Pipelines pipelines_;
    QuadPool quads_;
    std::unique_ptr<Buffer> cuts_;
    Texture atlas_;
    std::unique_ptr<Image> glyphs_;
    std::unique_ptr<Image> cells_;
    std::vector<Texture> targets_;
    Texture offscreen_;
    std::array<Frame, 2> frames_;
    std::size_t turn_ = 0;
};

VulkanDevice::VulkanDevice(const std::shared_ptr<Gpu>& gpu, const DeviceSetup& setup)
    : owner_(gpu),
      gpu_(*gpu),
      has_window_(setup.surface != nullptr),
      swapchain_(gpu_, setup.surface, setup.vsync),
      pipelines_(gpu_, swapchain_.format(), setup.shaders),
      quads_(gpu) {
    for (Frame& each : frames_) {
        each.pool = gpu_.make(gpu_.vkCreateCommandPool, gpu_.vkDestroyCommandPool,
                              {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = gpu_.family});
        const VkCommandBufferAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = each.pool, .commandBufferCount = 1};
        gpu_.call(gpu_.vkAllocateCommandBuffers, gpu_.device, &info, &each.commands);
        each.done = gpu_.make(gpu_.vkCreateFence, gpu_.vkDestroyFence,
                              {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT});
        each.acquired =
            gpu_.make(gpu_.vkCreateSemaphore, gpu_.vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
        each.bindings = pipelines_.frame_bindings();
    }
    upload_art(setup);
}

Expected<> VulkanDevice::set_art(const DeviceSetup& setup) {
    finish();
    if (!setup.keep_shaders) pipelines_.set_shaders(setup.shaders);
    upload_art(setup);
    return gpu_.status();
}

Expected<> VulkanDevice::write_glyphs(int page, int first_row, ByteView rows) {
    upload_now(rows, [&](VkCommandBuffer commands, VkBuffer staging) {
        const VkBufferImageCopy copy =
            copy_of(0, {0, first_row}, size_of_glyph_rows(rows), static_cast<std::uint32_t>(page));
        glyphs_->become(commands, writable);
        gpu_.vkCmdCopyBufferToImage(commands, staging, glyphs_->handle, writable, 1, &copy);
        glyphs_->become(commands, readable);
    });
    return gpu_.status();
}

void VulkanDevice::upload_art(const DeviceSetup& setup) {
    cuts_ = std::make_unique<Buffer>(owner_, setup.cuts.size_bytes(),
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                     Buffer::Access::none);
    upload_now(std::as_bytes(setup.cuts), [&](VkCommandBuffer commands, VkBuffer staging) {
        const VkBufferCopy all{.size = setup.cuts.size_bytes()};
        gpu_.vkCmdCopyBuffer(commands, staging, cuts_->handle, 1, &all);
        barrier(VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT);
    });
    if (!setup.keep_glyphs) glyphs_ = upload(setup.glyphs, 1);
    if (!setup.keep_atlas) {
        atlas_.image.reset();  // first, so that there need not be room for both
        atlas_.image = upload(setup.atlas, mipmap_levels(setup.atlas.size));
        atlas_.bindings = pipelines_.picture_bindings(*atlas_.image);
    }
    finish();
    for (Frame& each : frames_) each.staging.reset();
}

void VulkanDevice::wait_for(Frame& frame) {
    if (!gpu_.call(gpu_.vkWaitForFences, gpu_.device, 1, frame.done.address(), VK_TRUE, UINT64_MAX)) return;
    frame.recorded.reset();
    frame.arranged.reset();
}

bool VulkanDevice::begin() {
    wait_for(frame());
    gpu_.call(gpu_.vkResetCommandPool, gpu_.device, VkCommandPool{frame().pool}, 0);
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return gpu_.call(gpu_.vkBeginCommandBuffer, frame().commands, &info);
}

void VulkanDevice::submit(bool window) {
    const Frame& now = frame();
    const VkPipelineStageFlags waits_at = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    VkSemaphore drawn = window ? swapchain_.drawn() : VkSemaphore{};
    const std::uint32_t count = window ? 1 : 0;
    const VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            nullptr,
                            count,
                            now.acquired.address(),
                            &waits_at,
                            1,
                            &now.commands,
                            count,
                            &drawn};
    gpu_.call(gpu_.vkEndCommandBuffer, now.commands);
    gpu_.call(gpu_.vkResetFences, gpu_.device, 1, now.done.address());
    gpu_.call(gpu_.vkQueueSubmit, gpu_.queue, 1, &info, VkFence{now.done});
    ++turn_;
}

// Makes what transfers have written visible.
void VulkanDevice::barrier(VkPipelineStageFlags stages, VkAccessFlags access) {
    const VkMemoryBarrier written{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT, access};
    gpu_.vkCmdPipelineBarrier(frame().commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stages, 0, 1, &written, 0, nullptr, 0,
                              nullptr);
}

bool VulkanDevice::reserve(std::unique_ptr<Buffer>& buffer, std::size_t size, VkBufferUsageFlags usage) {
    if (!buffer || buffer->mapped.size() < size) {
        buffer = std::make_unique<Buffer>(owner_, std::bit_ceil(std::max<std::size_t>(size, 1 << 16)), usage,
                                          Buffer::Access::write);
    }
    return gpu_.ok();
}

bool VulkanDevice::fill(std::unique_ptr<Buffer>& buffer, ByteView bytes, VkBufferUsageFlags usage) {
    if (!reserve(buffer, bytes.size(), usage)) return false;
    std::ranges::copy(bytes, buffer->mapped.begin());
    buffer->flush(bytes.size());
    return true;
}

void VulkanDevice::upload_now(ByteView bytes, auto record) {
    if (!begin() || !fill(frame().staging, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT)) return;
    record(frame().commands, frame().staging->handle);
    submit(false);
}

std::unique_ptr<Image> VulkanDevice::upload(const PageStack& stack, int levels) {
    const auto layers = static_cast<std::uint32_t>(stack.pages.size());
    auto image = std::make_unique<Image>(gpu_, stack.size, layers, rgba, VK_IMAGE_USAGE_TRANSFER_DST_BIT, levels);
    for (std::uint32_t layer = 0; layer < layers; ++layer) {
        upload_now(stack.pages[layer].pixels, [&](VkCommandBuffer commands, VkBuffer staging) {
            const VkBufferImageCopy copy = copy_of(0, {}, stack.pages[layer].size, layer);
            if (layer == 0) image->become(commands, writable);
            gpu_.vkCmdCopyBufferToImage(commands, staging, image->handle, writable, 1, &copy);
            if (layer + 1 < layers) return;
            image->make_mipmaps(commands);
            image->become(commands, readable);
        });
    }
    return image;
}

void VulkanDevice::resize(Texture& target, Vec2i size, bool mipmaps) {
    const int levels = mipmaps ? mipmap_levels(size) : 1;
    if (target.image && target.image->size == size && target.image->levels >= levels) return;
    if (target.image) finish();
    target.framebuffer = {};
    target.attachment = {};
    target.image = std::make_unique<Image>(
        gpu_, size, 1, rgba, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, levels);
    target.attachment = make_view(gpu_, target.image->handle, VK_IMAGE_VIEW_TYPE_2D, rgba);
    target.bindings = pipelines_.picture_bindings(*target.image);
    target.framebuffer = make_framebuffer(gpu_, pipelines_.pass(false), target.attachment, size);
}

void VulkanDevice::upload_cells(const Plan& plan) {
    constexpr std::size_t chunk_bytes = detail::chunk_cells * sizeof(std::uint32_t);
    if (!cells_ || cells_->size.x != plan.cell_side) {
        finish();
        cells_ = std::make_unique<Image>(gpu_, Vec2i{plan.cell_side, plan.cell_side}, 1, VK_FORMAT_R32_UINT,
                                         VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    } else if (plan.uploads.empty()) {
        return;
    }
    Frame& now = frame();
    if (!reserve(now.staging, plan.uploads.size() * chunk_bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT)) return;
    cells_->become(now.commands, writable);
    std::size_t offset = 0;
    for (const ChunkUpload& upload : plan.uploads) {
        std::memcpy(&now.staging->mapped[offset], upload.cells, chunk_bytes);
        const VkBufferImageCopy copy = copy_of(offset, upload.corner, {detail::chunk_side, detail::chunk_side});
        gpu_.vkCmdCopyBufferToImage(now.commands, now.staging->handle, cells_->handle, writable, 1, &copy);
        offset += chunk_bytes;
    }
    now.staging->flush(offset);
    cells_->become(now.commands, readable);
}

// The GPU takes a copy, since it is slow to read the processor's memory out of order.
void VulkanDevice::upload_sorted(const Plan& plan, Pipelines::Tables& tables) {
    constexpr std::size_t widest_alignment = 256;
    const std::size_t start = (plan.recorded.size_bytes() + widest_alignment - 1) & ~(widest_alignment - 1);
    const VkBufferCopy quads{.size = plan.recorded.size_bytes()};
    const VkBufferCopy indices{.dstOffset = start, .size = plan.indices.size_bytes()};
    Frame& now = frame();
    if (const std::size_t size = start + plan.indices.size_bytes(); now.sorted_size < size) {
        now.sorted_size = std::max<std::size_t>(size + size / 2, 1 << 16);
        now.sorted = std::make_unique<Buffer>(owner_, now.sorted_size,
                                              VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                              Buffer::Access::none);
    }
    if (!fill(now.indices, std::as_bytes(plan.indices), VK_BUFFER_USAGE_TRANSFER_SRC_BIT)) return;
    gpu_.vkCmdCopyBuffer(now.commands, now.recorded->handle, now.sorted->handle, 1, &quads);
    gpu_.vkCmdCopyBuffer(now.commands, now.indices->handle, now.sorted->handle, 1, &indices);
    barrier(VK_PIPELINE_STAGE_VERTEX_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT);
    tables.quads = {now.sorted->handle, 0, quads.size};
    tables.indices = {now.sorted->handle, start, indices.size};
}

bool VulkanDevice::record(const Plan& plan, bool window) {
    line_up(targets_, plan.targets, &Texture::size);
    for (const Pass& pass : plan.passes) {
        if (pass.target != Pass::screen) resize(targets_[pass.target], pass.size, pass.mipmaps);
    }
    if (!window) resize(offscreen_, plan.passes.back().size, false);

    Frame& now = frame();
    if (!begin() || !fill(now.rows, std::as_bytes(plan.rows), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)) return false;
    now.recorded = quads_.holding(plan.recorded);
    now.arranged = quads_.holding(plan.arranged);
    upload_cells(plan);
    // A binding that is not read must still hold something.
    const VkDescriptorBufferInfo rows{now.rows->handle, 0, VK_WHOLE_SIZE};
    Pipelines::Tables tables{{cuts_->handle, 0, VK_WHOLE_SIZE}, rows, rows, rows};
    if (!plan.indices.empty()) upload_sorted(plan, tables);
    pipelines_.bind_frame(now.bindings, tables, *glyphs_, *cells_);
    for (const Pass& pass : plan.passes) {
        if (gpu_.ok()) record(plan, pass, window && pass.target == Pass::screen);
    }
    return gpu_.ok();
}

void VulkanDevice::record(const Plan& plan, const Pass& pass, bool window) {
    const Frame& now = frame();
    VkCommandBuffer commands = now.commands;
    const Texture& target = pass.target == Pass::screen ? offscreen_ : targets_[pass.target];
    const Vec2i size = window ? swapchain_.size() : pass.size;
    const VkClearValue clear = clear_value(pass.has_bars() ? colors::black : pass.clear);
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pipelines_.pass(window),
                                     .framebuffer = window ? swapchain_.framebuffer() : target.framebuffer,
                                     .renderArea = {{}, extent_of(size)},
                                     .clearValueCount = 1,
                                     .pClearValues = &clear};
    // A pass sets the layout of the first level alone.
    if (pass.mipmaps && target.image->layout != readable) target.image->become(commands, readable);
    gpu_.vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    if (const PixelRect view = rescaled(pass.view, pass.size, size); pass.has_bars() && !view.empty()) {
        const VkClearAttachment color{VK_IMAGE_ASPECT_COLOR_BIT, 0, clear_value(pass.clear)};
        const VkClearRect where{rect_of(view), 0, 1};
        gpu_.vkCmdClearAttachments(commands, 1, &color, 1, &where);
    }
    const VkViewport viewport{0, 0, Vec2(size).x, Vec2(size).y, 0, 1};
    gpu_.vkCmdSetViewport(commands, 0, 1, &viewport);

    VkPipeline bound{};
    for (const auto& [material, source, first, count] : plan.draws_of(pass)) {
        VkPipeline pipeline = pipelines_.get(material, window);
        if (!gpu_.ok()) break;
        if (std::exchange(bound, pipeline) != pipeline)
            gpu_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        const Texture& picture = material.picture == Material::atlas ? atlas_ : targets_[material.picture];
        const VkDescriptorSet sets[] = {now.bindings.set, picture.bindings.set};
        const Uniforms uniforms{Vec2{2, 2} / pass.size, Vec2{1, 1} / picture.image->size, material.values,
                                source == Source::indices ? 1U : 0U};
        const VkRect2D scissor = rect_of(rescaled(material.scissor, pass.size, size));
        const VkDeviceSize start = 0;
        gpu_.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.layout(), 0, 2, sets, 0,
                                     nullptr);
        gpu_.vkCmdPushConstants(commands, pipelines_.layout(),
                                VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof uniforms,
                                &uniforms);
        gpu_.vkCmdSetScissor(commands, 0, 1, &scissor);
        const Buffer& quads = source == Source::arranged ? *now.arranged : *now.recorded;
        gpu_.vkCmdBindVertexBuffers(commands, 0, 1, &quads.handle, &start);
        gpu_.vkCmdDraw(commands, 4, count, 0, first);
    }
    gpu_.vkCmdEndRenderPass(commands);
    if (pass.mipmaps) {
        target.image->make_mipmaps(commands);
        target.image->become(commands, readable);
    }
}

Expected<bool> VulkanDevice::acquire() {
    wait_for(frame());
    // Memory that is used again sooner is more often still in the cache.
    for (Frame& other : frames_) {
        if (gpu_.ok() && gpu_.vkGetFenceStatus(gpu_.device, other.done) == VK_SUCCESS) wait_for(other);
    }
    const bool ready = gpu_.ok() && (!has_window_ || swapchain_.acquire(pipelines_.pass(true), frame().acquired));
    return gpu_.status().transform([ready] { return ready; });
}

Expected<> VulkanDevice::prepare(const Plan& plan) {
    if (record(plan, has_window_)) submit(has_window_);
    return gpu_.status();
}

Expected<> VulkanDevice::present() {
    if (has_window_) swapchain_.present();
    return gpu_.status();
}

Expected<> VulkanDevice::capture(const Plan& plan, std::span<Color> pixels) {
    const Buffer result(owner_, pixels.size_bytes(), VK_BUFFER_USAGE_TRANSFER_DST_BIT, Buffer::Access::read_write);
    if (!record(plan, false)) return gpu_.status();
    Image& image = *offscreen_.image;
    const VkBufferImageCopy copy = copy_of(0, {}, image.size);
    image.layout = readable;  // as its pass left it
    image.become(frame().commands, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    gpu_.vkCmdCopyImageToBuffer(frame().commands, image.handle, image.layout, result.handle, 1, &copy);
    barrier(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    submit(false);
    finish();
    result.invalidate();
    if (gpu_.ok()) std::ranges::copy(result.mapped, std::as_writable_bytes(pixels).begin());
    return gpu_.status();
}

}  // namespace
}  // namespace vulkan

Expected<std::unique_ptr<Device>> make_vulkan_device(const DeviceSetup& setup) {
    const auto gpu = vulkan::Gpu::open(setup.surface);
    if (!gpu) return fail(gpu.error());
    auto device = std::make_unique<vulkan::VulkanDevice>(*gpu, setup);
    if (auto status = (*gpu)->status(); !status) return fail(status.error());
    return device;
}

}  // namespace rondo::render
