#pragma once

#include <memory>
#include <utility>
#include <vector>

#include <rondo/platform/surface.hpp>
#include <rondo/render/vulkan/api.hpp>

namespace rondo::render::vulkan {

/// An object of a device, destroyed with this.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (handle_ != Handle{}) destroy_(device_, handle_, nullptr);
    }

    operator Handle() const { return handle_; }
    [[nodiscard]] const Handle* address() const { return &handle_; }

private:
    VkDevice device_{};
    Handle handle_{};
    Destroy destroy_ = nullptr;
};

/// A Vulkan instance with one device and one queue.
///
/// Its first failure sticks, and makes every later `call` do nothing. So a sequence of steps needs one check, before
/// its results are used.
class Gpu : public Api {
public:
    /// Picks the best device that can draw in `window`, if there is one. With `RONDO_VULKAN_VALIDATION=1` in the
    /// environment, any complaint of the validation layer ends the process.
    [[nodiscard]] static Expected<std::shared_ptr<Gpu>> open(platform::Surface* window);

    Gpu() = default;
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    /// Lent memory can keep a `Gpu` alive for longer than the window, so this goes ahead of the rest.
    void close_surface();

    /// Notes a failure; true if there has been none.
    bool check(VkResult result) {
        if (result < 0 && ok()) failure_ = result;
        return ok();
    }
    bool call(auto function, auto... arguments) { return ok() && check(function(arguments...)); }
    /// Calls one of the `vkCreate` functions.
    template <class Handle, class Info>
    Owned<Handle> make(VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       typename Owned<Handle>::Destroy destroy, const std::type_identity_t<Info>& info) {
        Handle handle{};
        if (!call(create, device, &info, nullptr, &handle)) return {};
        return {device, handle, destroy};
    }
    /// Calls one of the functions that give a count and then a list.
    template <class Item>
    std::vector<Item> list(auto function, auto... arguments) {
        std::uint32_t count = 0;
        if (!call(function, arguments..., &count, nullptr)) return {};
        std::vector<Item> items(count);
        items.resize(call(function, arguments..., &count, items.data()) ? count : 0);
        return items;
    }

    [[nodiscard]] bool ok() const { return failure_ == VK_SUCCESS; }
    [[nodiscard]] bool lost() const {
        return failure_ == VK_ERROR_DEVICE_LOST || failure_ == VK_ERROR_SURFACE_LOST_KHR;
    }
    /// The failure in words.
    [[nodiscard]] Expected<> status() const;

    VkInstance instance{};
    VkSurfaceKHR surface{};
    VkPhysicalDevice physical{};
    VkPhysicalDeviceProperties properties{};
    std::uint32_t family = 0;
    VkDevice device{};
    VkQueue queue{};
    VmaAllocator allocator{};

private:
    Expected<> open_instance(std::span<const char* const> window_extensions);
    void choose_device();
    void open_device();

    std::shared_ptr<void> library_;
    VkDebugUtilsMessengerEXT messenger_{};
    VkResult failure_ = VK_SUCCESS;
};

}  // namespace rondo::render::vulkan
