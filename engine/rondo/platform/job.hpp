#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include <rondo/base/error.hpp>

namespace rondo::platform {

/// Work that a frame does not wait for. A desktop does it on another thread. A page does it at once, and the browser
/// stores the files that it wrote later.
class BackgroundTask {
public:
    explicit BackgroundTask(std::function<void()> work);
    /// Waits for the work.
    ~BackgroundTask();

    /// Whether the caller is some task's work, on a thread of its own, and so must wait for none.
    [[nodiscard]] static bool on_this_thread();
    /// Whether the work is over, and what it wrote is stored or has been refused.
    [[nodiscard]] bool done() const;
    /// Waits for the work. It fails if a write that seemed good was refused afterwards: none of them has then happened.
    [[nodiscard]] Expected<> finish();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// Long work that touches no file. A desktop does it on another thread, and a page a little at each call of `done`.
class SteppedTask {
public:
    /// `step` does about a millisecond of it, and says whether that was the last.
    explicit SteppedTask(std::function<bool()> step);
    /// Gives up what is left.
    ~SteppedTask();

    [[nodiscard]] bool done();
    /// Waits for the work.
    void finish();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// A place for one task at a time, and its result.
template <class T>
class Job {
public:
    /// What a job came to.
    struct Outcome {
        T value;
        Expected<> stored;  ///< See `BackgroundTask::finish`.
    };

    /// Starts `work()`. It must not be busy.
    template <class Work>
    void start(Work work) {
        task_.emplace([this, work = std::move(work)]() mutable { value_ = work(); });
    }
    /// Whether it has been started, and not yet taken.
    [[nodiscard]] bool busy() const { return task_.has_value(); }
    /// Whether there is an outcome to take without waiting.
    [[nodiscard]] bool done() const { return task_ && task_->done(); }
    /// Waits for the outcome.
    [[nodiscard]] Outcome take() {
        Expected<> stored = task_->finish();
        task_.reset();
        return {*std::exchange(value_, std::nullopt), std::move(stored)};
    }

private:
    std::optional<T> value_;
    std::optional<BackgroundTask> task_;  // last, so that it ends before the value goes
};

}  // namespace rondo::platform
