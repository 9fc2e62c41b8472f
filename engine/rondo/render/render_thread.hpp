#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

namespace rondo::render {

/// Runs one job at a time in the background. Between `start` and `wait`, all that the job touches is the job's.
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
    void serve(Job job, void* argument);

    std::mutex mutex_;
    std::condition_variable changed_;
    bool busy_ = false;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace rondo::render
