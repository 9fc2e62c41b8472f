#include <filesystem>

#include "package/user.hpp"
#include "support/x_server.hpp"

namespace {

using namespace user;
using testing::HasSubstr;

// `rondo run --watch` on the first game, in a window that fills an X server of its own.
class LiveEdit : public testing::Test {
protected:
    [[nodiscard]] std::optional<rondo::Vec2> ship() const { return ship_in(server.screen({640, 360})); }
    [[nodiscard]] bool logs(std::string_view words) const {
        return soon([&] { return watcher.err().contains(words); });
    }
    // The number after the first of these words in a text.
    [[nodiscard]] static int number_after(const std::string& text, std::string_view words) {
        return text.contains(words) ? std::stoi(text.substr(text.find(words) + words.size())) : -1;
    }

    test::XServer server{{640, 360}};
    std::string source = first_game() + "/src/main.cpp";
    test::Process watcher{rondo_command({"run", first_game(), "--watch", "--", "--size", "640x360"})};
};

TEST_F(LiveEdit, ASavedSourceGoesOnFromTheSameTickAndABrokenOneLeavesTheOldGame) {
    ASSERT_TRUE(soon([&] { return ship().has_value(); })) << watcher.err();
    EXPECT_NEAR(ship()->x, 320, 4);
    const auto steer = [&](const char* key, const std::function<bool(float)>& far_enough) {
        xdotool({"search", "--name", "^mon jeu", "windowfocus", "--sync", "keydown", key});
        EXPECT_TRUE(soon([&] { return far_enough(ship().value_or(rondo::Vec2{320, 0}).x); }));
        xdotool({"keyup", key});
    };

    edit(source, "int score = 0;", "int score = 0;\n    nonsense here;");
    ASSERT_TRUE(logs("The old game goes on")) << watcher.err();
    EXPECT_THAT(watcher.err(), HasSubstr("unknown type name 'nonsense'"));
    steer("d", [](float x) { return x > 340; });
    EXPECT_EQ(watcher.out(), "");

    // A new field, ahead of the old ones; and each build says what it began with.
    xdotool({"search", "--name", "^mon jeu", "windowmove", "--sync", "7", "5"});
    const std::string draft = path("draft.cpp");  // so that the three edits are one save
    write(draft, test::content_of(source));
    edit(draft, "    nonsense here;\n", "");
    edit(draft, "struct Catch {", "struct Catch {\n    int age = 40;");
    edit(draft, "ship.vel",
         R"(if (age++ == 40) log_line("began at tick {} with x={}", t.tick, int(ship.pos.x)); ship.vel)");
    write(source, test::content_of(draft));
    ASSERT_TRUE(logs("began at tick ")) << watcher.err();
    const int last_tick = number_after(watcher.out(), "tick=");
    EXPECT_GT(last_tick, 6);
    EXPECT_EQ(number_after(watcher.err(), "resumed at tick "), last_tick);
    EXPECT_EQ(number_after(watcher.err(), "began at tick "), last_tick + 1);
    EXPECT_GT(number_after(watcher.err(), "with x="), 335);
    EXPECT_THAT(xdotool({"search", "--name", "^mon jeu", "getwindowgeometry"}), HasSubstr("Position: 7,5"));

    edit(source, "ship.move(t);", "RONDO_ASSERT(t.tick == 0, \"a slip\");");
    ASSERT_TRUE(logs("the game crashed")) << watcher.err();
    const std::string bad_asset = path("mon jeu préféré/assets/bad.png");
    write(bad_asset, "not a picture");
    edit(source, "RONDO_ASSERT(t.tick == 0, \"a slip\");", "log_line(\"mended with age {}\", age), t.quit();");
    ASSERT_TRUE(logs("It is tried again at the next save")) << watcher.err();
    std::filesystem::remove(bad_asset);
    const test::Outcome outcome = watcher.wait();
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_GT(number_after(outcome.err, "mended with age "), 41);
}

}  // namespace
