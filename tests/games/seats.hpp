#pragma once

#include <string>
#include <vector>

#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace test {

/// Copies of one game, each at a seat of its own, which are given the same actions and must keep the same hash.
template <class Game>
class Seats {
public:
    /// Adds a seat with this window. A `touch` screen has a point for each pixel.
    Game& add(Game game, rondo::ScaleMode mode, rondo::Vec2 design, rondo::Vec2 window, bool touch = false) {
        const rondo::ViewFit fit = mode(window, design, {0.5f, 0.5f});
        game.resize(fit.view);
        game.input().fingertip(touch ? 44 / fit.scale.y : 0);
        return games.emplace_back(std::move(game));
    }

    /// Runs ticks. Before each, `act` is shown every seat's game, and its place.
    void tick(int count, auto&& act) {
        for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
            for (int seat = 0; Game& game : games) {
                act(game, seat++);
                game.tick();
                if (game.ticks() % 97 == 0) std::ignore = game.draw(0.5f);
            }
            const std::uint64_t first = games.front().hash();
            for (std::size_t seat = 1; seat < games.size(); ++seat)
                ASSERT_EQ(games[seat].hash(), first) << "seat " << seat << ", tick " << games.front().ticks();
        }
    }
    void wait(int count) {
        tick(count, [](Game& /*game*/, int /*seat*/) {});
    }
    void tap(rondo::HashedName action) {
        tick(1, [&](Game& game, int /*seat*/) { game.input().tap(action); });
        wait(2);
    }
    /// Pushes the stick, and lets it go, as often as `times` gives for each seat. It takes as long at all of them.
    void nudge(rondo::Vec2 way, const std::vector<int>& times) {
        for (int i = 0; i < std::ranges::max(times); ++i) {
            tick(1, [&](Game& game, int seat) { game.input().axis("move", i < times.at(seat) ? way : rondo::Vec2{}); });
            tick(1, [](Game& game, int /*seat*/) { game.input().axis("move", {}); });
        }
    }
    /// Moves the focus of the top scene's menu down to a row.
    template <class Scene>
    void go_to(std::string_view label) {
        const Scene* scene = games.front().template top<Scene>();
        ASSERT_NE(scene, nullptr) << label;
        const auto there = [&] { return std::string_view(scene->menu.rows().at(scene->menu.focus()).label) == label; };
        for (int i = 0; i < 12 && !there(); ++i) nudge({0, 1}, std::vector(games.size(), 1));
        ASSERT_TRUE(there()) << label;
    }
    /// Presses that row.
    template <class Scene>
    void choose(std::string_view label) {
        go_to<Scene>(label);
        tap("confirm");
    }

    std::vector<Game> games;
};

}  // namespace test
