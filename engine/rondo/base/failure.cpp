#include <mutex>
#include <vector>

#include <rondo/base/failure.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t log_kept = std::size_t{32} << 10;

// A failure ends every game in the process, and may come from any line of any of them.
struct LastWords {
    std::recursive_mutex hooks_lock;
    std::vector<FailureHook*> hooks;
    std::recursive_mutex log_lock;
    std::string log;
};

LastWords& last_words() {
    // Never destroyed, since a static's destructor may still log.
    static union Lasting {
        Lasting() : words() {}
        ~Lasting() {}
        LastWords words;
    } lasting;
    return lasting.words;
}

}  // namespace

FailureHook::FailureHook(std::function<void()> run) : run_(std::move(run)) {
    const std::scoped_lock lock(last_words().hooks_lock);
    last_words().hooks.push_back(this);
}

FailureHook::~FailureHook() {
    const std::scoped_lock lock(last_words().hooks_lock);
    std::erase(last_words().hooks, this);
}

// The lock keeps the hooks' owners alive, and holds back a second thread that fails.
void run_failure_hooks() {
    LastWords& words = last_words();
    const std::scoped_lock lock(words.hooks_lock);
    while (!words.hooks.empty()) {
        const FailureHook* hook = words.hooks.back();
        words.hooks.pop_back();
        hook->run_();
    }
}

void remember_log(std::string_view line) {
    LastWords& words = last_words();
    const std::scoped_lock lock(words.log_lock);
    if (words.log.size() > 2 * log_kept) words.log.erase(0, words.log.find('\n', words.log.size() - log_kept) + 1);
    words.log += line;
}

std::string recent_log() {
    const std::scoped_lock lock(last_words().log_lock);
    return last_words().log;
}

}  // namespace rondo::detail
