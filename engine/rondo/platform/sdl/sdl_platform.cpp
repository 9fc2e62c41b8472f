#include <algorithm>

#include <SDL3/SDL.h>

#include <rondo/platform/audio_device.hpp>
#include <rondo/platform/process/interrupt_handler.hpp>
#include <rondo/platform/process/modal_loop.hpp>
#include <rondo/platform/sdl/audio/sdl_audio.hpp>
#include <rondo/platform/sdl/sdl_events.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>
#include <rondo/platform/sdl/sdl_window.hpp>
#include <rondo/platform/sdl/subsystem.hpp>
#include <rondo/platform/sdl/user_folder.hpp>
#include <rondo/platform/target.hpp>

namespace rondo::platform {
namespace {

struct CloseGamepad {
    void operator()(SDL_Gamepad* gamepad) const { SDL_CloseGamepad(gamepad); }
};

// A touchpad's fingers have moved the pointer already, and are at no place in the window.
bool is_from_touchpad(const SDL_Event& event) {
    if (event.type < SDL_EVENT_FINGER_DOWN || event.type > SDL_EVENT_FINGER_CANCELED) return false;
    const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(event.tfinger.touchID);
    return type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

// In points, which on Windows and X11 are pixels.
Vec2i comfortable_size(Vec2i design) {
    SDL_Rect screen{};
    if (!SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &screen)) return design;
    const float fits = 0.85f * std::min(static_cast<float>(screen.w) / static_cast<float>(design.x),
                                        static_cast<float>(screen.h) / static_cast<float>(design.y));
    const Vec2 size = Vec2(design) * (fits < 1 ? fits : std::floor(fits));
    return {std::max(1, static_cast<int>(size.x)), std::max(1, static_cast<int>(size.y))};
}

class SdlPlatform final : public Platform {
public:
    SdlPlatform(SdlSubsystem video, const std::string& title, Vec2i size, SdlWindow::Unit unit, std::string id)
        : video_(std::move(video)),
          gamepad_support_(SdlSubsystem::start(SDL_INIT_GAMEPAD)),
          id_(std::move(id)),
          window_(title, size, unit) {
        if (!gamepad_support_) log_line("warning: gamepads will not work ({})", gamepad_support_.error().message);
    }

    // Messages are taken between frames, so that a frame from inside that call never interrupts another.
    void run(const std::function<bool()>& frame) override {
        running_ = true;
        const std::function<void()> step = [&] { running_ = running_ && frame(); };
        while (running_) {
            pump_with_frames(SDL_PumpEvents, step);
            step();
        }
    }

    void poll(std::vector<Event>& events) override {
        if (InterruptHandler::take()) events.emplace_back(CloseAsked{});
        SDL_Window* handle = window_.handle();
        if (!running_) SDL_PumpEvents();
        for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) > 0;) {
            if (is_from_touchpad(event)) continue;
            if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
                SDL_Gamepad* gamepad = SDL_OpenGamepad(event.gdevice.which);
                if (gamepad == nullptr) continue;
                gamepads_.emplace_back(gamepad);
            } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
                std::erase_if(gamepads_,
                              [&](const auto& pad) { return SDL_GetGamepadID(pad.get()) == event.gdevice.which; });
            }
            translate(
                event,
                {window_.pixels(), handle != nullptr ? SDL_GetWindowPixelDensity(handle) : 1, text_field_.has_value()},
                events);
        }
    }

    Duration now() override { return Duration::nearest(static_cast<double>(SDL_GetTicksNS()) * flicks_per_ns); }
    void sleep(Duration length) override {
        SDL_DelayNS(static_cast<Uint64>(static_cast<double>(length.flicks) / flicks_per_ns));
    }

    CalendarTime calendar_time() override {
        SDL_Time time = 0;
        SDL_DateTime local{};
        SDL_GetCurrentTime(&time);
        SDL_TimeToDateTime(time, &local, true);
        return CalendarTime::at(SDL_NS_TO_SECONDS(time), local.utc_offset);
    }

    std::uint64_t default_seed() override {
        SDL_Time time = 0;
        SDL_GetCurrentTime(&time);
        return static_cast<std::uint64_t>(time);
    }

    std::string default_data_folder() override { return data_folder_of(id_); }

    std::string languages() override {
        int count = 0;
        const std::unique_ptr<SDL_Locale*[], decltype(&SDL_free)> locales(SDL_GetPreferredLocales(&count), SDL_free);
        std::string tags;
        for (int i = 0; i < count; ++i) {
            tags.append(i > 0 ? "," : "").append(locales[i]->language);
            if (locales[i]->country != nullptr) tags.append("-").append(locales[i]->country);
        }
        return tags;
    }

    WindowState window() override {
        const SDL_WindowFlags flags = window_.handle() != nullptr ? SDL_GetWindowFlags(window_.handle()) : 0;
        return {.pixels = window_.pixels(),
                .visible = (flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED | SDL_WINDOW_HIDDEN)) == 0,
                .fullscreen = (flags & SDL_WINDOW_FULLSCREEN) != 0,
                .scale = window_.handle() != nullptr ? SDL_GetWindowDisplayScale(window_.handle()) : 1,
                .position = window_.position(),
                .covered = covered_pixels()};
    }

    [[nodiscard]] std::array<float, 4> covered_pixels() const {
        SDL_Rect safe{};
        Vec2i size;
        SDL_Window* window = window_.handle();
        if (window == nullptr || !SDL_GetWindowSafeArea(window, &safe) || !SDL_GetWindowSize(window, &size.x, &size.y))
            return {};
        const auto pixels = [density = SDL_GetWindowPixelDensity(window)](int length) {
            return static_cast<float>(length) * density;
        };
        return {pixels(safe.x), pixels(safe.y), pixels(size.x - safe.x - safe.w), pixels(size.y - safe.y - safe.h)};
    }

    Surface* surface() override { return &window_; }
    void set_fullscreen(bool on) override { SDL_SetWindowFullscreen(window_.handle(), on); }
    void place_window(Vec2i position, Vec2i pixels) override {
        SDL_SetHint(SDL_HINT_WINDOW_ACTIVATE_WHEN_SHOWN, "0");
        window_.place(position, pixels);
    }

    void copy_text(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }

    void set_text_secret(bool on) override {
        // An input method learns the kind of a field only as entry starts.
        if (std::exchange(text_secret_, on) != on) set_text_entry(std::nullopt);
    }

    void set_text_entry(std::optional<Rect> field) override {
        SDL_Window* handle = window_.handle();
        if (handle == nullptr || std::exchange(text_field_, field) == field) return;
        if (!field) {
            SDL_StopTextInput(handle);
            return;
        }
        const auto points = [density = SDL_GetWindowPixelDensity(handle)](float x) {
            return static_cast<int>(x / density);
        };
        const SDL_Rect area{points(field->x), points(field->y), points(field->w), points(field->h)};
        SDL_SetTextInputArea(handle, &area, 0);
        if (SDL_TextInputActive(handle)) return;
        const SDL_PropertiesID kind = SDL_CreateProperties();
        SDL_SetNumberProperty(kind, SDL_PROP_TEXTINPUT_TYPE_NUMBER,
                              text_secret_ ? SDL_TEXTINPUT_TYPE_TEXT_PASSWORD_HIDDEN : SDL_TEXTINPUT_TYPE_TEXT);
        SDL_SetBooleanProperty(kind, SDL_PROP_TEXTINPUT_AUTOCORRECT_BOOLEAN, !text_secret_);
        SDL_StartTextInputWithProperties(handle, kind);
        SDL_DestroyProperties(kind);
    }

    std::string key_label(Keyboard key) override {
        const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key), SDL_KMOD_NONE, true);
        const bool printed =
            code > ' ' && code != SDLK_DELETE && (code & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK)) == 0;
        return printed ? SDL_GetKeyName(code) : "";
    }

    void rumble(GamepadId gamepad, float strength, Duration length) override {
        const auto motor = static_cast<Uint16>(strength * 0xFFFF);
        const auto milliseconds = static_cast<Uint32>(clamped(length.seconds(), 0, 60) * 1000);
        if (SDL_Gamepad* handle = SDL_GetGamepadFromID(gamepad)) SDL_RumbleGamepad(handle, motor, motor, milliseconds);
    }

    std::unique_ptr<AudioDevice> open_audio() override { return open_sdl_audio(); }

