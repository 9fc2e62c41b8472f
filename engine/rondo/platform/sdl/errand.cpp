#include <future>

#include <rondo/platform/job.hpp>

namespace rondo::platform {

namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a failure has no argument that could carry it
constinit thread_local bool running_errand = false;

void run_errand(const std::function<void()>& work) {
    running_errand = true;
    work();
    running_errand = false;
}

}  // namespace

struct Errand::Parts {
    std::future<void> work;
};

Errand::Errand(std::function<void()> work)
    : parts_(std::make_unique<Parts>(std::async(std::launch::async, run_errand, std::move(work)))) {}

Errand::~Errand() = default;

bool Errand::on_this_thread() { return running_errand; }

bool Errand::done() const { return parts_->work.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

Expected<> Errand::finish() {
    parts_->work.get();
    return {};  // `write_file` has waited for the disk
}

}  // namespace rondo::platform
