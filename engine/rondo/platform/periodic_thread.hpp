#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <rondo/base/time/duration.hpp>

namespace rondo::platform {

/// A thread that does some work at a steady pace for as long as this object lives. Include it from .cpp files only.
class PeriodicThread {
public:
    /// Calls `work()` once in every period. Turns that it has missed are not made up for.
    template <class Work>
    PeriodicThread(Duration period, Work work)
        : thread_([this, period, work]() mutable {
              using Time = std::chrono::steady_clock;
              const std::chrono::microseconds step(period.flicks * 1'000'000 / Duration::per_second);
              for (Time::time_point next = Time::now() + step; sleep_until(next); next += step) {
                  work();
                  if (Time::now() > next + 4 * step) next = Time::now();
              }
          }) {}

    /// Waits only for work that is under way.
    ~PeriodicThread() {
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

private:
    /// False if it is time to stop.
    bool sleep_until(std::chrono::steady_clock::time_point time) {
        std::unique_lock lock(mutex_);
        return !wake_.wait_until(lock, time, [this] { return stopping_; });
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace rondo::platform
