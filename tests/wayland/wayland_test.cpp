#include <chrono>
#include <cstdlib>
#include <optional>
#include <thread>

#include <SDL3/SDL.h>
#include <unistd.h>

#include <rondo/platform/sdl/sdl_platform.hpp>
#include <rondo/render/renderer.hpp>

#include "support/print.hpp"
#include "support/x_server.hpp"

namespace {

using namespace rondo;
using namespace std::chrono_literals;
using render::Backend;
using Clock = std::chrono::steady_clock;

// A game's window, under a Weston of its own that has no screen. Like GNOME, that draws no title bars.
class Wayland : public testing::TestWithParam<Backend> {
protected:
    Wayland() {
        alarm(120);  // for a frame that never returns
        for (const char* name : {"DISPLAY", "SDL_VIDEO_DRIVER", "SDL_VIDEODRIVER"}) unsetenv(name);
        setenv("XDG_RUNTIME_DIR", sockets.path().c_str(), 1);
        setenv("WAYLAND_DISPLAY", "test", 1);
    }

    // Its desktop is 1920x1080 points.
    void start_weston(int scale = 1) {
        weston.emplace(std::vector<std::string>{"weston", "--backend=headless-backend.so", "--no-config",
                                                "--socket=test", "--width=1920", "--height=1080",
                                                format_text("--scale={}", scale)});
        for (int waited = 0; !test::exists(sockets / "test"); ++waited) {
            RONDO_ASSERT(waited < 3000, "Weston did not start: {}", weston->err());
            std::this_thread::sleep_for(10ms);
        }
    }
    void open_window(std::optional<Vec2i> pixels, Backend backend = Backend::vulkan) {
        auto opened = platform::open_sdl_platform("Test", {640, 360}, pixels);
        ASSERT_TRUE(opened) << test::error_of(opened);
        desktop = *std::move(opened);
        auto made = render::Renderer::create(desktop->surface(), Art{}, {.backend = backend});
        ASSERT_TRUE(made) << test::error_of(made);
        renderer = *std::move(made);
        // Until the compositor has shown it, and said so.
        for (const Clock::time_point end = Clock::now() + 300ms; Clock::now() < end;) run_frames(1);
    }
    void run_frames(int count) {
        for (int i = 0; i < count; ++i) {
            std::vector<platform::Event> events;
            desktop->poll(events);
            const Vec2i pixels = desktop->window().pixels;
            list.begin(pixels, scale_modes::stretch(pixels, pixels, {}), colors::red);
            ASSERT_EQ(test::error_of(renderer->present(list)), "(no error)");
        }
    }
    static SDL_Window* window() {
        const std::unique_ptr<SDL_Window*[], decltype(&SDL_free)> all(SDL_GetWindows(nullptr), SDL_free);
        return all[0];
    }

    test::TempDir sockets;
    std::optional<test::Process> weston;
    std::optional<test::XServer> xwayland;
    std::unique_ptr<platform::Platform> desktop;
    DrawList list;
    std::unique_ptr<render::Renderer> renderer;
};
INSTANTIATE_TEST_SUITE_P(Both, Wayland, testing::Values(Backend::vulkan, Backend::gles),
                         [](const auto& each) { return each.param == Backend::vulkan ? "vulkan" : "gles"; });

// A compositor that hides a window tells it nothing, so the game goes on presenting.
TEST_P(Wayland, FramesGoOnWhileTheWindowIsHidden) {
    start_weston();
    ASSERT_NO_FATAL_FAILURE(open_window(Vec2i{64, 48}, GetParam()));
    ASSERT_STREQ(SDL_GetCurrentVideoDriver(), "wayland");
    ASSERT_TRUE(SDL_MinimizeWindow(window()));
    run_frames(20);
    EXPECT_EQ(renderer->stats().restarts, 0);
    if (GetParam() == Backend::vulkan) {
        // Of two in a row, one may be a frame that goes out uncalled for.
        EXPECT_FALSE(desktop->surface()->wait_for_frame() && desktop->surface()->wait_for_frame());
    }
}

TEST_P(Wayland, FramesKeepToTheDisplaysRate) {
    start_weston();
    ASSERT_NO_FATAL_FAILURE(open_window(Vec2i{64, 48}, GetParam()));
    const Clock::time_point began = Clock::now();
    run_frames(20);
    EXPECT_GT(Clock::now() - began, 15 * 1000ms / 60);
}

TEST_F(Wayland, TheFirstWindowHasItsSizeInPoints) {
    start_weston(2);
    ASSERT_NO_FATAL_FAILURE(open_window(std::nullopt));
    EXPECT_EQ(desktop->window().pixels, (Vec2i{2 * 1280, 2 * 720}));
}

TEST_F(Wayland, AWindowAskedForInPixelsHasThem) {
    start_weston(2);
    ASSERT_NO_FATAL_FAILURE(open_window(Vec2i{640, 360}));
    EXPECT_EQ(desktop->window().pixels, (Vec2i{640, 360}));
}

TEST_F(Wayland, WhereItWouldGetNoTitleBarTheWindowGoesThroughX) {
    start_weston();
    xwayland.emplace(Vec2i{320, 240});
    unsetenv("SDL_VIDEO_DRIVER");
    ASSERT_NO_FATAL_FAILURE(open_window(Vec2i{64, 48}));
    EXPECT_STREQ(SDL_GetCurrentVideoDriver(), "x11");
}

}  // namespace
