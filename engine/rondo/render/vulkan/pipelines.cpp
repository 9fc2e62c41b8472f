#include <cstddef>

#include <rondo/render/vulkan/pipelines.hpp>

namespace rondo::render::vulkan {
namespace {

constexpr std::uint32_t vertex_code[] = {
#include "vertex_spirv.inc"
};
constexpr std::uint32_t quick_vertex_code[] = {
#include "quick_vertex_spirv.inc"
};
constexpr std::uint32_t plain_code[] = {
#include "plain_spirv.inc"
};
constexpr std::uint32_t light_code[] = {
#include "light_spirv.inc"
};
constexpr std::uint32_t bloom_code[] = {
#include "bloom_spirv.inc"
};
constexpr std::uint32_t copy_code[] = {
#include "copy_spirv.inc"
};

constexpr VkDescriptorType table = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
constexpr VkDescriptorType texture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

Owned<VkSampler> make_sampler(Gpu& gpu, VkFilter filter) {
    return gpu.make(gpu.vkCreateSampler, gpu.vkDestroySampler,
                    {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                     .magFilter = filter,
                     .minFilter = filter,
                     .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                     .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                     .maxLod = VK_LOD_CLAMP_NONE});
}

Owned<VkDescriptorSetLayout> make_set_layout(Gpu& gpu, std::initializer_list<VkDescriptorSetLayoutBinding> bindings) {
    return gpu.make(gpu.vkCreateDescriptorSetLayout, gpu.vkDestroyDescriptorSetLayout,
                    {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                     .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                     .pBindings = bindings.begin()});
}

Owned<VkRenderPass> make_pass(Gpu& gpu, VkFormat format, VkImageLayout final_layout) {
    const VkAttachmentDescription attachment{.format = format,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                             .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                             .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                             .finalLayout = final_layout};
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    // A target is shared by the frames in flight, so drawing waits for the last frame's readers and writers.
    constexpr VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkPipelineStageFlags readers = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    constexpr VkAccessFlags write = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, output | readers, output, write, write | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT},
        {0, VK_SUBPASS_EXTERNAL, output, readers, write, VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT},
    };
    return gpu.make(
        gpu.vkCreateRenderPass, gpu.vkDestroyRenderPass,
        {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass, 2, dependencies});
}

VkWriteDescriptorSet write_to(const Bindings& bindings, std::uint32_t binding, const VkDescriptorImageInfo* image,
                              const VkDescriptorBufferInfo* buffer) {
    return {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = bindings.set,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = image != nullptr ? texture : table,
            .pImageInfo = image,
            .pBufferInfo = buffer};
}

}  // namespace

Owned<VkShaderModule> make_module(Gpu& gpu, std::span<const std::uint32_t> code) {
    return gpu.make(
        gpu.vkCreateShaderModule, gpu.vkDestroyShaderModule,
        {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()});
}

