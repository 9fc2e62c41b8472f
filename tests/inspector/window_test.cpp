#include <chrono>
#include <filesystem>
#include <thread>

#include <rondo/platform/files.hpp>
#include <rondo/render/png.hpp>

#include "support/print.hpp"
#include "support/shell.hpp"
#include "support/x_server.hpp"

namespace {

using namespace rondo;
using namespace std::chrono_literals;
using render::Picture;
using testing::HasSubstr;

constexpr Color sky = rgb(0x204060);
constexpr Color panel = rgb(0x171A23);
constexpr Vec2i size{1280, 720};

bool is_closed(const Picture& p) { return p.at(1277, 717) == sky; }
bool is_open(const Picture& p) { return p.at(1277, 717) == panel && p.at(475, 100) == sky; }

// The game of yard.hpp in a window on an X server of its own.
class InspectorWindow : public testing::Test {
protected:
    void start(const std::string& program) {
        game.emplace(std::vector<std::string>{"env", "SDL_VIDEO_DRIVER=x11", "SDL_AUDIO_DRIVER=dummy", program,
                                              "--size", "1280x720", "--data-dir", data.path(), "--dump-state",
                                              data / "end.json", "--save-state", data / "end.save", "--screenshot",
                                              data / "end.png"});
        ASSERT_TRUE(soon("closed", is_closed));
        xdotool({"search", "--name", "^Yard$", "windowmove", "0", "0", "windowfocus", "--sync"});
    }

    static void xdotool(std::vector<std::string> words) {
        words.insert(words.begin(), "xdotool");
        const test::Outcome outcome = test::run(words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }

    // Waits until the screen shows something, and leaves that picture in the build folder.
    testing::AssertionResult soon(std::string_view name, auto shows) {
        const auto deadline = std::chrono::steady_clock::now() + 120s;
        Picture picture;
        bool shown = false;
        for (; !shown && std::chrono::steady_clock::now() < deadline; std::this_thread::sleep_for(30ms))
            shown = shows(picture = server.screen(size));
        const std::string path = format_text(BUILD_DIR "/window/inspector-{}.png", name);
        EXPECT_TRUE(platform::write_file(path, render::encode_png(picture)));
        return shown ? testing::AssertionSuccess()
                     : testing::AssertionFailure() << "see " << path << '\n'
                                                   << game->err();
    }

    test::TempDir data;
    test::XServer server{size};
    std::optional<test::Process> game;
};

TEST_F(InspectorWindow, OpensOutlinesAndEditsAndStaysOutOfTheScreenshot) {
    ASSERT_NO_FATAL_FAILURE(start(INSPECTED));
    xdotool({"key", "F1"});
    ASSERT_TRUE(soon("open", is_open));

    // The camera looks at the ball, so it is in the middle of the room. Its body reaches 30 pixels, and its picture 24.
    xdotool({"mousemove", "970", "18", "click", "1"});
    ASSERT_TRUE(
        soon("shapes", [](const Picture& p) { return p.at(501, 330).g > sky.g + 20 && p.at(508, 330) == sky; }));

    // The sky's colour. Nothing shows when its field has the keys, so this types until it has.
    xdotool({"mousemove", "1200", "354", "click", "1"});
    ASSERT_TRUE(soon("edited", [](const Picture& p) {
        if (p.at(475, 100) == colors::green) return true;
        xdotool({"key", "ctrl+a", "type", "00ff00"});
        std::this_thread::sleep_for(1s);
        return false;
    }));

    EXPECT_THAT(game->stop(), testing::FieldsAre(0, testing::StartsWith("tick="), ""));
    EXPECT_THAT(test::content_of(data / "end.json"), HasSubstr("\"presses\": 0"));
    ASSERT_EQ(test::run({INSPECTED, "--headless", "--size", "1280x720", "--load-state", data / "end.save", "--ticks",
                         "0", "--screenshot", data / "plain.png"})
                  .status,
              0);
    EXPECT_TRUE(test::content_of(data / "end.png") == test::content_of(data / "plain.png"));
}

TEST_F(InspectorWindow, AGameWithoutThePanelsSaysSoAndPlaysOn) {
    std::filesystem::copy_file(INSPECTED, data / "alone");
    ASSERT_NO_FATAL_FAILURE(start(data / "alone"));
    xdotool({"key", "F1"});
    ASSERT_TRUE(soon("missing", [&](const Picture& p) { return is_closed(p) && !game->err().empty(); }));
    EXPECT_THAT(game->stop(), testing::FieldsAre(0, testing::StartsWith("tick="), HasSubstr("inspector cannot open")));
}

}  // namespace
