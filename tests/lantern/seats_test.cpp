#include "games/seats.hpp"

#include <rondo/seat/script.hpp>

#include "lantern/controls.hpp"
#include "lantern/look.hpp"
#include "lantern/replays/bot.hpp"
#include "support/shell.hpp"

namespace lantern {
namespace {

// A window of the design size, an odd one, and a phone held upright.
class LanternAtThreeSeats : public testing::Test, protected test::Seats<Game> {
protected:
    void SetUp() override {
        add(new_game(assets), whole_pixels, design_size, {320, 180});
        add(new_game(assets), whole_pixels, design_size, {1237, 711});
        add(new_game(assets), whole_pixels, design_size, {390, 844}, true);
    }

    // Those with a 1 take the other language, and each lowers the volumes by another amount.
    template <class Opener>
    void change_options(const std::vector<int>& switches) {
        choose<Opener>("menu.options");
        nudge({1, 0}, switches);
        for (const char* slider : {"menu.music", "menu.effects"}) {
            go_to<Options>(slider);
            nudge({-1, 0}, {0, 2, 5});
        }
        choose<Options>("menu.controls");
        tap("back");
        tap("back");
    }

    Catalog assets = open_assets(LANTERN_PAK).value();
};

TEST_F(LanternAtThreeSeats, HasOneHashThroughTheMenusADialogueAndAQuestion) {
    wait(5);
    change_options<Title>({0, 1, 0});
    EXPECT_TRUE(games[0].draw().says("New journey"));
    EXPECT_TRUE(games[1].draw().says("Neue Reise"));
    choose<Title>("menu.new");
    wait(60);
    for (Game& game : games) game.scene<Level>().hero.body.place({232, 215.9f});  // at the door
    wait(3);
    nudge({0, -1}, {1, 1, 1});
    wait(300);
    EXPECT_TRUE(games[1].draw().says("Da bist du ja"));

    tap("pause");
    change_options<Pause>({0, 1, 1});
    choose<Pause>("menu.resume");
    EXPECT_TRUE(games[1].draw().says("There you are"));
    EXPECT_TRUE(games[2].draw().says("Da bist du ja"));
    for (int i = 0; i < 300 && games[0].scene<House>().cutscene.talk.running(); ++i) tap("confirm");
    EXPECT_EQ(games[0].shared<Journey>().flame, Flame::half);

    tap("pause");
    choose<Pause>("menu.save");
    wait(40);
    choose<Title>("menu.new");
    EXPECT_TRUE(games[0].scene<Title>().sure.is_open());
    tap("back");
    choose<Title>("menu.continue");
    EXPECT_NE(games[0].top<House>(), nullptr);
}

TEST_F(LanternAtThreeSeats, HasOneHashAtEveryTickOfTheWholeStory) {
    wait(5);
    change_options<Title>({0, 1, 1});
    go_to<Title>("menu.new");
    Bot bot{games[0]};
    play_through(bot);
    ASSERT_EQ(bot.stuck, "");

    const detail::ActionMap map(actions());
    std::vector scripts(games.size(), detail::InputScript::parse(bytes_of(bot.script), "the bot's", map).value());
    tick(static_cast<int>(bot.game.ticks() - games[0].ticks()),
         [&](Game& game, int seat) { scripts[seat].play(game.ticks() + 1, game.input()); });
    EXPECT_TRUE(games[0].draw().says("The End"));
    EXPECT_EQ(games[2].assets().language(), "de");
}

TEST(LanternRolledBack, PlaysToTheEndAsIfItHadNotBeen) {
    Bot bot{new_game(open_assets(LANTERN_PAK).value())};
    play_through(bot);
    const test::TempDir folder;
    const std::string ticks = std::to_string(bot.game.ticks());
    EXPECT_THAT(test::run({LANTERN, "--headless", "--check-rollback", "--ticks", ticks, "--script",
                           folder.write("script.txt", bot.script)}),
                testing::FieldsAre(0, format_text("tick={} hash={:016x}\n", ticks, bot.game.hash()), ""));
}

}  // namespace
}  // namespace lantern
