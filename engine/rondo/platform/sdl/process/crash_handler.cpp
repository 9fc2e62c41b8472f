#include <array>
#include <atomic>
#include <csignal>
#include <string_view>
#include <vector>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <rondo/base/failure.hpp>
#include <rondo/base/text.hpp>
#include <rondo/platform/sdl/process/crash_handler.hpp>

namespace rondo::platform {
namespace {

#ifdef _WIN32
constexpr std::array fatal_signals{SIGABRT, SIGSEGV, SIGILL, SIGFPE};
using Handling = void (*)(int);

void limit_time(unsigned /*seconds*/) {}
void handle_signal(int signal, Handling now, Handling* before) { *before = std::signal(signal, now); }
void put_back(int signal, Handling before) { std::signal(signal, before); }
#else
constexpr std::array fatal_signals{SIGABRT, SIGSEGV, SIGILL, SIGFPE, SIGBUS, SIGTRAP};
using Handling = struct sigaction;

void limit_time(unsigned seconds) { alarm(seconds); }
void handle_signal(int signal, void (*now)(int), Handling* before) {
    Handling handling{};
    handling.sa_handler = now;
    handling.sa_flags = SA_ONSTACK;
    sigaction(signal, &handling, before);
}
void put_back(int signal, const Handling& before) { sigaction(signal, &before, nullptr); }
#endif

using Handlings = std::array<Handling, fatal_signals.size()>;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<const std::string*> current_note = nullptr;
std::atomic<const Handlings*> older_handlings = nullptr;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void stop_watching() {
    const Handlings* older = older_handlings.exchange(nullptr);
    for (std::size_t i = 0; older != nullptr && i < fatal_signals.size(); ++i) put_back(fatal_signals[i], (*older)[i]);
}

// The note comes first, since writing it cannot go wrong. The hooks allocate, which is a gamble here, but one with
// nothing to lose: files are replaced whole or not at all. Then the signal goes where it would have gone: to a
// sanitiser, a crash reporter or a core dump.
void on_crash(int signal) {
    stop_watching();
    if (const std::string* note = current_note) {
        [[maybe_unused]] const auto written = write(2, note->data(), static_cast<unsigned>(note->size()));
    }
    limit_time(5);
    detail::remember_log(format_text("crash: the game was ended by signal {}\n", signal));
    detail::run_failure_hooks();
    limit_time(0);
    std::raise(signal);
}

}  // namespace

struct CrashHandler::Impl {
    Handlings older{};
#ifndef _WIN32
    std::vector<char> stack = std::vector<char>(std::size_t{1} << 20);  // the game's own may be what has run out
    stack_t older_stack{};
#endif
};

CrashHandler::CrashHandler() : impl_(std::make_unique<Impl>()) {
#ifndef _WIN32
    stack_t stack{};
    stack.ss_sp = impl_->stack.data();
    stack.ss_size = impl_->stack.size();
    sigaltstack(&stack, &impl_->older_stack);
#endif
    older_handlings = &impl_->older;
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) handle_signal(fatal_signals[i], on_crash, &impl_->older[i]);
}

CrashHandler::~CrashHandler() {
    stop_watching();
#ifndef _WIN32
    sigaltstack(&impl_->older_stack, nullptr);
#endif
}

void CrashHandler::take_time() { limit_time(0); }

CrashNote::CrashNote(std::string line) : line_(std::move(line) + '\n') { current_note = &line_; }

CrashNote::~CrashNote() {
    const std::string* own = &line_;
    current_note.compare_exchange_strong(own, nullptr);
}

std::string CrashNote::current() {
    const std::string* note = current_note;
    return note != nullptr ? *note : "";
}

}  // namespace rondo::platform
