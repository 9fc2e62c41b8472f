#include "lantern/replays/bot.hpp"

#include <algorithm>
#include <cmath>

#include "lantern/controls.hpp"
#include "lantern/look.hpp"

namespace lantern {
namespace {

constexpr float cell = 16;

}  // namespace

Game new_game(const Catalog& assets) { return Game({.size = design_size, .actions = actions(), .assets = assets}); }

void Bot::wait(int ticks) { game.tick(ticks); }

void Bot::tap(const std::string& action) {
    game.input().tap(action);
    script += format_text("{} tap {}\n", game.ticks() + 1, action);
}

void Bot::hold(const std::string& action, bool down) {
    game.input().hold(action, down);
    script += format_text("{} {} {}\n", game.ticks() + 1, down ? "press" : "release", action);
}

void Bot::stick(Vec2 way) {
    running = way.x;
    game.input().axis("move", way);
    script += format_text("{} axis move {} {}\n", game.ticks() + 1, way.x, way.y);
}

void Bot::go(float column, float row) {
    reach([=](const Level&) { return Vec2{column + 0.5f, row} * cell; }, format_text("go to {}, {}", column, row));
}

void Bot::board(bool golden, int lift) {
    reach(
        [=](const Level& level) {
            return (golden ? *level.golden : level.works).lifts.at(lift).body.bounds().at({0.5f, 0});
        },
        format_text("board lift {}", lift));
}

void Bot::dare(float column) {
    if (!stuck.empty()) return;
    const auto just_rung = [](const Bell& bell) { return bell.swing == 1; };
    int ticks = 0;
    for (; !hero().hurt && std::ranges::none_of(game.scene<Level>().golden->bells, just_rung); ++ticks) {
        if (ticks == Level::rewind_ticks) {
            stuck = format_text("dare {}", column);
            return;
        }
        steer((column + 0.5f) * cell);
        wait(1);
    }
    stick({});
    if (hero().hurt) wait(40);
    rewind(ticks / Level::rewind_speed + 1);
}

void Bot::rewind(int ticks) {
    hold("rewind", true);
    wait(ticks);
    hold("rewind", false);
}

void Bot::talk() {
    stick({0, -1});
    wait(1);
    stick({});
    wait(40);
    read();
}

void Bot::read() {
    const auto reading = [&] {
        if (const auto* house = game.top<House>()) return house->cutscene.talk.running();
        if (const auto* ending = game.top<Ending>()) return ending->farewell.talk.running();
        return game.top<Dialogue>() != nullptr;
    };
    for (int presses = 0; presses < 100 && reading(); ++presses) {
        wait(50);
        tap("confirm");
        wait(2);
    }
}

const Hero& Bot::hero() const {
    const auto* house = game.top<House>();
    return house != nullptr ? house->parlour.hero : game.find<Level>()->hero;
}

void Bot::steer(float x) {
    const float way = x - hero().body.pos.x - hero().body.vel.x / 20;
    const float run = std::abs(way) < 3 ? 0 : std::copysign(1.0f, way);
    if (run != running) stick({run, 0});
}

void Bot::reach(const Goal& goal, const std::string& name) {
    if (!stuck.empty()) return;
    script += format_text("# {}\n", name);
    for (int waits = 0; waits < 60 && !hero().hurt; ++waits) {
        for (const float jump_within : {-1.0f, 60.0f, 48.0f, 32.0f, 76.0f, 108.0f}) {
            if (Bot trial = *this; trial.attempt(goal, jump_within)) {
                *this = std::move(trial);
                return;
            }
        }
        if (running != 0) stick({});
        wait(12);
    }
    stuck = name;
}

bool Bot::attempt(const Goal& goal, float jump_within) {
    const AssetId place = game.scene<Level>().place;
    bool jumped = false;
    for (int tick = 0, still = 0; tick < 900 && still < 12; ++tick) {
        const auto* level = game.find<Level>();
        if (level != nullptr && level->place == place && hero().hurt) return false;

        const bool left = level == nullptr || level->place != place;
        const Vec2 way = left ? Vec2{} : goal(*level) - hero().sole();
        if (left || (hero().footing.on_floor && std::abs(way.x) < 7 && std::abs(way.y) < 2)) {
            if (jumped) hold("jump", false);
            if (running != 0) stick({});
            return true;
        }
        steer(goal(*level).x);
        if (!jumped && hero().footing.on_floor && std::abs(way.x) <= jump_within) hold("jump", jumped = true);
        still = hero().body.vel == Vec2{} ? still + 1 : 0;
        wait(1);
    }
    return false;
}

}  // namespace lantern
