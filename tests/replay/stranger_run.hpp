#pragma once

#include "support/print.hpp"
#include "support/shell.hpp"

namespace test {

using Words = std::vector<std::string>;

/// Runs the game of stranger.cpp, in a folder of its own.
class StrangerRun : public testing::Test {
protected:
    static Outcome play(const Words& flags, Words command = {}) {
        command.insert(command.end(), {STRANGER, "--headless"});
        command.insert(command.end(), flags.begin(), flags.end());
        return run(command);
    }

    TempDir folder;
    const std::string script = folder.write("moves.txt",
                                            "5 axis move 1 0.5\n10 tap fire\n40 press fire\n90 axis move -1 0\n"
                                            "200 release fire\n250 tap fire\n700 tap fire\n");
    const std::string recording = folder / "run.replay";
    const std::string save = folder / "game.save";
    const std::string data = folder / "data";
};

}  // namespace test
