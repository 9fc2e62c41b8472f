#pragma once

#include <rondo/rondo.hpp>

// Small games, each with one bug that random input does not get to. They are one program, since that builds far sooner.
namespace planted {

using namespace rondo;

/// Each game calls it where its bug begins, so that a run with no checks can be seen to have got there.
inline void spring() { log_line("sprung"); }

/// The way that a stick is pushed, as one step on a grid.
inline Vec2i step_of(Vec2 stick) {
    if (stick.length() < 0.5f) return {};
    if (std::abs(stick.x) >= std::abs(stick.y)) return {stick.x > 0 ? 1 : -1, 0};
    return {0, stick.y > 0 ? 1 : -1};
}

/// The command line, and the options that all the games have.
struct Program {
    int argc;
    char** argv;
    RunOptions options;

    template <class... Scenes>
    int play(std::initializer_list<const char*> buttons = {}) {
        for (const char* name : buttons) options.actions.push_back({name, {Keyboard::f2}});
        return run<Scenes...>(argc, argv, options);
    }
};

/// Each plays the game of that name, if it is one of its own.
std::optional<int> play_walk(std::string_view name, Program& program);
std::optional<int> play_lock(std::string_view name, Program& program);
std::optional<int> play_menu(std::string_view name, Program& program);
std::optional<int> play_oddity(std::string_view name, Program& program);

}  // namespace planted
