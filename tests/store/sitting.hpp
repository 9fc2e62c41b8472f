#pragma once

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/headless/headless_platform.hpp>

#include "support/print.hpp"

namespace test {

/// A platform with no window, whose devices do what a test says.
struct Devices : rondo::platform::HeadlessPlatform {
    Devices() : HeadlessPlatform({640, 360}, rondo::seconds(1) / 60) {}

    void poll(std::vector<rondo::platform::Event>& out) override {
        HeadlessPlatform::poll(out);
        out = std::exchange(events, {});
    }
    void set_text_secret(bool on) override { hidden = on; }

    std::vector<rondo::platform::Event> events;
    bool hidden = false;
};

/// One run of the whole engine on those, a tick to each frame. To end it without `finish` is to kill it.
template <class... Scenes>
class Sitting {
public:
    Sitting(rondo::RunOptions options, rondo::detail::Flags flags)
        : Sitting(std::make_unique<Devices>(), std::move(options), std::move(flags)) {}

    const rondo::Simulation& frame(std::vector<rondo::platform::Event> events = {}) {
        devices.events = std::move(events);
        EXPECT_EQ(error_of(engine.frame()), "(no error)");
        return engine.game();
    }
    const rondo::Simulation& frames(int count) {
        for (int i = 0; i < count; ++i) frame();
        return engine.game();
    }
    void finish() { EXPECT_EQ(error_of(engine.finish()), "(no error)"); }

    Devices& devices;
    rondo::detail::DesktopEngine engine;

private:
    Sitting(std::unique_ptr<Devices> platform, rondo::RunOptions options, rondo::detail::Flags flags)
        : devices(*platform), engine(std::move(platform), std::move(options), std::move(flags)) {
        EXPECT_EQ(error_of(engine.start(rondo::detail::list_scenes<Scenes...>(), "")), "(no error)");
    }
};

}  // namespace test
