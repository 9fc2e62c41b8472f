#include <cstdlib>
#include <set>
#include <thread>

#include <SDL3/SDL_init.h>
#include <vulkan/vulkan_core.h>

#include <rondo/platform/sdl/sdl_window.hpp>
#include <rondo/platform/sdl/subsystem.hpp>
#include <rondo/render/renderer.hpp>

#include "studio.hpp"
#include "support/x_server.hpp"

namespace {

using namespace rondo;
using namespace test;
using platform::DriverFunction;

// Who has touched the window, and how often it was shown. A driver's functions take no user data, so there is one.
struct Calls {
    std::set<std::thread::id> threads;
    int shown = 0;

    PFN_vkGetInstanceProcAddr find = nullptr;
    PFN_vkGetDeviceProcAddr find_on_device = nullptr;
    PFN_vkQueuePresentKHR present = nullptr;
};

Calls& calls() {
    static Calls all;
    return all;
}

void note_call(bool shows = false) {
    calls().threads.insert(std::this_thread::get_id());
    if (shows) calls().shown += 1;
}

VkResult watched_present(VkQueue queue, const VkPresentInfoKHR* info) {
    note_call(true);
    return calls().present(queue, info);
}

DriverFunction watched_on_device(VkDevice device, const char* name) {
    const DriverFunction found = calls().find_on_device(device, name);
    if (name != std::string_view("vkQueuePresentKHR")) return found;
    calls().present = reinterpret_cast<PFN_vkQueuePresentKHR>(found);
    return reinterpret_cast<DriverFunction>(watched_present);
}

DriverFunction watched_on_instance(VkInstance instance, const char* name) {
    const DriverFunction found = calls().find(instance, name);
    if (name != std::string_view("vkGetDeviceProcAddr")) return found;
    calls().find_on_device = reinterpret_cast<PFN_vkGetDeviceProcAddr>(found);
    return reinterpret_cast<DriverFunction>(watched_on_device);
}

struct WatchedContext : platform::GlContext {
    explicit WatchedContext(std::unique_ptr<GlContext> context) : real(std::move(context)) {}
    DriverFunction find(const char* name) override { return real->find(name); }
    bool enter() override {
        note_call();
        return real->enter();
    }
    void leave() override { real->leave(); }
    bool swap() override {
        note_call(true);
        return real->swap();
    }

    std::unique_ptr<GlContext> real;
};

struct WatchedWindow : platform::SdlWindow {
    using SdlWindow::SdlWindow;

    Expected<platform::VulkanEntry> load_vulkan() override {
        return SdlWindow::load_vulkan().transform([](platform::VulkanEntry entry) {
            calls().find = reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry.get_instance_proc_addr);
            entry.get_instance_proc_addr = reinterpret_cast<DriverFunction>(watched_on_instance);
            return entry;
        });
    }
    Expected<std::unique_ptr<platform::GlContext>> make_gl_context(bool vsync) override {
        auto made = SdlWindow::make_gl_context(vsync);
        if (made) made = std::make_unique<WatchedContext>(std::move(*made));
        return made;
    }
};

class WindowThread : public testing::TestWithParam<Backend> {};
ON_BOTH_BACKENDS(WindowThread);

TEST_P(WindowThread, AloneShowsFramesASmallOneAtOnceAndALargeOneByTheNextCall) {
    calls() = {};
    const XServer server{{64, 48}};
    const auto video = platform::SdlSubsystem::start(SDL_INIT_VIDEO);
    WatchedWindow window{"test", {64, 48}};
    const Art art;
    DrawList list;
    const auto renderer = render::Renderer::create(&window, art, {.backend = GetParam(), .vsync = false}).value();
    const auto present = [&](int quads) {
        list.begin({64, 48}, scale_modes::stretch({64, 48}, {64, 48}, {}), colors::black);
        Painter c(list, art);
        for (int i = 0; i < quads; ++i) c.rect({0, 0, 1, 1});
        EXPECT_TRUE(renderer->present(list));
        return calls().shown;
    };
    EXPECT_EQ(present(1), 1);
    EXPECT_EQ(present(10'000), 1);
    EXPECT_EQ(present(10'000), 2);
    renderer->finish();
    EXPECT_EQ(calls().shown, 3);
    EXPECT_THAT(calls().threads, testing::ElementsAre(std::this_thread::get_id()));
}

// In a new process, since drivers read the environment once. Mesa's OpenGL gives itself the name that this sets.
[[noreturn]] void choose_beside(const char* opengl, Backend backend) {
    setenv("force_gl_renderer", opengl, 1);
    const auto made = render::Renderer::create(nullptr, Art{}, {.backend = backend});
    log_line("drew on {}", made ? (*made)->gpu_name() : made.error().message);
    std::_Exit(0);
}

TEST(DriverChoice, AGpuWithOnlyOpenGlGoesBeforeVulkanOnTheCpu) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto ends = testing::ExitedWithCode(0);
    setenv("VK_LOADER_DRIVERS_SELECT", "*lvp*", 1);
    EXPECT_EXIT(choose_beside("Radeon HD 5450", Backend::automatic), ends, "drew on Radeon HD 5450");
    EXPECT_EXIT(choose_beside("Radeon HD 5450", Backend::vulkan), ends, "drew on llvmpipe");
    EXPECT_EXIT(choose_beside("softpipe", Backend::automatic), ends, "drew on llvmpipe");
    unsetenv("VK_LOADER_DRIVERS_SELECT");
}

}  // namespace
