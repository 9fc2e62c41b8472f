#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <rondo/platform/sandbox/fork.hpp>

namespace rondo::platform {
namespace {

void need(bool granted, std::string_view what) {
    if (granted) return;
    exit_with(fail("the system has refused {} ({}); lower --jobs or --memory", what, std::strerror(errno)).error());
}

std::array<int, 2> open_pipe() {
    std::array<int, 2> ends{};
    need(pipe2(ends.data(), O_CLOEXEC) == 0, "a pipe");
    return ends;
}

int fork_process() {
    std::fflush(nullptr);
    const int id = fork();
    need(id >= 0, "a process");
    return id;
}

void reap(int id) {
    while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

// If `main` catches exceptions, one could otherwise carry a copy on into its parent's work.
struct NoWayBack {
    ~NoWayBack() {
        std::fputs("an exception was thrown, and not caught within the game\n", stderr);
        std::abort();
    }
};

}  // namespace

std::shared_ptr<void> shared_memory(std::size_t size) {
    size = std::max<std::size_t>(size, 1);
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    need(memory != MAP_FAILED, "memory");
    return {memory, [size](void* mapped) { munmap(mapped, size); }};
}

SharedLock::SharedLock() : mutex_(shared_memory(sizeof(pthread_mutex_t))) {
    pthread_mutexattr_t kind;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(static_cast<pthread_mutex_t*>(mutex_.get()), &kind);
    pthread_mutexattr_destroy(&kind);
}

void SharedLock::lock() {
    auto* mutex = static_cast<pthread_mutex_t*>(mutex_.get());
    if (pthread_mutex_lock(mutex) == EOWNERDEAD) pthread_mutex_consistent(mutex);
}

void SharedLock::unlock() { pthread_mutex_unlock(static_cast<pthread_mutex_t*>(mutex_.get())); }

struct Fork::Impl {
    ~Impl() {
        close(pipe);
        close(output);
    }

    int id = 0;     // 0 once it has ended
    int pipe = -1;  // whose other end it and its copies hold
    int output = -1;
};

Fork Fork::start(detail::Callback<> body, Output output) {
    Fork child;
    Impl& impl = *(child.impl_ = std::make_shared<Impl>());
    impl.output = output == Output::kept ? memfd_create("output", MFD_CLOEXEC) : open("/dev/null", O_RDWR | O_CLOEXEC);
    need(impl.output >= 0, "a file");
    const auto [ours, theirs] = open_pipe();
    impl.pipe = ours;
    impl.id = fork_process();
    if (impl.id != 0) {
        close(theirs);
        return child;
    }
    for (const int number : {SIGHUP, SIGINT, SIGTERM}) std::signal(number, SIG_IGN);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(impl.output, stream);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    const NoWayBack guard;
    body();
    end_process();
}

bool Fork::wait(int milliseconds) {
    if (impl_->id == 0) return true;
    pollfd ending{impl_->pipe, 0, 0};
    if (poll(&ending, 1, milliseconds) <= 0) return false;
    reap(std::exchange(impl_->id, 0));
    return true;
}

void Fork::kill() {
    if (impl_->id == 0) return;
    ::kill(impl_->id, SIGKILL);
    reap(std::exchange(impl_->id, 0));
}

std::string Fork::output() const {
    constexpr off_t most = 32 << 10;
    const off_t size = std::max<off_t>(lseek(impl_->output, 0, SEEK_END), 0);
    std::string text(std::min(size, most), '\0');
    text.resize(std::max<ssize_t>(pread(impl_->output, text.data(), text.size(), size - std::ssize(text)), 0));
    return text;
}

bool Spare::renew() {
    if (id_ != 0) {
        kill(id_, SIGKILL);
        reap(id_);
        close(pipe_);
    }
    const auto [sleepers, ours] = open_pipe();
    id_ = fork_process();
    pipe_ = ours;
    if (id_ == 0) {
        close(std::exchange(pipe_, -1));
        for (char nothing = 0; read(sleepers, &nothing, 1) < 0 && errno == EINTR;) {
        }
    }
    close(sleepers);
    return id_ == 0;
}

int adopt_spares() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return getpid();
}

bool is_running(int id) { return kill(id, 0) == 0; }

void reap_children() {
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
}

void end_process() { _exit(0); }

double own_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double family_cpu_seconds() {
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    return own_cpu_seconds() + static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

std::size_t private_memory() {
    std::array<char, 128> text{};
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    const char* end = text.data() + std::max<ssize_t>(read(file, text.data(), text.size() - 1), 0);
    close(file);
    std::array<std::size_t, 3> pages{};  // all, those in memory, and the shared ones among those
    const char* next = text.data();
    for (std::size_t& count : pages) next = std::min(std::from_chars(next, end, count).ptr + 1, end);
    return (pages[1] - pages[2]) * static_cast<std::size_t>(getpagesize());
}

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace rondo::platform
