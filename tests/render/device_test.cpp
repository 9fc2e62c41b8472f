#include <atomic>
#include <cstdlib>

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>

#include <rondo/platform/sdl/sdl_window.hpp>
#include <rondo/platform/sdl/subsystem.hpp>
#include <rondo/render/vulkan/memory.hpp>

#include "studio.hpp"
#include "support/x_server.hpp"

namespace {

using namespace rondo;
using namespace test;
using platform::DriverFunction;
using render::Renderer;
using testing::ExitedWithCode;

// What the drivers are made to say, and what they were asked. They take no user data, so there is one for the process.
struct Faults {
    std::atomic<int> next_submit = VK_SUCCESS;
    std::atomic<int> next_present = VK_SUCCESS;
    std::atomic<bool> context_lost = false;
    bool no_extent = false;
    std::vector<Vec2i> swapchains;
    std::uint32_t images = 0;

    PFN_vkGetInstanceProcAddr find = nullptr;
    PFN_vkGetDeviceProcAddr find_on_device = nullptr;
    PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR capabilities = nullptr;
    PFN_vkCreateSwapchainKHR create_swapchain = nullptr;
    PFN_vkQueueSubmit submit = nullptr;
    PFN_vkQueuePresentKHR present = nullptr;
    unsigned (*gl_error)() = nullptr;
};

Faults& faults() {
    static Faults all;
    return all;
}

// Keeps the driver's function in `real`, and gives `ours` in its place.
template <class Function>
DriverFunction swap_in(Function& real, DriverFunction found, std::type_identity_t<Function> ours) {
    real = reinterpret_cast<Function>(found);
    return reinterpret_cast<DriverFunction>(ours);
}

VkResult or_fault(VkResult real, std::atomic<int>& fault) {
    const auto made_up = static_cast<VkResult>(fault.exchange(VK_SUCCESS));
    return made_up != VK_SUCCESS ? made_up : real;
}

DriverFunction find_on_device(VkDevice device, const char* name) {
    const DriverFunction found = faults().find_on_device(device, name);
    if (name == std::string_view("vkQueueSubmit")) {
        return swap_in(faults().submit, found,
                       [](auto... all) { return or_fault(faults().submit(all...), faults().next_submit); });
    }
    if (name == std::string_view("vkQueuePresentKHR")) {
        return swap_in(faults().present, found,
                       [](auto... all) { return or_fault(faults().present(all...), faults().next_present); });
    }
    if (name != std::string_view("vkCreateSwapchainKHR")) return found;
    return swap_in(faults().create_swapchain, found, [](auto on, auto info, auto... rest) {
        faults().swapchains.push_back(
            {static_cast<int>(info->imageExtent.width), static_cast<int>(info->imageExtent.height)});
        faults().images = info->minImageCount;
        return faults().create_swapchain(on, info, rest...);
    });
}

DriverFunction find_on_instance(VkInstance instance, const char* name) {
    const DriverFunction found = faults().find(instance, name);
    if (name == std::string_view("vkGetDeviceProcAddr")) return swap_in(faults().find_on_device, found, find_on_device);
    if (name != std::string_view("vkGetPhysicalDeviceSurfaceCapabilitiesKHR")) return found;
    return swap_in(faults().capabilities, found, [](auto gpu, auto surface, auto can) {
        const VkResult result = faults().capabilities(gpu, surface, can);
        if (faults().no_extent) can->currentExtent = can->minImageExtent = can->maxImageExtent = {};
        return result;
    });
}

struct FaultyContext : platform::GlContext {
    explicit FaultyContext(std::unique_ptr<GlContext> context) : real(std::move(context)) {}
    DriverFunction find(const char* name) override {
        if (name != std::string_view("glGetError")) return real->find(name);
        return swap_in(faults().gl_error, real->find(name),
                       [] { return faults().context_lost.exchange(false) ? 0x0507 : faults().gl_error(); });
    }
    bool enter() override { return real->enter(); }
    void leave() override { real->leave(); }
    bool swap() override { return real->swap(); }

