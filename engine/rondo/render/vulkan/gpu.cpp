#include <algorithm>
#include <bit>
#include <cstdlib>

#include <rondo/platform/sdl/process/driver_library.hpp>
#include <rondo/render/vulkan/gpu.hpp>

namespace rondo::render::vulkan {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";
constexpr const char* portability_subset = "VK_KHR_portability_subset";

bool wants_validation() {
    const char* setting = std::getenv("RONDO_VULKAN_VALIDATION");
    return setting != nullptr && std::string_view(setting) == "1";
}

VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                          const VkDebugUtilsMessengerCallbackDataEXT* data, void*) {
    const std::string_view id = data->pMessageIdName != nullptr ? data->pMessageIdName : "";
    if (id == "Loader Message") return VK_FALSE;  // about what is installed, not about what we did
    log_line("error: Vulkan's validation layer says: {}: {}", id, data->pMessage);
    std::_Exit(1);  // the layer holds locks here, so nothing may be unwound
}

bool offers(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const VkExtensionProperties& one) { return one.extensionName == name; });
}

int merit(VkPhysicalDeviceType type) {
    if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 4;
    if (type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU) return 3;
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

}  // namespace

Expected<std::shared_ptr<Gpu>> Gpu::open(platform::Surface* window) {
    auto gpu = std::make_shared<Gpu>();
    const auto library = platform::load_vulkan_library();
    if (!library) return fail(library.error());
    gpu->library_ = library->handle;
    const auto entry = window != nullptr ? window->load_vulkan() : platform::VulkanEntry{library->entry};
    if (!entry) return fail(entry.error());
    gpu->vkGetInstanceProcAddr = reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry->get_instance_proc_addr);
    if (auto opened = gpu->open_instance(entry->extensions); !opened) return fail(opened.error());

    if (window != nullptr) {
        const auto made = window->make_vulkan_surface(gpu->instance);
        if (!made) return fail(made.error());
        gpu->surface = std::bit_cast<VkSurfaceKHR>(*made);
    }
    gpu->choose_device();
    if (gpu->physical == nullptr) return fail("no GPU with Vulkan 1.1 can draw here");
    gpu->open_device();
    return gpu->status().transform([&] { return gpu; });
}

Expected<> Gpu::open_instance(std::span<const char* const> window_extensions) {
#define RONDO_FIND(name) reinterpret_cast<PFN_vk##name>(vkGetInstanceProcAddr(instance, "vk" #name))
    std::vector<const char*> extensions(window_extensions.begin(), window_extensions.end());
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Rondo", .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    if (offers(list<VkExtensionProperties>(RONDO_FIND(EnumerateInstanceExtensionProperties), nullptr),
               VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }

    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT settings[] = {
        {validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
        {validation_layer, "syncval_shader_accesses_heuristic", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
    };
    const VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message};
    // The listener in this chain hears of what is still alive when the instance is destroyed.
    const VkLayerSettingsCreateInfoEXT layer_settings{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, &listener, 2,
                                                      settings};
    const bool validate = wants_validation();
    if (validate) {
        extensions.insert(extensions.end(), {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_LAYER_SETTINGS_EXTENSION_NAME});
        info.pNext = &layer_settings;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &validation_layer;
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();
    VkInstance made{};
    if (!call(RONDO_FIND(CreateInstance), &info, nullptr, &made)) {
        // Falling back would let a test pass unchecked.
        if (validate && failure_ == VK_ERROR_LAYER_NOT_PRESENT) {
            exit_with({"RONDO_VULKAN_VALIDATION is 1 and the validation layer is missing; install it"});
        }
        return status();
    }
    instance = made;
#define RONDO_LOAD(name) vk##name = RONDO_FIND(name);
    RONDO_VULKAN_INSTANCE_FUNCTIONS(RONDO_LOAD)
#undef RONDO_LOAD
#undef RONDO_FIND
    if (validate) call(vkCreateDebugUtilsMessengerEXT, instance, &listener, nullptr, &messenger_);
    return status();
}

void Gpu::choose_device() {
    for (VkPhysicalDevice candidate : list<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
        VkPhysicalDeviceProperties facts{};
        vkGetPhysicalDeviceProperties(candidate, &facts);
        if (facts.apiVersion < VK_API_VERSION_1_1) continue;
        if (physical != nullptr && merit(facts.deviceType) <= merit(properties.deviceType)) continue;

        VkQueueFamilyProperties families[16];
        std::uint32_t count = std::size(families);
        vkGetPhysicalDeviceQueueFamilyProperties(candidate, &count, families);
        for (std::uint32_t index = 0; index < count && physical != candidate; ++index) {
            VkBool32 shows = surface == VkSurfaceKHR{} ? VK_TRUE : VK_FALSE;
            if (shows == VK_FALSE) vkGetPhysicalDeviceSurfaceSupportKHR(candidate, index, surface, &shows);
            if (shows == VK_FALSE || (families[index].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) continue;
            physical = candidate;
            properties = facts;
            family = index;
        }
    }
}

void Gpu::open_device() {
    std::vector<const char*> extensions;
    if (surface != VkSurfaceKHR{}) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (offers(list<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr),
               portability_subset)) {
        extensions.push_back(portability_subset);
    }
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue_info,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
    VkDevice made{};
    if (!call(vkCreateDevice, physical, &info, nullptr, &made)) return;
    device = made;
#define RONDO_LOAD(name) vk##name = reinterpret_cast<PFN_vk##name>(vkGetDeviceProcAddr(device, "vk" #name));
    RONDO_VULKAN_DEVICE_FUNCTIONS(RONDO_LOAD)
#undef RONDO_LOAD
    vkGetDeviceQueue(device, family, 0, &queue);

    const VmaVulkanFunctions functions{.vkGetInstanceProcAddr = vkGetInstanceProcAddr,
                                       .vkGetDeviceProcAddr = vkGetDeviceProcAddr};
    const VmaAllocatorCreateInfo allocator_info{.physicalDevice = physical,
                                                .device = device,
                                                .preferredLargeHeapBlockSize = VkDeviceSize{32} << 20,
                                                .pVulkanFunctions = &functions,
                                                .instance = instance,
                                                .vulkanApiVersion = VK_API_VERSION_1_1};
    call(vmaCreateAllocator, &allocator_info, &allocator);
}

void Gpu::close_surface() {
    if (surface != VkSurfaceKHR{}) vkDestroySurfaceKHR(instance, std::exchange(surface, {}), nullptr);
}

Gpu::~Gpu() {
    if (allocator != nullptr) vmaDestroyAllocator(allocator);
    if (device != nullptr) vkDestroyDevice(device, nullptr);
    close_surface();
    if (messenger_ != VkDebugUtilsMessengerEXT{}) vkDestroyDebugUtilsMessengerEXT(instance, messenger_, nullptr);
    if (instance != nullptr) vkDestroyInstance(instance, nullptr);
}

Expected<> Gpu::status() const {
    switch (failure_) {
        case VK_SUCCESS:
            return {};
        case VK_ERROR_INCOMPATIBLE_DRIVER:
            return fail("no driver was found");
        case VK_ERROR_OUT_OF_HOST_MEMORY:
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return fail("the GPU ran out of memory");
        case VK_ERROR_DEVICE_LOST:
            return fail("the GPU was lost");
        case VK_ERROR_SURFACE_LOST_KHR:
            return fail("the window's surface was lost");
        default:
            return fail("Vulkan gave the error {}", static_cast<int>(failure_));
    }
}

}  // namespace rondo::render::vulkan
