#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include <rondo/hunt/play/run.hpp>
#include <rondo/platform/sandbox/fault_trap.hpp>

// How a child process tells of a fault, even one that ends it. All of this can lie in shared memory.
namespace rondo::detail::hunt {

/// These names begin those of findings. The kinds up to `memory` end the process.
enum class FaultKind : std::uint8_t {
    none,
    assertion,
    error,
    crash,
    sanitizer,
    hang,
    memory,
    nan,
    growth,
    hidden_state,
    bad_save,
    nondeterminism,
    warning,
    reached,  ///< No fault, but `--reach`'s condition, which is found and shrunk in the same way.
};

[[nodiscard]] constexpr bool is_fatal(FaultKind kind) { return kind != FaultKind::none && kind <= FaultKind::memory; }

/// Which of the game's hooks are running.
enum class Phase : std::uint8_t { tick, draw, close };

/// A fault as a child saw it.
struct Symptom {
    FaultKind kind;
    Phase phase;
    bool twinned;  ///< Whether it may have come in a copy of the game that was saved and loaded.
    std::uint64_t tick;
    platform::FixedText<200> subject;  ///< What tells it from others of its kind, if its stack does not: a field, say.
    platform::Death death;             ///< Its message, and the stack of one that is fatal.

    /// One that the process lives through.
    [[nodiscard]] static Symptom of(FaultKind kind, std::uint64_t tick, std::string_view subject,
                                    std::string_view message);
    /// Equal for two that are surely one fault. Only symbols can tell that of others.
    [[nodiscard]] std::uint64_t key() const;
};

/// What a child is doing, for whoever outlives it.
struct Witness {
    std::atomic<std::uint64_t> pulse;
    std::uint64_t tick;  ///< That is being run, or is being drawn.
    Phase phase;
    bool twinned;
    platform::Death death;
    std::uint64_t attempt;  ///< Which of several things it is trying.
    PackedRun run;

    /// Call it before the game's code runs.
    void begin(Phase next, std::uint64_t at) {
        phase = next;
        tick = at;
        pulse.store(pulse.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }
    /// What a child that has died of something leaves. It forgets the death.
    [[nodiscard]] Symptom take_symptom();
};

/// A text with each number as `#`, so that two messages of one fault are equal.
[[nodiscard]] std::string without_numbers(std::string_view text);

/// Folds a number into a hash.
[[nodiscard]] constexpr std::uint64_t fold(std::uint64_t hash, std::uint64_t number) {
    hash = (hash + 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U + number;
    hash = (hash ^ (hash >> 31)) * 0x94D049BB133111EBU;
    return hash ^ (hash >> 29);
}

}  // namespace rondo::detail::hunt