    std::unique_ptr<GlContext> real;
};

// A real window, whose real drivers can be made to fail.
struct FaultyWindow : platform::SdlWindow {
    using SdlWindow::SdlWindow;

    [[nodiscard]] Vec2i pixels() const override { return minimised ? Vec2i{} : SdlWindow::pixels(); }
    Expected<platform::VulkanEntry> load_vulkan() override {
        return SdlWindow::load_vulkan().transform([](platform::VulkanEntry entry) {
            entry.get_instance_proc_addr = swap_in(faults().find, entry.get_instance_proc_addr, find_on_instance);
            return entry;
        });
    }
    Expected<std::uint64_t> make_vulkan_surface(void* instance) override {
        auto made = SdlWindow::make_vulkan_surface(instance);
        if (!refuses_vulkan) return made;
        reinterpret_cast<PFN_vkDestroySurfaceKHR>(
            faults().find(static_cast<VkInstance>(instance), "vkDestroySurfaceKHR"))(
            static_cast<VkInstance>(instance), std::bit_cast<VkSurfaceKHR>(*made), nullptr);
        return fail("refused");
    }
    Expected<std::unique_ptr<platform::GlContext>> make_gl_context(bool vsync) override {
        auto made = SdlWindow::make_gl_context(vsync);
        if (made) made = std::make_unique<FaultyContext>(std::move(*made));
        return made;
    }

    bool minimised = false;
    bool refuses_vulkan = false;
};

class Windows : public testing::TestWithParam<Backend> {
protected:
    void start(Backend backend) {
        faults().swapchains.clear();
        auto made = Renderer::create(&window, art, {.backend = backend, .vsync = false});
        ASSERT_EQ(error_of(made), "(no error)");
        renderer = std::move(*made);
        resize(window.pixels());
    }
    void resize(Vec2i size) {
        SDL_SetWindowSize(window.handle(), size.x, size.y);
        SDL_SetWindowPosition(window.handle(), 0, 0);
        SDL_SyncWindow(window.handle());
    }
    // Quarters of red, green, blue and yellow, by way of a sprite, a target, a clip and tiles.
    void paint(Vec2i size) {
        list.begin(size, scale_modes::stretch(size.x > 0 ? size : Vec2i{1, 1}, {2, 2}, {}), colors::black);
        Painter c(list, art);
        c.sampling(Sampling::nearest);
        c.sprite("a", {0.5f, 0.5f}, {.source = Rect{0, 0, 1, 1}});
        c.sprite(c.render({8, 16}, [&] { c.rect({0, 0, 8, 8}, {.color = colors::green}); }), {1.5f, 1},
                 {.scale = 0.125f});
        c.tiles("a", {1, 1}, std::array{2}, 1, {.size = {1, 1}});
        const auto corner = c.clip({0, 1, 1, 1});
        c.rect({0, 0, 2, 2}, {.color = colors::blue});
    }
    void present(int frames = 1) {
        for (int i = 0; i < frames; ++i) {
            SDL_PumpEvents();
            paint(window.pixels());
            ASSERT_EQ(error_of(renderer->present(list)), "(no error)");
        }
    }
    // The server shows a frame a moment after it is presented.
    void expect_on_screen(Vec2i size) {
        Picture wanted = filled(size, {});
        const Color quarters[2][2] = {{colors::red, colors::green}, {colors::blue, colors::yellow}};
        for (int i = 0; i < size.x * size.y; ++i)
            wanted.pixels[i] = quarters[i / size.x * 2 / size.y][i % size.x * 2 / size.x];
        for (int tries = 0; tries < 100 && server.screen(size) != wanted; ++tries) {
            present();
            SDL_Delay(20);
        }
        EXPECT_EQ(server.screen(size), wanted);
    }

