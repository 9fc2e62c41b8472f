#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "support/temp_dir.hpp"

namespace test {

/// How a program ended.
struct Outcome {
    int status = 0;  ///< Its exit status, or 128 plus the signal that killed it.
    std::string out;
    std::string err;

    friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
        return stream << "status " << outcome.status << '\n' << outcome.out << outcome.err;
    }
};

/// A running program, found on PATH and started without a shell. To set its environment, start `env`.
class Process {
public:
    explicit Process(const std::vector<std::string>& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Ends the program if it still runs.
    ~Process();

    /// What it has printed so far.
    [[nodiscard]] std::string out() const { return content_of(logs_ / "out"); }
    [[nodiscard]] std::string err() const { return content_of(logs_ / "err"); }
    /// Waits for its end.
    Outcome wait();
    /// Sends SIGTERM, then waits.
    Outcome stop();

private:
    TempDir logs_;
    int id_ = 0;
};

/// Runs a program to its end.
[[nodiscard]] inline Outcome run(const std::vector<std::string>& command) { return Process(command).wait(); }

/// The lines of a text, without their ends.
[[nodiscard]] std::vector<std::string> lines_of(const std::string& text);

}  // namespace test
