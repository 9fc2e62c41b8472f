#include <array>
#include <bit>
#include <utility>

#include <rondo/platform/audio_device.hpp>
#include <rondo/platform/surface.hpp>
#include <rondo/platform/web/page.hpp>
#include <rondo/platform/web/web_platform.hpp>

namespace rondo::platform {
namespace {

// As web/page/events.js writes it. A text is the page's reply, and `code` is its size.
struct PageEvent {
    enum class Kind {
        key,
        button,
        pad_control,
        pointer,
        wheel,
        typed,
        composing,
        finger,
        pad_plugged,
        blur,
        edit_key,
        layout
    };

    float kind;
    float code;
    float device;
    float x;
    float y;
};

Event translated(const PageEvent& event) {
    using enum PageEvent::Kind;
    const auto code = static_cast<int>(event.code);
    const auto device = static_cast<GamepadId>(event.device);
    const Vec2 place{event.x, event.y};
    switch (static_cast<PageEvent::Kind>(static_cast<int>(event.kind))) {
        case key:
            return ControlMoved{static_cast<Keyboard>(code), event.x};
        case button:
            return ControlMoved{static_cast<MouseButton>(code), event.x};
        case pad_control:
            return ControlMoved{static_cast<Gamepad>(code), event.x, device};
        case pointer:
            return PointerMoved{place};
        case wheel:
            return WheelTurned{place};
        case typed:
            return TextTyped{take_reply(code)};
        case composing:
            return TextTyped{take_reply(code), true};
        case finger:
            return FingerMoved{device, static_cast<FingerMoved::Phase>(code), place};
        case pad_plugged:
            return GamepadPlugged{device, code != 0};
        case blur:
            return FocusLost{};
        case edit_key:
            return EditKeyPressed{static_cast<char>(code)};
        case layout:
            break;
    }
    return LayoutChanged{};
}

// A context that the browser has restored is empty, so to the renderer it stays lost, and another is made.
class WebGlContext final : public GlContext {
public:
    WebGlContext() { page_open_gl(); }

    DriverFunction find(const char* /*name*/) override { return nullptr; }  // they are linked in
    bool enter() override { return losses_ >= 0 && page_gl_losses() == losses_; }
    void leave() override {}
    bool swap() override { return enter(); }  // the browser shows the canvas when the frame returns

private:
    int losses_ = page_gl_losses();
};

class CanvasSurface final : public Surface {
public:
    [[nodiscard]] Vec2i pixels() const override { return {page_width(), page_height()}; }
    Expected<VulkanEntry> load_vulkan() override { return fail("a page has no Vulkan"); }
    Expected<std::uint64_t> make_vulkan_surface(void* /*instance*/) override { return fail("a page has no Vulkan"); }
    Expected<std::unique_ptr<GlContext>> make_gl_context(bool /*vsync*/) override {
        return std::make_unique<WebGlContext>();
    }
};

class Worklet final : public AudioDevice {
public:
    Worklet() { page_open_mixer(); }
    ~Worklet() override { page_close_mixer(); }

    void start(AudioSource& /*source*/) override {
        RONDO_ASSERT(false, "a worklet cannot reach the game's memory; send commands to its own mixer");
    }
};

class WebPlatform final : public Platform {
public:
    void poll(std::vector<Event>& events) override {
        if (const bool on = page_touch_first(); std::exchange(touch_first_, on) != on)
            events.emplace_back(TouchFirst{on});
        for (std::array<float, 5> event{}; page_next_event(event.data());)
            events.push_back(translated(std::bit_cast<PageEvent>(event)));
    }

    Duration now() override { return seconds(page_now() / 1000); }
    CalendarTime calendar_time() override {
        return CalendarTime::at(static_cast<std::int64_t>(page_unix_time()), page_utc_offset());
    }
    void sleep(Duration length) override { page_stall(length / 1_ms); }
    std::uint64_t default_seed() override { return static_cast<std::uint64_t>(page_random() * 0x1p53); }
    std::string default_data_folder() override { return "data/"; }
    std::string languages() override { return take_reply(page_languages()); }

    WindowState window() override {
        return {.pixels = canvas_.pixels(),
                .visible = page_gl_losses() >= 0,
                .fullscreen = page_fullscreen(),
                .scale = page_density(),
                .covered = {page_covered(0), page_covered(1), page_covered(2), page_covered(3)}};
    }
    Surface* surface() override { return &canvas_; }
    void set_fullscreen(bool on) override { page_set_fullscreen(on); }

    void claim_keys(std::span<const Keyboard> keys) override {
        page_claim_keys(reinterpret_cast<const std::uint8_t*>(keys.data()), keys.size());
    }
    void copy_text(const std::string& text) override { page_copy_text(text.c_str()); }
    void set_text_secret(bool on) override { page_set_text_secret(on); }
    void set_text_entry(std::optional<Rect> field) override {
        if (std::exchange(text_field_, field) == field) return;
        field ? page_begin_text(field->x, field->y, field->h) : page_end_text();
    }
    std::string key_label(Keyboard key) override { return take_reply(page_key_label(static_cast<int>(key))); }
    void rumble(GamepadId gamepad, float strength, Duration length) override {
        page_rumble(gamepad, strength, length.seconds());
    }

    std::unique_ptr<AudioDevice> open_audio() override { return std::make_unique<Worklet>(); }

private:
    CanvasSurface canvas_;
    std::optional<Rect> text_field_;
    bool touch_first_ = false;
};

}  // namespace

std::unique_ptr<Platform> open_web_platform() { return std::make_unique<WebPlatform>(); }

}  // namespace rondo::platform
