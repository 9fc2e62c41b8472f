#include <array>
#include <atomic>
#include <csignal>
#include <vector>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <rondo/platform/sdl/crash_note.hpp>

namespace rondo::platform {
namespace {

#ifdef _WIN32
constexpr std::array fatal_signals{SIGABRT, SIGSEGV, SIGILL, SIGFPE};
using Handling = void (*)(int);
#else
constexpr std::array fatal_signals{SIGABRT, SIGSEGV, SIGILL, SIGFPE, SIGBUS, SIGTRAP};
using Handling = struct sigaction;
#endif

struct Note {
    std::string line;
    std::array<Handling, fatal_signals.size()> before{};
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else
std::atomic<const Note*> current_note = nullptr;

void put_back(const Note& note) {
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
#ifdef _WIN32
        std::signal(fatal_signals[i], note.before[i]);
#else
        sigaction(fatal_signals[i], &note.before[i], nullptr);
#endif
    }
}

// Then the signal goes where it would have gone: to a sanitiser, a crash reporter or a core dump.
void print_note(int signal) {
    if (const Note* note = current_note.exchange(nullptr)) {
        [[maybe_unused]] const auto written = write(2, note->line.data(), static_cast<unsigned>(note->line.size()));
        put_back(*note);
    } else {
        std::signal(signal, SIG_DFL);
    }
    std::raise(signal);
}

}  // namespace

struct CrashNote::Parts {
    Note note;
    const Note* older = nullptr;
#ifndef _WIN32
    std::vector<char> stack = std::vector<char>(std::size_t{1} << 16);  // the game's own may be what has run out
    stack_t older_stack{};
#endif
};

CrashNote::CrashNote(std::string line) : parts_(std::make_unique<Parts>(Note{std::move(line) + '\n'})) {
    parts_->older = current_note.exchange(&parts_->note);
#ifndef _WIN32
    stack_t stack{};
    stack.ss_sp = parts_->stack.data();
    stack.ss_size = parts_->stack.size();
    sigaltstack(&stack, &parts_->older_stack);
#endif
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
#ifdef _WIN32
        parts_->note.before[i] = std::signal(fatal_signals[i], print_note);
#else
        Handling handling{};
        handling.sa_handler = print_note;
        handling.sa_flags = SA_ONSTACK;
        sigaction(fatal_signals[i], &handling, &parts_->note.before[i]);
#endif
    }
}

// Notes that end out of order put back nothing but the default, since an older one may be gone.
CrashNote::~CrashNote() {
    const Note* own = &parts_->note;
    if (current_note.compare_exchange_strong(own, nullptr) && parts_->older == nullptr) put_back(parts_->note);
#ifndef _WIN32
    stack_t now{};
    sigaltstack(nullptr, &now);
    if (parts_->older != nullptr) parts_->older_stack.ss_flags = SS_DISABLE;
    if (now.ss_sp == parts_->stack.data()) sigaltstack(&parts_->older_stack, nullptr);
#endif
}

}  // namespace rondo::platform
