#include <filesystem>

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/headless/headless_platform.hpp>

#include "store/visit.hpp"

namespace secrets {
namespace {

using namespace rondo;
using namespace rondo::platform;

struct LogIn {};

// It keeps all that it can see of the keyboard.
struct Gate {
    std::string seen;
    std::vector<InputControl> controls;
    int moves = 0;
    int dots = 0;

    void update(Tick& t) {
        t.secret_entry("password", {10, 10, 100, 20});
        seen += t.input.text.typed + t.input.text.composing;
        if (const auto control = t.input.control()) controls.push_back(*control);
        moves += t.input.down("move") ? 1 : 0;
        dots = t.secret_length("password");
        if (!t.input.pressed("confirm")) return;
        t.emit(LogIn{});
        t.forget_secret("password");
    }
};

struct Keys : HeadlessPlatform {
    Keys() : HeadlessPlatform({640, 360}, 1_s / 60) {}

    void poll(std::vector<Event>& out) override {
        HeadlessPlatform::poll(out);
        out = std::exchange(events, {});
    }
    void set_text_secret(bool on) override { hidden = on; }

    std::vector<Event> events;
    bool hidden = false;
};

// The recording and the save of a run in which a password is typed, sent, and then typed again.
std::string files_after_typing(const std::string& password, Keyboard key, bool shift) {
    const test::TempDir home;
    std::string handed;
    std::string framed;
    const auto log_in = [&](const LogIn& /*request*/, const Secrets& secrets) { handed = secrets["password"]; };
    const RunOptions options{.handlers = {handle<LogIn>(log_in)},
                             .on_frame = [&](const FrameInfo& frame) { framed += frame.input.text.typed; }};
    auto platform = std::make_unique<Keys>();
    Keys& keys = *platform;
    detail::DesktopEngine engine(std::move(platform), options,
                                 {.headless = true, .record = home / "run", .save_state = home / "save"});
    EXPECT_TRUE(engine.start(detail::list_scenes<Gate>(), ""));
    const auto frame = [&](std::vector<Event> events) {
        keys.events = std::move(events);
        EXPECT_TRUE(engine.frame());
        return *engine.game().find<Gate>();
    };
    frame({});
    EXPECT_TRUE(keys.hidden);
    frame({ControlMoved{Keyboard::left_shift, shift ? 1.0f : 0.0f}, ControlMoved{key, 1}, TextTyped{password, true}});
    EXPECT_EQ(frame({TextTyped{password + "日\b"}}).dots, 7);
    frame({ControlMoved{Keyboard::enter, 1}});
    EXPECT_EQ(handed, password);
    EXPECT_THAT(frame({}), testing::FieldsAre("", testing::SizeIs(1), 0, 0));
    frame({TextTyped{password}});
    EXPECT_EQ(framed, "");
    EXPECT_TRUE(engine.finish());
    EXPECT_EQ(std::filesystem::status(home / "run").permissions(), std::filesystem::perms(0600));
    return test::content_of(home / "run") + test::content_of(home / "save");
}

TEST(Secrets, ReachAHandlerAndLeaveNoTraceInAStateASaveOrARecording) {
    EXPECT_TRUE(files_after_typing("hunter2", Keyboard::w, false) ==
                files_after_typing("Zoë 日本!", Keyboard::z, true));
}

TEST(Secrets, ATestTypesThemAndReadsWhatAHandlerWould) {
    Sim<Gate> sim;
    sim.tick();
    sim.input().type(std::string(2000, 'x'));
    sim.input().tap("confirm");
    sim.tick();
    EXPECT_EQ(sim.secrets()["password"], std::string(Secrets::max_size, 'x'));
    EXPECT_EQ(sim.secrets()["other"], "");
    sim.tick();
    EXPECT_EQ(sim.secrets()["password"], "");
    EXPECT_EQ(sim.scene<Gate>().seen, "");
}

}  // namespace
}  // namespace secrets