    XServer server{{800, 600}};
    Expected<platform::SdlSubsystem> video = platform::SdlSubsystem::start(SDL_INIT_VIDEO);
    FaultyWindow window{"test", {64, 48}};
    Art art = *cook_art({{"a", drawn({"RY"})}});
    DrawList list;  // outlives the renderer, as it may
    std::unique_ptr<Renderer> renderer;
};
ON_BOTH_BACKENDS(Windows);

TEST_P(Windows, ShowTheFrameUprightAndFollowAResize) {
    ASSERT_NO_FATAL_FAILURE(start(GetParam()));
    expect_on_screen({64, 48});
    paint({64, 48});
    EXPECT_EQ(*renderer->capture(list), server.screen({64, 48}));
    resize({200, 100});
    ASSERT_TRUE(renderer->present(list)) << "a frame begun before the resize";
    expect_on_screen({200, 100});
}

TEST_P(Windows, TakeThreeHundredFramesWithoutAComplaint) {
    ASSERT_NO_FATAL_FAILURE(start(GetParam()));
    present(300);
    expect_on_screen({64, 48});
    EXPECT_EQ(renderer->stats().restarts, 0);
    EXPECT_TRUE(GetParam() == Backend::gles || faults().images >= 3);
}

TEST_P(Windows, ComeBackFromBeingMinimised) {
    ASSERT_NO_FATAL_FAILURE(start(GetParam()));
    present(3);
    window.minimised = true;
    present(100);
    // Some systems say so only in the surface's extent.
    window.minimised = false;
    faults().no_extent = true;
    present(100);
    faults().no_extent = false;
    resize({800, 600});
    expect_on_screen({800, 600});
    EXPECT_THAT(faults().swapchains, testing::Not(testing::Contains(Vec2i{})));
}

TEST_P(Windows, ShowTheSamePixelsAfterALostDeviceOrSurface) {
    ASSERT_NO_FATAL_FAILURE(start(GetParam()));
    const auto lose = [&](std::atomic<int>& call, VkResult fault) {
        present(3);
        renderer->finish();
        if (GetParam() == Backend::vulkan) call = fault;
        faults().context_lost = GetParam() == Backend::gles;
    };
    lose(faults().next_submit, VK_ERROR_DEVICE_LOST);
    present(2);
    resize({100, 60});
    expect_on_screen({100, 60});
    lose(faults().next_present, VK_ERROR_SURFACE_LOST_KHR);
    present(2);
    resize({120, 80});
    expect_on_screen({120, 80});
    lose(faults().next_submit, VK_ERROR_DEVICE_LOST);
    paint({120, 80});
    const Picture before = server.screen({120, 80});
    EXPECT_EQ(*renderer->capture(list), before);
    EXPECT_EQ(renderer->stats().restarts, 3);
}

TEST_F(Windows, MakeANewSwapchainWhenTheOldIsOutOfDateAndReportWhatCannotBeMended) {
    ASSERT_NO_FATAL_FAILURE(start(Backend::vulkan));
    faults().next_present = VK_ERROR_OUT_OF_DATE_KHR;
    present(3);
    renderer->finish();
    EXPECT_EQ(faults().swapchains.size(), 2);
    faults().next_present = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    present();
    EXPECT_THAT(error_of(renderer->present(list)), testing::HasSubstr("ran out of memory"));
}

TEST_F(Windows, FallBackToOpenGlEvenAfterVulkanHasOpenedOne) {
    window.refuses_vulkan = true;
    EXPECT_THAT(error_of(Renderer::create(&window, art, {.backend = Backend::vulkan})), testing::HasSubstr("refused"));
    ASSERT_NO_FATAL_FAILURE(start(Backend::automatic));
    expect_on_screen({64, 48});
    EXPECT_EQ(renderer->stats().backend, Backend::gles);
}

// Each of these runs in a new process, since drivers read the environment once.
class Starting : public testing::Test {
protected:
    Starting() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

