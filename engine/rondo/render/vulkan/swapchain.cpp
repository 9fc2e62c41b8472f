#include <algorithm>
#include <bit>

#include <rondo/render/vulkan/swapchain.hpp>

namespace rondo::render::vulkan {

Swapchain::Swapchain(Gpu& gpu, platform::Surface* window, bool vsync) : gpu_(gpu), window_(window) {
    if (window == nullptr) return;
    // Colours are blended as they are stored, so the format must not be one that encodes them again.
    for (const auto offered :
         gpu.list<VkSurfaceFormatKHR>(gpu.vkGetPhysicalDeviceSurfaceFormatsKHR, gpu.physical, gpu.surface)) {
        const bool plain = offered.format == VK_FORMAT_B8G8R8A8_UNORM || offered.format == rgba;
        if (format_.format == VK_FORMAT_UNDEFINED && plain && offered.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
            format_ = offered;
        }
    }
    if (format_.format == VK_FORMAT_UNDEFINED) gpu.check(VK_ERROR_FORMAT_NOT_SUPPORTED);
    paced_ = vsync && window->paces_frames();
    if (paced_) mode_ = VK_PRESENT_MODE_MAILBOX_KHR;  // which every Wayland surface must offer
    if (vsync) return;
    const auto modes =
        gpu.list<VkPresentModeKHR>(gpu.vkGetPhysicalDeviceSurfacePresentModesKHR, gpu.physical, gpu.surface);
    for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR}) {
        if (std::ranges::contains(modes, mode)) mode_ = mode;
    }
}

Swapchain::~Swapchain() {
    images_.clear();
    handle_ = {};
    gpu_.close_surface();
}

bool Swapchain::rebuild(VkRenderPass pass) {
    VkSurfaceCapabilitiesKHR can{.currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR};
    if (!gpu_.call(gpu_.vkGetPhysicalDeviceSurfaceCapabilitiesKHR, gpu_.physical, gpu_.surface, &can)) return false;
    VkExtent2D extent = can.currentExtent;
    if (extent.width == UINT32_MAX) {
        const VkExtent2D wanted = extent_of(window_size_);
        extent = {std::clamp(wanted.width, can.minImageExtent.width, can.maxImageExtent.width),
                  std::clamp(wanted.height, can.minImageExtent.height, can.maxImageExtent.height)};
    }
    if (extent.width == 0 || extent.height == 0) return false;
    size_ = {static_cast<int>(extent.width), static_cast<int>(extent.height)};

    gpu_.call(gpu_.vkDeviceWaitIdle, gpu_.device);
    images_.clear();
    const bool upright = (can.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
    handle_ = gpu_.make(
        gpu_.vkCreateSwapchainKHR, gpu_.vkDestroySwapchainKHR,
        {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
         .surface = gpu_.surface,
         .minImageCount = std::min(std::max(can.minImageCount, 3U), can.maxImageCount == 0 ? ~0U : can.maxImageCount),
         .imageFormat = format_.format,
         .imageColorSpace = format_.colorSpace,
         .imageExtent = extent,
         .imageArrayLayers = 1,
         .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
         .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : can.currentTransform,
         // The lowest bit is the opaque mode.
         .compositeAlpha =
             static_cast<VkCompositeAlphaFlagBitsKHR>(1U << std::countr_zero(can.supportedCompositeAlpha)),
         .presentMode = mode_,
         .clipped = VK_TRUE,
         .oldSwapchain = handle_});
    for (VkImage image : gpu_.list<VkImage>(gpu_.vkGetSwapchainImagesKHR, gpu_.device, VkSwapchainKHR{handle_})) {
        WindowImage& made = images_.emplace_back(make_view(gpu_, image, VK_IMAGE_VIEW_TYPE_2D, format_.format));
        made.framebuffer = make_framebuffer(gpu_, pass, made.view, size_);
        made.drawn =
            gpu_.make(gpu_.vkCreateSemaphore, gpu_.vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
    }
    stale_ = false;
    return gpu_.ok();
}

bool Swapchain::acquire(VkRenderPass pass, VkSemaphore acquired) {
    const Vec2i now = window_->pixels();
    if (std::exchange(window_size_, now) != now) stale_ = true;
    if (now.x <= 0 || now.y <= 0) return false;
    if (paced_ && !window_->wait_for_frame()) return false;
    for (int attempt = 0; attempt < 2; ++attempt) {
        if (stale_ && !rebuild(pass)) return false;
        // A hidden window may never give an image back, and the game must go on at its usual pace.
        const std::uint64_t patience_ns = starved_ ? 0 : 100'000'000;
        const VkResult result =
            gpu_.vkAcquireNextImageKHR(gpu_.device, handle_, patience_ns, acquired, VkFence{}, &current_);
        stale_ = result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR;
        if (result == VK_ERROR_OUT_OF_DATE_KHR) continue;
        starved_ = result == VK_TIMEOUT || result == VK_NOT_READY;
        return gpu_.check(result) && !starved_;
    }
    return false;
}

void Swapchain::present() {
    if (!gpu_.ok()) return;
    const VkPresentInfoKHR info{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                nullptr,
                                1,
                                images_[current_].drawn.address(),
                                1,
                                handle_.address(),
                                &current_};
    const VkResult result = gpu_.vkQueuePresentKHR(gpu_.queue, &info);
    if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) {
        stale_ = true;
    } else {
        gpu_.check(result);
    }
}

}  // namespace rondo::render::vulkan