private:
    static constexpr double flicks_per_ns = Duration::per_second / 1e9;

    InterruptHandler interrupts_;
    SdlSubsystem video_;
    Expected<SdlSubsystem> gamepad_support_;
    std::string id_;
    SdlWindow window_;
    std::vector<std::unique_ptr<SDL_Gamepad, CloseGamepad>> gamepads_;
    std::optional<Rect> text_field_;
    bool text_secret_ = false;
    bool running_ = false;
};

}  // namespace

Expected<std::unique_ptr<Platform>> open_sdl_platform(const std::string& title, Vec2i design,
                                                      std::optional<Vec2i> pixels, const std::string& id) {
    SDL_SetAppMetadata(title.c_str(), nullptr, nullptr);
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");            // a finger is not also a mouse
    SDL_SetHint(SDL_HINT_PEN_TOUCH_EVENTS, "0");              // a pen is a mouse, and not also a finger
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");  // the game shows it, in its own field
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");            // `InterruptHandler` has them
    if constexpr (!on_windows && !on_macos) {
        // Left to itself, SDL would go on to a driver that shows nothing. It draws a title bar only if it was built
        // with libdecor, so where the compositor draws none, the window goes through XWayland, which gets one.
        const char* drivers = "x11,kmsdrm";
        if (SDL_getenv("WAYLAND_DISPLAY") != nullptr)
            drivers = wayland_draws_title_bars() ? "wayland,x11" : "x11,wayland";
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, drivers, SDL_HINT_DEFAULT);
    }
    auto video = SdlSubsystem::start(SDL_INIT_VIDEO);
    if (!video) return fail("cannot open a window ({}); run it on a desktop, or add --headless", video.error().message);
    return std::make_unique<SdlPlatform>(*std::move(video), title, pixels ? *pixels : comfortable_size(design),
                                         pixels ? SdlWindow::Unit::pixels : SdlWindow::Unit::points,
                                         id.empty() ? title : id);
}

Expected<void (*)()> load_module(const std::string& path, const char* function) {
    SDL_SharedObject* module = SDL_LoadObject(path.c_str());
    const SDL_FunctionPointer found = module != nullptr ? SDL_LoadFunction(module, function) : nullptr;
    if (found == nullptr) return fail("{}", SDL_GetError());
    // It may have brought the SDL2 that is built on SDL3, which on loading sets hints that change our input and window.
    for (const char* hint :
         {"SDL_MOUSE_INTEGER_MODE", SDL_HINT_VIDEO_SYNC_WINDOW_OPERATIONS, SDL_HINT_VIDEO_WAYLAND_SCALE_TO_DISPLAY})
        SDL_ResetHint(hint);
    return found;
}

std::string program_folder() {
    const char* path = SDL_GetBasePath();
    return path != nullptr ? path : "";
}

}  // namespace rondo::platform
