#pragma once

#include <array>
#include <vector>

#include <rondo/render/device.hpp>
#include <rondo/render/vulkan/memory.hpp>

namespace rondo::render::vulkan {

/// A descriptor set, with the pool that it alone comes from.
struct Bindings {
    Owned<VkDescriptorPool> pool;
    VkDescriptorSet set{};
};

/// A shader from its SPIR-V.
[[nodiscard]] Owned<VkShaderModule> make_module(Gpu& gpu, std::span<const std::uint32_t> code);

/// The interface of shaders/common.glsl, and a pipeline for each program, blend mode and kind of target.
class Pipelines {
public:
    /// `window_format` is undefined if there is no window.
    Pipelines(Gpu& gpu, VkFormat window_format, std::span<const detail::ShaderCode> shaders);

    /// Replaces the game's own shaders, none of which may be in use.
    void set_shaders(std::span<const detail::ShaderCode> shaders);
    /// Made at first use.
    [[nodiscard]] VkPipeline get(const Material& material, bool window);
    /// A new one, which draws instances laid out as quads are.
    [[nodiscard]] Owned<VkPipeline> build(VkShaderModule vertex, VkShaderModule fragment, bool multiply,
                                          VkRenderPass target);
    [[nodiscard]] VkRenderPass pass(bool window) const { return window ? window_pass_ : texture_pass_; }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_; }

    /// The storage buffers of a set 0.
    struct Tables {
        VkDescriptorBufferInfo art;
        VkDescriptorBufferInfo rows;
        VkDescriptorBufferInfo quads;
        VkDescriptorBufferInfo indices;
    };
    /// An empty set 0.
    [[nodiscard]] Bindings frame_bindings() { return allocate(frame_layout_); }
    /// Fills a set 0 that is not in use.
    void bind_frame(const Bindings& bindings, const Tables& tables, const Image& glyphs, const Image& cells);
    /// A set 1, which reads `picture`.
    [[nodiscard]] Bindings picture_bindings(const Image& picture);

private:
    Bindings allocate(VkDescriptorSetLayout layout);

    Gpu& gpu_;
    Owned<VkSampler> linear_;
    Owned<VkSampler> nearest_;
    Owned<VkDescriptorSetLayout> frame_layout_;
    Owned<VkDescriptorSetLayout> picture_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkRenderPass> texture_pass_;
    Owned<VkRenderPass> window_pass_;
    Owned<VkShaderModule> vertex_;
    Owned<VkShaderModule> quick_vertex_;
    std::vector<Owned<VkShaderModule>> fragments_;
    std::vector<std::array<Owned<VkPipeline>, 4>> pipelines_;
};

}  // namespace rondo::render::vulkan
