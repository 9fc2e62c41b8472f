#pragma once

#include <gtest/gtest.h>

#include "lantern/replays/bot.hpp"

namespace lantern {

/// A game at its title, with ways to start anywhere in it. Places are in cells.
struct Lantern : testing::Test {
    Bot bot{new_game(open_assets(LANTERN_PAK).value())};
    Game& game = bot.game;

    Level& level() { return game.scene<Level>(); }
    Hero& hero() { return level().hero; }
    const Journey& journey() const { return game.shared<Journey>(); }

    /// Takes the title's first row.
    void begin() {
        bot.wait(5);
        bot.tap("confirm");
        bot.wait(60);
    }
    /// Stands her in a column, on top of a row.
    void put(float column, float row) {
        hero().body.place({column * 16 + 8, row * 16 - 8.1f});
        hero().body.vel = {};
        bot.wait(3);
    }
    /// Starts a level, from 0, with a lit lantern, by way of the exits of those before it.
    void start(int number, float column, float row) {
        begin();
        game.edit_shared<Journey>().flame = Flame::whole;
        for (int i = 0; i < number; ++i) {
            hero().stand_at(game.assets().data<TileMap>(level().place).object("Exit"));
            bot.wait(60);
        }
        ASSERT_EQ(level().place, levels.at(number));
        put(column, row);
    }
    /// Opens the pause menu, and presses the row that is this many steps up from the first.
    void pick_from_pause(int steps_up) {
        bot.tap("pause");
        bot.wait(2);
        for (int i = 0; i < steps_up; ++i) nudge({0, -1});
        bot.tap("confirm");
        bot.wait(40);
    }
    /// Pushes the stick, and lets it go.
    void nudge(Vec2 way) {
        bot.stick(way);
        bot.wait(1);
        bot.stick({});
        bot.wait(1);
    }
};

}  // namespace lantern
