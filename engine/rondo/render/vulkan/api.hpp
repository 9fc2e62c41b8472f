#pragma once

// The only place that includes Vulkan's headers. Nothing links the loader: every function is looked up at run time.
#define VK_NO_PROTOTYPES
#define VMA_STATIC_VULKAN_FUNCTIONS 0
#define VMA_DYNAMIC_VULKAN_FUNCTIONS 1
#define VMA_STATS_STRING_ENABLED 0
#define VMA_VULKAN_VERSION 1001000

#include <vulkan/vulkan_core.h>
// This needs the header above.
#include <vk_mem_alloc.h>

// clang-format off
#define RONDO_VULKAN_INSTANCE_FUNCTIONS(X) \
    X(CreateDebugUtilsMessengerEXT) X(CreateDevice) X(DestroyDebugUtilsMessengerEXT) X(DestroyInstance) \
    X(DestroySurfaceKHR) X(EnumerateDeviceExtensionProperties) X(EnumeratePhysicalDevices) X(GetDeviceProcAddr) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceQueueFamilyProperties) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
    X(GetPhysicalDeviceSurfacePresentModesKHR) X(GetPhysicalDeviceSurfaceSupportKHR)

#define RONDO_VULKAN_DEVICE_FUNCTIONS(X) \
    X(AcquireNextImageKHR) X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(BeginCommandBuffer) \
    X(CmdBeginRenderPass) X(CmdBindDescriptorSets) X(CmdBindPipeline) X(CmdBindVertexBuffers) X(CmdBlitImage) \
    X(CmdClearAttachments) \
    X(CmdCopyBuffer) X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) X(CmdDraw) X(CmdEndRenderPass) \
    X(CmdPipelineBarrier) X(CmdPushConstants) X(CmdSetScissor) X(CmdSetViewport) X(CreateCommandPool) \
    X(CreateDescriptorPool) X(CreateDescriptorSetLayout) X(CreateFence) X(CreateFramebuffer) \
    X(CreateGraphicsPipelines) X(CreateImageView) X(CreatePipelineLayout) X(CreateRenderPass) X(CreateSampler) \
    X(CreateSemaphore) X(CreateShaderModule) X(CreateSwapchainKHR) X(DestroyCommandPool) X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) X(DestroyDevice) X(DestroyFence) X(DestroyFramebuffer) X(DestroyImageView) \
    X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroyRenderPass) X(DestroySampler) X(DestroySemaphore) \
    X(DestroyShaderModule) X(DestroySwapchainKHR) X(DeviceWaitIdle) X(EndCommandBuffer) X(GetDeviceQueue) \
    X(GetFenceStatus) X(GetSwapchainImagesKHR) X(QueuePresentKHR) X(QueueSubmit) X(ResetCommandPool) X(ResetFences) \
    X(UpdateDescriptorSets) X(WaitForFences)
// clang-format on

namespace rondo::render::vulkan {

/// The functions of one instance and its device.
struct Api {
#define RONDO_DECLARE(name) PFN_vk##name vk##name = nullptr;
    RONDO_DECLARE(GetInstanceProcAddr)
    RONDO_VULKAN_INSTANCE_FUNCTIONS(RONDO_DECLARE)
    RONDO_VULKAN_DEVICE_FUNCTIONS(RONDO_DECLARE)
#undef RONDO_DECLARE
};

}  // namespace rondo::render::vulkan