    [[noreturn]] static void start_without(std::initializer_list<const char*> variables, Backend backend) {
        for (const char* variable : variables) setenv(variable, "/nowhere", 1);
        const auto made = Renderer::create(nullptr, Art{}, {.backend = backend});
        log_line("{}", made ? testing::PrintToString((*made)->stats().backend) : made.error().message);
        std::_Exit(made ? 0 : 3);
    }
};

TEST_F(Starting, WithoutVulkanFallsBackUnlessItWasNamed) {
    for (const char* missing : {"VK_DRIVER_FILES", "SDL_VULKAN_LIBRARY"}) {
        EXPECT_EXIT(start_without({missing}, Backend::automatic), ExitedWithCode(0), "^note: Vulkan [^\n]*\ngles\n$");
        EXPECT_EXIT(start_without({missing}, Backend::vulkan), ExitedWithCode(3),
                    "^Vulkan could not start [^\n]*install[^\n]*\n$");
    }
}

TEST_F(Starting, WithNoDriverAtAllGivesOneLine) {
    EXPECT_EXIT(start_without({"VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"}, Backend::automatic),
                ExitedWithCode(3),
                "^neither Vulkan .no driver was found. nor OpenGL ES 3 .no driver was found. [^\n]*\n$");
    EXPECT_EXIT(start_without({"SDL_EGL_LIBRARY"}, Backend::gles), ExitedWithCode(3), "/nowhere could not be loaded");
}

TEST_F(Starting, WithoutTheValidationLayerEndsATest) {
    EXPECT_EXIT(start_without({"VK_LAYER_PATH"}, Backend::automatic), ExitedWithCode(1), "validation layer is missing");
}

void write_twice_without_a_barrier() {
    using render::vulkan::Buffer;
    const auto gpu = *render::vulkan::Gpu::open(nullptr);
    const Buffer from(gpu, 64, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, Buffer::Access::none);
    const Buffer to(gpu, 64, VK_BUFFER_USAGE_TRANSFER_DST_BIT, Buffer::Access::none);
    const auto pool =
        gpu->make(gpu->vkCreateCommandPool, gpu->vkDestroyCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
    const VkCommandBufferAllocateInfo one{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkBufferCopy all{.size = 64};
    VkCommandBuffer commands{};
    gpu->vkAllocateCommandBuffers(gpu->device, &one, &commands);
    gpu->vkBeginCommandBuffer(commands, &begin);
    for (int i = 0; i < 2; ++i) gpu->vkCmdCopyBuffer(commands, from.handle, to.handle, 1, &all);
}

TEST_F(Starting, TurnsOnSynchronisationValidationWhichEndsATest) {
    EXPECT_EXIT(write_twice_without_a_barrier(), ExitedWithCode(1), "SYNC-HAZARD-WRITE-AFTER-WRITE");
}

class Renderers : public Studio {};
ON_BOTH_BACKENDS(Renderers);

TEST_P(Renderers, RefuseAPictureWithNoPixelsOrTooMany) {
    begin({0, 10});
    EXPECT_THAT(error_of(renderer().capture(list)), testing::HasSubstr("no pixels"));
    begin({1'000'000, 1'000'000});
    EXPECT_THAT(error_of(renderer().capture(list)), testing::HasSubstr("too large"));
    begin({1, 1}, colors::red);
    EXPECT_EQ(shot().at(0, 0), colors::red);
}

TEST_P(Renderers, WorkSideBySideOnOneListThatOutgrowsItsMemory) {
    const auto other = std::move(*Renderer::create(nullptr, art, {.backend = GetParam()}));
    for (const int total : {10, 10, 9000, 9000, 20}) {
        ASSERT_TRUE(other->present(list));
        Painter c = begin({100, 100});
        for (int i = 0; i < total; ++i) c.rect(Rect::between(Vec2i{i % 100, i / 100}, Vec2i{i % 100 + 1, i / 100 + 1}));
        EXPECT_EQ(count(shot(), colors::white), total);
        EXPECT_EQ(count(*other->capture(list), colors::white), total);
    }
}

}  // namespace
