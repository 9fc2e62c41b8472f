#include <chrono>
#include <thread>

#include <rondo/platform/files.hpp>
#include <rondo/render/png.hpp>

#include "games/arena_screen.hpp"
#include "support/print.hpp"
#include "support/x_server.hpp"

namespace {

using namespace rondo;
using namespace arena_screen;
using namespace std::chrono_literals;

// Arena in a window on an X server of its own, at the server's top-left corner.
class Window : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(soon("title", shows_title));
        xdotool({"search", "--name", "^Arena$", "windowmove", "0", "0", "windowfocus", "--sync"});
    }

    static void xdotool(std::vector<std::string> words) {
        words.insert(words.begin(), "xdotool");
        const test::Outcome outcome = test::run(words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }

    // Waits until the screen shows something, and leaves that picture in the build folder, as window/NAME.png.
    testing::AssertionResult soon(std::string_view name, auto shows, Vec2i area = size) {
        const auto deadline = std::chrono::steady_clock::now() + 120s;
        while (!shows(picture = server.screen(area)) && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(30ms);
        }
        const std::string path = format_text(BUILD_DIR "/window/{}.png", name);
        EXPECT_TRUE(platform::write_file(path, render::encode_png(picture)));
        return shows(picture) ? testing::AssertionSuccess()
                              : testing::AssertionFailure() << "see " << path << '\n'
                                                            << game.err();
    }

    static constexpr Vec2i size{640, 360};
    test::TempDir data;
    test::XServer server{size};
    test::Process game{{"env", "SDL_VIDEO_DRIVER=x11", "SDL_AUDIO_DRIVER=dummy", std::string(BUILD_DIR "/bin/arena"),
                        "--seed", "1", "--size", "640x360", "--renderer", "vulkan", "--data-dir", data.path()}};
    Picture picture;
};

TEST_F(Window, ArenaPlaysByKeysFromTheMenuToGameOver) {
    xdotool({"key", "Return"});
    ASSERT_TRUE(soon("playing", shows_lives));

    xdotool({"keydown", "d", "keydown", "space"});
    ASSERT_TRUE(soon("firing", [](const Picture& p) {
        return ship_in(p).middle.x > 400 && patch(p, {20, 40, 600, 280}, pale_blue).count > 30;
    }));
    xdotool({"keyup", "d", "keyup", "space", "key", "Escape"});
    ASSERT_TRUE(soon("paused", shows_pause));
    std::this_thread::sleep_for(500ms);
    const Picture paused = server.screen(size);
    std::this_thread::sleep_for(500ms);
    EXPECT_TRUE(server.screen(size) == paused) << "something moves under the pause";

    xdotool({"key", "Escape"});
    ASSERT_TRUE(soon("game-over", shows_game_over));
    xdotool({"key", "Escape"});
    ASSERT_TRUE(soon("title-again", shows_title));

    EXPECT_THAT(game.stop(),
                testing::FieldsAre(0, testing::StartsWith("tick="), testing::MatchesRegex("game over: [^\n]*\n")));
    EXPECT_THAT(test::content_of(data / "profile.json"), testing::ContainsRegex("\"best_score\": [1-9]"));
}

TEST_F(Window, TheViewAndThePointerFollowAResize) {
    // 320x300 holds the design at half size, with 60 pixels more above and below.
    xdotool({"search", "--name", "^Arena$", "windowsize", "--sync", "320", "300"});
    ASSERT_TRUE(soon("resized", [](const Picture& p) { return patch(p, {90, 126, 140, 30}, pale_blue).count > 150; }));

    // The click is on "Play". The ship is at the pixel (160, 155), and the next one is straight above it.
    xdotool({"mousemove", "160", "203", "click", "1"});
    ASSERT_TRUE(soon("small", [](const Picture& p) { return patch(p, {285, 62, 30, 10}, ship_blue, 150).count > 10; }));
    xdotool({"mousemove", "160", "110", "mousedown", "1"});
    ASSERT_TRUE(soon("aiming", [](const Picture& p) { return patch(p, {157, 125, 6, 18}, pale_blue).count > 0; }));
    xdotool({"mouseup", "1"});
    EXPECT_THAT(game.stop(), testing::FieldsAre(0, testing::StartsWith("tick="), ""));
}

}  // namespace
