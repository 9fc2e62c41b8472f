#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <utility>

#include <link.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include <rondo/base/failure.hpp>
#include <rondo/base/tick_watch.hpp>
#include <rondo/platform/process/crash_handler.hpp>
#include <rondo/platform/sandbox/fault_trap.hpp>
#include <rondo/platform/sandbox/fork.hpp>

// NOLINTBEGIN(readability-identifier-naming): the linker's and the sanitisers' names
#ifdef __clang__
#pragma clang diagnostic ignored "-Wreserved-identifier"
#endif
extern "C" {
extern const char __executable_start[];
extern const char etext[];
[[gnu::weak]] const char* __asan_get_report_description();
[[gnu::weak]] void __ubsan_get_current_report_data(const char** kind, const char** message, const char** file,
                                                   unsigned* line, unsigned* column, char** address);
}
// NOLINTEND(readability-identifier-naming)

namespace rondo::platform {
namespace {

using Cause = Death::Cause;

constexpr int alarm_milliseconds = 20;
constexpr int alarms_of_waiting = 20'000 / alarm_milliseconds;

struct TrapState {
    Trap trap;
    std::optional<detail::FailureHook> hook;
    std::uintptr_t load_bias = 0;
    std::uintptr_t stack_top = 0;
    std::uint64_t last_pulse = 0;
    double cpu_at_pulse = 0;
    int silent_alarms = 0;
    alignas(64) std::array<char, std::size_t{256} << 10> signal_stack{};  // the game's own may be what has run out
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
constinit TrapState* trap_state = nullptr;

_Unwind_Reason_Code add_frame(_Unwind_Context* frame, void* /*unused*/) {
    Death& death = *trap_state->trap.death;
    int exact = 0;  // or else it is the address after a call
    const std::uintptr_t address = _Unwind_GetIPInfo(frame, &exact);
    const bool in_program = address >= reinterpret_cast<std::uintptr_t>(__executable_start) &&
                            address < reinterpret_cast<std::uintptr_t>(etext);
    if (in_program) death.stack[death.depth++] = address - trap_state->load_bias - (exact != 0 ? 0 : 1);
    return death.depth < death.stack.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// Whatever goes wrong in here, the record is whole up to that point.
[[noreturn]] void die(Cause cause, std::string_view message) {
    Death& death = *trap_state->trap.death;
    if (death.cause != Cause::unknown) end_process();
    death.cause = cause;
    death.message.assign(message);
    death.depth = 0;
    if (trap_state->trap.last_act) trap_state->trap.last_act();
    _Unwind_Backtrace(add_frame, nullptr);
    end_process();
}

void on_fatal_signal(int number, siginfo_t* info, void* /*context*/) {
    if (number == SIGABRT) die(Cause::abort, CrashHandler::uncaught_exception());
    if (number == SIGFPE) die(Cause::signal, "an integer was divided by zero");
    if (number != SIGSEGV && number != SIGBUS) die(Cause::signal, "it ran an illegal instruction or a trap");
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    if (trap_state->stack_top - address < std::uintptr_t{64} << 20)
        die(Cause::stack_overflow, "the stack overflowed; look for a recursion with no end");
    const bool is_null = address < 1 << 16 && info->si_code != SI_KERNEL;
    die(Cause::signal, is_null ? "a null pointer was followed" : "a bad pointer was followed");
}

// Alarms are counted, and not seconds, so that a process which has been stopped and continued has not hung.
void on_alarm(int /*number*/, siginfo_t* /*info*/, void* /*context*/) {
    const int error = errno;
    const detail::Unwatched not_the_games;  // it reads a clock in the middle of a tick
    TrapState& state = *trap_state;
    const Trap& trap = state.trap;
    if ((trap.stop != nullptr && *trap.stop) || !is_running(trap.supervisor)) end_process();
    if (trap.pulse != nullptr) {
        if (std::exchange(state.last_pulse, *trap.pulse) != state.last_pulse) {
            state.silent_alarms = 0;
            state.cpu_at_pulse = own_cpu_seconds();
        }
        if (private_memory() > trap.most_memory) die(Cause::memory, "");
        if (++state.silent_alarms > alarms_of_waiting || own_cpu_seconds() - state.cpu_at_pulse > trap.hang_seconds)
            die(Cause::hang, "");
    }
    errno = error;
}

void handle_signal(int number, void (*handler)(int, siginfo_t*, void*)) {
    struct sigaction handling{};
    handling.sa_sigaction = handler;
    handling.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    sigaddset(&handling.sa_mask, SIGALRM);
    sigaction(number, &handling, nullptr);
}

void set_up_trap() {
    static TrapState state;
    trap_state = &state;
    state.stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    dl_iterate_phdr(
        [](dl_phdr_info* program, std::size_t, void*) {
            trap_state->load_bias = program->dlpi_addr;
            return 1;
        },
        nullptr);
    stack_t stack{};
    stack.ss_sp = state.signal_stack.data();
    stack.ss_size = state.signal_stack.size();
    sigaltstack(&stack, nullptr);
    for (const int number : {SIGABRT, SIGSEGV, SIGILL, SIGFPE, SIGBUS, SIGTRAP}) handle_signal(number, on_fatal_signal);
    handle_signal(SIGALRM, on_alarm);
    std::atexit([] { die(Cause::exit, "the game called exit; end it with t.quit()"); });
    state.hook.emplace([] {
        std::string log = detail::take_recent_log();
        if (log.ends_with('\n')) log.pop_back();
        die(Cause::failure, std::string_view(log).substr(log.rfind('\n') + 1));
    });
}

}  // namespace

void trap_faults(Trap trap) {
    if (trap_state == nullptr) set_up_trap();
    trap_state->trap = std::move(trap);
    trap_state->silent_alarms = 0;
    trap_state->cpu_at_pulse = own_cpu_seconds();
    const timeval period{0, static_cast<suseconds_t>(alarm_milliseconds) * 1000};
    const itimerval alarms{period, period};
    setitimer(ITIMER_REAL, &alarms, nullptr);
}

// NOLINTBEGIN(readability-identifier-naming): the sanitisers call these, before they print a report
extern "C" void __asan_on_error() {
    if (trap_state != nullptr) die(Cause::sanitizer, __asan_get_report_description());
}

extern "C" void __ubsan_on_report() {
    if (trap_state == nullptr) return;
    const char* kind = nullptr;
    const char* message = nullptr;
    const char* file = nullptr;
    unsigned line = 0;
    unsigned column = 0;
    char* address = nullptr;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    die(Cause::sanitizer, message);
}

// Rondo's libraries are not instrumented, and the drivers that they load keep memory until the end.
extern "C" const char* __asan_default_options() { return "detect_leaks=0:detect_container_overflow=0"; }
extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
// NOLINTEND(readability-identifier-naming)

}  // namespace rondo::platform
