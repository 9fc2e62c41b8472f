#include <initializer_list>

#include "lantern/replays/bot.hpp"

namespace lantern {
namespace {

void follow(Bot& bot, std::initializer_list<Vec2> cells) {
    for (const Vec2 place : cells) bot.go(place.x, place.y);
}

void visit_gran(Bot& bot) {
    bot.go(14, 14);
    bot.talk();
    bot.stick({-1, 0});
    bot.wait(200);
    bot.stick({1, 0});
    bot.wait(15);
    bot.talk();
}

void cross_the_wood(Bot& bot) {
    follow(bot, {{31.8f, 11}, {34, 11}, {38, 13}});
    bot.dare(41);
    follow(bot, {{44, 13}, {46, 13}, {49, 11}, {50.5f, 9}, {53, 8}, {59, 8}});
    bot.dare(65);
    bot.board(false, 0);
    follow(bot, {{71, 8}, {82, 12}});
    bot.talk();
    bot.dare(86);
    follow(bot, {{88.5f, 12}, {95, 12}, {101.5f, 7}, {106, 7}, {110, 8}, {114.5f, 9}, {120, 10}, {131, 10}});
}

void cross_the_cave(Bot& bot) {
    follow(bot, {{14, 13}, {18.5f, 13}, {22.5f, 13}, {26.5f, 13}, {32, 13}});
    bot.talk();
    bot.go(46, 13);
    bot.wait(30);
    bot.dare(40);
    bot.go(55, 13);
    bot.board(false, 0);
    follow(bot, {{60.5f, 7}, {67, 7}, {96, 11}});
    bot.talk();
    bot.go(99, 11);
    bot.dare(78);
    follow(bot, {{105, 11}, {109, 10}, {112, 9}, {115, 8}, {118, 7}, {125, 7}});
}

void climb_the_tower(Bot& bot) {
    bot.go(15, 24);
    bot.board(true, 0);
    follow(bot, {{28, 24}, {34, 24}});
    bot.talk();
    bot.wait(100);
    bot.rewind(50);
    bot.board(false, 0);
    bot.board(true, 1);
    follow(bot, {{55, 24}, {64.5f, 19}, {69, 19}, {72, 18}, {76, 17}, {79.5f, 16}, {84, 16}});
    bot.dare(87);
    follow(bot, {{89, 16}, {97, 16}});
    bot.board(true, 2);
    follow(bot, {{102, 9}, {111, 8}});
}

}  // namespace

void play_through(Bot& bot) {
    bot.wait(30);
    bot.tap("confirm");
    for (const auto part : {visit_gran, cross_the_wood, cross_the_cave, climb_the_tower}) {
        if (!bot.stuck.empty()) return;
        bot.wait(60);
        part(bot);
    }
    bot.read();
    bot.wait(60);
}

}  // namespace lantern
