#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <string_view>

namespace rondo::platform {

/// A text that can lie in shared memory. What does not fit is cut off.
template <std::size_t Size>
struct FixedText {
    std::array<char, Size> letters;
    std::size_t size;

    void assign(std::string_view text) { size = text.copy(letters.data(), Size); }
    [[nodiscard]] std::string_view view() const { return {letters.data(), size}; }
};

/// How a process ended. It can lie in shared memory.
struct Death {
    enum class Cause : std::uint8_t {
        unknown,
        failure,  ///< An assertion or an `exit_with`.
        abort,    ///< With no message, its cause is the last line that was printed.
        signal,
        stack_overflow,
        sanitizer,
        exit,
        hang,
        memory,
    };

    Cause cause;
    FixedText<1000> message;
    std::size_t depth;
    std::array<std::uint64_t, 64> stack;  ///< Addresses as the program's file has them, the innermost first.
};

/// What `trap_faults` borrows, for the rest of the process.
struct Trap {
    Death* death = nullptr;
    const std::atomic<std::uint64_t>* pulse = nullptr;  ///< Changes whenever the process gets on. Null for no watch.
    const std::atomic<bool>* stop = nullptr;            ///< Once it is set the process ends, with no cause.
    int supervisor = 0;                                 ///< Likewise once the process with this id has gone.
    double hang_seconds = 0;  ///< Of CPU time between two pulses. One that only waits has twenty seconds.
    std::size_t most_memory = 0;
    std::function<void()> last_act{};  ///< It runs in a signal handler.
};

/// Has this process end at any fault at once, and quietly, and say how in `death`. A copy must call it again.
void trap_faults(Trap trap);

}  // namespace rondo::platform
