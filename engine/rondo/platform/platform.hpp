#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <rondo/base/math/rect.hpp>
#include <rondo/base/time/calendar_time.hpp>
#include <rondo/base/time/duration.hpp>
#include <rondo/platform/event.hpp>

namespace rondo::platform {

class AudioDevice;
class Surface;

struct WindowState {
    Vec2i pixels{};
    bool visible = true;
    bool fullscreen = false;
    float scale = 1;   ///< Pixels for each point of the desktop's own text and buttons.
    Vec2i position{};  ///< On the desktop, where that is known.
    /// The pixels that a notch or the system's bars cover, from the left, top, right and bottom.
    std::array<float, 4> covered{};
};

/// The outside world, apart from files. Porting Rondo is writing one of these.
class Platform {
public:
    Platform() = default;
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    virtual ~Platform() = default;

    /// Calls `frame`, which polls, until it returns false. It goes on doing so while the window is dragged.
    virtual void run(const std::function<bool()>& frame) {
        while (frame()) {
        }
    }
    /// Appends what has happened since the last call.
    virtual void poll(std::vector<Event>& events) = 0;
    /// A steady clock, from any start.
    [[nodiscard]] virtual Duration now() = 0;
    /// The date and the time of day where the player is.
    [[nodiscard]] virtual CalendarTime calendar_time() = 0;
    /// Gives up the processor for about this long.
    virtual void sleep(Duration length) = 0;
    /// The seed of a game that was given none.
    [[nodiscard]] virtual std::uint64_t default_seed() = 0;
    /// Where a game keeps the player's data unless told; empty if it keeps none.
    [[nodiscard]] virtual std::string default_data_folder() = 0;
    /// The tags of the languages that the player reads, best first, with commas between; empty if not known.
    [[nodiscard]] virtual std::string languages() { return {}; }

    [[nodiscard]] virtual WindowState window() = 0;
    /// What to draw on, or null if there is no window. The platform owns it.
    [[nodiscard]] virtual Surface* surface() = 0;
    virtual void set_fullscreen(bool on) = 0;
    /// Has a window that is not yet open take the place of an earlier one, and leave the focus where it is.
    virtual void place_window(Vec2i /*position*/, Vec2i /*pixels*/) {}

    /// Names the keys that are bound, so that they do nothing else, such as scroll a page.
    virtual void claim_keys(std::span<const Keyboard> /*keys*/) {}
    /// Says whether the text entry that follows is a secret, which no keyboard may show or learn.
    virtual void set_text_secret(bool /*on*/) {}
    /// Turns text entry on for a field at these pixels, or off.
    virtual void set_text_entry(std::optional<Rect> field) = 0;
    /// Puts text on the clipboard.
    virtual void copy_text(const std::string& /*text*/) {}
    /// The letter or sign that the player's layout has on a key; empty for a key that types none.
    [[nodiscard]] virtual std::string key_label(Keyboard key) = 0;
    virtual void rumble(GamepadId gamepad, float strength, Duration length) = 0;

    /// The sound card, or null if this platform makes no sound. It must go before the platform does.
    [[nodiscard]] virtual std::unique_ptr<AudioDevice> open_audio() = 0;
};

}  // namespace rondo::platform
