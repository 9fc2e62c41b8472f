#pragma once

#include <vector>

#include <rondo/render/vulkan/memory.hpp>

namespace rondo::render::vulkan {

/// The window's images. They are made again whenever the window has changed.
class Swapchain {
public:
    /// Without a window it does nothing, and its format is undefined.
    Swapchain(Gpu& gpu, platform::Surface* window, bool vsync);
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;
    ~Swapchain();

    /// Waits for an image, which `acquired` will say is free. False if there is none just now, or the `Gpu` failed.
    bool acquire(VkRenderPass pass, VkSemaphore acquired);
    /// Shows that image, once `drawn()` is signalled. Call it on the window's thread: a driver may send the window a
    /// message and wait for the answer.
    void present();

    [[nodiscard]] VkFormat format() const { return format_.format; }
    [[nodiscard]] Vec2i size() const { return size_; }
    [[nodiscard]] VkFramebuffer framebuffer() const { return images_[current_].framebuffer; }
    [[nodiscard]] VkSemaphore drawn() const { return images_[current_].drawn; }

private:
    struct WindowImage {
        Owned<VkImageView> view;
        Owned<VkFramebuffer> framebuffer;
        // One for each image, not each frame: only getting the image back proves that its wait is over.
        Owned<VkSemaphore> drawn;
    };

    bool rebuild(VkRenderPass pass);

    Gpu& gpu_;
    platform::Surface* window_;
    VkSurfaceFormatKHR format_{};
    VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
    Owned<VkSwapchainKHR> handle_;
    std::vector<WindowImage> images_;
    Vec2i window_size_;
    Vec2i size_;
    std::uint32_t current_ = 0;
    bool stale_ = true;
    bool paced_ = false;    // by the window, and not by the present mode
    bool starved_ = false;  // the last wait for an image was in vain
};

}  // namespace rondo::render::vulkan
