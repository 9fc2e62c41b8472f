#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/error.hpp>

namespace rondo::platform {

/// Where a child's standard output goes.
enum class ChildOutput : std::uint8_t {
    shared,  ///< To ours.
    log,     ///< To our standard error.
    pipe,    ///< To `take_output` or `read_output`.
};

/// How a child starts. It always shares our standard error.
struct ChildOptions {
    /// Whether its standard input is ours to end. That ends too when this process does, however it ends.
    bool tethered = false;
    ChildOutput output = ChildOutput::shared;
};

/// Another program, found on PATH and started without a shell or a console window. It starts no part of SDL.
class ChildProcess {
public:
    [[nodiscard]] static Expected<ChildProcess> start(const std::vector<std::string>& command,
                                                      const ChildOptions& options);

    /// Its exit status, or 128 and the signal that killed it; nothing while it runs.
    [[nodiscard]] std::optional<int> status() { return ending(false); }
    /// Waits for that.
    [[nodiscard]] int wait() { return ending(true).value_or(1); }
    /// Whether it has written to its pipe since the last call. It does not wait.
    [[nodiscard]] bool has_printed() { return !take_output().empty(); }
    /// Some of what it has written there; empty if there is no more for now.
    [[nodiscard]] std::string take_output();
    /// Waits for its end, and gives all that it wrote to its pipe.
    [[nodiscard]] std::string read_output();
    /// Ends the standard input of one that is tethered.
    void end_input();
    void kill();

private:
    std::optional<int> ending(bool block);

    struct Impl;
    std::shared_ptr<Impl> impl_;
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
