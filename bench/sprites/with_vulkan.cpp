#include <rondo/render/vulkan/pipelines.hpp>

#include "contender.hpp"

// The engine's own wrappers start Vulkan here. The instances, the shaders and every command of a frame are this file's.
namespace bench {
namespace {

using namespace rondo;
using namespace render::vulkan;

constexpr std::uint32_t vertex_code[] = {
#include "bare_vert.inc"
};
constexpr std::uint32_t fragment_code[] = {
#include "bare_frag.inc"
};

struct Instance {
    Vec2 pos;
    Vec2 size;
    float angle;
    std::uint32_t tint;
    std::uint64_t page;
};
static_assert(sizeof(Instance) == 32);

class WithVulkan final : public Contender {
public:
    WithVulkan() {
        const Buffer staging(gpu_, sizeof(Color) * picture_side * picture_side * picture_count,
                             VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Buffer::Access::write);
        for (Frame& frame : frames_) {
            const VkCommandBufferAllocateInfo one{
                .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
            gpu_->call(gpu_->vkAllocateCommandBuffers, gpu_->device, &one, &frame.commands);
            frame.done = gpu_->make(gpu_->vkCreateFence, gpu_->vkDestroyFence,
                                    {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT});
        }
        Frame& frame = begin();
        pictures_.become(frame.commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        for (int page = 0; page < picture_count; ++page) {
            const std::size_t size = staging.mapped.size() / picture_count;
            std::memcpy(&staging.mapped[page * size], texels(page).data(), size);
            const VkBufferImageCopy copy = copy_of(page * size, {}, pictures_.size, page);
            gpu_->vkCmdCopyBufferToImage(frame.commands, staging.handle, pictures_.handle, pictures_.layout, 1, &copy);
        }
        pictures_.become(frame.commands, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        staging.flush(staging.mapped.size());
        submit(frame);
        finish();
    }
    WithVulkan(const WithVulkan&) = delete;
    WithVulkan& operator=(const WithVulkan&) = delete;
    ~WithVulkan() override { finish(); }

    void draw(const Job& job) override {
        Frame& frame = begin();
        const std::size_t bytes = job.sprites.size() * sizeof(Instance);
        if (!frame.instances || frame.instances->mapped.size() < bytes) {
            frame.instances =
                std::make_unique<Buffer>(gpu_, bytes, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, Buffer::Access::read_write);
            must(gpu_->status());
        }
        auto* out = reinterpret_cast<Instance*>(frame.instances->mapped.data());
        const Vec2 size = Vec2{picture_side, picture_side} * job.scale;
        const std::uint64_t pages = job.kind == Job::Kind::many_pictures ? ~0U : 0;
        for (const Sprite& s : job.sprites)
            *out++ = {s.pos, size, s.angle, std::bit_cast<std::uint32_t>(s.tint), s.picture & pages};
        frame.instances->flush(bytes);

        const VkClearValue black{.color = {.float32 = {0, 0, 0, 1}}};
        const VkRect2D all{{}, extent_of(screen)};
        const VkViewport viewport{0, 0, screen.x, screen.y, 0, 1};
        const VkRenderPassBeginInfo pass{
            VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pipelines_.pass(false), framebuffer_, all, 1, &black};
        const VkDeviceSize start = 0;
        gpu_->vkCmdBeginRenderPass(frame.commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
        gpu_->vkCmdBindPipeline(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        gpu_->vkCmdSetViewport(frame.commands, 0, 1, &viewport);
        gpu_->vkCmdSetScissor(frame.commands, 0, 1, &all);
        gpu_->vkCmdBindDescriptorSets(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.layout(), 1, 1,
                                      &bindings_.set, 0, nullptr);
        gpu_->vkCmdBindVertexBuffers(frame.commands, 0, 1, &frame.instances->handle, &start);
        gpu_->vkCmdDraw(frame.commands, 4, static_cast<std::uint32_t>(job.sprites.size()), 0, 0);
        gpu_->vkCmdEndRenderPass(frame.commands);
        submit(frame);
    }
    void finish() override { gpu_->vkDeviceWaitIdle(gpu_->device); }
    render::Picture picture(const Job& job) override {
        render::Picture picture{screen, std::vector<Color>(std::size_t{screen.x} * screen.y)};
        const Buffer result(gpu_, picture.pixels.size() * sizeof(Color), VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                            Buffer::Access::read_write);
        draw(job);
        Frame& frame = begin();
        const VkBufferImageCopy copy = copy_of(0, {}, screen);
        target_.layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
        target_.become(frame.commands, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        gpu_->vkCmdCopyImageToBuffer(frame.commands, target_.handle, target_.layout, result.handle, 1, &copy);
        submit(frame);
        finish();
        result.invalidate();
        std::memcpy(static_cast<void*>(picture.pixels.data()), result.mapped.data(), result.mapped.size());
        return picture;
    }

private:
    struct Frame {
        VkCommandBuffer commands{};
        Owned<VkFence> done;
        std::unique_ptr<Buffer> instances;
    };

    Frame& begin() {
        Frame& frame = frames_[turn_++ % 2];
        const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        gpu_->call(gpu_->vkWaitForFences, gpu_->device, 1, frame.done.address(), VK_TRUE, UINT64_MAX);
        gpu_->call(gpu_->vkResetFences, gpu_->device, 1, frame.done.address());
        gpu_->call(gpu_->vkBeginCommandBuffer, frame.commands, &info);
        must(gpu_->status());
        return frame;
    }
    void submit(const Frame& frame) {
        const VkSubmitInfo info{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &frame.commands};
        gpu_->call(gpu_->vkEndCommandBuffer, frame.commands);
        gpu_->call(gpu_->vkQueueSubmit, gpu_->queue, 1, &info, VkFence{frame.done});
    }

    std::shared_ptr<Gpu> gpu_ = must(Gpu::open(nullptr));
    Pipelines pipelines_{*gpu_, VK_FORMAT_UNDEFINED, {}};
    Owned<VkPipeline> pipeline_ = pipelines_.build(make_module(*gpu_, vertex_code), make_module(*gpu_, fragment_code),
                                                   false, pipelines_.pass(false));
    Image pictures_{*gpu_, {picture_side, picture_side}, picture_count, rgba, VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    Image target_{*gpu_, screen, 1, rgba, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    Owned<VkFramebuffer> framebuffer_ = make_framebuffer(*gpu_, pipelines_.pass(false), target_.view, screen);
    Bindings bindings_ = pipelines_.picture_bindings(pictures_);
    Owned<VkCommandPool> pool_ = gpu_->make(gpu_->vkCreateCommandPool, gpu_->vkDestroyCommandPool,
                                            {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                             VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, gpu_->family});
    Frame frames_[2];
    int turn_ = 0;
};

}  // namespace

std::unique_ptr<Contender> with_vulkan() { return std::make_unique<WithVulkan>(); }

}  // namespace bench
