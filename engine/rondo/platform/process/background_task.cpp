#include <atomic>
#include <future>

#include <rondo/platform/job.hpp>

namespace rondo::platform {

namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a failure has no argument that could carry it
constinit thread_local bool running_task = false;

void run_task(const std::function<void()>& work) {
    running_task = true;
    work();
    running_task = false;
}

}  // namespace

struct BackgroundTask::Impl {
    std::future<void> work;
};

BackgroundTask::BackgroundTask(std::function<void()> work)
    : impl_(std::make_unique<Impl>(std::async(std::launch::async, run_task, std::move(work)))) {}

BackgroundTask::~BackgroundTask() = default;

bool BackgroundTask::on_this_thread() { return running_task; }

bool BackgroundTask::done() const { return impl_->work.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

Expected<> BackgroundTask::finish() {
    impl_->work.get();
    return {};  // `write_file` has waited for the disk
}

struct SteppedTask::Impl {
    std::atomic<bool> abandoned = false;
    std::future<void> work;
};

SteppedTask::SteppedTask(std::function<bool()> step) : impl_(std::make_unique<Impl>()) {
    impl_->work =
        std::async(std::launch::async, run_task, [&abandoned = impl_->abandoned, step = std::move(step)]() mutable {
            while (!abandoned && !step()) {
            }
            step = nullptr;  // what it held is freed here, and not on the game's thread
        });
}

SteppedTask::~SteppedTask() { impl_->abandoned = true; }

bool SteppedTask::done() { return impl_->work.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

void SteppedTask::finish() { impl_->work.wait(); }

}  // namespace rondo::platform
