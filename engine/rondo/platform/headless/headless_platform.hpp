#pragma once

#include <ctime>

#include <rondo/platform/platform.hpp>

namespace rondo::platform {

/// No window, devices or real time: each poll is one frame later, so a game runs as fast as it can, and alike each
/// time.
class HeadlessPlatform : public Platform {
public:
    HeadlessPlatform(Vec2i pixels, Duration frame) : window_{.pixels = pixels}, frame_(frame) {}

    void poll(std::vector<Event>& /*events*/) override { clock_ += frame_; }
    Duration now() override { return clock_; }
    CalendarTime calendar_time() override { return CalendarTime::at(std::time(nullptr)); }
    void sleep(Duration length) override { clock_ += length; }
    std::uint64_t default_seed() override { return 0; }
    std::string default_data_folder() override { return {}; }

    WindowState window() override { return window_; }
    Surface* surface() override { return nullptr; }
    void set_fullscreen(bool on) override { window_.fullscreen = on; }

    void set_text_entry(std::optional<Rect> /*field*/) override {}
    std::string key_label(Keyboard /*key*/) override { return {}; }
    void rumble(GamepadId /*gamepad*/, float /*strength*/, Duration /*length*/) override {}

    std::unique_ptr<AudioDevice> open_audio() override;

private:
    WindowState window_;
    Duration frame_;
    Duration clock_{};
};

}  // namespace rondo::platform
