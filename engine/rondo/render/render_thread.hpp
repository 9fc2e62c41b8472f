#pragma once

#include <memory>

namespace rondo::render {

/// Runs one job at a time in the background. Between `start` and `wait`, all that the job touches is the job's. It
/// must leave the window alone. On a page, which has no other thread, `start` runs it.
class RenderThread {
public:
    using Job = void (*)(void* argument);

    RenderThread(Job job, void* argument);
    RenderThread(const RenderThread&) = delete;
    RenderThread& operator=(const RenderThread&) = delete;
    /// Lets the job finish first.
    ~RenderThread();

    /// Runs the job once more. The last run must have been waited for.
    void start();
    /// Returns once the job is not running.
    void wait();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace rondo::render
