#include <future>

#include <rondo/platform/job.hpp>

namespace rondo::platform {

struct Errand::Parts {
    std::future<void> work;
};

Errand::Errand(std::function<void()> work)
    : parts_(std::make_unique<Parts>(std::async(std::launch::async, std::move(work)))) {}

Errand::~Errand() = default;

bool Errand::done() const { return parts_->work.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

Expected<> Errand::finish() {
    parts_->work.get();
    return {};  // `write_file` has waited for the disk
}

}  // namespace rondo::platform
