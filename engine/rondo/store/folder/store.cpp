#include <rondo/store/folder/store.hpp>

namespace rondo::detail {
namespace {

constexpr Duration write_interval = 1_s;
constexpr Duration clock_interval = 10_s;  // the most that a power cut adds to a stored timer
constexpr Duration complaint_interval = 120_s;

}  // namespace

// Keeps a failure on another thread waiting, and tells one on this thread that the store is in mid-step.
class Store::Turn {
public:
    explicit Turn(Store& store) : lock_(store.lock_), busy_(store.busy_) { busy_ = true; }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { busy_ = false; }

private:
    std::scoped_lock<std::recursive_mutex> lock_;
    bool& busy_;
};

Store::Store(const DataFolder::Place& place) : folder_(place), files_(folder_, preferences, notices_), slots_(folder_) {
    if (const auto refusal = folder_.refusal()) notices_.push_back(*refusal);
}

void Store::note(const SharedState& shared, Duration game_time, std::span<const int> own) {
    const Turn turn(*this);
    files_.note(shared, preferences, game_time, own);
    if (const SharedState::Trouble trouble = shared.trouble(); trouble > trouble_told_) {
        trouble_told_ = trouble;
        notices_.push_back(trouble == SharedState::Trouble::too_new ? Notice::too_new : Notice::damaged);
    }
}

// A write that fails is tried again each second, which is too often to tell of.
void Store::report(const Expected<>& write) {
    if (write || (last_complaint_ && now_ - *last_complaint_ < complaint_interval)) return;
    last_complaint_ = now_;
    log_line("warning: {}", write.error().message);
    notices_.push_back(Notice::not_stored);
}

void Store::keep_up(Duration now) {
    const Turn turn(*this);
    now_ = now;
    report(files_.end_write(false));
    if ((!last_write_ || now - *last_write_ >= write_interval) && files_.begin_write(clock_interval)) last_write_ = now;
}

void Store::write_now() {
    const Turn turn(*this);
    report(files_.end_write(true));
    files_.begin_write();
}

Expected<> Store::flush() {
    const Turn turn(*this);
    std::ignore = files_.end_write(true);  // if that failed, the next does its work again
    files_.begin_write();
    return files_.end_write(true);
}

void Store::add_slot_jobs(std::vector<SlotJob> jobs) {
    const Turn turn(*this);
    slots_.add(std::move(jobs));
}

std::vector<SlotJob> Store::take_slot_jobs(bool wait) {
    const Turn turn(*this);
    return slots_.take_done(wait, notices_);
}

std::vector<Notice> Store::take_notices() {
    const Turn turn(*this);
    return std::exchange(notices_, {});
}

void Store::rescue() {
    if (platform::BackgroundTask::on_this_thread()) return;
    const std::scoped_lock lock(lock_);
    if (busy_) return;
    if (const auto flushed = flush(); !flushed) log_line("warning: {}", flushed.error().message);
    std::ignore = take_slot_jobs(true);
}

}  // namespace rondo::detail
