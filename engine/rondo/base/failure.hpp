#pragma once

#include <functional>
#include <string>
#include <string_view>

// What is done when the process is about to end at a failed assertion, an `exit_with` or a crash.
namespace rondo::detail {

/// While it lasts, such a failure first calls `run`, on whichever thread failed.
class FailureHook {
public:
    explicit FailureHook(std::function<void()> run);
    FailureHook(const FailureHook&) = delete;
    FailureHook& operator=(const FailureHook&) = delete;
    ~FailureHook();

private:
    friend void run_failure_hooks();

    std::function<void()> run_;
};

/// Calls each hook, the newest first. None is called twice, so a hook that fails hands on to the next.
void run_failure_hooks();

/// Adds a line to `recent_log`.
void remember_log(std::string_view line);
/// The last lines of the log: at least 32 KiB of them, if it has so many.
[[nodiscard]] std::string recent_log();
/// Likewise, and forgets them.
[[nodiscard]] std::string take_recent_log();

}  // namespace rondo::detail
