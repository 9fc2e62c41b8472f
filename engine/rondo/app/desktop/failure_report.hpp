#pragma once

#include <string>

#include <rondo/base/failure.hpp>
#include <rondo/platform/sdl/process/crash_handler.hpp>

namespace rondo::detail {

/// Tells of a failure where a player will find it: in the data folder's log.txt, and perhaps in a message box. It does
/// so by itself at a crash, a failed assertion or an `exit_with`.
class FailureReport {
public:
    /// The box is shown only with `may_show_box`, and when the log has no terminal.
    FailureReport(std::string title, bool may_show_box) : title_(std::move(title)), may_show_box_(may_show_box) {}

    /// Has the log written there. The path has a closing separator; with an empty one there is no log.
    void keep_log_in(std::string folder) { folder_ = std::move(folder); }
    /// Tells of the failure that has just been logged.
    void tell() const;

private:
    std::string title_;
    bool may_show_box_;
    std::string folder_;
    platform::CrashHandler watch_;
    FailureHook hook_{[this] { tell(); }};
};

}  // namespace rondo::detail
