#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/error.hpp>

struct SDL_Process;

namespace rondo::platform {

/// How a child starts. It always shares our standard error.
struct ChildOptions {
    /// Whether its standard input is ours to end. That ends too when this process does, however it ends.
    bool tethered = false;
    bool output_as_log = false;  ///< Whether its standard output goes to our standard error.
};

/// Another program, found on PATH and started without a shell. It starts no part of SDL.
class ChildProcess {
public:
    [[nodiscard]] static Expected<ChildProcess> start(const std::vector<std::string>& command,
                                                      const ChildOptions& options);

    /// Its exit status, or 128 and the signal that killed it; nothing while it runs.
    [[nodiscard]] std::optional<int> status() { return ending(false); }
    /// Waits for that.
    [[nodiscard]] int wait() { return ending(true).value_or(1); }
    /// Ends the standard input of one that is tethered.
    void end_input();
    void kill();

private:
    std::optional<int> ending(bool block);

    std::shared_ptr<SDL_Process> process_;
};

/// The other end of a tether: reads this process's standard input, and drops it, until it ends.
class StandardInput {
public:
    StandardInput();
    [[nodiscard]] bool ended() const { return *ended_; }

private:
    // Shared, since the thread cannot be woken from its read and so is never joined.
    std::shared_ptr<std::atomic<bool>> ended_ = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace rondo::platform