Pipelines::Pipelines(Gpu& gpu, VkFormat window_format, std::span<const detail::ShaderCode> shaders)
    : gpu_(gpu),
      linear_(make_sampler(gpu, VK_FILTER_LINEAR)),
      nearest_(make_sampler(gpu, VK_FILTER_NEAREST)),
      frame_layout_(make_set_layout(gpu, {{0, table, 1, both_stages},
                                          {1, table, 1, both_stages},
                                          {2, texture, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
                                          {3, texture, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
                                          {4, table, 1, VK_SHADER_STAGE_VERTEX_BIT},
                                          {5, table, 1, VK_SHADER_STAGE_VERTEX_BIT}})),
      picture_layout_(make_set_layout(gpu, {{0, texture, 1, VK_SHADER_STAGE_FRAGMENT_BIT}})),
      texture_pass_(make_pass(gpu, rgba, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL)),
      vertex_(make_module(gpu, vertex_code)),
      quick_vertex_(make_module(gpu, quick_vertex_code)) {
    const VkDescriptorSetLayout sets[] = {frame_layout_, picture_layout_};
    const VkPushConstantRange uniforms{both_stages, 0, sizeof(Uniforms)};
    layout_ = gpu.make(gpu.vkCreatePipelineLayout, gpu.vkDestroyPipelineLayout,
                       {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 2, sets, 1, &uniforms});

    fragments_.push_back(make_module(gpu, plain_code));
    fragments_.push_back(make_module(gpu, light_code));
    fragments_.push_back(make_module(gpu, bloom_code));
    fragments_.push_back(make_module(gpu, copy_code));
    set_shaders(shaders);
    if (window_format != VK_FORMAT_UNDEFINED) {
        window_pass_ = make_pass(gpu, window_format, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    }
}

void Pipelines::set_shaders(std::span<const detail::ShaderCode> shaders) {
    constexpr auto built_in = static_cast<std::size_t>(detail::Program::first_custom);
    pipelines_.resize(built_in);
    fragments_.resize(built_in);
    for (const detail::ShaderCode& shader : shaders) fragments_.push_back(make_module(gpu_, shader.spirv));
    pipelines_.resize(fragments_.size());
}

VkPipeline Pipelines::get(const Material& material, bool window) {
    const auto program = static_cast<std::size_t>(material.program);
    Owned<VkPipeline>& pipeline = pipelines_[program][(material.multiply ? 2 : 0) + (window ? 1 : 0)];
    VkShaderModule vertex = material.program == detail::Program::plain ? quick_vertex_ : vertex_;
    if (pipeline == VkPipeline{}) pipeline = build(vertex, fragments_[program], material.multiply, pass(window));
    return pipeline;
}

Owned<VkPipeline> Pipelines::build(VkShaderModule vertex, VkShaderModule fragment, bool multiply, VkRenderPass target) {
    constexpr VkStructureType stage = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    const VkPipelineShaderStageCreateInfo stages[] = {
        {.sType = stage, .stage = VK_SHADER_STAGE_VERTEX_BIT, .module = vertex, .pName = "main"},
        {.sType = stage, .stage = VK_SHADER_STAGE_FRAGMENT_BIT, .module = fragment, .pName = "main"},
    };
    const VkVertexInputBindingDescription binding{0, sizeof(Quad), VK_VERTEX_INPUT_RATE_INSTANCE};
    const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Quad, pos)},
        {1, 0, VK_FORMAT_R32_SFLOAT, offsetof(Quad, angle)},
        {2, 0, rgba, offsetof(Quad, color)},
        {3, 0, VK_FORMAT_R32G32_UINT, offsetof(Quad, bits)},
    };
    const VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, nullptr, 0, 1, &binding, 4, attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState blend{
        .blendEnable = VK_TRUE,
        .srcColorBlendFactor = multiply ? VK_BLEND_FACTOR_DST_COLOR : VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = multiply ? VK_BLEND_FACTOR_DST_ALPHA : VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &blend};
    const VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2,
                                                   changing};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = 2,
                                            .pStages = stages,
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pColorBlendState = &blending,
                                            .pDynamicState = &dynamic,
                                            .layout = layout_,
                                            .renderPass = target};
    VkPipeline pipeline{};
    gpu_.call(gpu_.vkCreateGraphicsPipelines, gpu_.device, VkPipelineCache{}, 1, &info, nullptr, &pipeline);
    return {gpu_.device, pipeline, gpu_.vkDestroyPipeline};
}

Bindings Pipelines::allocate(VkDescriptorSetLayout layout) {
    const VkDescriptorPoolSize sizes[] = {{table, 4}, {texture, 2}};
    Bindings bindings{gpu_.make(gpu_.vkCreateDescriptorPool, gpu_.vkDestroyDescriptorPool,
                                {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 2, sizes})};
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, bindings.pool, 1,
                                           &layout};
    gpu_.call(gpu_.vkAllocateDescriptorSets, gpu_.device, &info, &bindings.set);
    return bindings;
}

void Pipelines::bind_frame(const Bindings& bindings, const Tables& tables, const Image& glyphs, const Image& cells) {
    const VkDescriptorImageInfo images[] = {{linear_, glyphs.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
                                            {nearest_, cells.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
    const VkWriteDescriptorSet writes[] = {
        write_to(bindings, 0, nullptr, &tables.art),   write_to(bindings, 1, nullptr, &tables.rows),
        write_to(bindings, 2, &images[0], nullptr),    write_to(bindings, 3, &images[1], nullptr),
        write_to(bindings, 4, nullptr, &tables.quads), write_to(bindings, 5, nullptr, &tables.indices)};
    if (gpu_.ok()) gpu_.vkUpdateDescriptorSets(gpu_.device, 6, writes, 0, nullptr);
}

Bindings Pipelines::picture_bindings(const Image& picture) {
    Bindings bindings = allocate(picture_layout_);
    const VkDescriptorImageInfo image{linear_, picture.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write = write_to(bindings, 0, &image, nullptr);
    if (gpu_.ok()) gpu_.vkUpdateDescriptorSets(gpu_.device, 1, &write, 0, nullptr);
    return bindings;
}

}  // namespace rondo::render::vulkan
