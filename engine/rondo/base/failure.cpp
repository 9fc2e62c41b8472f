#include <mutex>
#include <utility>
#include <vector>

#include <rondo/base/failure.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t log_kept = std::size_t{32} << 10;

// A failure ends every game in the process, and may come from any line of any of them.
struct FailureState {
    std::recursive_mutex hooks_lock;
    std::vector<FailureHook*> hooks;
    std::recursive_mutex log_lock;
    std::string log;
};

FailureState& failure_state() {
    // Never destroyed, since a static's destructor may still log.
    static union Lasting {
        Lasting() : state() {}
        ~Lasting() {}
        FailureState state;
    } lasting;
    return lasting.state;
}

}  // namespace

FailureHook::FailureHook(std::function<void()> run) : run_(std::move(run)) {
    const std::scoped_lock lock(failure_state().hooks_lock);
    failure_state().hooks.push_back(this);
}

FailureHook::~FailureHook() {
    const std::scoped_lock lock(failure_state().hooks_lock);
    std::erase(failure_state().hooks, this);
}

// The lock keeps the hooks' owners alive, and holds back a second thread that fails.
void run_failure_hooks() {
    FailureState& state = failure_state();
    const std::scoped_lock lock(state.hooks_lock);
    while (!state.hooks.empty()) {
        const FailureHook* hook = state.hooks.back();
        state.hooks.pop_back();
        hook->run_();
    }
}

void remember_log(std::string_view line) {
    FailureState& state = failure_state();
    const std::scoped_lock lock(state.log_lock);
    if (state.log.size() > 2 * log_kept) state.log.erase(0, state.log.find('\n', state.log.size() - log_kept) + 1);
    state.log += line;
}

std::string recent_log() {
    const std::scoped_lock lock(failure_state().log_lock);
    return failure_state().log;
}

std::string take_recent_log() {
    const std::scoped_lock lock(failure_state().log_lock);
    return std::exchange(failure_state().log, {});
}

}  // namespace rondo::detail
