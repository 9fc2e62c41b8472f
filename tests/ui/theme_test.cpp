// Themes.
#include "support/shell.hpp"
#include "support/world.hpp"
#include "ui/screens.hpp"

namespace ui_test {
namespace {

class Themes : public Screens {
protected:
    void show_with(std::string_view theme) {
        save("theme.json", theme);
        assets = cooked();
        show(
            [this](UiBuilder& screen) {
                button(screen, "plain");
                button(screen, "card", {.style = "card"});
                screen.enable(false);
                button(screen, "off");
            },
            {.theme = "theme"});
    }
};

TEST_F(Themes, AStyleLiesOverItsKindsAndAStatesOverBoth) {
    show_with(R"({"text_size": 20, "styles": {
        "button": {"text": "#00ff00", "min_height": 3}, "button:disabled": {"text": "#000000"},
        "card": {"text_size": 1.5}, "card:focused": {"text": "#ff0000", "lift": 1, "min_height": 9}}})");
    EXPECT_EQ(text("card").color, colors::green);
    EXPECT_EQ(text("card").size, 30);
    EXPECT_EQ(text("off").color, colors::black);
    const float rest = text("card").in_view.y;
    nudge(down);
    EXPECT_EQ(text("card").color, colors::red);
    EXPECT_FLOAT_EQ(text("card").in_view.y, rest - 20);
    EXPECT_EQ(area("card").h, 60) << "a state moves nothing";
}

TEST_F(Themes, ANineSliceIsDrawnForEachStateAndSoundsArePlayed) {
    for (const char* name : {"rest.png", "lit.png"}) save(name, test::png_of({9, 9}, colors::red));
    show_with(R"({"move_sound": "tick", "press_sound": "pick", "styles": {"card": {"press_sound": "deal"},
        "button": {"picture": "rest", "border": [3, 3, 3, 3]}, "button:focused": {"picture": "lit"}}})");
    EXPECT_EQ(sim->draw().sprites("rest").size(), 18U);
    EXPECT_EQ(sim->draw().sprites("lit").size(), 9U);
    tap("confirm");
    EXPECT_TRUE(sim->sounds().played("pick"));
    sim->press("card");
    EXPECT_TRUE(sim->sounds().played("tick") && sim->sounds().played("deal"));
}

TEST_F(Themes, AnEditShowsAtOnceAndChangesNoState) {
    show_with(R"({"styles": {"card": {"text": "#00ff00"}}})");
    detail::World world = test::world_of(*sim);
    save("theme.json", R"({"styles": {"card": {"text": "#0000ff"}}})");
    const Catalog edited = cooked();
    const auto successor = detail::offer_successor(world.assets(), detail::pak_of(edited)).value();
    world.step({.view = view, .assets = {.reloaded = detail::pak_of(edited).identity()}});
    DrawList list;
    list.begin({640, 360}, {view}, colors::black);
    world.draw(list, 1, nullptr);
    EXPECT_EQ(list.texts().at(1).color, colors::blue);
    sim->tick();
    EXPECT_EQ(world.hash(), sim->hash());
}

TEST_F(Themes, AMistakeIsNamed) {
    EXPECT_EXIT(show_with(R"({"styles": {"card": {"fil": "#ffffff"}}})"), testing::ExitedWithCode(1),
                "theme.json.*fil");
    testing::internal::CaptureStderr();
    show_with(R"({"styles": {"button:hover": {}}})");
    EXPECT_THAT(
        testing::internal::GetCapturedStderr(),
        testing::AllOf(testing::HasSubstr("'button:hover' is passed over"), testing::HasSubstr("the style 'card'")));
}

TEST(ScreensExample, EachOfItsFourScreensTakesAtMostFifteenLines) {
    const std::vector<std::string> lines = test::lines_of(test::content_of(SOURCE_DIR "/examples/screens/main.cpp"));
    for (const std::string_view name : {"Cards", "Bag", "Log", "Slots"}) {
        const auto first = std::ranges::find(lines, format_text("struct {} {{", name));
        const auto last = std::find(first, lines.end(), "};");
        ASSERT_NE(last, lines.end()) << name;
        EXPECT_LE(last - first + 1, 15) << name;
    }
}

}  // namespace
}  // namespace ui_test
